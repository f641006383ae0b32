#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "render/frame.h"

namespace myr::render {

/// What pipelines are compiled for: every kind of view, with every choice among the options, in the scene.
struct Uses {
  Uses& operator|=(const Uses& more);
  /// Those that the draws come to, with their casters.
  [[nodiscard]] std::set<ViewKind> kindsOfDraws() const;

  layout::SceneFeatures scene{};
  layout::ViewFeatures options{};  ///< As DrawSettings::options.
  std::set<ViewKind> views;
  std::vector<std::weak_ptr<HostShader>> shaders;
};

/// Compiles the passes for each kind of view as the scene gains features, so that no frame has to. Any thread may use
/// it.
class PassCache {
 public:
  using Job = std::function<void()>;

  /// `pipelines` must outlive this.
  explicit PassCache(gpu::Pipelines& pipelines) : pipelines_(&pipelines) {}

  /// Returns once these and all earlier uses can be drawn, with all the features of the scene that it compiled for.
  layout::SceneFeatures add(const Uses& more);
  /// Those so far, with these.
  Uses usesWith(const Uses& more);
  /// Jobs that may run side by side, after which `add` has little left to compile.
  std::vector<Job> jobsFor(const Uses& uses);

  /// Compiles them if this is their first use.
  const ViewPasses& get(const ViewKind& kind);

 private:
  gpu::Pipelines* pipelines_;
  std::mutex mutex_;
  Uses uses_;
  std::map<ViewKind, ViewPasses> passes_;
};

}  // namespace myr::render
