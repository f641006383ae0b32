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

/// A cluster, and the faces that it was made of.
struct Made {
  Cluster cluster;
  std::span<const Face> faces;
};

class Splitter {
 public:
  Splitter(const Patch& patch, std::span<const std::uint8_t> extras)
      : patch_(&patch), extras_(extras), faces_(patch.triangleCount()) {
    for (std::uint32_t i = 0; i < faces_.size(); ++i) faces_[i] = {centroid(patch.triangle(i)), i};
  }

  /// They point into this.
  std::vector<Made> split() { return split(faces_); }

 private:
  [[nodiscard]] std::size_t extrasOf(std::span<const Face> faces) const {
    std::size_t sum = 0;
    for (const Face& face : faces) sum += extras_.empty() ? 0U : extras_[face.triangle];
    return sum;
  }

  /// Makes one cluster, or several if seams give these triangles too many vertices.
  // NOLINTNEXTLINE(misc-no-recursion): each call halves its input
  void emit(std::span<Face> faces, std::vector<Made>& made) const {
    Cluster cluster{.triangles = std::vector<glm::u8vec3>(faces.size())};
    VertexTable table;
    std::ranges::transform(faces, cluster.triangles.begin(), [&](const Face& face) {
      const auto number = [&](std::size_t i) {
        return table.numberOf(patch_->indices[(std::size_t{3} * face.triangle) + i]);
      };
      return glm::u8vec3{number(0), number(1), number(2)};
    });
    if (table.indices().size() + (3 * extrasOf(faces)) > layout::kMaxClusterVertices) {
      halve(faces, faces.size() / 2);
      emit(faces.first(faces.size() / 2), made);
      emit(faces.subspan(faces.size() / 2), made);
      return;
    }
    // With few sizes, the allocator finds room for a cluster where another was.
    constexpr std::size_t kSizeStep = 16;
    cluster.vertices.reserve(divideRoundingUp(table.indices().size(), kSizeStep) * kSizeStep);
    for (const std::uint32_t index : table.indices()) cluster.vertices.push_back(patch_->vertices[index]);
    made.push_back({std::move(cluster), faces});
  }

  [[nodiscard]] std::vector<Made> splitChunk(std::span<Face> faces) const {
    std::vector<Made> made;
    if (faces.size() + extrasOf(faces) <= layout::kMaxClusterTriangles) {
      emit(faces, made);
      return made;
    }
    const std::vector<Face> given(faces.begin(), faces.end());
    std::vector<Triangle> triangles(given.size());
    std::ranges::transform(given, triangles.begin(), [&](const Face& face) { return patch_->triangle(face.triangle); });
    std::vector<std::uint8_t> extras(extras_.empty() ? 0 : given.size());
    for (std::size_t i = 0; i < extras.size(); ++i) extras[i] = extras_[given[i].triangle];
    for (const std::vector<std::uint32_t>& members : growClusters(triangles, extras)) {
      std::ranges::transform(members, faces.begin(), [&](std::uint32_t member) { return given[member]; });
      emit(faces.first(members.size()), made);
      faces = faces.subspan(members.size());
    }
    return made;
  }

  // NOLINTNEXTLINE(misc-no-recursion): each call halves its input
  [[nodiscard]] std::vector<Made> split(std::span<Face> faces) const {
    if (faces.size() <= kChunkTriangles) return splitChunk(faces);
    const std::size_t half = faces.size() / 2 / layout::kMaxClusterTriangles * layout::kMaxClusterTriangles;
    halve(faces, half);
    std::vector<Made> first;
    std::vector<Made> second;
    tbb::parallel_invoke([&] { first = split(faces.first(half)); }, [&] { second = split(faces.subspan(half)); });
    std::ranges::move(second, std::back_inserter(first));
    return first;
  }

  const Patch* patch_;
  std::span<const std::uint8_t> extras_;
  std::vector<Face> faces_;
};

}  // namespace

std::vector<Cluster> splitIntoClusters(const Patch& patch) {
  Splitter splitter(patch, {});
  std::vector<Cluster> clusters;
  for (Made& made : splitter.split()) clusters.push_back(std::move(made.cluster));
  return clusters;
}

std::vector<Cluster> splitIntoClusters(const Patch& patch, std::span<const std::uint8_t> extras,
                                       std::vector<std::uint32_t>& cluster_of) {
  Splitter splitter(patch, extras);
  std::vector<Cluster> clusters;
  cluster_of.resize(patch.triangleCount());
  for (Made& made : splitter.split()) {
    for (const Face& face : made.faces) cluster_of[face.triangle] = static_cast<std::uint32_t>(clusters.size());
    clusters.push_back(std::move(made.cluster));
  }
  return clusters;
}

}  // namespace myr::builder
