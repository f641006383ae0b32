// To a simplifier, flattening a wire costs no more than its radius. So it is shown the wire swollen to several errors
// across, and its collapses are then applied to the wire as it is.
#include "builder/strands.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <utility>

#include "builder/area.h"

namespace myr::builder {
namespace {

/// In errors.
constexpr float kSwelling = 3.0F;
/// meshoptimizer's estimate is a mean, and this share of the error.
constexpr float kEstimateShare = 0.5F;
/// A point whose gradient of area is less than this share of the most possible is in the middle of a flat side.
constexpr float kFlatSide = 0.01F;

constexpr double kMostGain = 1.02;

/// For each point; of unit length or zero.
std::vector<glm::vec3> findWaysOut(std::span<const glm::vec3> positions, std::span<const std::uint32_t> points,
                                   std::span<const std::uint32_t> indices) {
  std::vector<glm::vec3> ways;
  for (const AreaSlope& slope : findAreaSlopes(positions, points, indices)) {
    const float length = glm::length(slope.gradient);
    ways.push_back(length > kFlatSide * slope.ring ? slope.gradient / length : glm::vec3(0.0F));
  }
  return ways;
}

class Straightener {
 public:
  Straightener(const Patch& thin, std::span<const glm::vec3> locked, const DriftGauge& drift)
      : thin_(&thin),
        drift_(&drift),
        positions_(drift.deformations().partedPositions(thin.vertices)),
        points_(findPoints(positions_)),
        is_locked_(thin.findAmong(locked)) {}

  /// Returns points. Seams mean nothing across less than a pixel, so the simplifier is shown none.
  [[nodiscard]] std::vector<std::uint32_t> collapse(std::size_t target, float error) const {
    const std::vector<glm::vec3> ways = findWaysOut(positions_, points_, thin_->indices);
    std::vector<glm::vec3> swollen(positions_.size());
    std::vector<std::uint8_t> flags(positions_.size());
    for (std::size_t i = 0; i < swollen.size(); ++i) {
      swollen[i] = positions_[i] + (ways[points_[i]] * (kSwelling * error));
      const bool changes_material = thin_->vertices[i].material != thin_->vertices[points_[i]].material;
      if (is_locked_[i] || changes_material) flags[points_[i]] = meshopt_SimplifyVertex_Lock;
    }
    std::vector<std::uint32_t> indices(thin_->indices.size());
    std::ranges::transform(thin_->indices, indices.begin(), [&](std::uint32_t index) { return points_[index]; });

    const bool deforms = !drift_->deformations().empty();
    std::vector<DriftGauge::Motion> motions(1);
    if (deforms) motions = drift_->motions(*thin_, points_);
    std::array<float, sizeof(DriftGauge::Motion) / sizeof(float)> weights{};
    weights.fill(1.0F / std::max(thin_->meanEdge(), kSwelling * error));
    indices.resize(meshopt_simplifyWithAttributes(
        indices.data(), indices.data(), indices.size(), &swollen.front().x, swollen.size(), sizeof(glm::vec3),
        &motions.front().front().x, sizeof(DriftGauge::Motion), weights.data(), deforms ? weights.size() : 0,
        flags.data(), 3 * target, kEstimateShare * error, meshopt_SimplifyErrorAbsolute | meshopt_SimplifySparse,
        nullptr));
    return indices;
  }

  /// Adds to `corners` each piece that has none left there, as it was.
  void restoreLostPieces(std::vector<std::uint32_t>& corners) const {
    const std::vector<std::uint32_t> piece_of = findPieces(points_, thin_->indices);
    std::vector<bool> is_left(piece_of.size());
    for (const std::uint32_t point : corners) is_left[piece_of[point]] = true;
    for (const std::uint32_t index : thin_->indices) {
      if (!is_left[piece_of[index]]) corners.push_back(points_[index]);
    }
  }

  /// At each corner, takes the vertex of that point whose normal suits the triangle.
  [[nodiscard]] std::vector<std::uint32_t> chooseVertices(std::vector<std::uint32_t> corners) const {
    std::vector<std::uint32_t> latest(points_.size(), kNone);
    std::vector<std::uint32_t> earlier(points_.size());
    for (std::uint32_t i = 0; i < points_.size(); ++i) earlier[i] = std::exchange(latest[points_[i]], i);
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      const glm::vec3 normal =
          normalOf({positions_[corners[i]], positions_[corners[i + 1]], positions_[corners[i + 2]]});
      const auto fit = [&](std::uint32_t vertex) {
        return glm::dot(format::dequantizeNormal(thin_->vertices[vertex].normal), normal);
      };
      for (std::uint32_t& corner : std::span(corners).subspan(i, 3)) {
        for (std::uint32_t other = latest[corner], point = corner; other != point; other = earlier[other]) {
          if (fit(other) > fit(corner)) corner = other;
        }
      }
    }
    return corners;
  }

  /// Cutting the corners of a coil or a curl shortens it, so each connected piece gets wider.
  void restoreArea(Patch& result, float error) const {
    const std::vector<std::uint32_t> piece_of = findPieces(points_, thin_->indices);
    std::vector<glm::vec3> ways = findWaysOut(positions_, points_, result.indices);
    for (std::size_t i = 0; i < ways.size(); ++i) {
      if (is_locked_[i]) ways[points_[i]] = glm::vec3(0.0F);
    }
    struct Strand {
      float owed = 0.0F;
      float length = 0.0F;
      glm::vec3 areas{0.0F};  ///< With no move, half the reach, and all of it.
    };
    std::vector<Strand> pieces(std::ranges::max(piece_of) + std::size_t{1});
    for (std::size_t i = 0; i < thin_->triangleCount(); ++i) {
      const Triangle corners = thin_->triangle(i);
      Strand& piece = pieces[piece_of[thin_->indices[3 * i]]];
      piece.owed += areaOf(corners);
      piece.length += glm::length(boxOf(corners).size());
    }
    // A parabola fits only over a few of the piece's own widths.
    const auto reachOf = [&](const Strand& piece) {
      return std::min(error, 8.0F * piece.owed / std::max(piece.length, error));
    };
    for (std::size_t i = 0; i < result.indices.size(); i += 3) {
      Strand& piece = pieces[piece_of[result.indices[i]]];
      for (int trial = 0; trial < 3; ++trial) {
        const auto at = [&](std::size_t corner) {
          const std::uint32_t point = points_[result.indices[i + corner]];
          return positions_[point] + (ways[point] * (reachOf(piece) * static_cast<float>(trial) / 2.0F));
        };
        piece.areas[trial] += areaOf({at(0), at(1), at(2)});
      }
    }
    for (std::size_t i = 0; i < result.vertices.size(); ++i) {
      const Strand& piece = pieces[piece_of[i]];
      if (piece.areas.x > kKeptArea * piece.owed || ways[points_[i]] == glm::vec3(0.0F)) continue;
      const glm::vec3 move = ways[points_[i]] * (reachOf(piece) * solveForArea(piece.areas, piece.owed));
      result.vertices[i].position = roundWithin(result.vertices[i].position + move, reachOf(piece) / 64.0F);
    }
  }

 private:
  /// A piece that keeps this share is left on its points, which are cheaper to store.
  static constexpr float kKeptArea = 0.99F;

  const Patch* thin_;
  const DriftGauge* drift_;
  std::vector<glm::vec3> positions_;
  std::vector<std::uint32_t> points_;
  std::vector<bool> is_locked_;
};

}  // namespace

Patch straightenStrands(const Patch& thin, std::span<const glm::vec3> locked, std::size_t target, float error,
                        const DriftGauge& drift) {
  const Straightener straightener(thin, locked, drift);
  std::vector<std::uint32_t> corners = straightener.collapse(target, error);
  straightener.restoreLostPieces(corners);
  if (corners.size() == thin.indices.size()) return thin;
  Patch result{thin.vertices, straightener.chooseVertices(std::move(corners))};
  // Swelling turns the holes of a net inside out, and collapses then close them.
  if (result.bulk().area > kMostGain * thin.bulk().area) return thin;
  straightener.restoreArea(result, error);
  result.tidy();
  return result;
}

}  // namespace myr::builder
