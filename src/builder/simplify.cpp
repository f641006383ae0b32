// Edge collapses by quadric error (Garland and Heckbert 1997, Hoppe 1999), from meshoptimizer. Where they stall, on
// seams, non-manifold edges or loose pieces, rougher methods follow, so that every mesh reaches one cluster.
#include "builder/simplify.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

namespace myr::builder {
namespace {

/// A result that keeps more than this share of the triangles is not worth a level.
constexpr double kStalled = 0.8;
/// In choosing what to collapse, a unit of normal or colour weighs as much as up to this many edges of distance.
constexpr float kShadingWeight = 8.0F;
/// That weight keeps creases crisp, and overstates how much a change shows: this share of the estimate is the error.
constexpr float kVisibleShare = 0.25F;
/// No shading moves further than this: the side of a triangle once a patch is halved, in square roots of the mean area
/// before.
constexpr float kShadingReach = 2.0F;
/// Sliding a texture some way, or drifting in a pose, weighs as much as moving the surface that far. meshoptimizer sums
/// the first over the triangles around a vertex, and averages the second.
constexpr float kSlideWeight = 0.4F;
/// About the error of crossing seams, in edges, with a texture and without.
constexpr float kTexturedSeamCost = 2.0F;
constexpr float kPlainSeamCost = 0.6F;
/// Taking a point off its abutment weighs as much as moving the surface this many times the size of its triangles
/// there, and nothing that weighs over the second many edges is done to a patch that has one.
constexpr float kAbutmentWeight = 16.0F;
constexpr float kMostCostBesideAbutments = 2.0F;
/// In errors: how much thicker a panel is made to seem.
constexpr float kThickening = 8.0F;
constexpr float kRounding = 0x1p-20F;
constexpr float kAnyError = std::numeric_limits<float>::max();

struct Shading {
  glm::vec3 normal;
  glm::vec4 color;
  glm::vec4 unrolled_uvs{0.0F};
  DriftGauge::Motion motion{};
  glm::vec3 facing{0.0F};
};

class Simplifier {
 public:
  /// If there is a `parted`, `patch` is that one's.
  Simplifier(const Patch& patch, std::span<const glm::vec3> border, float error, std::size_t target,
             const MeshTraits& mesh, const PartedPatch* parted = nullptr)
      : patch_(&patch),
        mesh_(&mesh),
        textured_(mesh.texturing->anyTextured(patch.vertices)),
        error_(error),
        edge_(patch.meanEdge()),
        // meshoptimizer knows a point only by its position.
        positions_(mesh.drift->deformations().partedPositions(patch.vertices)),
        target_(3 * target),
        points_(findPoints(positions_)),
        abuts_(parted != nullptr ? points_.size() : 0) {
    const DriftGauge& drift = *mesh.drift;
    const std::size_t count = positions_.size();
    for (const bool is_locked : patch.findAmong(border)) locks_.push_back(is_locked ? meshopt_SimplifyVertex_Lock : 0);

    shading_.reserve(count);
    for (const Vertex& vertex : patch.vertices) {
      shading_.push_back({format::dequantizeNormal(vertex.normal), glm::vec4(vertex.color) / 255.0F});
    }
    for (std::size_t i = 0; i < abuts_.size(); ++i) {
      shading_[i].facing = parted->facings[i];
      if (parted->owners[i] != kNone) abuts_[points_[i]] = true;
    }
    if (textured_) {
      unrolled_ = mesh.texturing->unroll(patch, points_);
      for (std::size_t i = 0; i < count; ++i) shading_[i].unrolled_uvs = unrolled_[i].lengths;
    }
    if (!drift.deformations().empty()) {
      const std::vector<DriftGauge::Motion> motions = drift.motions(patch, points_);
      for (std::size_t i = 0; i < count; ++i) shading_[i].motion = motions[i];
      bends_ = std::ranges::any_of(motions, [](const auto& motion) { return motion != DriftGauge::Motion{}; });
    }
  }

  /// Keeps UV seams and material borders; creases go where that costs least.
  [[nodiscard]] std::optional<Simplified> collapseWithinSeams() const {
    std::vector<std::uint8_t> flags = locks_;
    for (std::size_t i = 0; i < flags.size(); ++i) {
      if (isOnSeam(i)) flags[i] |= meshopt_SimplifyVertex_Protect;
    }
    // Once little but seams is left, going on would cost far more shape than crossing them smears.
    const float limit =
        hasSeams() ? std::max((textured_ ? kTexturedSeamCost : kPlainSeamCost) * edge_, error_) : kAnyError;
    std::optional<Simplified> result = collapse(flags, 0.0F, limit);
    if (result) result->seams = Seams::kKeep;
    return result;
  }

  [[nodiscard]] std::optional<Simplified> collapseAcrossSeams() const {
    return collapse({}, hasSeams() ? edge_ : 0.0F, kAnyError);
  }

  /// On a thin panel that is carved, any collapse along an outline would fold the abutment over. So the simplifier is
  /// shown the front and the back moved apart.
  [[nodiscard]] std::optional<Simplified> collapseThickened(const PartedPatch& parted) const {
    Simplifier thick = *this;
    std::vector<glm::vec3> shifts(points_.size(), glm::vec3(0.0F));
    for (std::size_t i = 0; i < shifts.size(); ++i) {
      if (parted.owners[i] == kNone) shifts[points_[i]] = parted.facings[i] * (kThickening * error_);
    }
    for (std::size_t i = 0; i < shifts.size(); ++i) thick.positions_[i] += shifts[points_[i]];
    return thick.collapseAcrossSeams();
  }

  /// meshoptimizer keeps every point at which a crease or a seam meets the border, which on a faceted mesh is all of
  /// it.
  [[nodiscard]] std::optional<Simplified> collapseAlongBorder() const {
    Patch fused = *patch_;
    for (std::uint32_t& index : fused.indices) {
      if ((fused.vertices[index].flags & format::kBorderVertex) != 0 && locks_[index] == 0) index = points_[index];
    }
    if (fused.indices == patch_->indices) return std::nullopt;
    fused.weld();
    std::vector<glm::vec3> border;
    for (std::size_t i = 0; i < locks_.size(); ++i) {
      if (locks_[i] != 0) border.push_back(patch_->vertices[i].position);
    }
    return Simplifier(fused, border, error_, target_ / 3, *mesh_).collapse({}, hasSeams() ? edge_ : 0.0F, kAnyError);
  }

  /// Vertex clustering (Rossignac and Borrel 1993), which pays no heed to topology.
  [[nodiscard]] std::optional<Simplified> mergeNearbyVertices() const {
    // It would join a mesh's pieces, so it gets one at a time.
    std::map<std::uint32_t, std::vector<std::uint32_t>> pieces;
    for (const std::uint32_t index : patch_->indices) {
      pieces[mesh_->has_pieces ? patch_->vertices[index].deformation : 0].push_back(points_[index]);
    }
    std::vector<std::uint32_t> indices;
    for (auto& [row, piece] : pieces) {
      piece.resize(meshopt_simplifySloppy(piece.data(), piece.data(), piece.size(), &positions_.front().x,
                                          positions_.size(), sizeof(glm::vec3), locks_.data(), piece.size() / 6 * 3,
                                          kAnyError, nullptr));
      indices.insert(indices.end(), piece.begin(), piece.end());
    }
    return accept({patch_->vertices, std::move(indices)}, edge_);
  }

  /// The last resort, for pieces so thin or so alike that the other methods leave all or nothing.
  [[nodiscard]] std::optional<Simplified> keepLargestTriangles() const {
    if (std::ranges::any_of(locks_, [](std::uint8_t lock) { return lock != 0; })) return std::nullopt;
    std::vector<std::size_t> order(patch_->triangleCount());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t triangle) { return areaOf(patch_->triangle(triangle)); });
    std::vector<std::uint32_t> indices;
    for (const std::size_t triangle : std::span(order).first(target_ / 3)) {
      std::copy_n(&patch_->indices[3 * triangle], 3, std::back_inserter(indices));
    }
    return accept({patch_->vertices, std::move(indices)}, 0.0F);
  }

 private:
  /// With no `flags`, only the group's border is held.
  [[nodiscard]] std::optional<Simplified> collapse(std::span<const std::uint8_t> flags, float least_error,
                                                   float limit) const {
    // meshoptimizer weighs attributes against the patch's whole size.
    const float extent = meshopt_simplifyScale(&positions_.front().x, positions_.size(), sizeof(glm::vec3));
    std::array<float, sizeof(Shading) / sizeof(float)> weights{};
    // An edge over the error is about how many pixels a triangle will cover: the fewer, the less its shading matters.
    weights.fill(std::clamp(edge_ / std::max(error_, 1.0F), 1.0F, kShadingWeight) * edge_ / extent);
    const auto from = [&](std::size_t offset) { return std::span(weights).subspan(offset / sizeof(float)); };
    std::ranges::fill(from(offsetof(Shading, unrolled_uvs)), textured_ ? kSlideWeight / std::max(edge_, 1.0F) : 0.0F);
    std::ranges::fill(from(offsetof(Shading, motion)), bends_ ? kSlideWeight / std::max(edge_, 1.0F) : 0.0F);
    std::ranges::fill(from(offsetof(Shading, facing)), abuts_.empty() ? 0.0F : kAbutmentWeight);
    if (!abuts_.empty()) limit = std::min(limit, kMostCostBesideAbutments * edge_);

    // Colours that the mesh lacks would only cost time.
    if ((mesh_->attributes & layout::kAttributeColor) == 0)
      std::ranges::fill(from(offsetof(Shading, color)).first(4), 0.0F);

    Patch result = *patch_;
    std::vector<glm::vec3> positions = positions_;
    std::vector<Shading> shading = shading_;
    float error = 0.0F;
    const unsigned options = meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive;
    const auto run = [&](const auto& function, auto... indices) {
      result.indices.resize(function(indices..., result.indices.size(), &positions.front().x, positions.size(),
                                     sizeof(glm::vec3), &shading.front().normal.x, sizeof(Shading), weights.data(),
                                     weights.size(), flags.empty() ? locks_.data() : flags.data(), target_, limit,
                                     options, &error));
    };
    // A vertex that deforms stays where its weights and its bones' boxes were made for, and one with a row of
    // UVs where those were.
    if (mesh_->drift->deformations().empty() && mesh_->texturing->canShift()) {
      run([](auto... arguments) { return meshopt_simplifyWithUpdate(arguments...); }, result.indices.data());
      for (std::size_t i = 0; i < positions.size(); ++i) {
        const bool is_held =
            (result.vertices[i].flags & format::kBorderVertex) != 0 || (!abuts_.empty() && abuts_[points_[i]]);
        if (locks_[i] != 0) continue;
        // A held vertex is shaded anew, or the normal of a rolled rim would spread across its panel. The arithmetic
        // moves any other a little even where it means to leave it.
        if (is_held) {
          reshade(result.vertices[i], shading[i].normal, shading[i].color, mesh_->attributes);
        } else if (glm::distance(positions[i], positions_[i]) > kRounding * extent) {
          move(i, positions[i] + (patch_->vertices[i].position - positions_[i]), shading[i], result.vertices[i]);
        }
      }
    } else {
      run([](auto... arguments) { return meshopt_simplifyWithAttributes(arguments...); }, result.indices.data(),
          patch_->indices.data());
    }
    return accept(std::move(result), std::clamp(kVisibleShare * error, least_error, kShadingReach * edge_));
  }

  /// Puts a vertex where its quadric is least, with the shading that fits there.
  void move(std::size_t index, const glm::vec3& position, const Shading& shading, Vertex& vertex) const {
    if (!isFinite(position)) return;
    const glm::vec3 rounded =
        roundWithin(glm::clamp(position, mesh_->bounds.min, mesh_->bounds.max), stepOf(vertex.position, position));
    if (std::exchange(vertex.position, rounded) == rounded) return;
    reshade(vertex, shading.normal, shading.color, mesh_->attributes);
    if (!textured_) return;
    mesh_->texturing->shift(vertex, (shading.unrolled_uvs - unrolled_[index].lengths) / unrolled_[index].scales);
  }

  [[nodiscard]] std::optional<Simplified> accept(Patch result, float error) const {
    if (result.indices.empty() ||
        static_cast<double>(result.indices.size()) > kStalled * static_cast<double>(patch_->indices.size())) {
      return std::nullopt;
    }
    result.tidy();
    if (result.indices.empty()) return std::nullopt;
    return Simplified{.patch = std::move(result), .error = error};
  }

  [[nodiscard]] bool isOnSeam(std::size_t index) const {
    return mesh_->texturing->differ(patch_->vertices[index], patch_->vertices[points_[index]]);
  }

  [[nodiscard]] bool hasSeams() const {
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      if (isOnSeam(i)) return true;
    }
    return false;
  }

  const Patch* patch_;
  const MeshTraits* mesh_;
  bool textured_;
  bool bends_ = false;  ///< False if every connected piece is rigid.
  float error_;
  float edge_;  ///< Ignoring seams drags textures and materials about this far, even where the shape stays.
  std::vector<glm::vec3> positions_;
  std::size_t target_;  ///< Indices.
  std::vector<std::uint32_t> points_;
  std::vector<bool> abuts_;  ///< For each point, or empty.
  std::vector<std::uint8_t> locks_;
  std::vector<Shading> shading_;
  std::vector<Texturing::Unrolled> unrolled_;
};

}  // namespace

std::optional<Simplified> simplifyPatch(const Patch& patch, std::span<const glm::vec3> border, float error,
                                        std::size_t target, const MeshTraits& mesh, Seams seams) {
  const auto collapse = [&](const Simplifier& simplifier) {
    // Within a few dozen triangles, keeping seams costs the shape.
    if (seams == Seams::kKeep && patch.triangleCount() > layout::kMaxClusterTriangles) {
      if (std::optional<Simplified> result = simplifier.collapseWithinSeams()) return result;
    }
    return simplifier.collapseAcrossSeams();
  };
  if (const std::optional<PartedPatch> parted = partAbutments(patch, mesh.abutments)) {
    std::vector<glm::vec3> locked = parted->corners;
    locked.insert(locked.end(), border.begin(), border.end());
    const Simplifier holding(parted->patch, locked, error, target, mesh, &*parted);
    if (std::optional<Simplified> result = collapse(holding)) return result;
    if (std::optional<Simplified> result = holding.collapseThickened(*parted)) return result;
  }
  const Simplifier simplifier(patch, border, error, target, mesh);
  if (std::optional<Simplified> result = collapse(simplifier)) return result;
  for (const auto method :
       {&Simplifier::collapseAlongBorder, &Simplifier::mergeNearbyVertices, &Simplifier::keepLargestTriangles}) {
    if (std::optional<Simplified> result = (simplifier.*method)()) return result;
  }
  return std::nullopt;
}

}  // namespace myr::builder
