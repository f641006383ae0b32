#include "reference/reference_chunks.h"

#include <algorithm>
#include <bit>

#include "common/shadows.h"

namespace app {
namespace {

/// Smaller chunks would cost more in draws than they save in triangles.
constexpr std::size_t kLeastChunkTriangles = 4096;
constexpr std::size_t kMostChunks = 1024;
/// The planes are placed by one triangle in this many.
constexpr std::size_t kSampleStep = 16;

Bounds boxOfTriangle(const MeshView& mesh, std::size_t triangle) {
  Bounds box;
  for (int corner = 0; corner < 3; ++corner) {
    box.add(mesh.origin + glm::dvec3(mesh.positions[mesh.triangles[triangle][corner]]));
  }
  return box;
}

}  // namespace

ChunkCells::ChunkCells(const MeshView& mesh)
    : planes_(std::bit_floor(std::clamp<std::size_t>(mesh.triangles.size() / kLeastChunkTriangles, 1, kMostChunks)) -
              1) {
  std::vector<glm::dvec3> points;
  for (std::size_t i = 0; i < mesh.triangles.size(); i += kSampleStep) {
    const Bounds box = boxOfTriangle(mesh, i);
    points.push_back((box.min + box.max) / 2.0);
  }
  std::vector<std::span<glm::dvec3>> by_node{points};
  for (std::size_t node = 0; node < planes_.size(); ++node) {
    const std::span<glm::dvec3> own = by_node[node];
    planes_[node] = halve(own);
    by_node.insert(by_node.end(), {own.first(own.size() / 2), own.subspan(own.size() / 2)});
  }
}

ChunkCells::Plane ChunkCells::halve(std::span<glm::dvec3> points) {
  Bounds box;
  for (const glm::dvec3& point : points) box.add(point);
  const glm::dvec3 size = box.max - box.min;
  const int axis = std::ranges::max({0, 1, 2}, {}, [&](int one) { return size[one]; });
  const std::size_t half = points.size() / 2;
  std::ranges::nth_element(points, points.subspan(half).begin(), {},
                           [&](const glm::dvec3& point) { return point[axis]; });
  return {axis, points[half][axis]};
}

std::vector<std::vector<std::uint32_t>> ChunkCells::share(const MeshView& level, double reach) const {
  std::vector<std::vector<std::uint32_t>> cells(count());
  std::vector<std::size_t> open;
  for (std::uint32_t triangle = 0; triangle < level.triangles.size(); ++triangle) {
    const Bounds box = planes_.empty() ? Bounds() : boxOfTriangle(level, triangle);
    for (open = {0}; !open.empty();) {
      const std::size_t node = open.back();
      open.pop_back();
      if (node >= planes_.size()) {
        cells[node - planes_.size()].push_back(triangle);
        continue;
      }
      const auto [axis, place] = planes_[node];
      if (box.min[axis] - reach < place) open.push_back((2 * node) + 1);
      if (box.max[axis] + reach >= place) open.push_back((2 * node) + 2);
    }
  }
  return cells;
}

}  // namespace app
