#include "builder/remains.h"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "builder/area.h"
#include "builder/nearest_triangle.h"
#include "builder/raster.h"
#include "builder/thin_parts.h"

namespace myr::builder {
namespace {

/// Samples along a side of each view. They cannot tell a change of under this share of what is covered.
constexpr int kSide = 48;
constexpr float kLeastTold = 0.1F;
constexpr int kRegrowthSide = 64;

constexpr std::size_t kProfileSides = 48;
/// The share by which coverage from one side may differ from what the mean suggests.
constexpr float kMostProfileChange = 0.09F;

/// The share of a whole mesh's coverage that may be wrong from one side: at any size; once it covers a few pixels; and
/// then if the other choice is to lose its thin parts.
constexpr float kMostFromOneSide = 0.16F;
constexpr float kMostFromOneSideOfASpeck = 0.25F;
constexpr float kMostFromOneSideAtLast = 0.5F;
/// Of what gives thin parts their area back.
constexpr float kMostRegrowth = 1.5F;

float sumOf(const CoverageGauge::Areas& areas) { return std::accumulate(areas.begin(), areas.end(), 0.0F); }

/// Seen end on or edge on, a shape covers too little for a ratio to matter, so no side counts as less than the mean.
float worstSideOf(const CoverageGauge::Areas& is, const CoverageGauge::Areas& was) {
  const float mean = std::max(sumOf(was) / CoverageGauge::kViews, std::numeric_limits<float>::min());
  float worst = 0.0F;
  for (std::size_t i = 0; i < is.size(); ++i)
    worst = std::max(worst, std::abs(is[i] - was[i]) / std::max(was[i], mean));
  return worst;
}

using Profile = std::array<float, kProfileSides>;

/// The area that faces each of some evenly spread directions, as a multiple of their mean. Thin parts hide little of
/// each other, and a raster would miss most of them.
Profile profileOf(const Patch& patch) {
  std::array<glm::vec3, kProfileSides> ways{};
  for (std::size_t i = 0; i < ways.size(); ++i) {
    const glm::vec2 at = evenPoint(i);
    const float turn = 2.0F * std::numbers::pi_v<float> * at.x;
    ways[i] = {std::sqrt(1.0F - (at.y * at.y)) * glm::vec2(std::cos(turn), std::sin(turn)), at.y};
  }
  Profile profile{};
  for (std::size_t triangle = 0; triangle < patch.triangleCount(); ++triangle) {
    const glm::vec3 normal = normalOf(patch.triangle(triangle));
    for (std::size_t i = 0; i < ways.size(); ++i) profile[i] += std::abs(glm::dot(normal, ways[i]));
  }
  const float mean = std::accumulate(profile.begin(), profile.end(), 0.0F) / kProfileSides;
  for (float& area : profile) area /= std::max(mean, std::numeric_limits<float>::min());
  return profile;
}

/// The share of what a group's thin parts add to its outline that is left once it has become `after`. `broad` is the
/// rest of it. A gain, as where the holes of a net close, is a share of the whole outline. Returns nothing if they add
/// too little to tell.
std::optional<float> measureThinCoverage(const Patch& before, const Patch& broad, const Patch& after,
                                         const CoverageGauge& gauge) {
  const auto coverageOf = [&](const Patch& patch) {
    return patch.indices.empty() ? 0.0F : sumOf(gauge.measure(patch, kSide));
  };
  const double thin_share = 1.0 - (broad.indices.empty() ? 0.0 : broad.bulk().area / before.bulk().area);
  const float whole = coverageOf(before);
  if (thin_share < kLeastTold || whole == 0.0F) return std::nullopt;
  // Parts that mostly lie in front of the rest, or behind it, matter as little as their share of its area.
  const float added = std::max(whole - coverageOf(broad), static_cast<float>(thin_share) * whole);
  const float left = coverageOf(after);
  return left > whole ? left / whole : 1.0F - ((whole - left) / added);
}

/// The most that what two patches cover differs from any side, once their means are equal. A square bar that is worn
/// down to three sides can be given its mean coverage back, but not that from the front.
float changeOfProfile(const Patch& before, const Patch& after) {
  const Profile was = profileOf(before);
  const Profile is = profileOf(after);
  float change = 0.0F;
  // Seen end on or edge on, parts cover too little for a ratio to matter.
  for (std::size_t i = 0; i < was.size(); ++i)
    change = std::max(change, std::abs(is[i] - was[i]) / std::max(was[i], 1.0F));
  return change;
}

/// Marks the triangles of `after` that are nearest to thin ones of `before`.
std::vector<bool> findHeirsOfThin(const Patch& before, const std::vector<bool>& is_thin, const Patch& after) {
  const NearestTriangle nearest(before);
  std::vector<bool> found(after.triangleCount());
  for (std::size_t i = 0; i < found.size(); ++i) found[i] = is_thin[nearest.to(centroid(after.triangle(i)))];
  return found;
}

/// Thin parts, and what has become of them. It leaves out those that have gone into a broad surface beside them.
class Regrowth {
 public:
  /// `after` and `gauge` must outlive this.
  Regrowth(const Patch& before, const std::vector<bool>& is_thin, const Patch& after, const CoverageGauge& gauge)
      : after_(&after),
        gauge_(&gauge),
        is_heir_(findHeirsOfThin(before, is_thin, after)),
        positions_(after.positions()),
        points_(findPoints(positions_)),
        piece_of_(findPieces(points_, after.indices)),
        owed_(positions_.size()) {
    const NearestTriangle nearest(after);
    std::vector<std::size_t> heirs(is_thin.size());
    std::vector<float> votes(after.triangleCount());
    for (std::size_t i = 0; i < heirs.size(); ++i) {
      heirs[i] = nearest.to(centroid(before.triangle(i)));
      votes[heirs[i]] += (is_thin[i] ? 1.0F : -1.0F) * areaOf(before.triangle(i));
    }
    // A triangle that is much larger than the thin ones near it has taken the place of a broad one.
    for (std::size_t i = 0; i < votes.size(); ++i)
      is_heir_[i] =
          votes[i] > (is_heir_[i] ? 0.0F : areaOf(after.triangle(i)) / 2.0F) || (is_heir_[i] && votes[i] == 0.0F);
    std::vector<bool> has_heir(heirs.size());
    for (std::size_t i = 0; i < heirs.size(); ++i) {
      has_heir[i] = is_heir_[heirs[i]];
      if (has_heir[i]) owed_[piece_of_[after.indices[3 * heirs[i]]]] += areaOf(before.triangle(i));
    }
    thin_ = before.select(has_heir, true);
    area_ = static_cast<float>(thin_.bulk().area);
    const glm::vec3 size = thin_.bounds().size();
    if (area_ > kLeastDensity * glm::dot(size, size)) views_ = measureOutlines(thin_, gauge);
  }

  /// Of the thin parts as they were.
  [[nodiscard]] float area() const { return area_; }

  /// For each vertex, the move that gives the thin parts of its piece the area that they had.
  [[nodiscard]] std::vector<glm::vec3> findMoves(std::span<const glm::vec3> locked, float reach) const {
    const std::vector<std::uint32_t>& indices = after_->indices;
    const std::vector<bool> is_locked = after_->findAmong(locked);
    std::vector<glm::vec3> ways;
    for (const AreaSlope& slope : findAreaSlopes(positions_, points_, indices)) ways.push_back(slope.way() * reach);
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (!is_heir_[i / 3] || is_locked[indices[i]]) ways[points_[indices[i]]] = glm::vec3(0.0F);
    }
    std::vector<glm::vec3> areas(positions_.size(), glm::vec3(0.0F));
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      for (int trial = 0; trial < 3 && is_heir_[i / 3]; ++trial) {
        const auto at = [&](std::size_t corner) {
          const std::uint32_t point = points_[indices[i + corner]];
          return positions_[point] + (ways[point] * (static_cast<float>(trial) / 2.0F));
        };
        areas[piece_of_[indices[i]]][trial] += areaOf({at(0), at(1), at(2)});
      }
    }
    std::vector<glm::vec3> moves(positions_.size());
    for (std::size_t i = 0; i < moves.size(); ++i)
      moves[i] = ways[points_[i]] * solveForArea(areas[piece_of_[i]], owed_[piece_of_[i]]);
    return moves;
  }

  /// `grown` has the triangles of `after`.
  [[nodiscard]] Misfit measure(const Patch& grown) const {
    const Patch heirs = grown.select(is_heir_, true);
    if (!views_) {
      return {.area = area_,
              .covered = area_ / 4.0F,
              .coverage = static_cast<float>(heirs.bulk().area) / area_,
              .worst_side = changeOfProfile(thin_, heirs)};
    }
    const CoverageGauge::Areas views = measureOutlines(heirs, *gauge_);
    const float was = std::max(sumOf(*views_), std::numeric_limits<float>::min());
    return {.area = area_,
            .covered = was / CoverageGauge::kViews,
            .coverage = sumOf(views) / was,
            .worst_side = worstSideOf(views, *views_)};
  }

 private:
  /// Area over the square of the diagonal. Sparser parts hide little of each other, and a raster would miss most.
  static constexpr float kLeastDensity = 0.05F;

  const Patch* after_;
  const CoverageGauge* gauge_;
  std::vector<bool> is_heir_;
  std::vector<glm::vec3> positions_;
  std::vector<std::uint32_t> points_;
  std::vector<std::uint32_t> piece_of_;
  std::vector<float> owed_;  ///< The area of each piece's thin parts before.
  Patch thin_;
  float area_ = 0.0F;
  std::optional<CoverageGauge::Areas> views_;
};

}  // namespace

Remains measureRemains(const Patch& before, const std::vector<bool>& is_thin, const Patch& after,
                       const CoverageGauge& gauge) {
  if (const std::optional<float> kept = measureThinCoverage(before, before.select(is_thin, false), after, gauge))
    return {*kept, changeOfProfile(before, after) <= kMostProfileChange};
  // They are too little of the group to tell by its outline.
  const Patch thin = before.select(is_thin, true);
  const Patch left = after.select(findHeirsOfThin(before, is_thin, after), true);
  return {static_cast<float>(left.bulk().area / thin.bulk().area), changeOfProfile(thin, left) <= kMostProfileChange};
}

void widenThinParts(Patch& thin, std::span<const glm::vec3> locked, float factor, float reach) {
  const std::vector<glm::vec3> positions = thin.positions();
  const std::vector<std::uint32_t> points = findPoints(positions);
  const std::vector<AreaSlope> slopes = findAreaSlopes(positions, points, thin.indices);
  const std::vector<bool> is_locked = thin.findAmong(locked);
  const auto placeOf = [&](std::size_t vertex, float length) {
    return is_locked[vertex] ? positions[vertex] : positions[vertex] + (slopes[points[vertex]].way() * length);
  };
  glm::vec3 areas(0.0F);
  for (int trial = 0; trial < 3; ++trial) {
    for (std::size_t i = 0; i < thin.indices.size(); i += 3) {
      const auto at = [&](std::size_t corner) {
        return placeOf(thin.indices[i + corner], reach * static_cast<float>(trial) / 2.0F);
      };
      areas[trial] += areaOf({at(0), at(1), at(2)});
    }
  }
  const float length = reach * solveForArea(areas, factor * areas.x);
  for (std::size_t i = 0; i < positions.size() && length > 0.0F; ++i) {
    if (!is_locked[i]) thin.vertices[i].position = roundWithin(placeOf(i, length), length / 4.0F);
  }
  thin.tidy();
}

// Parts hide each other, so equal area is not equal coverage. That is nearly linear in the gain, so two trials find it.
Misfit regrowThinParts(const Patch& before, const std::vector<bool>& is_thin, Patch& after,
                       std::span<const glm::vec3> locked, float error, const CoverageGauge& gauge) {
  if (is_thin.empty()) return {};
  const Regrowth regrowth(before, is_thin, after, gauge);
  if (regrowth.area() == 0.0F) return {};
  const std::vector<glm::vec3> moves = regrowth.findMoves(locked, error / 2.0F);
  const auto grown = [&](float gain) {
    Patch patch = after;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const float length = gain * glm::length(moves[i]);
      if (length == 0.0F) continue;
      Vertex& vertex = patch.vertices[i];
      vertex.position = roundWithin(vertex.position + (moves[i] * gain), length / 4.0F);
      vertex.flags = (vertex.flags & format::kFaceFlags) | format::kThinVertex;
    }
    return patch;
  };
  Misfit misfit = regrowth.measure(after);
  const float none = misfit.coverage;
  const float full = none < 1.0F ? regrowth.measure(grown(1.0F)).coverage : none;
  if (full > none) {
    Patch result = grown(std::min((1.0F - none) / (full - none), kMostRegrowth));
    misfit = regrowth.measure(result);
    after = std::move(result);
    after.tidy();
  }
  return misfit;
}

CoverageGauge::Areas measureOutlines(const Patch& patch, const CoverageGauge& gauge) {
  return gauge.measure(patch, kRegrowthSide);
}

Misfit compareOutlines(const Patch& before, const Patch& after, const std::optional<CoverageGauge::Areas>& original,
                       const CoverageGauge& gauge) {
  const CoverageGauge::Areas was = measureOutlines(before, gauge);
  const CoverageGauge::Areas is = measureOutlines(after, gauge);
  const bool drifts = original && worstSideOf(is, *original) > worstSideOf(was, *original);
  return {.area = static_cast<float>(before.bulk().area),
          .covered = sumOf(was) / CoverageGauge::kViews,
          .coverage = sumOf(was) > 0.0F ? sumOf(is) / sumOf(was) : 1.0F,
          .worst_side = drifts ? worstSideOf(is, *original) : 0.0F};
}

std::optional<float> errorToHide(const Misfit& group, const Misfit& thin, double mesh_area, bool last_resort) {
  const auto share = static_cast<float>(thin.area / mesh_area);
  const float mean = std::max(std::abs(group.coverage - 1.0F), share * std::abs(thin.coverage - 1.0F));
  const float side = std::max(group.worst_side, share * thin.worst_side);
  if (mean > kLeastTold || side > (last_resort ? kMostFromOneSideAtLast : kMostFromOneSideOfASpeck))
    return std::nullopt;
  const float excess = std::max(
      {std::abs(thin.coverage - 1.0F) - (Remains::kMostKept - 1.0F), thin.worst_side - kMostProfileChange, 0.0F});
  float wrong = excess * thin.covered;
  if (side > kMostFromOneSide) wrong = std::max(wrong, (last_resort ? side : 1.0F) * group.covered);
  // A surface has four times the area that it covers.
  return errorToLose(4.0F * wrong);
}

}  // namespace myr::builder
