#include "builder/grid.h"

#include <algorithm>

#include "core/error.h"
#include "core/sweeps.h"
#include "format/records.h"

namespace myr::builder {
namespace {

constexpr double kStepsPerMedianEdge = 16.0;
constexpr double kStepsPerDiagonal = 16384.0;
constexpr std::size_t kGridSamples = 16384;
/// A stray vertex may make the diagonal count for no more than this many times that of nearly all the rest.
constexpr double kMostStretch = 4.0;
/// A morph target's changes stay within this many steps.
constexpr double kMostChange = 1 << 22;
/// A mesh that is this many times its size from its origin gets a nearer one. Others keep theirs, so that two which
/// share a vertex put it through the same arithmetic.
constexpr double kFarOut = 64.0;

/// A part that is narrower than this many steps gets finer ones, of which it and any gap span at least the next many.
constexpr double kNarrow = 4.0;
constexpr double kFineSteps = 16.0;
/// A triangle that is this many steps long, and this many times as long as it is wide, is the rim of a plate or the
/// wall of a groove. Other thin triangles among broad ones are slivers, whose neighbours close the gap if they
/// collapse.
constexpr double kWallLength = 128.0;
constexpr double kWallShape = 32.0;
/// The gaps of a sheet that is fewer steps across, and looks like its neighbours, are the noise of a scan.
constexpr double kSpeck = 128.0;
/// More than any float has.
constexpr std::uint8_t kExact = 255;

double powerOfTwoAtMost(double value) { return std::ldexp(1.0, std::ilogb(value)); }

template <typename T>
T quantile(std::vector<T>& values, double share) {
  const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, chosen);
  return *chosen;
}

double typicalStep(const TriangleMesh& mesh, double diagonal) {
  std::vector<double> edges;
  std::array<std::vector<double>, 3> coordinates;
  for (std::size_t i = 0; i < mesh.triangles.size(); i += (mesh.triangles.size() / kGridSamples) | 1U) {
    for (int corner = 0; corner < 3; ++corner) {
      const glm::dvec3 from = mesh.positions[mesh.triangles[i][corner]];
      edges.push_back(glm::distance(from, glm::dvec3(mesh.positions[mesh.triangles[i][(corner + 1) % 3]])));
      for (std::size_t axis = 0; axis < 3; ++axis) coordinates[axis].push_back(from[static_cast<int>(axis)]);
    }
  }
  const auto spanOf = [&](std::size_t axis) {
    return quantile(coordinates[axis], 0.98) - quantile(coordinates[axis], 0.02);
  };
  const double bulk = std::hypot(spanOf(0), spanOf(1), spanOf(2));
  if (bulk > 0.0) diagonal = std::min(diagonal, kMostStretch * bulk);
  // The triangles of a mesh that deforms may have no size at rest.
  const double edge = quantile(edges, 0.5);
  return std::min(edge > 0.0 ? edge / kStepsPerMedianEdge : diagonal, diagonal / kStepsPerDiagonal);
}

/// The finest step that each point needs.
class Refiner {
 public:
  /// Every point gets `wanted_step` or less. Beyond that, only what would be narrow on a grid of `typical_step` is
  /// refined.
  Refiner(const TriangleMesh& mesh, const Survey& survey, double step, double wanted_step, double typical_step)
      : mesh_(&mesh),
        survey_(&survey),
        step_(step),
        unit_(std::min({step, wanted_step, typical_step})),
        bits_(mesh.positions.size(), bitsFor(wanted_step)) {}

  std::vector<std::uint8_t> refine(const Box& bounds) && {
    const bool has_sheets = !survey_->sheets.empty();
    std::vector<float> widest(bits_.size());  // of the triangles at each point
    const auto pointsAt = [&](std::size_t i) { return pointsOf(mesh_->triangles[i], survey_->points); };
    sweepTriangles(mesh_->triangles.size(), pointsAt, [&](std::size_t i, const glm::uvec3& points, SweepTurn turn) {
      const glm::uvec3& corners = mesh_->triangles[i];
      const glm::dmat3 at(mesh_->positions[corners.x], mesh_->positions[corners.y], mesh_->positions[corners.z]);
      const auto squared = [](const glm::dvec3& edge) { return glm::dot(edge, edge); };
      const double length =
          std::sqrt(std::max({squared(at[0] - at[1]), squared(at[1] - at[2]), squared(at[2] - at[0])}));
      const double width = length > 0.0 ? glm::length(areaNormal(*mesh_, corners)) / length : 0.0;
      const bool is_wall = has_sheets && length > std::max(kWallLength * unit_, kWallShape * width);
      const bool is_side = has_sheets && (liesOnSide(at, bounds) || abutmentOf(at, survey_->abutments) != kNone);
      for (const std::uint32_t point : {points.x, points.y, points.z}) {
        if (!turn.has(point)) continue;
        widest[point] = std::max(widest[point], static_cast<float>(width));
        if (is_wall) keep(point, width, kFineSteps);
        if (is_side) bits_[point] = kExact;
      }
    });
    for (std::size_t i = 0; i < bits_.size(); ++i) {
      const std::uint32_t point = survey_->points[i];
      keep(point, widest[point], kNarrow);
      if (!has_sheets) continue;
      const Sheet& sheet = survey_->sheets[survey_->sheet_of[i]];
      if (sheet.layer_gap != Sheet::kNoGap || std::sqrt(sheet.area) > kSpeck * unit_)
        keep(point, sheet.gap, kFineSteps);
      if (survey_->on_border[point]) bits_[point] = kExact;
    }
    for (std::size_t i = 0; i < bits_.size(); ++i) bits_[i] = bits_[survey_->points[i]];
    return std::move(bits_);
  }

 private:
  /// However small such a face is, a neighbour may meet it.
  static bool liesOnSide(const glm::dmat3& at, const Box& bounds) {
    for (int axis = 0; axis < 3; ++axis) {
      const bool is_level = at[0][axis] == at[1][axis] && at[0][axis] == at[2][axis];
      if (is_level && (at[0][axis] == bounds.min[axis] || at[0][axis] == bounds.max[axis])) return true;
    }
    return false;
  }

  [[nodiscard]] std::uint8_t bitsFor(double finer_step) const {
    return static_cast<std::uint8_t>(std::clamp(std::ceil(std::log2(step_ / finer_step)), 0.0, double{kExact}));
  }

  /// Refines a point if `size` is under `least` steps.
  void keep(std::uint32_t point, double size, double least) {
    if (size < least * unit_) bits_[point] = std::max(bits_[point], bitsFor(size / kFineSteps));
  }

  const TriangleMesh* mesh_;
  const Survey* survey_;
  double step_;
  double unit_;
  std::vector<std::uint8_t> bits_;
};

}  // namespace

Grid::Grid(const TriangleMesh& mesh, const Survey& survey, double precision) : mesh_(&mesh) {
  BasicBox<double> box;
  for (const glm::vec3& position : mesh.positions) box.add(position);
  glm::dvec3 change(0.0);
  for (const glm::dvec3 each : mesh.deformation.morph_positions) change = glm::max(change, glm::abs(each));
  const double diagonal = glm::length(glm::max(box.size(), change));
  checkData(diagonal > 0.0, "all its vertices lie in one place");

  const glm::dvec3 is_far(glm::greaterThan(glm::abs(box.center()), glm::dvec3(kFarOut * diagonal)));
  // Half of the range is left for skirts and for parts that grow.
  const double reach = glm::length(box.center() * (1.0 - is_far)) + diagonal;
  const double finest = 2.0 * std::max(2.0 * reach / format::kMaxCoordinate, glm::length(change) / kMostChange);
  const double typical = typicalStep(mesh, diagonal);
  const double wanted = precision > 0.0 ? precision : typical;
  step_ = powerOfTwoAtMost(std::max(wanted, finest));
  // On the grid, so that taking it from a float is exact.
  shift_ = glm::round(box.center() * is_far / step_) * step_;
  fraction_bits_ = Refiner(mesh, survey, step_, wanted, typical).refine({box.min, box.max});
  // Rounding moves a point by half a step at most, so only those within a step of a side can come to lie on it.
  const BasicBox<double> inner{box.min + step_, box.max - step_};
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const glm::dvec3 position = mesh.positions[i];
    if (glm::any(glm::lessThanEqual(position, inner.min)) || glm::any(glm::greaterThanEqual(position, inner.max)))
      bounds_.add(snap(i));
  }
}

glm::vec3 Grid::snap(std::size_t vertex) const {
  const double parts = fraction_bits_[vertex] == 0 ? 1.0 : std::ldexp(1.0, fraction_bits_[vertex]);
  // Adding zero turns -0 into +0, so that equal positions have equal bytes.
  return glm::vec3(glm::round(place(vertex) * parts) / parts) + 0.0F;
}

}  // namespace myr::builder
