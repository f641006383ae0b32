#include "import/fbx/curve.h"

#include <algorithm>
#include <limits>

namespace myr::import::fbx {
namespace {

/// From a key to the middle of its jump's ramp.
constexpr double kJumpLead = 1.5 * Curve::kJumpSeconds;

/// The cubic Bézier curve from 0 to `end`.
double bezier(double first, double second, double end, double u) {
  const double v = 1.0 - u;
  return u * ((3.0 * v * ((v * first) + (u * second))) + (u * u * end));
}

double cubicBetween(const Key& from, const Key& to, double share) {
  double u = share;
  // Uneven weights bend time too, but never backward.
  if (from.out.weight != Tangent::kEvenWeight || to.in.weight != Tangent::kEvenWeight) {
    u = 0.5;
    double step = 0.5;
    for (int i = 0; i < 24; ++i) {
      step /= 2.0;
      u += bezier(from.out.weight, 1.0 - to.in.weight, 1.0, u) < share ? step : -step;
    }
  }
  const double seconds = to.time - from.time;
  const double rise = to.value - from.value;
  return from.value +
         bezier(seconds * from.out.weight * from.out.slope, rise - (seconds * to.in.weight * to.in.slope), rise, u);
}

}  // namespace

Curve::Extrapolation::Extrapolation(const Record& record) {
  const double type = record.child("Type").number('C');
  if (type == 'K') mode = kSlope;
  if (type == 'R') mode = kRepeat;
  if (type == 'A') mode = kRepeatOnward;
  if (type == 'M') mode = kMirror;
  const double count = record.child("Repetition").number(-1.0);
  if (mode >= kRepeat) cycles = count >= 0.0 ? std::floor(count) : std::numeric_limits<double>::infinity();
}

Curve::Curve(const Document& document, const Record& record, double fallback)
    : constant_(fallback),
      keys_(readKeys(document, record)),
      before_(record.child("Pre-Extrapolation")),
      after_(record.child("Post-Extrapolation")) {
  if (keys_.empty()) return;
  constant_ = keys_.back().value;
  const bool is_level = std::ranges::all_of(
      keys_, [&](const Key& key) { return key.value == constant_ && key.in.slope == 0.0F && key.out.slope == 0.0F; });
  if (is_level || duration() < kJumpSeconds) keys_ = {};
}

double Curve::at(double time) const {
  if (keys_.empty()) return constant_;
  const bool is_within = time >= keys_.front().time - kJumpLead && time <= keys_.back().time + kJumpLead;
  return is_within ? between(time) : beyond(time);
}

double Curve::between(double time) const {
  const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
  if (next == keys_.begin()) return next->value;
  const Key& key = *std::prev(next);
  if (next == keys_.end() || time == key.time) return key.value;
  if (key.segment == Segment::kHold) return time < next->time - kJumpLead ? key.value : next->value;
  if (key.segment == Segment::kHoldNext) return time < key.time + kJumpLead ? key.value : next->value;
  const double share = (time - key.time) / (next->time - key.time);
  return key.segment == Segment::kCubic ? cubicBetween(key, *next, share) : std::lerp(key.value, next->value, share);
}

double Curve::beyond(double time) const {
  const Key& first = keys_.front();
  const Key& last = keys_.back();
  const bool is_before = time < first.time;
  const Extrapolation::Mode mode = (is_before ? before_ : after_).mode;
  if (mode == Extrapolation::kSlope) {
    return is_before ? first.value + ((time - first.time) * first.out.slope)
                     : last.value + ((time - last.time) * last.in.slope);
  }
  const double cycle =
      std::clamp(std::floor((time - first.time + kJumpLead) / duration()), -before_.cycles, after_.cycles);
  double phase = std::clamp(time - first.time - (cycle * duration()), 0.0, duration());
  if (mode == Extrapolation::kMirror && std::fmod(cycle, 2.0) != 0.0) phase = duration() - phase;
  return between(first.time + phase) +
         (mode == Extrapolation::kRepeatOnward ? cycle * (last.value - first.value) : 0.0);
}

std::vector<double> Curve::breaksOfOneCycle() const {
  std::vector<double> breaks;
  const auto addJump = [&](double time, double side) {
    breaks.insert(breaks.end(), {time + (side * kJumpSeconds), time + (side * 2.0 * kJumpSeconds)});
  };
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    const Key& key = keys_[i];
    breaks.push_back(key.time);
    if (i + 1 == keys_.size() || keys_[i + 1].value == key.value) continue;
    if (key.segment == Segment::kHold || keys_[i + 1].time == key.time) addJump(keys_[i + 1].time, -1.0);
    if (key.segment == Segment::kHoldNext) addJump(key.time, 1.0);
  }
  const bool repeats = before_.mode == Extrapolation::kRepeat || after_.mode == Extrapolation::kRepeat;
  if (repeats && keys_.front().value != keys_.back().value) {
    addJump(keys_.front().time, -1.0);
    addJump(keys_.back().time, 1.0);
  }
  return breaks;
}

void Curve::addBreaks(ImportJob& job, const Period& period, std::vector<double>& times) const {
  if (keys_.empty()) return;
  const double start = keys_.front().time;
  const auto cycleAt = [&](double time) {
    return std::clamp(std::floor((time - start) / duration()), -before_.cycles, after_.cycles);
  };
  const double first_cycle = cycleAt(period.begin - (2.0 * kJumpSeconds));
  const double more_cycles = cycleAt(period.end + (2.0 * kJumpSeconds)) - first_cycle;
  const std::uint64_t count = more_cycles < 0x1p60 ? static_cast<std::uint64_t>(more_cycles) + 1 : 1ULL << 60U;

  const std::vector<double> breaks = breaksOfOneCycle();
  job.unpack(count, breaks.size() * 4 * sizeof(double));  // they are sorted, and each becomes a key
  for (std::uint64_t i = 0; i < count; ++i) {
    const double cycle = first_cycle + static_cast<double>(i);
    const bool is_mirrored =
        (cycle < 0.0 ? before_ : after_).mode == Extrapolation::kMirror && std::fmod(cycle, 2.0) != 0.0;
    for (const double each : breaks) {
      const double time = (cycle * duration()) + (is_mirrored ? keys_.back().time - (each - start) : each);
      if (time > period.begin && time < period.end) times.push_back(time);
    }
  }
}

}  // namespace myr::import::fbx
