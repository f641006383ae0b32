// Simplifies thin parts so that they cover as much of the picture as before.
#pragma once

#include <optional>
#include <span>

#include "builder/drift.h"

namespace myr::builder {

/// The rest of the group that some thin parts are in.
struct BroadParts {
  std::size_t triangles_before = 0;
  std::size_t triangles_after = 0;
  float area = 0.0F;
};

enum class ThinKind : std::uint8_t {
  kOpenwork,
  kLooseSurface,  ///< Its parts may only merge, or holes would open.
};

/// Tries one error after another, until thin parts and the rest of their group are about halved.
class Thinner {
 public:
  /// No position in `locked` moves, unless its part comes loose. That, `thin` and `drift` must outlive this.
  Thinner(const Patch& thin, ThinKind kind, std::span<const glm::vec3> locked, float least_error,
          const BroadParts& broad, const DriftGauge& drift);

  /// That of the result, or else the next to try.
  [[nodiscard]] float error() const { return error_; }
  [[nodiscard]] bool mergesFirst() const { return merges_first_; }
  /// Goes on from the last call. Returns nothing if the error passes `most_error`, or the parts become too small in the
  /// picture to need keeping.
  std::optional<Patch> thinWithin(float most_error);

 private:
  /// The share of the group's triangles that may be left at the first error tried.
  static constexpr double kFirstShare = 0.6;

  [[nodiscard]] Patch thinOnce() const;

  const Patch* thin_;
  ThinKind kind_;
  bool merges_first_;
  std::span<const glm::vec3> locked_;
  BroadParts broad_;
  const DriftGauge* drift_;
  float area_ = 0.0F;
  float error_;
  double share_ = kFirstShare;  ///< Of the group's triangles that may be left.
};

}  // namespace myr::builder
