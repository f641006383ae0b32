// From curves of any shape to the linear keys of a track.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "import/fbx/take.h"

namespace myr::import::fbx {

// How far a track may stray from its curves. docs/models.md states these.
constexpr double kTurnToleranceDegrees = 0.01;
/// Of a scale, of a blend shape's full weight, and of the model's size.
constexpr double kRelativeTolerance = 1.0e-4;

/// Something that a track follows.
struct Signal {
  Property property = Property::kTranslation;
  std::vector<const Motion*> inputs;  ///< All that it depends on.
  std::function<glm::dvec4(double time)> at;
  double tolerance = 0.0;  ///< Of a translation or a morph weight, in its own unit.
};

struct Sample {
  double time = 0.0;
  glm::dvec4 value{0.0};
};

/// Samples at both ends of the take, at every key of the inputs, and between keys until lines through them are within
/// the tolerance. Keys that are no more than a frame apart are baked: tools show nothing between them, so they get no
/// more. Baked tracks thus keep the same times, which makes them far quicker to play.
std::vector<Sample> sampleSignal(const Take& take, const Signal& signal);

/// Also drops those that differ only by rounding.
void sortTimes(std::vector<double>& times);

/// Adds a key's time to a track. It counts from the take's start, and is later than the last even as a float.
void addKeyTime(const Take& take, double time, Track& track);

/// For a translation, a rotation or a scale.
Track makeTrack(const Take& take, std::uint32_t node, Property property, std::span<const Sample> samples);

}  // namespace myr::import::fbx
