#include "animation/packed_clip.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace myr::animation {
namespace {

/// Where a time falls among keys.
struct Cursor {
  std::size_t key = 0;
  float fraction = 0.0F;  ///< Of the way to the next. It is 0 if there is none.
  float interval = 0.0F;  ///< Seconds to the next.
};

Cursor locate(std::span<const float> times, float time) {
  const std::size_t last = times.size() - 1;
  if (time >= times[last]) return {.key = last};
  if (time < times[0]) return {};
  // Keys are usually evenly spaced, which tells where to look.
  const double share = (double{time} - times[0]) / (double{times[last]} - times[0]);
  std::size_t key = std::min(static_cast<std::size_t>(share * static_cast<double>(last)), last - 1);
  if (time < times[key] || time >= times[key + 1]) {
    key = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin()) - 1;
  }
  const float interval = times[key + 1] - times[key];
  return {.key = key, .fraction = (time - times[key]) / interval, .interval = interval};
}

/// The cubic Hermite spline between two keys.
class Spline {
 public:
  /// `value_floats` lie between a key's slope in, its value and its slope out.
  Spline(const Cursor& cursor, std::size_t value_floats) : stride_(value_floats) {
    const float t = cursor.fraction;
    const float rest = 1.0F - t;
    const float eased = t * t * (3.0F - (2.0F * t));
    weights_ = {1.0F - eased, cursor.interval * t * rest * rest, -cursor.interval * t * t * rest, eased};
  }

  /// After a key's value come its slope out, and the next key's slope in and value.
  Lanes operator()(const float* value) const {
    const Rotations terms = loadRotations(value, stride_);
    return (terms[0] * weights_[0]) + (terms[1] * weights_[1]) + (terms[2] * weights_[2]) + (terms[3] * weights_[3]);
  }

 private:
  std::size_t stride_;
  glm::vec4 weights_{};
};

void put(float* to, float value) { *to = value; }
void put(float* to, const glm::vec4& rotation) {
  to[0] = rotation.x;
  to[kLanes] = rotation.y;
  to[std::size_t{2} * kLanes] = rotation.z;
  to[std::size_t{3} * kLanes] = rotation.w;
}

float laneOf(const Lanes& values, int lane) { return values[lane]; }
glm::vec4 laneOf(const Rotations& q, int lane) { return {q[0][lane], q[1][lane], q[2][lane], q[3][lane]}; }

/// Puts each channel in its place. `compute` gives four channels, from the one whose value it is handed.
template <typename Compute>
void scatter(std::span<const std::uint32_t> targets, const float* values, float* pose, const Compute& compute) {
  for (std::size_t first = 0; first < targets.size(); first += kLanes) {
    const auto computed = compute(values + first);
    const std::size_t count = std::min<std::size_t>(kLanes, targets.size() - first);
    for (std::size_t lane = 0; lane < count; ++lane) {
      put(pose + targets[first + lane], laneOf(computed, static_cast<int>(lane)));
    }
  }
}

bool isConstant(const PlacedTrack& placed) {
  const std::vector<float>& values = placed.track->values;
  return placed.track->interpolation != Interpolation::kCubic &&
         std::equal(values.begin() + placed.place.count, values.end(), values.begin());
}

}  // namespace

PackedClip::PackedClip(const Clip& clip, std::span<const PlacedTrack> tracks) : name_(clip.name) {
  for (const Track& track : clip.tracks) duration_ = std::max(duration_, track.times.back());

  std::map<std::tuple<std::vector<float>, Interpolation, bool>, std::vector<PlacedTrack>> alike;
  for (const PlacedTrack& placed : tracks) {
    const Track& track = *placed.track;
    const bool rotation = track.property == Property::kRotation;
    if (isConstant(placed)) {
      alike[{{0.0F}, Interpolation::kStep, rotation}].push_back(placed);
    } else {
      alike[{track.times, track.interpolation, rotation}].push_back(placed);
    }
  }
  for (const auto& [shared, members] : alike) bundles_.emplace_back(members, std::get<0>(shared), std::get<1>(shared));
}

void PackedClip::sample(float time, std::span<float> pose) const {
  for (const Bundle& bundle : bundles_) bundle.sample(time, pose);
}

PackedClip::Bundle::Bundle(std::span<const PlacedTrack> tracks, std::span<const float> key_times, Interpolation how)
    : interpolation(how),
      rotations(tracks.front().track->property == Property::kRotation),
      times(key_times.begin(), key_times.end()) {
  for (const PlacedTrack& placed : tracks) {
    for (std::uint32_t i = 0; i < (rotations ? 1 : placed.place.count); ++i) targets.push_back(placed.place[i]);
  }
  const bool cubic = interpolation == Interpolation::kCubic;
  for (std::size_t row = 0; row < times.size() * (cubic ? 3 : 1); ++row) {
    const bool slope = cubic && row % 3 != 1;
    const std::size_t start = values.size();
    values.resize(start + (targets.size() * (rotations ? 4 : 1)));
    float* to = &values[start];
    for (const auto& [track, place, shift] : tracks) {
      const float* from = &track->values[row * place.count];
      if (rotations) {
        // A spline's keys must keep their lengths, which its slopes are in proportion to.
        const glm::vec4 q = loadLanes(from);
        const float length = cubic || q == glm::vec4(0.0F) ? 1.0F : glm::length(q);
        for (std::size_t i = 0; i < 4; ++i) to[i * targets.size()] = from[i] / length;
        ++to;
      } else if (track->property == Property::kTranslation && !slope) {
        for (int i = 0; i < 3; ++i) *to++ = static_cast<float>(from[i] + shift[i]);
      } else {
        to = std::copy_n(from, place.count, to);
      }
    }
  }
  values.resize(values.size() + kLanes - 1);
}

void PackedClip::Bundle::sample(float time, std::span<float> pose) const {
  const Cursor cursor = locate(times, time);
  const bool cubic = interpolation == Interpolation::kCubic;
  const std::size_t channels = targets.size();
  const std::size_t value_floats = channels * (rotations ? 4 : 1);
  const float* key = &values[(cubic ? (3 * cursor.key) + 1 : cursor.key) * value_floats];
  const auto write = [&](const auto& floats, const auto& quaternions) {
    if (rotations) {
      scatter(targets, key, pose.data(), quaternions);
    } else {
      scatter(targets, key, pose.data(), floats);
    }
  };

  if (interpolation == Interpolation::kStep || cursor.fraction == 0.0F) {
    write([](const float* at) { return loadLanes(at); },
          [&](const float* at) { return normalized(loadRotations(at, channels)); });
  } else if (cubic) {
    const Spline spline(cursor, value_floats);
    write(spline, [&](const float* at) {
      return normalized({spline(at), spline(at + channels), spline(at + (2 * channels)), spline(at + (3 * channels))});
    });
  } else {
    const Lanes t(cursor.fraction);
    write([&](const float* at) { return loadLanes(at) + ((loadLanes(at + value_floats) - loadLanes(at)) * t); },
          [&](const float* at) {
            return slerp(loadRotations(at, channels), loadRotations(at + value_floats, channels), t);
          });
  }
}

}  // namespace myr::animation
