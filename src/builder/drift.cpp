#include "builder/drift.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/disjoint_sets.h"

namespace myr::builder {
namespace {

constexpr std::size_t kMostTerms = 6;

/// In errors: a loose piece that is no longer than the first may be stood for by one whose middle is within the second.
constexpr float kLongestMergedPiece = 3.0F;
constexpr float kFurthestMergedPiece = 2.0F;

/// Loose pieces may fly anywhere, so no lever bounds their drift. What would show is a piece of the wrong size.
float driftOfPieces(const DeformationTable& deformations, const Anchor& a, const Anchor& b) {
  const auto boxOf = [&](const Anchor& corner) {
    return deformations.bones[deformations.rows[corner.deformation].influences[0].bone].box;
  };
  if (a.deformation == b.deformation) return 0.0F;
  return std::max(std::max(glm::length(boxOf(a).size()), glm::length(boxOf(b).size())) / kLongestMergedPiece,
                  glm::distance(boxOf(a).center(), boxOf(b).center()) / kFurthestMergedPiece);
}

/// The moments that are on their way up a skeleton, in rising order of their joints.
class Moments {  // NOLINT(*-member-init): entries are written before they are read
 public:
  struct Entry {
    std::uint32_t joint;
    glm::vec4 moment;
  };

  [[nodiscard]] std::size_t size() const { return size_; }
  Entry takeLast() { return entries_[--size_]; }

  void add(std::uint32_t joint, const glm::vec4& moment) {
    std::size_t place = size_;
    while (place > 0 && entries_[place - 1].joint > joint) --place;
    if (place > 0 && entries_[place - 1].joint == joint) {
      entries_[place - 1].moment += moment;
      return;
    }
    for (std::size_t i = size_++; i > place; --i) entries_[i] = entries_[i - 1];
    entries_[place] = {joint, moment};
  }

 private:
  std::array<Entry, kMostTerms * layout::kMaxInfluences> entries_;
  std::size_t size_ = 0;
};

/// Adds one joint's or target's change to each mixture, in shares of unit length that look random, so that those of
/// different keys seldom cancel: Johnson and Lindenstrauss's projection.
void mixInto(DriftGauge::Motion& motion, std::uint32_t key, const glm::vec3& change) {
  std::uint64_t bits = (key + std::uint64_t{1}) * 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 32U)) * 0x9E3779B97F4A7C15U;
  const glm::u8vec4 bytes(bits >> 56U, bits >> 48U, bits >> 40U, bits >> 32U);
  const glm::vec4 shares = glm::normalize(glm::vec4(bytes) - 127.5F);
  for (std::size_t i = 0; i < motion.size(); ++i) motion[i] += shares[static_cast<int>(i)] * change;
}

}  // namespace

DriftGauge::DriftGauge(const DeformationTable& deformations, Skeleton skeleton)
    : deformations_(&deformations), skeleton_(std::move(skeleton)) {}

template <typename Visit>
void DriftGauge::forEachLever(std::span<const Term> terms, const glm::vec3& origin, const Visit& visit) const {
  Moments moments;
  for (const Term& term : terms) {
    for (const format::Influence& influence : term.deformation->weighted()) {
      moments.add(skeleton_.joint_of_bone[influence.bone],
                  term.moment * (static_cast<float>(influence.weight) / layout::kWholeWeight));
    }
  }
  // The last one left holds them all, and so is zero.
  while (moments.size() > 1) {
    const auto [index, moment] = moments.takeLast();
    const Skeleton::Joint& joint = skeleton_.joints[index];
    visit(index, joint.turns ? glm::vec3(moment) - (moment.w * (joint.pivot - origin)) : glm::vec3(0.0F),
          moment.w * joint.slide);
    moments.add(joint.parent, moment);
  }
}

template <typename Visit>
void DriftGauge::forEachMorph(std::span<const Term> terms, const Visit& visit) {
  std::array<std::span<const format::Morph>, kMostTerms> left;
  std::ranges::transform(terms, left.begin(), [](const Term& term) { return std::span(term.deformation->morphs); });
  while (true) {
    std::uint32_t target = kNone;
    for (const auto& morphs : left) target = std::min(target, morphs.empty() ? kNone : morphs.front().target);
    if (target == kNone) return;
    glm::vec3 change(0.0F);
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (left[i].empty() || left[i].front().target != target) continue;
      change += terms[i].moment.w * glm::vec3(left[i].front().position);
      left[i] = left[i].subspan(1);
    }
    visit(target, change);
  }
}

bool DriftGauge::moveAlike(const std::array<Anchor, 3>& a, const std::array<Anchor, 3>& b) const {
  const auto movesAsFirst = [&](const Anchor& corner) {
    return deformations_->motions[corner.deformation] == deformations_->motions[a[0].deformation];
  };
  return std::ranges::all_of(a, movesAsFirst) && std::ranges::all_of(b, movesAsFirst);
}

float DriftGauge::bulgeBetween(const SurfacePoint& a, const SurfacePoint& b) const {
  std::map<std::uint32_t, glm::vec3> levers;
  for (std::size_t i = 0; i < kMostTerms; ++i) {
    const Anchor& corner = (i < 3 ? a : b).corners[i % 3];
    const float share = (i < 3 ? a.shares : -b.shares)[static_cast<int>(i % 3)];
    Moments weights;
    float total = 0.0F;
    for (const format::Influence& influence : deformations_->rows[corner.deformation].weighted()) {
      if (!deformations_->bones[influence.bone].is_dual) continue;
      const float weight = static_cast<float>(influence.weight) / layout::kWholeWeight;
      weights.add(skeleton_.joint_of_bone[influence.bone], {0.0F, 0.0F, 0.0F, weight});
      total += weight;
    }
    while (weights.size() > 1) {
      const auto [index, below] = weights.takeLast();
      const Skeleton::Joint& joint = skeleton_.joints[index];
      const float bulge = joint.turns ? below.w * (1.0F - (below.w / total)) : 0.0F;
      levers.try_emplace(index, 0.0F).first->second += share * bulge * (corner.position - joint.pivot);
      weights.add(joint.parent, below);
    }
  }
  float drift = 0.0F;
  for (const auto& [joint, lever] : levers) drift += glm::length(lever);
  return drift;
}

float DriftGauge::between(const SurfacePoint& a, const SurfacePoint& b) const {
  if (deformations_->pieces_merge) return driftOfPieces(*deformations_, a.corners[0], b.corners[0]);
  const glm::vec3 origin = a.corners[0].position;
  std::array<Term, kMostTerms> terms{};
  glm::vec3 apart(0.0F);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Anchor& corner = (i < 3 ? a : b).corners[i % 3];
    const float share = (i < 3 ? a.shares : -b.shares)[static_cast<int>(i % 3)];
    terms[i] = {share * glm::vec4(corner.position - origin, 1.0F), &deformations_->rows[corner.deformation]};
    apart += glm::vec3(terms[i].moment);
  }
  // Their difference at rest is carried by the mean of their weights, which cannot lengthen it.
  for (Term& term : terms) term.moment -= glm::vec4(std::abs(term.moment.w) / 2.0F * apart, 0.0F);

  const bool has_dual_bones = !deformations_->bones.empty() && deformations_->bones.front().is_dual;
  float drift = has_dual_bones ? bulgeBetween(a, b) : 0.0F;
  forEachLever(terms, origin, [&](std::uint32_t, const glm::vec3& lever, float slide) {
    drift += glm::length(lever) + std::abs(slide);
  });
  forEachMorph(terms, [&](std::uint32_t, const glm::vec3& change) { drift += glm::length(change); });
  return drift;
}

std::vector<DriftGauge::Motion> DriftGauge::motions(const Patch& patch, std::span<const std::uint32_t> points) const {
  DisjointSets pieces(patch.vertices.size());
  for (std::size_t i = 0; i < patch.indices.size(); ++i) {
    pieces.join(points[patch.indices[i - (i % 3)]], points[patch.indices[i]]);
  }
  const glm::vec3 diagonal = glm::normalize(glm::vec3(1.0F));
  const auto first_target_key = static_cast<std::uint32_t>(skeleton_.joints.size());
  std::vector<Motion> result(patch.vertices.size());
  for (std::size_t i = 0; i < result.size(); ++i) {
    const std::uint32_t own = patch.vertices[i].deformation;
    const std::uint32_t other = patch.vertices[pieces.find(points[i])].deformation;
    if (own == other) continue;
    const std::array terms{Term{{0.0F, 0.0F, 0.0F, 1.0F}, &deformations_->rows[own]},
                           Term{{0.0F, 0.0F, 0.0F, -1.0F}, &deformations_->rows[other]}};
    forEachLever(terms, patch.vertices[i].position, [&](std::uint32_t joint, const glm::vec3& lever, float slide) {
      mixInto(result[i], joint, lever + (slide * diagonal));
    });
    forEachMorph(terms, [&](std::uint32_t target, const glm::vec3& change) {
      mixInto(result[i], first_target_key + target, change);
    });
  }
  return result;
}

}  // namespace myr::builder
