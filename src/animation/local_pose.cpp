#include "animation/local_pose.h"

namespace myr::animation {

Place placeInBlock(std::uint32_t joint, Property property) {
  constexpr std::array kStarts{kTranslationStart, kRotationStart, kScaleStart};
  const std::size_t first =
      (joint / kLanes * kBlockFloats) + kStarts.at(static_cast<std::size_t>(property)) + (joint % kLanes);
  return {
      .first = static_cast<std::uint32_t>(first), .count = property == Property::kRotation ? 4U : 3U, .stride = kLanes};
}

void blendBlock(float* block, const float* target, const Lanes& weight) {
  const Lanes kept = 1.0F - weight;
  for (std::size_t row = 0; row < kRotationStart; row += kLanes) {
    for (const std::size_t at : {kTranslationStart + row, kScaleStart + row}) {
      storeLanes(block + at, (loadLanes(block + at) * kept) + (loadLanes(target + at) * weight));
    }
  }
  storeRotations(block + kRotationStart,
                 slerp(loadRotations(block + kRotationStart), loadRotations(target + kRotationStart), weight));
}

void addToBlock(float* block, const float* target, const float* reference, const Lanes& weight) {
  for (std::size_t row = 0; row < kRotationStart; row += kLanes) {
    const auto change = [&](std::size_t at) { return (loadLanes(target + at) - loadLanes(reference + at)) * weight; };
    const std::size_t translation = kTranslationStart + row;
    storeLanes(block + translation, loadLanes(block + translation) + change(translation));

    // No ratio leads from a scale of zero, so there the change counts as a share of 1.
    const std::size_t scale = kScaleStart + row;
    const Lanes from = loadLanes(reference + scale);
    const Lanes divisor = eachLane(from, [](float x) { return x == 0.0F ? 1.0F : x; });
    storeLanes(block + scale, loadLanes(block + scale) * (1.0F + (change(scale) / divisor)));
  }
  const Rotations none{spread(0.0F), spread(0.0F), spread(0.0F), spread(1.0F)};
  const Rotations turn =
      product(inverse(loadRotations(reference + kRotationStart)), loadRotations(target + kRotationStart));
  storeRotations(block + kRotationStart, product(loadRotations(block + kRotationStart), slerp(none, turn, weight)));
}

BlockMatrices::BlockMatrices(const float* block) {
  const auto part = [&](std::size_t start, std::size_t axis) { return loadLanes(block + start + (axis * kLanes)); };
  const auto [x, y, z, w] = loadRotations(block + kRotationStart);
  const Lanes sx = 2.0F * part(kScaleStart, 0);
  const Lanes sy = 2.0F * part(kScaleStart, 1);
  const Lanes sz = 2.0F * part(kScaleStart, 2);
  entries_ = {(0.5F - (y * y) - (z * z)) * sx, ((x * y) - (z * w)) * sy,        ((x * z) + (y * w)) * sz,
              part(kTranslationStart, 0),      ((x * y) + (z * w)) * sx,        (0.5F - (x * x) - (z * z)) * sy,
              ((y * z) - (x * w)) * sz,        part(kTranslationStart, 1),      ((x * z) - (y * w)) * sx,
              ((y * z) + (x * w)) * sy,        (0.5F - (x * x) - (y * y)) * sz, part(kTranslationStart, 2)};
}

}  // namespace myr::animation
