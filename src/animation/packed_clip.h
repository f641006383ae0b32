// A clip, laid out for sampling as the glTF specification's appendix on interpolation says.
//
// Tracks that have the same times and interpolation form a bundle, which looks its key up once and then works on four
// values at a time. Exporters that bake give all tracks the same times, so most clips are a few bundles.
#pragma once

#include <string>
#include <vector>

#include "animation/local_pose.h"

namespace myr::animation {

/// A track, and what it drives.
struct PlacedTrack {
  const Track* track = nullptr;
  Place place;
  glm::dvec3 shift{0.0};  ///< Added to a translation.
};

class PackedClip {
 public:
  /// `tracks` are those of `clip` that drive something.
  PackedClip(const Clip& clip, std::span<const PlacedTrack> tracks);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] float duration() const { return duration_; }

  /// Overwrites what the clip drives in a local pose.
  void sample(float time, std::span<float> pose) const;

 private:
  /// A channel is one quaternion if the bundle is of rotations, and else one float.
  struct Bundle {
    Bundle(std::span<const PlacedTrack> tracks, std::span<const float> key_times, Interpolation how);
    void sample(float time, std::span<float> pose) const;
    /// Puts each channel in its place. `compute` gives four channels, from the one whose value it is handed.
    template <typename Compute>
    void write(const float* key, float* pose, Compute compute) const;

    Interpolation interpolation;
    bool rotations;
    std::vector<float> times;
    std::vector<std::uint32_t> targets;  ///< Each channel's first float in a pose.
    std::size_t dense_count = 0;         ///< So many come first that fill whole rows of lanes there.
    /// By key; if cubic, then by slope in, value and slope out; then by component; then by channel. Spare floats
    /// follow, so that a whole row of lanes can be read at any channel.
    std::vector<float> values;
  };

  std::string name_;
  float duration_ = 0.0F;
  std::vector<Bundle> bundles_;
};

}  // namespace myr::animation
