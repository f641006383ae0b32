#include "export/glb_keys.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace app {
namespace {

/// `keys` has `rows` quaternions for each, of which the middle one is its value. Slopes keep their proportion to it.
void normalizeRotations(std::span<float> keys, std::size_t rows) {
  for (; !keys.empty(); keys = keys.subspan(4 * rows)) {
    const std::span<float> value = keys.subspan(4 * (rows / 2), 4);
    const double length = glm::length(glm::dvec4(glm::make_vec4(value.data())));
    if (length < 1.0e-6) {
      std::ranges::fill(keys.first(4 * rows), 0.0F);
      value.back() = 1.0F;
    } else {
      for (float& number : keys.first(4 * rows)) number = static_cast<float>(number / length);
    }
  }
}

/// Moves the first of two keys along their curve, by `share` of the `interval` between them.
void advanceKey(std::span<float> key, std::span<const float> next, const MyrTrack& track, float share, float interval) {
  if (track.interpolation == MYR_INTERPOLATION_CUBIC) {
    const std::size_t width = key.size() / 3;
    for (std::size_t i = 0; i < width; ++i) {
      // The spline's coefficients, from the linear one up.
      const float change = next[width + i] - key[width + i];
      const float a = interval * key[(2 * width) + i];
      const float c = a + (interval * next[i]) - (2.0F * change);
      const float b = change - a - c;
      key[width + i] += share * (a + (share * (b + (share * c))));
      key[(2 * width) + i] = (a + (share * ((2.0F * b) + (3.0F * share * c)))) / interval;
    }
  } else if (track.interpolation == MYR_INTERPOLATION_LINEAR && track.property == MYR_PROPERTY_ROTATION) {
    const auto quaternion = [](std::span<const float> q) { return glm::quat::wxyz(q[3], q[0], q[1], q[2]); };
    const glm::quat between = glm::slerp(quaternion(key), quaternion(next), share);
    std::ranges::copy(std::array{between.x, between.y, between.z, between.w}, key.begin());
  } else if (track.interpolation == MYR_INTERPOLATION_LINEAR) {
    for (std::size_t i = 0; i < key.size(); ++i) key[i] = std::lerp(key[i], next[i], share);
  }
}

}  // namespace

GlbKeys::GlbKeys(const MyrTrack& track, std::size_t width) : interpolation(track.interpolation) {
  const std::size_t rows = interpolation == MYR_INTERPOLATION_CUBIC ? 3 : 1;
  const std::size_t stride = rows * width;
  times.assign(track.times, std::next(track.times, track.key_count));
  values.assign(track.values, std::next(track.values, static_cast<std::ptrdiff_t>(times.size() * stride)));
  if (track.property == MYR_PROPERTY_ROTATION) normalizeRotations(values, rows);

  // Of two keys at one time, the later holds from then on.
  for (std::size_t i = times.size() - 1; i-- > 0;)
    times[i] = std::min(times[i], std::nextafter(times[i + 1], -INFINITY));

  // A clip plays from 0, so what comes before becomes one key there.
  const auto started = static_cast<std::size_t>(std::ranges::upper_bound(times, 0.0F) - times.begin());
  if (started > 0) {
    times.erase(times.begin(), times.begin() + static_cast<std::ptrdiff_t>(started - 1));
    values.erase(values.begin(), values.begin() + static_cast<std::ptrdiff_t>((started - 1) * stride));
    if (times.size() > 1 && times[0] < 0.0F) {
      const std::span<float> first = std::span(values).first(stride);
      advanceKey(first, std::span(values).subspan(stride, stride), track, times[0] / (times[0] - times[1]),
                 times[1] - times[0]);
      if (track.property == MYR_PROPERTY_ROTATION) normalizeRotations(first, rows);
    }
    times[0] = 0.0F;
  }

  if (rows == 3 && times.size() == 1) {
    interpolation = MYR_INTERPOLATION_STEP;
    values.resize(2 * width);
    values.erase(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(width));
  }
}

}  // namespace app
