#include "paint/outfit.h"

#include <functional>
#include <utility>

#include "common/failure.h"

namespace app {

DescribedLivery Outfit::describe(const Livery& livery) { return {livery, std::bind_front(&Outfit::textureOf, this)}; }

MyrTextureId Outfit::textureOf(const SharedArt& art, MyrImageKind kind) {
  auto& kinds = textures_[art];
  if (!kinds.contains(kind)) kinds.emplace(kind, createTexture(renderer_, *art, kind));
  return kinds.at(kind);
}

void Outfit::wear(std::vector<Livery> liveries) {
  std::vector<MyrLiveryId> ids;
  for (const Livery& livery : liveries) {
    try {
      ids.push_back(get<MyrLiveryId>(myrCreateLivery, renderer_, describe(livery).get()));
    } catch (const Failure& failure) {
      destroy(ids);
      throw Failure("{}: {}", livery.path.empty() ? "a livery" : livery.path, failure.what());
    }
  }
  if (ids.empty() && ids_.empty()) return;
  const auto wornBy = [&](std::size_t wearer) { return ids.empty() ? MyrLiveryId{} : ids[wearer % ids.size()]; };
  for (std::size_t i = 0; i < wearers_->parts.size(); ++i) {
    const Wearers::Part& part = wearers_->parts[i];
    call(myrPaintInstance, renderer_, instances_[i], wornBy(part.wearer), &part.paint_from_mesh);
  }
  for (std::size_t i = 0; characters_ != nullptr && i < characters_->size(); ++i) characters_->paint(i, wornBy(i));
  destroy(std::exchange(ids_, ids));
  liveries_ = std::move(liveries);
  dropUnusedTextures();
}

void Outfit::change(std::size_t index, Livery livery) {
  call(myrSetLivery, renderer_, ids_.at(index), describe(livery).get());
  liveries_[index] = std::move(livery);
  dropUnusedTextures();
}

void Outfit::destroy(std::span<const MyrLiveryId> ids) const {
  for (const MyrLiveryId id : ids) call(myrDestroyLivery, renderer_, id);
}

void Outfit::dropUnusedTextures() {
  std::erase_if(textures_, [&](const auto& entry) {
    if (entry.first.use_count() > 1) return false;
    for (const auto& [kind, texture] : entry.second) call(myrDestroyTexture, renderer_, texture);
    return true;
  });
}

}  // namespace app
