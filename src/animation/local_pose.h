// A pose relative to each joint's parent, as one array of floats.
//
// Joints come in blocks of four. A block has a row of lanes for each component of translation, rotation and scale.
// The morph weights follow the last block.
#pragma once

#include <span>

#include "animation/lanes.h"
#include "core/scene_description.h"

namespace myr::animation {

/// Each column is a row of the transform, as in MyrAffine.
using Affine = glm::mat3x4;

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

  Affine operator[](std::uint32_t lane) const {
    const auto row = [&](std::size_t index) {
      const float* first = &entries_[(index * 4 * kLanes) + lane];
      return glm::vec4(first[0], first[kLanes], first[std::size_t{2} * kLanes], first[std::size_t{3} * kLanes]);
    };
    return {row(0), row(1), row(2)};
  }

 private:
  std::array<float, std::size_t{12} * kLanes> entries_;  ///< By row, then column, then lane.
};

/// `b`, and then `a`.
inline Affine concatenate(const Affine& a, const Affine& b) {
  const auto row = [&](const glm::vec4& r) {
    return (r.x * b[0]) + (r.y * b[1]) + (r.z * b[2]) + (r * glm::vec4(0.0F, 0.0F, 0.0F, 1.0F));
  };
  return {row(a[0]), row(a[1]), row(a[2])};
}

inline glm::dmat4 toMatrix(const Affine& affine) { return glm::transpose(glm::dmat4(affine)); }
inline Affine toAffine(const glm::dmat4& matrix) { return Affine(glm::transpose(matrix)); }
inline glm::dvec3 positionOf(const Affine& affine) { return {affine[0].w, affine[1].w, affine[2].w}; }

}  // namespace myr::animation
