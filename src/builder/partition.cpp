#include "builder/partition.h"

#include <meshoptimizer.h>

#include <algorithm>

namespace myr::builder {
namespace {

/// Larger groups lock less border; smaller ones switch level in finer steps. meshoptimizer may add a third.
constexpr std::size_t kTargetClusters = 16;
constexpr std::size_t kLeastTargetClusters = 3;

constexpr std::size_t mostClusters(std::size_t target) { return target + (target / 3); }
static_assert(mostClusters(kTargetClusters) <= layout::kMaxChildren);

/// meshoptimizer's time is cubic in the clusters that meet at one point, as at the hub of a fan or on a pile of copies.
/// So it is shown such a point as several, each with a few of its vertices.
std::vector<std::uint32_t> splitHubs(std::span<const std::uint32_t> points) {
  constexpr std::uint8_t kMostVertices = 64;
  std::vector<std::uint32_t> result(points.size());
  std::vector<std::uint32_t> standing_in(points.size());
  std::vector<std::uint8_t> uses(points.size());
  for (std::uint32_t vertex = 0; vertex < points.size(); ++vertex) {
    if (uses[points[vertex]]++ % kMostVertices == 0) standing_in[points[vertex]] = vertex;
    result[vertex] = standing_in[points[vertex]];
  }
  return result;
}

}  // namespace

std::vector<Partition> partitionClusters(std::span<const Cluster* const> clusters, std::size_t limit,
                                         std::span<const glm::vec3> locked) {
  const std::size_t target = std::clamp(limit * 3 / 4, kLeastTargetClusters, kTargetClusters);
  std::vector<glm::vec3> positions;
  std::vector<std::uint32_t> counts;
  for (const Cluster* cluster : clusters) {
    for (const Vertex& vertex : cluster->vertices) positions.emplace_back(vertex.position);
    counts.push_back(static_cast<std::uint32_t>(cluster->vertices.size()));
  }
  const std::size_t vertex_count = positions.size();
  positions.insert(positions.end(), locked.begin(), locked.end());
  const std::vector<std::uint32_t> points = findPoints(positions);

  std::vector<std::uint32_t> partition_of(clusters.size());
  std::vector<Partition> partitions(clusters.size() <= mostClusters(target)
                                        ? 1
                                        : meshopt_partitionClusters(partition_of.data(), splitHubs(points).data(),
                                                                    vertex_count, counts.data(), counts.size(),
                                                                    &positions.front().x, positions.size(),
                                                                    sizeof(glm::vec3), target));

  const auto forEachVertex = [&](const auto& visit) {
    std::size_t vertex = 0;
    for (std::size_t cluster = 0; cluster < clusters.size(); ++cluster) {
      for (std::uint32_t i = 0; i < counts[cluster]; ++i) visit(vertex++, partition_of[cluster]);
    }
  };
  // A point is the first vertex at its position, so its owner is known before any other vertex asks.
  std::vector<std::uint32_t> owner(points.size());
  std::vector<bool> shared(points.size());
  for (const std::uint32_t point : std::span(points).subspan(vertex_count)) shared[point] = true;
  forEachVertex([&](std::size_t vertex, std::uint32_t partition) {
    owner[vertex] = partition;
    if (owner[points[vertex]] != partition) shared[points[vertex]] = true;
  });
  forEachVertex([&](std::size_t vertex, std::uint32_t partition) {
    if (shared[points[vertex]]) partitions[partition].border.push_back(positions[vertex]);
  });
  for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster) {
    partitions[partition_of[cluster]].members.push_back(cluster);
  }
  return partitions;
}

}  // namespace myr::builder
