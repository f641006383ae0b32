// A group's error is raised until collapses and thinning, each held to that error, together halve it. What is left
// then grows to the area that there was. Leaves overlap, so equal area is not equal coverage: the growth is scaled
// until the group, once rasterised, covers what it did.
#include "builder/foliage.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numbers>
#include <numeric>

#include "builder/leaves.h"
#include "layout/plants.h"

namespace myr::builder {
namespace {

constexpr float kAnyLeafError = std::numeric_limits<float>::max();
/// meshoptimizer's estimate is a mean, and this share of the error.
constexpr float kLeafEstimateShare = 0.7F;
constexpr float kLeafErrorStep = 1.2F;
/// The share of the triangles that may be left: at the first error tried, more at each next, and at most.
constexpr double kFirstShare = 0.55;
constexpr double kLeafShareStep = 0.02;
constexpr double kLeavesStalled = 0.8;
/// Leaves that hold less than this share of the triangles are not worth thinning.
constexpr float kWorthThinning = 0.2F;
/// In errors.
constexpr float kGrowthReach = 2.0F;
constexpr float kMostLeafGain = 1.5F;

/// Samples along a side of each view, of a group, of a whole level, and of the source.
constexpr int kGroupSide = 40;
constexpr int kWholeSide = 96;
constexpr int kSourceSide = 192;
constexpr float kMostCorrection = 1.15F;
/// A few leaves cannot cover the same from every side. A level of so few that is further out than this is not drawn
/// until the plant is too small to tell.
constexpr float kCoverageTolerance = 0.06F;
constexpr std::size_t kFewTriangles = 2048;
/// Nor is one of fewer than this, whose shading is a matter of chance.
constexpr std::size_t kLeastTriangles = 256;
constexpr float kTellingPixels = 15.0F;

/// The error allows for the sway of half a gale.
constexpr float kLean = layout::kGaleLean / 2.0F;
constexpr float kSwing = layout::kBranchSwing / 2.0F;

/// Two sways' worth of moves, in grid steps. A long edge cannot follow their curves.
glm::vec3 swayAt(const format::Plant& plant, const glm::vec3& position) {
  const glm::vec3 offset = position - plant.root;
  const float rise = std::clamp(glm::dot(offset, plant.up) / plant.height, 0.0F, 1.0F);
  const glm::vec3 outward = glm::cross(offset, plant.up);
  const float swing = kSwing * glm::dot(outward, outward) / plant.crown_radius * std::min(4.0F * rise, 1.0F);
  const float phase = 2.0F * std::numbers::pi_v<float> * glm::dot(offset, layout::kSwingCycles) / plant.height;
  return {kLean * plant.height * rise * rise, swing * std::cos(phase), swing * std::sin(phase)};
}

struct Collapsed {
  std::vector<std::uint32_t> indices;
  float error = 0.0F;
};

class Collapser {
 public:
  Collapser(const Leaves& leaves, const format::Plant& plant, const Texturing& texturing)
      : leaves_(&leaves), texturing_(&texturing) {
    const Patch& patch = leaves.patch();
    const std::vector<Texturing::Unrolled> unrolled = texturing.unroll(patch, leaves.points());
    glm::vec3 first_sway(0.0F);
    for (std::size_t i = 0; i < patch.vertices.size(); ++i) {
      const Vertex& vertex = patch.vertices[i];
      const glm::vec3 sway = swayAt(plant, vertex.position);
      if (i == 0) first_sway = sway;
      // meshoptimizer multiplies each change by about the size of the triangles.
      const float scale = leaves.isOnSheet(i) ? kSheetScale : 1.0F;
      const float per_length = kLengthWeight / (scale * leaves.edgeAt(i));
      positions_.push_back(scale == 1.0F ? leaves.positions()[i]
                                         : glm::mix(leaves.middleAt(i), leaves.positions()[i], scale));
      attributes_.push_back({format::dequantizeNormal(vertex.normal) * kShadingWeight,
                             glm::vec3(vertex.color) * (kShadingWeight / 255.0F), unrolled[i].lengths * per_length,
                             (sway - first_sway) * per_length});
    }
    weights_.fill(1.0F);
    if (!texturing.anyTextured(patch.vertices))
      std::fill_n(&weights_[offsetof(Attributes, uvs) / sizeof(float)], 4, 0.0F);
  }

  /// Of the leaves that are kept, as few as `target` indices, within `error`.
  [[nodiscard]] Collapsed collapse(std::size_t target, float error) const {
    const std::vector<Vertex>& vertices = leaves_->patch().vertices;
    std::vector<std::uint8_t> flags(vertices.size());
    for (std::size_t i = 0; i < flags.size(); ++i) {
      if (leaves_->isPinned(i)) flags[i] = meshopt_SimplifyVertex_Lock;
      const bool seams_show = error == kAnyLeafError || 2.0F * error < leaves_->edgeAt(i);
      if (seams_show && texturing_->differ(vertices[i], vertices[leaves_->points()[i]])) {
        flags[i] |= meshopt_SimplifyVertex_Protect;
      }
    }
    Collapsed result{.indices = leaves_->kept(leaves_->patch().indices)};
    if (result.indices.size() <= target) return result;
    std::vector<std::uint32_t>& indices = result.indices;
    indices.resize(meshopt_simplifyWithAttributes(
        indices.data(), indices.data(), indices.size(), &positions_.front().x, vertices.size(), sizeof(glm::vec3),
        &attributes_.front().normal.x, sizeof(Attributes), weights_.data(), weights_.size(), flags.data(), target,
        kLeafEstimateShare * error, meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive, &result.error));
    result.error /= kLeafEstimateShare;
    return result;
  }

 private:
  static constexpr float kShadingWeight = 0.12F;
  static constexpr float kLengthWeight = 0.4F;
  /// A sheet grows back most of what a collapse cuts from its rim, so meshoptimizer is shown it smaller.
  static constexpr float kSheetScale = 0.35F;

  struct Attributes {
    glm::vec3 normal;
    glm::vec3 color;
    glm::vec4 uvs;
    glm::vec3 sway;
  };

  const Leaves* leaves_;
  const Texturing* texturing_;
  std::vector<glm::vec3> positions_;
  std::vector<Attributes> attributes_;
  std::array<float, sizeof(Attributes) / sizeof(float)> weights_{};
};

std::optional<Collapsed> halveLeaves(Leaves& leaves, const Collapser& collapser, float error_before) {
  const Patch& patch = leaves.patch();
  const std::size_t target = patch.triangleCount() / 2 * 3;
  const auto shareOf = [&](const Collapsed& result) {
    return result.indices.empty()
               ? 1.0
               : static_cast<double>(result.indices.size()) / static_cast<double>(patch.indices.size());
  };
  Collapsed result = collapser.collapse(target, kAnyLeafError);
  const float by_collapses = shareOf(result) <= kFirstShare ? result.error : kAnyLeafError;
  const float by_thinning = leaves.errorToThin(kWorthThinning);
  if (by_collapses < kAnyLeafError && by_collapses <= std::max(by_thinning, error_before)) return result;

  const float extent = glm::length(patch.bounds().size());
  float error =
      std::max({error_before, std::min({by_collapses, by_thinning, patch.meanEdge()}) / kLeafErrorStep, 0.25F});
  for (double share = kFirstShare; error < extent; share = std::min(share + kLeafShareStep, kLeavesStalled)) {
    result = collapser.collapse(target, error);
    leaves.thin(result.indices, target, error);
    result = {.indices = leaves.kept(result.indices), .error = error};
    if (shareOf(result) <= share) return result;
    error *= kLeafErrorStep;
  }
  return std::nullopt;
}

float sum(const CoverageGauge::Areas& areas) { return std::accumulate(areas.begin(), areas.end(), 0.0F); }

}  // namespace

/// A patch that is halved, and has yet to grow.
struct FoliageSimplifier::Shrunk {
  Patch patch;
  std::vector<glm::vec3> moves;
};

FoliageSimplifier::FoliageSimplifier(const QuantizedMesh& mesh, const format::Plant& plant, const Source& source,
                                     const Texturing& texturing)
    : plant_(plant),
      texturing_(&texturing),
      coverage_(source, mesh.uvs->rows(), plant.up),
      source_areas_(coverage_.measure(mesh.patch, kSourceSide)),
      bounds_(mesh.bounds),
      level_triangles_(mesh.patch.triangleCount()) {}

float FoliageSimplifier::finishLevel(const Patch& whole) {
  const glm::vec2 shares = compare(whole);
  correction_ = 1.0F / std::clamp((shares.x + shares.y) / 2.0F, 1.0F / kMostCorrection, kMostCorrection);
  level_triangles_ = whole.triangleCount();
  const bool is_out =
      std::max(1.0F - shares.x, shares.y - 1.0F) > kCoverageTolerance || level_triangles_ < kLeastTriangles;
  return is_out && level_triangles_ <= kFewTriangles ? std::max(plant_.height, plant_.crown_radius) / kTellingPixels
                                                     : 0.0F;
}

std::optional<Simplified> FoliageSimplifier::simplify(const Patch& patch, std::span<const glm::vec3> border,
                                                      float error_before) const {
  Leaves leaves(patch, border, coverage_);
  std::optional<Collapsed> halved = halveLeaves(leaves, Collapser(leaves, plant_, *texturing_), error_before);
  if (!halved) return std::nullopt;
  Simplified result{.error = std::max(halved->error, error_before)};
  std::vector<glm::vec3> moves = leaves.growth(halved->indices, kGrowthReach * result.error);
  result.patch = growToCover({{leaves.patch().vertices, std::move(halved->indices)}, std::move(moves)}, patch);
  result.patch.tidy();
  if (result.patch.indices.empty()) return std::nullopt;
  return result;
}

// Nothing leaves the source's box, or the cylinder of its crown.
Patch FoliageSimplifier::grow(const Shrunk& shrunk, float gain) const {
  Patch grown = shrunk.patch;
  for (std::size_t i = 0; i < grown.vertices.size(); ++i) {
    if (shrunk.moves[i] == glm::vec3(0.0F)) continue;
    glm::vec3 position = grown.vertices[i].position + (shrunk.moves[i] * gain);
    const auto outward = [&] { return glm::cross(plant_.up, glm::cross(position - plant_.root, plant_.up)); };
    const float radius = std::max(plant_.crown_radius - 1.0F, 0.5F);
    position -= outward() * (1.0F - (radius / std::max(glm::length(outward()), radius)));
    position =
        roundWithin(glm::clamp(position, bounds_.min, bounds_.max), stepOf(grown.vertices[i].position, position));
    if (glm::length(outward()) <= plant_.crown_radius) grown.vertices[i].position = position;
  }
  return grown;
}

// Coverage is nearly linear in the gain, so two trials find it.
Patch FoliageSimplifier::growToCover(const Shrunk& shrunk, const Patch& before) const {
  constexpr float kNoise = 0.01F;
  const int side = before.triangleCount() * 2 > level_triangles_ ? (kGroupSide + kWholeSide) / 2 : kGroupSide;
  const float wanted = correction_ * sum(coverage_.measure(before, side));
  const float half = sum(coverage_.measure(grow(shrunk, 0.5F), side));
  const float full = sum(coverage_.measure(grow(shrunk, 1.0F), side));
  const float slope = std::max({2.0F * (full - half), 4.0F * kNoise * wanted, 1.0F});
  return grow(shrunk, std::clamp(1.0F + ((wanted - full) / slope), 0.0F, kMostLeafGain));
}

glm::vec2 FoliageSimplifier::compare(const Patch& whole) const {
  const CoverageGauge::Areas areas = coverage_.measure(whole, kWholeSide);
  // A flat plant has next to nothing to lose where it is seen edge on.
  const float least_area = std::max(std::ranges::max(source_areas_) / 8.0F, 1.0F);
  glm::vec2 shares(kAnyLeafError, 0.0F);
  for (std::size_t view = 0; view < areas.size(); ++view) {
    const float share = 1.0F + ((areas[view] - source_areas_[view]) / std::max(source_areas_[view], least_area));
    shares = {std::min(shares.x, share), std::max(shares.y, share)};
  }
  return shares;
}

}  // namespace myr::builder
