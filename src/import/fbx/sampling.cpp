#include "import/fbx/sampling.h"

#include <algorithm>
#include <limits>

#include "import/fbx/euler.h"

namespace myr::import::fbx {
namespace {

/// Seconds. No interval this short is halved.
constexpr double kShortestInterval = 1.0e-3;
/// Time is not memory, but the same limit serves to refuse a few bytes that would take hours to sample.
constexpr std::uint64_t kBytesPerCurveValue = 16;

class Sampler {
 public:
  Sampler(const Take& take, const Signal& signal) : take_(&take), signal_(&signal) {
    for (const Motion* input : signal.inputs) cost_ += input->cost();
    cost_ += signal.inputs.size() / 4;
  }

  std::vector<Sample> run() && {
    const double baked = 1.01 * take_->document().frameSeconds();
    for (const double time : breaks()) {
      const Sample next = sampleAt(time);
      if (!samples_.empty() && time - samples_.back().time > baked) {
        refineUpTo(next);
      } else {
        samples_.push_back(next);
      }
    }
    return std::move(samples_);
  }

 private:
  [[nodiscard]] std::vector<double> breaks() const {
    const Period& period = take_->period();
    std::vector<double> times{period.begin, period.end};
    for (const Motion* input : signal_->inputs) input->addBreaks(take_->document().job(), period, times);
    sortTimes(times);
    return times;
  }

  [[nodiscard]] Sample sampleAt(double time) const {
    take_->document().job().unpack(cost_, kBytesPerCurveValue);
    const glm::dvec4 value = signal_->at(time);
    checkData(isFinite(glm::vec4(value)), "a curve has a value that is not finite");
    return {.time = time, .value = value};
  }

  /// How far the line from `from` to `to` is from the signal, as a share of the tolerance.
  [[nodiscard]] double errorAt(const Sample& from, const Sample& to, double share) const {
    const glm::dvec4 exact = sampleAt(std::lerp(from.time, to.time, share)).value;
    if (signal_->property == Property::kRotation) {
      const auto quaternion = [](const glm::dvec4& v) { return glm::dquat::wxyz(v.w, v.x, v.y, v.z); };
      const glm::dvec4 line =
          componentsOf(glm::normalize(glm::slerp(quaternion(from.value), quaternion(to.value), share)));
      return 2.0 * std::min(glm::length(line - exact), glm::length(line + exact)) / glm::radians(kTurnToleranceDegrees);
    }
    const double tolerance = signal_->property == Property::kScale
                                 ? kRelativeTolerance * std::max(glm::length(from.value), glm::length(to.value))
                                 : signal_->tolerance;
    const double distance = glm::distance(glm::mix(from.value, to.value, share), exact);
    // Keys are floats, so there is no use in being closer than those are.
    return distance / std::max({tolerance, 0x1p-23 * glm::length(exact), std::numeric_limits<double>::min()});
  }

  /// An arc is furthest from its chord in the middle, and an S at the Gauss points. Those are irrational, too, so whole
  /// turns cannot hide between them.
  [[nodiscard]] bool isStraight(const Sample& from, const Sample& to) const {
    constexpr double kMargin = 0.85;  // for the worst place, which lies between them
    // The library's quick slerp strays on turns of over 30 degrees.
    constexpr double kLeastCosine = 0.9659;
    const bool is_wide =
        signal_->property == Property::kRotation && std::abs(glm::dot(from.value, to.value)) < kLeastCosine;
    if (to.time - from.time <= kShortestInterval) return true;
    return !is_wide && std::ranges::all_of(std::array{0.5, 0.2113248654, 0.7886751346},
                                           [&](double share) { return errorAt(from, to, share) <= kMargin; });
  }

  void refineUpTo(const Sample& end) {
    for (pending_ = {end}; !pending_.empty();) {
      if (isStraight(samples_.back(), pending_.back())) {
        samples_.push_back(pending_.back());
        pending_.pop_back();
      } else {
        pending_.push_back(sampleAt((samples_.back().time + pending_.back().time) / 2.0));
      }
    }
  }

  const Take* take_;
  const Signal* signal_;
  std::uint64_t cost_ = 2;
  std::vector<Sample> samples_;
  std::vector<Sample> pending_;  ///< Later samples; the last is the next.
};

}  // namespace

std::vector<Sample> sampleSignal(const Take& take, const Signal& signal) { return Sampler(take, signal).run(); }

void sortTimes(std::vector<double>& times) {
  std::ranges::sort(times);
  const auto repeats = std::ranges::unique(times, [](double a, double b) { return std::abs(b - a) < 1.0e-7; });
  times.erase(repeats.begin(), repeats.end());
}

void addKeyTime(const Take& take, double time, Track& track) {
  const float earliest =
      track.times.empty() ? 0.0F : std::nextafter(track.times.back(), std::numeric_limits<float>::max());
  track.times.push_back(std::max(static_cast<float>(time - take.period().begin), earliest));
}

Track makeTrack(const Take& take, std::uint32_t node, Property property, std::span<const Sample> samples) {
  Track track{.node = node, .property = property};
  const bool is_rotation = property == Property::kRotation;
  glm::vec4 previous = samples.front().value;
  for (const Sample& sample : samples) {
    addKeyTime(take, sample.time, track);
    glm::vec4 value = sample.value;
    if (is_rotation && glm::dot(value, previous) < 0.0F) value = -value;
    for (int i = 0; i < (is_rotation ? 4 : 3); ++i) track.values.push_back(value[i]);
    previous = value;
  }
  return track;
}

}  // namespace myr::import::fbx
