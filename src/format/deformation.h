// How one vertex is skinned and morphed, already quantised. layout/deformation.h says how a page stores it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/math.h"
#include "layout/deformation.h"

namespace myr::format {

struct Influence {
  std::uint16_t bone = 0;  ///< Of its mesh.
  std::uint16_t weight = 0;

  bool operator==(const Influence&) const = default;
};

/// What one morph target does to a vertex at a weight of 1.
struct Morph {
  std::uint32_t target = 0;
  glm::ivec3 position{0};  ///< Grid steps.
  glm::ivec3 normal{0};    ///< Steps of 1 / layout::kNormalSteps.

  bool operator==(const Morph&) const = default;
};

struct Deformation {
  /// The heaviest first, and zeros last. Their weights add up to layout::kWholeWeight, or to 0 without a skin.
  std::array<Influence, layout::kMaxInfluences> influences{};
  std::vector<Morph> morphs;  ///< Of the targets that change it, in rising order.

  /// The influences that have weight.
  [[nodiscard]] std::span<const Influence> weighted() const;

  bool operator==(const Deformation&) const = default;
};

/// Numbers deformations from 0 as they are first seen, so that equal ones have one number.
class DeformationNumbers {
 public:
  std::uint32_t numberOf(const Deformation& deformation);
  /// In the order of their numbers.
  [[nodiscard]] std::vector<Deformation> all() const;

 private:
  struct Hash {
    std::size_t operator()(const Deformation& deformation) const;
  };

  std::unordered_map<Deformation, std::uint32_t, Hash> numbers_;
};

}  // namespace myr::format
