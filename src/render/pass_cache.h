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
  /// `pipelines` must outlive this.
  explicit PassCache(gpu::Pipelines& pipelines) : pipelines_(&pipelines) {}

  /// These return once every kind of view can draw the scene. The first returns all the scene's features so far.
  layout::SceneFeatures addSceneFeatures(layout::SceneFeatures features);
  void addKindOfView(const ViewKind& kind);
  void addShader(const std::shared_ptr<HostShader>& shader);

  /// Compiles them if this is their first use.
  const ViewPasses& get(const ViewKind& kind);

 private:
  void compileAll();

  gpu::Pipelines* pipelines_;
  std::mutex mutex_;
  layout::SceneFeatures scene_features_{};
  std::set<ViewKind> kinds_;
  std::vector<std::weak_ptr<HostShader>> shaders_;
  std::map<ViewKind, ViewPasses> passes_;
};

}  // namespace myr::render
