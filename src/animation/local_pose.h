// A pose relative to each joint's parent, as one array of floats.
//
// Joints come in blocks of four. A block has a row of lanes for each component of translation, rotation and scale.
// The morph weights follow the last block.
#pragma once

#include <bit>
#include <span>

#include "animation/rotations.h"
#include "core/scene_description.h"

namespace myr::animation {

/// Each column is a row of the transform, as in MyrAffine.
using Affine = glm::mat3x4;
/// The same, in vector registers.
using Rows = std::array<Lanes, 3>;

/// Within a block, in floats.
constexpr std::size_t kTranslationStart = 0;
constexpr std::size_t kRotationStart = std::size_t{3} * kLanes;
constexpr std::size_t kScaleStart = std::size_t{7} * kLanes;
constexpr std::size_t kBlockFloats = std::size_t{10} * kLanes;

/// Where the floats of one property of one joint lie in a local pose.
struct Place {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t stride = 1;

  [[nodiscard]] std::uint32_t operator[](std::uint32_t component) const { return first + (component * stride); }
};

/// Of a translation, a rotation or a scale.
Place placeInBlock(std::uint32_t joint, Property property);

/// Moves the joints of a block toward those of `target`.
void blendBlock(float* block, const float* target, const Lanes& weight);
/// Adds to the joints of a block how those of `target` differ from those of `reference`.
void addToBlock(float* block, const float* target, const float* reference, const Lanes& weight);

/// Parent from joint, for each joint of a block.
class BlockMatrices {
 public:
  explicit BlockMatrices(const float* block);

  Rows operator[](std::uint32_t lane) const {
    const auto row = [&](std::size_t first) {
      const int i = static_cast<int>(lane);
      return Lanes{entries_[first][i], entries_[first + 1][i], entries_[first + 2][i], entries_[first + 3][i]};
    };
    return {row(0), row(4), row(8)};
  }

 private:
  std::array<Lanes, 12> entries_;  ///< Row by row.
};

inline Rows toRows(const Affine& affine) {
  return {loadLanes(&affine[0].x), loadLanes(&affine[1].x), loadLanes(&affine[2].x)};
}
inline Affine toAffine(const Rows& rows) { return std::bit_cast<Affine>(rows); }

/// `b`, and then `a`.
inline Affine concatenate(const Affine& a, const Rows& b) {
  const auto row = [&](const glm::vec4& r) {
    return ((r.x * b[0]) + (r.y * b[1])) + ((r.z * b[2]) + (loadLanes(&r.x) * Lanes{0.0F, 0.0F, 0.0F, 1.0F}));
  };
  return toAffine(Rows{row(a[0]), row(a[1]), row(a[2])});
}
inline Affine concatenate(const Affine& a, const Affine& b) { return concatenate(a, toRows(b)); }

inline glm::dmat4 toMatrix(const Affine& affine) { return glm::transpose(glm::dmat4(affine)); }
inline Affine toAffine(const glm::dmat4& matrix) { return Affine(glm::transpose(matrix)); }
inline glm::dvec3 positionOf(const Affine& affine) { return {affine[0].w, affine[1].w, affine[2].w}; }

}  // namespace myr::animation
