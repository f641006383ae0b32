#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <tuple>

#include "gpu/descriptors.h"

namespace myr::gpu {

using SpirV = std::span<const std::uint32_t>;

/// Specialisation constants 0, 1 and 2.
struct Specialization {
  std::uint32_t variant = 0;
  std::uint32_t scene_features = 0;
  std::uint32_t view_features = 0;

  auto operator<=>(const Specialization&) const = default;
};

/// How triangle lists are drawn, without vertex buffers.
struct RasterState {
  VkCullModeFlags cull = VK_CULL_MODE_BACK_BIT;
  std::uint32_t samples = 1;
  VkFormat color = VK_FORMAT_UNDEFINED;
  VkFormat depth = VK_FORMAT_UNDEFINED;
  bool blends = false;  ///< Colour that is multiplied by its alpha goes over what is there, and depth is left alone.

  bool from_meshes = false;  ///< A mesh shader takes the place of the vertex shader.

  auto operator<=>(const RasterState&) const = default;
};

/// Makes pipelines that all have one layout, and keeps them: each is compiled when it is first asked for. Any thread
/// may use it, and none waits while another compiles.
class Pipelines {
 public:
  static constexpr std::uint32_t kPushBytes = 128;

  /// `set_layout` must outlive this. `second` is that of set 1, if there is one.
  explicit Pipelines(const SetLayout& set_layout, VkDescriptorSetLayout second = VK_NULL_HANDLE);

  VkPipeline compute(SpirV code, const char* name, Specialization constants = {});
  VkPipeline graphics(SpirV vertex, SpirV fragment, const RasterState& state, const char* name,
                      Specialization constants);

  [[nodiscard]] const Device& device() const { return set_layout_->device(); }
  [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }
  [[nodiscard]] const SetLayout& setLayout() const { return *set_layout_; }

 private:
  using Key = std::tuple<const void*, const void*, RasterState, Specialization>;

  VkPipeline find(const Key& key);
  VkPipeline keep(const Key& key, VkPipeline pipeline, const char* name);

  const SetLayout* set_layout_;
  Owned<VkPipelineLayout> layout_;
  std::mutex mutex_;
  std::map<Key, Owned<VkPipeline>> made_;
};

}  // namespace myr::gpu
