#include "builder/split.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "builder/growth.h"
#include "core/median_split.h"

namespace myr::builder {
namespace {

/// Patches are halved in space down to this many triangles, so that threads can share one mesh.
constexpr std::size_t kChunkTriangles = 8192;

struct Face {
  glm::vec3 center;
  std::uint32_t triangle;
};

void halve(std::span<Face> faces, std::size_t count) {
  splitInSpace(faces, count, [](const Face& face) -> const glm::vec3& { return face.center; });
}

/// Numbers the vertices of one cluster.
class VertexTable {
 public:
  [[nodiscard]] std::span<const std::uint32_t> indices() const { return std::span(indices_).first(count_); }

  std::size_t numberOf(std::uint32_t index) {
    std::size_t at = (index * 0x9E3779B1U) >> (32U - kSlotBits);
    while (slots_[at] != 0 && indices_[slots_[at] - 1U] != index) at = (at + 1) % slots_.size();
    if (slots_[at] == 0) {
      indices_[count_] = index;
      slots_[at] = ++count_;
    }
    return slots_[at] - 1U;
  }

 private:
  static constexpr std::uint32_t kSlotBits = 11;

  std::array<std::uint16_t, 1U << kSlotBits> slots_{};  ///< A number, plus one.
  std::array<std::uint32_t, std::size_t{3} * layout::kMaxClusterTriangles> indices_{};
  std::uint16_t count_ = 0;
};

/// Makes one cluster, or several if seams give these triangles too many vertices.
// NOLINTNEXTLINE(misc-no-recursion): each call halves its input
void emit(const Patch& patch, std::span<Face> faces, std::vector<Cluster>& clusters) {
  Cluster cluster{.triangles = std::vector<glm::u8vec3>(faces.size())};
  VertexTable table;
  std::ranges::transform(faces, cluster.triangles.begin(), [&](const Face& face) {
    const auto number = [&](std::size_t i) {
      return table.numberOf(patch.indices[(std::size_t{3} * face.triangle) + i]);
    };
    return glm::u8vec3{number(0), number(1), number(2)};
  });
  if (table.indices().size() > layout::kMaxClusterVertices) {
    halve(faces, faces.size() / 2);
    emit(patch, faces.first(faces.size() / 2), clusters);
    emit(patch, faces.subspan(faces.size() / 2), clusters);
    return;
  }
  cluster.vertices.reserve(table.indices().size());
  for (const std::uint32_t index : table.indices()) cluster.vertices.push_back(patch.vertices[index]);
  clusters.push_back(std::move(cluster));
}

std::vector<Cluster> splitChunk(const Patch& patch, std::span<Face> faces) {
  std::vector<Cluster> clusters;
  if (faces.size() <= layout::kMaxClusterTriangles) {
    emit(patch, faces, clusters);
    return clusters;
  }
  std::vector<Triangle> triangles(faces.size());
  std::ranges::transform(faces, triangles.begin(), [&](const Face& face) { return patch.triangle(face.triangle); });
  std::vector<Face> chosen;
  for (const std::vector<std::uint32_t>& members : growClusters(triangles)) {
    chosen.resize(members.size());
    std::ranges::transform(members, chosen.begin(), [&](std::uint32_t member) { return faces[member]; });
    emit(patch, chosen, clusters);
  }
  return clusters;
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves its input
std::vector<Cluster> splitFaces(const Patch& patch, std::span<Face> faces) {
  if (faces.size() <= kChunkTriangles) return splitChunk(patch, faces);
  const std::size_t half = faces.size() / 2 / layout::kMaxClusterTriangles * layout::kMaxClusterTriangles;
  halve(faces, half);
  std::vector<Cluster> first;
  std::vector<Cluster> second;
  tbb::parallel_invoke([&] { first = splitFaces(patch, faces.first(half)); },
                       [&] { second = splitFaces(patch, faces.subspan(half)); });
  std::ranges::move(second, std::back_inserter(first));
  return first;
}

}  // namespace

std::vector<Cluster> splitIntoClusters(const Patch& patch) {
  std::vector<Face> faces(patch.triangleCount());
  for (std::uint32_t i = 0; i < faces.size(); ++i) faces[i] = {centroid(patch.triangle(i)), i};
  return splitFaces(patch, faces);
}

}  // namespace myr::builder
