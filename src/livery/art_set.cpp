#include "livery/art_set.h"

#include <algorithm>

#include "livery/shapes.h"

namespace myr::livery {

const Art* ArtSet::find(MyrTextureId texture) const {
  const auto found = std::ranges::find(art_, texture.value, [](const Art& art) { return art.texture.value; });
  return found == art_.end() ? nullptr : &*found;
}

const Art& ArtSet::add(const ArtName& name) {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return art_[found->second];
  Art art{.name = name, .texture = {art_.size() + 1}};
  if (name.is_shape) art.aspect = aspectOf(sizeOfShape(name.text));
  if (load_) load_(art);
  art_.push_back(std::move(art));
  by_name_.emplace(name, art_.size() - 1);
  return art_.back();
}

}  // namespace myr::livery
