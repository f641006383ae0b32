#include "render/pass_cache.h"

namespace myr::render {
namespace {

/// False for options that a draw of this kind of view is refused, or that make no difference to it.
bool allows(const ViewKind& view, layout::ViewFeatures options) {
  const bool is_picture = !view.has(layout::kViewHostDepth | layout::kViewUnlit | layout::kViewDepthOnly);
  const bool debugs = hasAny(options, layout::kViewDebug);
  if (hasAny(options, layout::kViewGBuffer) && (!is_picture || view.has(layout::kViewForward) || debugs)) return false;
  if (hasAny(options, layout::kViewChannels) && (!is_picture || debugs)) return false;
  return debugs ? is_picture : !hasAny(options, layout::kViewOverdraw);
}

}  // namespace

Uses& Uses::operator|=(const Uses& more) {
  scene |= more.scene;
  options |= more.options;
  views.insert(more.views.begin(), more.views.end());
  std::erase_if(shaders, [](const std::weak_ptr<HostShader>& shader) { return shader.expired(); });
  shaders.insert(shaders.end(), more.shaders.begin(), more.shaders.end());
  return *this;
}

std::set<ViewKind> Uses::kindsOfDraws() const {
  std::set<ViewKind> kinds;
  const auto all = static_cast<std::uint32_t>(options);
  for (const ViewKind& view : views) {
    // Counts through every subset of the options.
    std::uint32_t chosen = 0;
    for (bool is_first = true; is_first || chosen != 0; is_first = false, chosen = (chosen - all) & all) {
      if (!allows(view, layout::ViewFeatures{chosen})) continue;
      const auto [kind, for_ids] = view.drawnWith(layout::ViewFeatures{chosen}, scene);
      kinds.insert(kind);
      if (for_ids) kinds.insert(*for_ids);
      if (kind.has(layout::kViewShadows)) kinds.insert(kind.ofCasters());
      if (const std::optional<ViewKind> of_lights = kind.ofLightMaps()) kinds.insert(*of_lights);
    }
  }
  return kinds;
}

layout::SceneFeatures PassCache::add(const Uses& more) {
  std::unique_lock lock(mutex_);
  const Uses uses = uses_ |= more;
  lock.unlock();
  for (const ViewKind& kind : uses.kindsOfDraws()) {
    const ViewPasses& passes = get(kind);
    for (const std::weak_ptr<HostShader>& known : uses.shaders) {
      if (const std::shared_ptr<HostShader> shader = known.lock()) passes.compile(*shader);
    }
  }
  return uses.scene;
}

Uses PassCache::usesWith(const Uses& more) {
  const std::scoped_lock lock(mutex_);
  return Uses(uses_) |= more;
}

std::vector<PassCache::Job> PassCache::jobsFor(const Uses& uses) {
  std::vector<Job> jobs;
  const std::set<ViewKind> kinds = uses.kindsOfDraws();
  for (const ViewKind& kind : kinds)
    std::ranges::move(ViewPasses::compileJobs(*pipelines_, kind), std::back_inserter(jobs));
  for (const ViewKind& kind : kinds) {
    for (const std::weak_ptr<HostShader>& known : uses.shaders) {
      jobs.emplace_back([this, kind, known] {
        if (const std::shared_ptr<HostShader> shader = known.lock()) get(kind).compile(*shader);
      });
    }
  }
  return jobs;
}

const ViewPasses& PassCache::get(const ViewKind& kind) {
  std::unique_lock lock(mutex_);
  if (const auto found = passes_.find(kind); found != passes_.end()) return found->second;
  lock.unlock();
  const ViewPasses made(*pipelines_, kind);
  lock.lock();
  return passes_.try_emplace(kind, made).first->second;
}

}  // namespace myr::render
