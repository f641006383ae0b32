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

void PassCache::addKindOfView(std::uint32_t features) {
  {
    const std::scoped_lock lock(mutex_);
    kinds_.insert(features);
  }
  compileAll();
}

void PassCache::compileAll() {
  std::unique_lock lock(mutex_);
  const std::uint32_t scene = scene_features_;
  const std::set<std::uint32_t> kinds = kinds_;
  lock.unlock();
  if ((scene & layout::kPlantsFeature) != 0) static_cast<void>(PlantsPass(*pipelines_));
  for (const std::uint32_t kind : kinds) {
    if (kind == layout::kRaysFeature) {
      static_cast<void>(QueryPasses(*pipelines_, scene));
      continue;
    }
    get(scene | kind);
    if ((kind & layout::kShadowsFeature) != 0) get(casterFeatures(scene));
  }
}

const ViewPasses& PassCache::get(std::uint32_t features) {
  std::unique_lock lock(mutex_);
  if (const auto found = passes_.find(features); found != passes_.end()) return found->second;
  lock.unlock();
  const ViewPasses made(*pipelines_, features);
  lock.lock();
  return passes_.try_emplace(features, made).first->second;
}

}  // namespace myr::render
