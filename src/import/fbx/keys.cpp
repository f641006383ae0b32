// The flags are those of FbxAnimCurveDef in Autodesk's SDK reference. How automatic tangents follow from them is not
// documented there; the rules are those that the ufbx project measured from Maya and MotionBuilder.
#include "import/fbx/keys.h"

#include <algorithm>
#include <bit>

namespace myr::import::fbx {
namespace {

constexpr std::uint32_t kConstantKey = 0x2;
constexpr std::uint32_t kLinearKey = 0x4;
constexpr std::uint32_t kCubicKey = 0x8;
constexpr std::uint32_t kConstantNext = 0x100;
constexpr std::uint32_t kTcbTangent = 0x200;
constexpr std::uint32_t kUserTangent = 0x400;
constexpr std::uint32_t kFlatBesideEqual = 0x1000;
constexpr std::uint32_t kTimeIndependent = 0x2000;
constexpr std::uint32_t kNoOvershoot = 0x4000;
constexpr std::uint32_t kWeightedOut = 0x1000000;
constexpr std::uint32_t kWeightedNextIn = 0x2000000;

/// What a file says of a key, and of the way to the next.
struct KeyStyle {
  std::uint32_t flags = kLinearKey;
  /// The slope out and the next key's slope in; or biases in their place; or tension, continuity and bias.
  glm::vec3 data{0.0F};
  glm::vec2 weights{Tangent::kEvenWeight};  ///< Out, and of the next key in.

  [[nodiscard]] bool has(std::uint32_t flag) const { return (flags & flag) != 0; }
};

/// The straight line from one key to the next; of no length past either end.
struct Chord {
  double seconds = 0.0;
  double slope = 0.0;

  [[nodiscard]] bool exists() const { return seconds > 0.0; }
};

Chord chordAfter(std::span<const Key> keys, std::size_t index) {
  if (index >= keys.size() - 1 || keys[index + 1].time <= keys[index].time) return {};
  const double seconds = keys[index + 1].time - keys[index].time;
  return {.seconds = seconds, .slope = (keys[index + 1].value - keys[index].value) / seconds};
}

/// A bias beyond 500 also adds a slope of its own.
double slopeFromBias(double bias) {
  const double excess = std::max((std::abs(bias) / 100.0) - 5.0, 0.0);
  return 40.0 * excess * excess;
}

double automaticSlope(const Key& key, const KeyStyle& style, const Chord& before, const Chord& after, double bias) {
  const auto isLevel = [](const Chord& chord) { return chord.exists() && chord.slope == 0.0; };
  if (style.has(kFlatBesideEqual) && (isLevel(before) || isLevel(after))) return 0.0;
  if (!before.exists() || !after.exists()) {
    if (style.has(kNoOvershoot)) return 0.0;
    return before.slope + after.slope + (style.has(kTimeIndependent) ? 0.0 : std::copysign(slopeFromBias(bias), bias));
  }

  double slope = std::lerp(before.slope, after.slope, after.seconds / (before.seconds + after.seconds));
  if (!style.has(kTimeIndependent)) {
    const double mean = (before.slope + after.slope) / 2.0;
    const double pull = (bias > 0.0 ? after.slope : before.slope) - mean;
    slope = mean + (pull * std::abs(bias) / 100.0) +
            std::copysign(slopeFromBias(bias), std::abs(pull) > 1.0e-5 ? pull : bias);
  }
  if (!style.has(kNoOvershoot)) return slope;
  // Neither control point may pass the value of the key beyond it.
  const double sign = std::copysign(1.0, slope);
  const auto most = [&](const Chord& chord, const Tangent& tangent) {
    return tangent.weight > 0.0F ? std::max(sign * chord.slope / tangent.weight, 0.0) : 0.0;
  };
  return sign * std::min({std::abs(slope), most(before, key.in), most(after, key.out)});
}

/// In and out. Kochanek and Bartels, "Interpolating Splines with Local Tension, Continuity, and Bias Control" (1984).
glm::dvec2 tcbSlopes(const glm::dvec3& tcb, const Chord& before, const Chord& after) {
  const double scale = (1.0 - tcb.x) * (before.exists() && after.exists() ? 0.5 : 1.0);
  const double from = (1.0 + tcb.z) * before.slope;
  const double to = (1.0 - tcb.z) * after.slope;
  return scale * (from + to + (glm::dvec2(1.0, -1.0) * tcb.y * (to - from)));
}

/// A key's style also sets the next key's tangent in, so this must be called for the keys in order.
void applyStyle(std::span<Key> keys, std::size_t index, const KeyStyle& style) {
  Key& key = keys[index];
  Tangent unused;
  Tangent& next_in = index + 1 < keys.size() ? keys[index + 1].in : unused;
  const Chord before = index == 0 ? Chord{} : chordAfter(keys, index - 1);
  const Chord after = chordAfter(keys, index);
  if (style.has(kConstantKey)) {
    key.segment = style.has(kConstantNext) ? Segment::kHoldNext : Segment::kHold;
    return;
  }
  if (!style.has(kCubicKey)) {
    key.out.slope = next_in.slope = static_cast<float>(after.slope);
    return;
  }

  key.segment = Segment::kCubic;
  if (style.has(kTcbTangent)) {
    const glm::vec2 slopes = tcbSlopes(style.data, before, after);
    key.in.slope = slopes.x;
    key.out.slope = slopes.y;
    return;
  }
  key.out = {.slope = style.data.x, .weight = std::clamp(style.weights.x, 0.0F, 1.0F)};
  next_in = {.slope = style.data.y, .weight = std::clamp(style.weights.y, 0.0F, 1.0F)};
  if (style.has(kUserTangent)) return;
  // Where the slopes would be, an automatic key has its biases. Only a cubic key before it can have put one there.
  const bool has_bias_in = index > 0 && keys[index - 1].segment == Segment::kCubic;
  key.in.slope = static_cast<float>(automaticSlope(key, style, before, after, has_bias_in ? -key.in.slope : 0.0F));
  key.out.slope = static_cast<float>(automaticSlope(key, style, before, after, key.out.slope));
}

/// Four for each style. Since version 7200, text has the bits of each as a whole number.
std::vector<float> readStyleData(const Document& document, const Record& record) {
  const bool as_bits = record.form == Form::kText && document.version() >= 7200;
  std::vector<float> data;
  for (const double number : document.array<double>(record)) {
    const bool is_bits = as_bits && number == std::floor(number) && std::abs(number) < 0x1p32;
    data.push_back(is_bits ? std::bit_cast<float>(static_cast<std::uint32_t>(static_cast<std::int64_t>(number)))
                           : static_cast<float>(number));
  }
  return data;
}

/// Runs of keys share a style.
std::vector<Key> readArraysOfKeys(const Document& document, const Record& curve) {
  const auto times = document.array<double>(curve.child("KeyTime"));
  const auto values = document.array<double>(curve.child("KeyValueFloat"));
  const auto flags = document.array<std::int32_t>(curve.child("KeyAttrFlags"));
  const auto runs = document.array<std::int32_t>(curve.child("KeyAttrRefCount"));
  const std::vector<float> data = readStyleData(document, curve.child("KeyAttrDataFloat"));
  checkData(times.size() == values.size(), "a curve has {} times and {} values", times.size(), values.size());
  checkData(runs.size() <= flags.size() && 4 * runs.size() <= data.size(), "a curve lacks some of its tangents");

  document.job().unpack(times.size(), sizeof(Key));
  std::vector<Key> keys(times.size());
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = {.time = document.seconds(times[i]), .value = values[i]};
  std::size_t done = 0;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const float* own = &data[4 * run];
    KeyStyle style{.flags = static_cast<std::uint32_t>(flags[run]), .data = {own[0], own[1], own[2]}};
    // Two weights share the bits of one float, in steps of 1/9999.
    const auto packed = std::bit_cast<std::uint32_t>(own[2]);
    if (style.has(kWeightedOut)) style.weights.x = static_cast<float>(packed & 0xFFFFU) / 9999.0F;
    if (style.has(kWeightedNextIn)) style.weights.y = static_cast<float>(packed >> 16U) / 9999.0F;
    for (std::int32_t i = 0; i < runs[run] && done < keys.size(); ++i) applyStyle(keys, done++, style);
  }
  while (done < keys.size()) applyStyle(keys, done++, {});
  return keys;
}

/// Version 6 has one list for all keys, in which letters say what follows.
class KeyList {
 public:
  explicit KeyList(const Record& channel)
      : values_(channel.child("Key")), version_(channel.child("KeyVer").number(4005.0)) {}

  std::vector<Key> read(const Document& document) && {
    std::vector<Key> keys;
    std::vector<KeyStyle> styles;
    while (const Value time = values_.next()) {
      document.job().unpack(1, sizeof(Key));
      keys.push_back({.time = document.seconds(time.number()), .value = next()});
      styles.push_back(readStyle());
    }
    for (std::size_t i = 0; i < keys.size(); ++i) applyStyle(keys, i, styles[i]);
    return keys;
  }

 private:
  double next() { return values_.next().number(); }
  float nextFloat() { return static_cast<float>(next()); }

  KeyStyle readStyle() {
    const double interpolation = next();
    if (interpolation == 'L') return {};
    if (interpolation == 'C')
      return {.flags = kConstantKey | (version_ >= 4004.0 && next() == 'n' ? kConstantNext : 0)};
    checkData(interpolation == 'U', "a key has an unknown interpolation");

    KeyStyle style{.flags = kCubicKey | kTimeIndependent | kNoOvershoot};
    const double tangent = next();
    if (tangent == 't') return {.flags = kCubicKey | kTcbTangent, .data = {nextFloat(), nextFloat(), nextFloat()}};
    if (tangent == 's' || tangent == 'b') {
      style = {.flags = kCubicKey | kUserTangent, .data = {nextFloat(), nextFloat(), 0.0F}};
      if (version_ != 4003.0) readWeights(style);
    } else if (tangent == 'p' || tangent == 'q') {
      style.data = {nextFloat(), nextFloat(), 0.0F};
      readWeights(style);
      if (version_ > 4004.0) readWeights(style);
    } else if (tangent == 'd') {
      next();
      readWeights(style);
    } else {
      checkData(tangent == 'a', "a key has an unknown kind of tangent");
      if (version_ > 4004.0) readWeights(style);
    }
    return style;
  }

  void readWeights(KeyStyle& style) {
    const double sides = next();
    if (sides == 'a' || sides == 'r') style.weights.x = nextFloat();
    if (sides == 'a' || sides == 'l') style.weights.y = nextFloat();
  }

  Values values_;
  double version_;
};

}  // namespace

std::vector<Key> readKeys(const Document& document, const Record& curve) {
  document.chargeFor(curve);
  std::vector<Key> keys = document.isOld() ? KeyList(curve).read(document) : readArraysOfKeys(document, curve);
  for (const Key& key : keys) {
    checkData(isFinite(glm::dvec2(key.time, key.value)) &&
                  isFinite(glm::vec4(key.in.slope, key.in.weight, key.out.slope, key.out.weight)),
              "a curve has a key that is not finite");
  }
  checkData(std::ranges::is_sorted(keys, {}, &Key::time), "a curve has times that fall");
  return keys;
}

}  // namespace myr::import::fbx
