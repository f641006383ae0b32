#pragma once

#include <memory_resource>
#include <mutex>
#include <optional>
#include <vector>

#include "core/range_allocator.h"
#include "core/slot_map.h"
#include "render/light/light_tree.h"
#include "render/module.h"
#include "render/scene/gpu_scene.h"

namespace myr::render {

/// Keeps the host's punctual lights. A frame in which any has changed gives the GPU all of them, and a new BVH.
class Lights : public Module {
 public:
  static constexpr std::size_t kMost = 16384;
  /// With room for the gaps that spots may leave between cubes.
  static constexpr std::uint32_t kMostMaps = 2 * kMost * layout::kCubeMaps;

  Lights(Context& context, GpuScene& scene) : context_(&context), scene_(&scene) {}

  /// Any thread may call these three.
  std::uint64_t add(PlacedLight placed);
  void set(std::uint64_t id, PlacedLight placed);
  void remove(std::uint64_t id);

  void prepare(Frame& frame, scene::Scene& scene) override;
  void describe(const Frame& frame, layout::SceneConstants& constants) const override;
  void update(gpu::Commands& commands, Frame& frame) override;
  void readBack(const Frame& frame, scene::Scene& scene, const streaming::StreamerStatus& status) override;
  bool hasChanges() override;
  void count(RendererStats& stats) override;

 private:
  struct Upload {
    std::uint64_t changes;
    std::pmr::vector<layout::PunctualLight> lights;
    std::pmr::vector<layout::LightNode> nodes;
    CastingLights casting;
  };

  /// A light keeps its maps for as long as it needs as many, so that what they hold stays its own.
  void exchangeMaps(const layout::PunctualLight& old_light, layout::PunctualLight& new_light);

  Context* context_;
  GpuScene* scene_;
  std::mutex mutex_;
  SlotMap<PlacedLight> all_{"light"};  ///< Behind the mutex.
  RangeAllocator maps_{0, kMostMaps};  ///< Behind the mutex.
  std::uint64_t changes_ = 0;          ///< Behind the mutex.

  PerFrame<std::optional<Upload>> uploads_;
  std::uint64_t changes_on_device_ = 0;
  std::size_t node_count_ = 0;
  CastingLights casting_;
  gpu::Buffer lights_;
  gpu::Buffer nodes_;
};

}  // namespace myr::render
