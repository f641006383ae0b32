#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "render/frame.h"

namespace myr::render {

/// Compiles the passes for each kind of view as the scene gains features, so that no frame has to. Any thread may use
/// it, and none waits while another compiles.
class PassCache {
 public:
  /// `pipelines` must outlive this. `features` are those that every view has.
  PassCache(gpu::Pipelines& pipelines, std::uint32_t features) : pipelines_(&pipelines), scene_features_(features) {}

  /// These return once every kind of view can draw the scene.
  void addSceneFeatures(std::uint32_t features);
  void addKindOfView(const ViewKind& kind);
  void addShader(const std::shared_ptr<HostShader>& shader);

  /// Compiles them if this is their first use.
  const ViewPasses& get(const ViewKind& kind);

 private:
  void compileAll();

  gpu::Pipelines* pipelines_;
  std::mutex mutex_;
  std::uint32_t scene_features_;
  std::set<ViewKind> kinds_;
  std::vector<std::weak_ptr<HostShader>> shaders_;
  std::map<ViewKind, ViewPasses> passes_;
};

}  // namespace myr::render
