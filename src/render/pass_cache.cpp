#include "render/pass_cache.h"

namespace myr::render {

layout::SceneFeatures PassCache::addSceneFeatures(layout::SceneFeatures features) {
  {
    const std::scoped_lock lock(mutex_);
    features = scene_features_ |= features;
  }
  compileAll();
  return features;
}

void PassCache::addKindOfView(const ViewKind& kind) {
  {
    const std::scoped_lock lock(mutex_);
    kinds_.insert(kind);
  }
  compileAll();
}

void PassCache::addShader(const std::shared_ptr<HostShader>& shader) {
  {
    const std::scoped_lock lock(mutex_);
    std::erase_if(shaders_, [](const std::weak_ptr<HostShader>& known) { return known.expired(); });
    shaders_.push_back(shader);
  }
  compileAll();
}

void PassCache::compileAll() {
  std::unique_lock lock(mutex_);
  const auto [scene, kinds, shaders] = std::tuple(scene_features_, kinds_, shaders_);
  lock.unlock();
  for (const ViewKind& kind : kinds) {
    const ViewPasses& passes = get(kind.in(scene));
    if (kind.has(layout::kViewShadows)) get(passes.kind.ofCasters());
    for (const std::weak_ptr<HostShader>& known : shaders) {
      if (const std::shared_ptr<HostShader> shader = known.lock()) passes.compile(*shader);
    }
  }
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
