// The keys of an animation curve, with their automatic tangents worked out.
#pragma once

#include <vector>

#include "import/fbx/document.h"

namespace myr::import::fbx {

/// How a curve goes from a key to the next.
enum class Segment : std::uint8_t { kLinear, kCubic, kHold, kHoldNext };

struct Tangent {
  static constexpr float kEvenWeight = 1.0F / 3.0F;

  float slope = 0.0F;          ///< Per second.
  float weight = kEvenWeight;  ///< The share of the time to the neighbouring key at which its control point lies.
};

struct Key {
  double time = 0.0;  ///< Seconds.
  double value = 0.0;
  Tangent in;
  Tangent out;
  Segment segment = Segment::kLinear;
};

/// From an "AnimationCurve" of version 7, or a "Channel" of version 6. They are finite, and their times never fall.
std::vector<Key> readKeys(const Document& document, const Record& curve);

}  // namespace myr::import::fbx
