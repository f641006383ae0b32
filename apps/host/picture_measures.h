// What the benchmarks read from pictures.
#pragma once

#include <cstdint>

#include "common/picture.h"

namespace app {

/// Between two pictures of one size, in levels from 0 to 255.
struct Difference {
  double mean = 0.0;      ///< Over all pixels and channels.
  std::uint32_t p99 = 0;  ///< No channel differs by more, in 99% of the pixels.
};

Difference differenceOf(const Picture& a, const Picture& b);

/// Of the pixels where something was drawn; 0 if there are none.
double medianDepth(const Picture& picture);
std::uint64_t countCoveredPixels(const Picture& picture);

/// The patches of one hue in a picture of the `triangle` mode. A triangle that shows in two places counts twice, and
/// about one in 200 has a neighbour's hue and is missed.
std::uint64_t countVisibleTriangles(const Picture& picture);

}  // namespace app
