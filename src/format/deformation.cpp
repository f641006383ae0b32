#include "format/deformation.h"

#include <algorithm>

#include "core/source.h"
#include "format/compression.h"

namespace myr::format {

static_assert(kMaxInfluences == layout::kMaxInfluences && kMaxMorphTargets == layout::kMaxMorphTargets);
static_assert(sizeof(Influence) == 4 && sizeof(Morph) == 28, "they are hashed as bytes");

std::span<const Influence> Deformation::weighted() const {
  return {influences.begin(), std::ranges::find(influences, 0, &Influence::weight)};
}

std::uint32_t DeformationNumbers::numberOf(const Deformation& deformation) {
  return numbers_.try_emplace(deformation, static_cast<std::uint32_t>(numbers_.size())).first->second;
}

std::vector<Deformation> DeformationNumbers::all() const {
  std::vector<Deformation> ordered(numbers_.size());
  for (const auto& [deformation, number] : numbers_) ordered[number] = deformation;
  return ordered;
}

std::size_t DeformationNumbers::Hash::operator()(const Deformation& deformation) const {
  return checksum(std::as_bytes(std::span(deformation.influences))) ^
         checksum(std::as_bytes(std::span(deformation.morphs)));
}

}  // namespace myr::format
