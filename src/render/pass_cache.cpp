#include "render/pass_cache.h"

#include "render/passes/plants/plants.h"

namespace myr::render {

void PassCache::addSceneFeatures(std::uint32_t features) {
  {
    const std::scoped_lock lock(mutex_);
    scene_features_ |= features;
  }
  compileAll();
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
  if ((scene & layout::kPlantsFeature) != 0) static_cast<void>(PlantsPass(*pipelines_));
  for (const ViewKind& kind : kinds) {
    if (kind.has(layout::kRaysFeature)) {
      static_cast<void>(QueryPasses(*pipelines_, scene));
      continue;
    }
    const ViewPasses& passes = get(kind.in(scene));
    if (kind.has(layout::kShadowsFeature)) get(kindOfCasters(passes.kind));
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
