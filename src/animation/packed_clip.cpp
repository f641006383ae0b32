#include "animation/packed_clip.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <map>
#include <tuple>

#include "core/prefetch.h"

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

void putRow(float* to, const Lanes& values) { storeLanes(to, values); }
void putRow(float* to, const Rotations& rotations) { storeRotations(to, rotations); }

void putLane(float* to, const Lanes& values, int lane) { *to = values[lane]; }
void putLane(float* to, const Rotations& rotations, int lane) {
  for (std::size_t i = 0; i < rotations.size(); ++i) to[i * kLanes] = rotations[i][lane];
}

struct Channel {
  const PlacedTrack* placed = nullptr;
  std::uint32_t component = 0;
};

/// By their targets.
std::map<std::uint32_t, Channel> channelsOf(std::span<const PlacedTrack> tracks) {
  std::map<std::uint32_t, Channel> channels;
  for (const PlacedTrack& placed : tracks) {
    const std::uint32_t count = placed.track->property == Property::kRotation ? 1 : placed.place.count;
    for (std::uint32_t i = 0; i < count; ++i) channels[placed.place[i]] = {&placed, i};
  }
  return channels;
}

/// One component of one of a track's values or slopes.
float readKey(const PlacedTrack& placed, std::size_t row, std::uint32_t component) {
  const Track& track = *placed.track;
  const bool cubic = track.interpolation == Interpolation::kCubic;
  const float* value = &track.values[row * placed.place.count];
  if (track.property == Property::kTranslation && (!cubic || row % 3 == 1)) {
    return static_cast<float>(value[component] + placed.shift[static_cast<int>(component)]);
  }
  // A spline's keys must keep their lengths, which its slopes are in proportion to.
  if (track.property != Property::kRotation || cubic) return value[component];
  return value[component] / std::max(glm::length(glm::make_vec4(value)), std::numeric_limits<float>::min());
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
  const std::map<std::uint32_t, Channel> channels = channelsOf(tracks);
  for (const auto& [target, channel] : channels) targets.push_back(target);
  const auto scattered = std::ranges::stable_partition(targets, [&](std::uint32_t target) {
    const std::uint32_t row = target / kLanes * kLanes;
    return std::distance(channels.lower_bound(row), channels.lower_bound(row + kLanes)) == kLanes;
  });
  dense_count = targets.size() - scattered.size();

  const std::size_t rows = times.size() * (interpolation == Interpolation::kCubic ? 3 : 1);
  const std::uint32_t width = rotations ? 4 : 1;
  values.resize((rows * width * targets.size()) + kLanes - 1);
  for (std::size_t index = 0; index < targets.size(); ++index) {
    const Channel& channel = channels.at(targets[index]);
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::uint32_t i = 0; i < width; ++i) {
        values[(((row * width) + i) * targets.size()) + index] = readKey(*channel.placed, row, channel.component + i);
      }
    }
  }
}

template <typename Compute>
void PackedClip::Bundle::write(const float* key, float* pose, Compute compute) const {
  const std::span places(targets);
  const std::size_t dense = dense_count;
  for (std::size_t first = 0; first < dense; first += kLanes) putRow(pose + places[first], compute(key + first));
  for (std::size_t first = dense; first < places.size(); first += kLanes) {
    const auto computed = compute(key + first);
    for (std::size_t i = first; i < std::min(first + kLanes, places.size()); ++i) {
      putLane(pose + places[i], computed, static_cast<int>(i - first));
    }
  }
}

void PackedClip::Bundle::sample(float time, std::span<float> pose) const {
  const Cursor cursor = locate(times, time);
  const bool cubic = interpolation == Interpolation::kCubic;
  const std::size_t channels = targets.size();
  const std::size_t value_floats = channels * (rotations ? 4 : 1);
  const float* key = &values[(cubic ? (3 * cursor.key) + 1 : cursor.key) * value_floats];
  // A key is seldom in the cache, and asking for all of it at once is quicker than missing line by line.
  if (!cubic && cursor.fraction > 0.0F) prefetchAll<float>({key, 2 * value_floats});
  const auto writeEither = [&](const auto& floats, const auto& quaternions) {
    if (rotations) {
      write(key, pose.data(), quaternions);
    } else {
      write(key, pose.data(), floats);
    }
  };

  if (interpolation == Interpolation::kStep || cursor.fraction == 0.0F) {
    writeEither([](const float* at) { return loadLanes(at); },
                [=](const float* at) { return normalized(loadRotations(at, channels)); });
  } else if (cubic) {
    const Spline spline(cursor, value_floats);
    writeEither(spline, [=](const float* at) {
      return normalized({spline(at), spline(at + channels), spline(at + (2 * channels)), spline(at + (3 * channels))});
    });
  } else {
    const Lanes t = spread(cursor.fraction);
    writeEither([=](const float* at) { return loadLanes(at) + ((loadLanes(at + value_floats) - loadLanes(at)) * t); },
                [=](const float* at) {
                  return slerp(loadRotations(at, channels), loadRotations(at + value_floats, channels), t);
                });
  }
}

}  // namespace myr::animation
