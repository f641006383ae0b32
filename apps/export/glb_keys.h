#pragma once

#include <myriad/contents.h>

#include <cstddef>
#include <vector>

namespace app {

/// The keys of a track, as glTF allows them: times that rise strictly from 0 or later, rotations of unit length, and
/// two or more for a spline. They give the same poses as the track.
struct GlbKeys {
  /// A value has `width` floats.
  GlbKeys(const MyrTrack& track, std::size_t width);

  MyrInterpolation interpolation;
  std::vector<float> times;
  std::vector<float> values;
};

}  // namespace app
