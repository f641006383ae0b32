#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <tuple>

#include "gpu/descriptors.h"

namespace myr::gpu {

using SpirV = std::span<const std::uint32_t>;

/// Specialisation constants 0 and 1.
struct Specialization {
  std::uint32_t variant = 0;
  std::uint32_t features = 0;

  auto operator<=>(const Specialization&) const = default;
};

/// How triangle lists are drawn, without vertex buffers. With formats, nearer means greater depth.
struct RasterState {
  VkCullModeFlags cull = VK_CULL_MODE_BACK_BIT;
  std::uint32_t samples = 1;
  VkFormat color = VK_FORMAT_UNDEFINED;  ///< Both or neither.
  VkFormat depth = VK_FORMAT_UNDEFINED;

  auto operator<=>(const RasterState&) const = default;
};

/// Makes pipelines that all have one layout, and keeps them: each is compiled when it is first asked for. Any thread
/// may use it, and none waits while another compiles.
class Pipelines {
 public:
  static constexpr std::uint32_t kPushBytes = 128;

  /// `device` must outlive this.
  explicit Pipelines(const Device& device);

  VkPipeline compute(SpirV code, const char* name, Specialization constants = {});
  VkPipeline graphics(SpirV vertex, SpirV fragment, const RasterState& state, const char* name,
                      Specialization constants);

  [[nodiscard]] const Device& device() const { return set_layout_.device(); }
  [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }
  [[nodiscard]] const SetLayout& setLayout() const { return set_layout_; }

 private:
  using Key = std::tuple<const void*, const void*, RasterState, Specialization>;

  VkPipeline find(const Key& key);
  VkPipeline keep(const Key& key, VkPipeline pipeline, const char* name);

  SetLayout set_layout_;
  Owned<VkPipelineLayout> layout_;
  std::mutex mutex_;
  std::map<Key, Owned<VkPipeline>> made_;
};

}  // namespace myr::gpu
