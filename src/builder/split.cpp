#include "builder/split.h"

#include <meshoptimizer.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <numeric>
#include <optional>
#include <ranges>
#include <utility>

#include "core/median_split.h"

namespace myr::builder {
namespace {

/// Patches are halved in space down to this many triangles, so that threads can share one mesh.
constexpr std::size_t kChunkTriangles = 32768;
/// A cluster may end this early rather than jump to a distant piece of surface.
constexpr std::size_t kMinClusterTriangles = layout::kMaxClusterTriangles / 2;
/// How many times its expected radius away that piece has to be.
constexpr float kSplitFactor = 2.0F;

using Corners = std::array<std::uint32_t, 3>;

class Splitter {
 public:
  explicit Splitter(const Patch& patch) : patch_(&patch) {}

  // NOLINTNEXTLINE(misc-no-recursion): each call halves its input
  [[nodiscard]] std::vector<Cluster> split(std::span<Corners> triangles) const {
    if (triangles.size() <= kChunkTriangles) return grow(triangles);
    const std::size_t half = halve(triangles);
    std::vector<Cluster> first;
    std::vector<Cluster> second;
    tbb::parallel_invoke([&] { first = split(triangles.first(half)); },
                         [&] { second = split(triangles.subspan(half)); });
    std::ranges::move(second, std::back_inserter(first));
    return first;
  }

 private:
  [[nodiscard]] std::size_t halve(std::span<Corners> triangles) const {
    splitInSpace(triangles, triangles.size() / 2, [&](const Corners& corners) {
      const auto& vertices = patch_->vertices;
      return glm::vec3(vertices[corners[0]].position + vertices[corners[1]].position + vertices[corners[2]].position);
    });
    return triangles.size() / 2;
  }

  /// Grows clusters across shared points.
  [[nodiscard]] std::vector<Cluster> grow(std::span<Corners> triangles) const {
    std::vector<Cluster> clusters;
    if (triangles.size() <= layout::kMaxClusterTriangles) {
      emit(triangles, clusters);
      return clusters;
    }

    std::vector<glm::vec3> corner_positions;
    corner_positions.reserve(triangles.size() * 3);
    for (const Corners& corners : triangles) {
      for (const std::uint32_t index : corners) corner_positions.emplace_back(patch_->vertices[index].position);
    }
    const std::vector<std::uint32_t> points = findPoints(corner_positions);

    std::vector<meshopt_Meshlet> meshlets(
        meshopt_buildMeshletsBound(points.size(), layout::kMaxClusterVertices, kMinClusterTriangles));
    std::vector<std::uint32_t> meshlet_points(points.size());
    std::vector<std::uint8_t> meshlet_corners(points.size());
    meshlets.resize(meshopt_buildMeshletsFlex(meshlets.data(), meshlet_points.data(), meshlet_corners.data(),
                                              points.data(), points.size(), &corner_positions.front().x,
                                              corner_positions.size(), sizeof(glm::vec3), layout::kMaxClusterVertices,
                                              kMinClusterTriangles, layout::kMaxClusterTriangles, 0.0F, kSplitFactor));

    TriangleFinder finder(points);
    std::vector<Corners> members;
    for (const meshopt_Meshlet& meshlet : meshlets) {
      members.clear();
      for (std::size_t i = 0; i < meshlet.triangle_count; ++i) {
        const auto point = [&](std::size_t corner) {
          return meshlet_points[meshlet.vertex_offset + meshlet_corners[meshlet.triangle_offset + (3 * i) + corner]];
        };
        members.push_back(triangles[finder.take({point(0), point(1), point(2)})]);
      }
      emit(members, clusters);
    }
    return clusters;
  }

  /// Makes one cluster, or several if seams give these triangles too many vertices.
  // NOLINTNEXTLINE(misc-no-recursion): each call halves its input
  void emit(std::span<Corners> triangles, std::vector<Cluster>& clusters) const {
    Cluster cluster;
    std::vector<std::uint32_t> used;
    for (const Corners& corners : triangles) {
      glm::u8vec3& triangle = cluster.triangles.emplace_back();
      for (int corner = 0; corner < 3; ++corner) {
        const std::uint32_t index = corners[static_cast<std::size_t>(corner)];
        const auto found = std::ranges::find(std::views::reverse(used), index);
        triangle[corner] = static_cast<std::uint8_t>(found == used.rend() ? std::ssize(used) : used.rend() - found - 1);
        if (found == used.rend()) used.push_back(index);
      }
    }
    if (used.size() > layout::kMaxClusterVertices) {
      const std::size_t half = halve(triangles);
      emit(triangles.first(half), clusters);
      emit(triangles.subspan(half), clusters);
      return;
    }
    cluster.vertices.reserve(used.size());
    for (const std::uint32_t index : used) cluster.vertices.push_back(patch_->vertices[index]);
    clusters.push_back(std::move(cluster));
  }

  /// meshoptimizer returns triangles as points; this finds which of the patch's triangles each one was.
  class TriangleFinder {
   public:
    explicit TriangleFinder(std::span<const std::uint32_t> points)
        : points_(points), first_(points.size(), kEnd), next_(points.size() / 3) {
      for (std::uint32_t triangle = 0; triangle < next_.size(); ++triangle) {
        next_[triangle] = std::exchange(first_[points[std::size_t{3} * triangle]], triangle);
      }
    }

    /// Each triangle is found once, so duplicates come out as they went in.
    std::uint32_t take(const Corners& wanted) {
      std::uint32_t* link = &first_[wanted[0]];
      while (!std::ranges::equal(points_.subspan(std::size_t{3} * *link, 3), wanted)) link = &next_[*link];
      return std::exchange(*link, next_[*link]);
    }

   private:
    static constexpr std::uint32_t kEnd = 0xFFFFFFFF;

    std::span<const std::uint32_t> points_;
    std::vector<std::uint32_t> first_;  ///< For each point, a list of the triangles that start there.
    std::vector<std::uint32_t> next_;
  };

  const Patch* patch_;
};

}  // namespace

std::vector<Cluster> splitIntoClusters(const Patch& patch) {
  std::vector<Corners> triangles(patch.triangleCount());
  for (std::size_t i = 0; i < triangles.size(); ++i) std::copy_n(&patch.indices[3 * i], 3, triangles[i].begin());
  return Splitter(patch).split(triangles);
}

}  // namespace myr::builder
