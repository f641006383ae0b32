#include "builder/layers.h"

#include <algorithm>

#include "builder/box_tree.h"
#include "builder/ranks.h"
#include "builder/triangle_tree.h"

namespace myr::builder {
namespace {

/// Of what each level adds to the error, so that a layer is sunk by more than it strays.
constexpr float kSinkShare = 1.5F;

/// Grid steps that rounding moves a vertex, at most.
constexpr float kMostRounding = 0.87F;

/// Colours that are closer look alike.
constexpr float kLikeColor = 64.0F;
/// The cosine between two layers that lie along each other, at least.
constexpr float kAlong = 0.8F;

/// Triangles that are tried for what lies under one.
constexpr std::size_t kMostUnder = 128;

/// What tells two layers apart.
struct Look {
  std::uint32_t material;
  glm::vec4 color;   ///< Of its vertices, up to 255.
  glm::vec3 mapped;  ///< As MapColors gives it.

  [[nodiscard]] float distanceTo(const Look& other) const {
    if (material != other.material) return std::numeric_limits<float>::infinity();
    return glm::distance(color, other.color) + (255.0F * glm::distance(mapped, other.mapped));
  }
};

const Vertex& firstCornerOf(const Patch& patch, std::size_t triangle) {
  return patch.vertices[patch.indices[3 * triangle]];
}

/// In a pixel that is `blur` wide.
Look lookAt(const Corners& corners, const glm::vec3& shares, const MapColors& colors, float blur) {
  return {corners[0]->material, glm::mat3x4(corners[0]->color, corners[1]->color, corners[2]->color) * shares,
          colors.on(corners, blur).at(shares)};
}

/// Finds what would show in place of the triangles of a patch.
class Underlay {
 public:
  /// `patch` and `mesh` must outlive this. Looks are those of a pixel that is `blur` wide.
  Underlay(const Patch& patch, const MeshTraits& mesh, float blur)
      : patch_(&patch),
        mesh_(&mesh),
        blur_(blur),
        pieces_(findPieces(findPoints(patch.positions()), patch.indices)),
        tree_(patch.triangleCount(), [&](std::uint32_t i) { return boxOf(patch.triangle(i)); }) {}

  [[nodiscard]] Look lookOf(std::uint32_t triangle, const glm::vec3& shares = glm::vec3(1.0F / 3.0F)) const {
    return lookAt(cornersOf(*patch_, triangle), shares, *mesh_->colors, blur_);
  }

  /// That of the nearest other piece within `reach` of a triangle's middle that looks different. What lies beside it,
  /// as a wall does beside a window, is not under it.
  [[nodiscard]] std::optional<Look> lookUnder(std::uint32_t triangle, float reach) const {
    const glm::vec3 middle = centroid(patch_->triangle(triangle));
    const glm::vec3 normal = glm::normalize(normalOf(patch_->triangle(triangle)));
    const Look own = lookOf(triangle);
    std::optional<Look> under;
    tree_.searchAround(middle, reach, kMostUnder, [&](std::uint32_t other) {
      if (pieceOf(other) == pieceOf(triangle)) return;
      const Triangle corners = patch_->triangle(other);
      const float cosine = glm::dot(glm::normalize(normalOf(corners)), normal);
      if (!(std::abs(cosine) > kAlong)) return;
      const glm::vec3 shares = nearestShares(middle, corners);
      const glm::vec3 offset = (glm::mat3(corners[0], corners[1], corners[2]) * shares) - middle;
      const float height = glm::dot(offset, normal);
      const bool is_seen = (height <= 0.0F || isTwoSided(triangle)) && (height * cosine <= 0.0F || isTwoSided(other));
      if (!is_seen || std::abs(height) < kAlong * glm::length(offset) || std::abs(height) > reach) return;
      if (const Look look = lookOf(other, shares); look.distanceTo(own) >= kLikeColor) {
        reach = std::abs(height);
        under = look;
      }
    });
    return under;
  }

 private:
  [[nodiscard]] std::uint32_t pieceOf(std::size_t triangle) const { return pieces_[patch_->indices[3 * triangle]]; }
  [[nodiscard]] bool isTwoSided(std::size_t triangle) const {
    const Vertex& corner = firstCornerOf(*patch_, triangle);
    return mesh_->materials[corner.material].isBuiltTwoSided() && (corner.flags & format::kOneSidedFace) == 0;
  }

  const Patch* patch_;
  const MeshTraits* mesh_;
  float blur_;
  std::vector<std::uint32_t> pieces_;
  BoxTree tree_;
};

}  // namespace

float sinkCoveredLayers(std::span<Cluster> clusters, std::span<const glm::vec3> locked, float error_before,
                        float error) {
  const auto depthOf = [&](const Vertex& vertex) {
    const bool sinks = (vertex.flags & (format::kCoveredVertex | format::kBorderVertex)) == format::kCoveredVertex;
    return sinks ? std::max(kSinkShare * (error - std::max(error_before, vertex.layerGap())), 0.0F) : 0.0F;
  };
  const auto hasDepth = [&](const Cluster& each) { return std::ranges::any_of(each.vertices, depthOf); };
  if (std::ranges::none_of(clusters, hasDepth)) return 0.0F;

  Patch patch;
  for (const Cluster& cluster : clusters) patch.append(cluster);
  const std::vector<std::uint32_t> points = findPoints(patch.positions());
  const std::vector<bool> is_locked = patch.findAmong(locked);
  std::vector<glm::vec3> normals(points.size(), glm::vec3(0.0F));
  for (std::size_t i = 0; i < patch.indices.size(); ++i)
    normals[points[patch.indices[i]]] += normalOf(patch.triangle(i / 3));
  std::vector<float> depths(points.size(), error);
  for (std::size_t i = 0; i < points.size(); ++i) {
    depths[points[i]] = is_locked[i] ? 0.0F : std::min(depths[points[i]], depthOf(patch.vertices[i]));
  }

  float furthest = 0.0F;
  std::size_t next = 0;
  for (Cluster& cluster : clusters) {
    for (Vertex& vertex : cluster.vertices) {
      const std::uint32_t point = points[next++];
      const float length = glm::length(normals[point]);
      if (depths[point] == 0.0F || !std::isnormal(length)) continue;
      vertex.position =
          roundWithin(vertex.position - (normals[point] * (depths[point] / length)), depths[point] / 8.0F);
      furthest = std::max(furthest, depths[point]);
    }
  }
  return furthest;
}

float measureLostLayers(std::span<const Cluster> simplified, const Patch& before, const MeshTraits& mesh, float known) {
  constexpr float kMostWidths = 4.0F;
  // Over a wider gap, the distance between the surfaces tells of the loss.
  const float widest_gap = 2.0F * known;
  const float blur = known;
  std::optional<Underlay> underlay;
  std::optional<TriangleTree> tree;
  std::uint32_t hint = 0;
  for (std::uint32_t i = 0; i < before.triangleCount(); ++i) {
    const Vertex& own = firstCornerOf(before, i);
    if (own.gap == 0 || own.ranks.x <= kSunkRank) continue;
    // However far its like is, a triangle shows no more than its own size.
    const Triangle corners = before.triangle(i);
    const float area = areaOf(corners);
    const float size = std::min(std::sqrt(area), kMostWidths * 2.0F * area / glm::length(boxOf(corners).size()));
    if (!(size > known)) continue;
    if (!underlay) underlay.emplace(before, mesh, blur);
    const std::optional<Look> under = underlay->lookUnder(i, widest_gap);
    if (!under) continue;

    if (!tree) tree.emplace(simplified);
    const glm::vec3 middle = centroid(corners);
    const Look look = underlay->lookOf(i);
    hint = tree->nearest(middle, hint, known).triangle;
    known = std::max(known, tree->leastCost(middle, hint, size, known, [&](std::uint32_t triangle) {
      const Corners others = cornersOf(simplified[tree->clusterOf(triangle)], tree->indexInCluster(triangle));
      const Triangle at{others[0]->position, others[1]->position, others[2]->position};
      const Look other = lookAt(others, nearestShares(middle, at), *mesh.colors, blur);
      return other.distanceTo(look) < other.distanceTo(*under) ? distanceTo(middle, at) : size;
    }));
  }
  return known;
}

std::optional<layout::DepthBias> depthBiasOf(const Cluster& cluster, float error) {
  float gap = Sheet::kNoGap;
  int furthest = 0;
  for (const Vertex& vertex : cluster.vertices) {
    if (vertex.ranks == glm::i8vec2(0)) continue;
    // A rib and its skin may each stray half way to the other. A rank of two allows for both layers by itself.
    const bool is_odd = vertex.ranks.x % 2 != 0 || vertex.ranks.y % 2 != 0;
    gap = std::min(gap, vertex.layerGap() / (is_odd ? 2.0F : 1.0F));
    if (vertex.position == glm::trunc(vertex.position)) error = std::max(error, kMostRounding);
    furthest = std::max({furthest, std::abs(vertex.ranks.x), std::abs(vertex.ranks.y)});
  }
  const layout::DepthBias bias{.excess = error - gap};
  return furthest > 1 || bias.excess > 0.0F ? std::optional(bias) : std::nullopt;
}

}  // namespace myr::builder
