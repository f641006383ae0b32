#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>

#include "render/frame.h"

namespace myr::render {

/// Compiles the passes for each kind of view as the scene gains features, so that no frame has to. Any thread may use
/// it, and none waits while another compiles.
class PassCache {
 public:
  /// `pipelines` must outlive this.
  explicit PassCache(gpu::Pipelines& pipelines) : pipelines_(&pipelines) {}

  /// Both return once every kind of view can draw the scene.
  void addSceneFeatures(std::uint32_t features);
  void addKindOfView(std::uint32_t features);

  /// Compiles them if this is their first use.
  const ViewPasses& get(std::uint32_t features);

 private:
  void compileAll();

  gpu::Pipelines* pipelines_;
  std::mutex mutex_;
  std::uint32_t scene_features_ = 0;
  std::set<std::uint32_t> kinds_;
  std::map<std::uint32_t, ViewPasses> passes_;
};

}  // namespace myr::render
