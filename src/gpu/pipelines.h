#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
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

enum class Blending : std::uint8_t {
  kNone,
  kOver,  ///< Colour that is multiplied by its alpha goes over what is there.
  kTint,  ///< What is there loses this share of each colour.
};

/// How triangle lists are drawn, without vertex buffers.
struct RasterState {
  std::uint32_t samples = 1;
  VkFormat color = VK_FORMAT_UNDEFINED;
  VkFormat depth = VK_FORMAT_UNDEFINED;
  Blending blending = Blending::kNone;  ///< With any, depth is left alone.

  bool from_meshes = false;  ///< A mesh shader takes the place of the vertex shader.

  auto operator<=>(const RasterState&) const = default;
};

/// Makes pipelines that all have one layout, and keeps them: each is compiled when it is first asked for. Any thread
/// may use it, and waits only for the pipeline that it asks for.
class Pipelines {
 public:
  static constexpr std::uint32_t kPushBytes = 128;

  /// While one lives, its thread is compiling ahead, and keeps no call of the host's waiting.
  class Ahead {
   public:
    Ahead();
    Ahead(Ahead&&) = delete;
    ~Ahead();
  };

  /// `set_layout` must outlive this.
  explicit Pipelines(const SetLayout& set_layout) : Pipelines(set_layout, VK_NULL_HANDLE, std::make_shared<Count>()) {}
  /// With the set of `first`, and `second` as set 1 if it is not null. The two share their count.
  Pipelines(const Pipelines& first, VkDescriptorSetLayout second)
      : Pipelines(*first.set_layout_, second, first.in_calls_) {}

  VkPipeline compute(SpirV code, const char* name, Specialization constants = {});
  VkPipeline graphics(SpirV vertex, SpirV fragment, const RasterState& state, const char* name,
                      Specialization constants);

  [[nodiscard]] const Device& device() const { return set_layout_->device(); }
  [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }
  [[nodiscard]] const SetLayout& setLayout() const { return *set_layout_; }
  /// How often a thread that is not compiling ahead has had to wait for a pipeline.
  [[nodiscard]] std::uint64_t compiledInCalls() const { return *in_calls_; }

 private:
  using Key = std::tuple<const void*, const void*, RasterState, Specialization>;

  using Count = std::atomic<std::uint64_t>;

  struct Entry {
    std::mutex compiling;
    Owned<VkPipeline> pipeline;
    std::atomic<bool> is_made = false;
  };

  Pipelines(const SetLayout& set_layout, VkDescriptorSetLayout second, std::shared_ptr<Count> in_calls);
  /// Calls `compile` unless the pipeline has been made.
  template <typename Compile>
  VkPipeline find(const Key& key, const char* name, const Compile& compile);
  [[nodiscard]] VkPipeline compile(SpirV code, const char* name, Specialization constants) const;
  [[nodiscard]] VkPipeline compile(SpirV vertex, SpirV fragment, const RasterState& state, const char* name,
                                   Specialization constants) const;

  const SetLayout* set_layout_;
  Owned<VkPipelineLayout> layout_;
  std::mutex mutex_;
  std::map<Key, Entry> entries_;
  std::shared_ptr<Count> in_calls_;
};

}  // namespace myr::gpu
