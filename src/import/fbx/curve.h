#pragma once

#include <vector>

#include "import/fbx/keys.h"

namespace myr::import::fbx {

/// Seconds.
struct Period {
  double begin = 0.0;
  double end = 0.0;
};

/// One number over all time.
class Curve {
 public:
  /// Tracks are continuous, so a jump becomes a ramp of this many seconds. It lies as far again from its key, so that a
  /// time which is rounded still gives the key's value.
  static constexpr double kJumpSeconds = 5.0e-5;

  explicit Curve(double constant = 0.0) : constant_(constant) {}
  /// It is `fallback` if the record has no keys.
  Curve(const Document& document, const Record& record, double fallback);

  [[nodiscard]] bool isConstant() const { return keys_.empty(); }
  [[nodiscard]] double at(double time) const;
  /// Adds the times in `period` between which it is smooth.
  void addBreaks(ImportJob& job, const Period& period, std::vector<double>& times) const;

 private:
  /// How it goes on past one end.
  struct Extrapolation {
    enum Mode : std::uint8_t { kConstant, kSlope, kRepeat, kRepeatOnward, kMirror };

    Extrapolation() = default;
    explicit Extrapolation(const Record& record);

    Mode mode = kConstant;
    double cycles = 0.0;  ///< It may be infinite.
  };

  [[nodiscard]] double duration() const { return keys_.back().time - keys_.front().time; }
  [[nodiscard]] double between(double time) const;
  [[nodiscard]] double beyond(double time) const;
  [[nodiscard]] std::vector<double> breaksOfOneCycle() const;

  double constant_;
  std::vector<Key> keys_;  ///< None if it is constant.
  Extrapolation before_;
  Extrapolation after_;
};

}  // namespace myr::import::fbx
