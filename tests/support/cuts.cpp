#include "support/cuts.h"

#include <algorithm>
#include <numbers>

namespace test {

using namespace myr;

DecodedMesh::DecodedMesh(const format::Asset& asset, std::uint32_t mesh) : hierarchy(asset.meshes()[mesh]) {
  for (std::uint32_t group = 0; group < hierarchy.groupCount(); ++group) {
    const format::Page page = asset.readPage(mesh, group);
    for (std::uint32_t i = 0; i < page.clusterCount(); ++i) {
      const format::Cluster decoded = page.decode(i);
      const auto at = [&](std::uint8_t corner) { return std::bit_cast<GridPoint>(decoded.vertices[corner].position); };
      Cluster& cluster = clusters.emplace_back(Cluster{.group = group, .record = page.record(i)});
      for (const glm::u8vec3 corners : decoded.triangles) {
        if (format::isSkirt(decoded.vertices[corners.x])) continue;
        cluster.triangles.push_back({at(corners.x), at(corners.y), at(corners.z)});
      }
    }
  }
}

DecodedMesh::Cut DecodedMesh::cut(const std::function<bool(std::uint32_t)>& refined) const {
  Cut chosen;
  for (const Cluster& cluster : clusters) {
    const std::uint32_t finer = cluster.record.refined;
    if (refined(cluster.group) && (finer == layout::kNoGroup || !refined(finer))) chosen.push_back(&cluster);
  }
  return chosen;
}

DecodedMesh::Cut DecodedMesh::cutFor(const layout::Instance& instance, const layout::Eye& eye,
                                     float pixel_error) const {
  return cut(
      [&](std::uint32_t group) { return layout::needsDetail(instance, eye, hierarchy.leaf(group), pixel_error); });
}

layout::Instance DecodedMesh::instanceAt(const glm::dmat4& world_from_mesh) const {
  const glm::dmat4 world_from_grid = world_from_mesh * hierarchy.meshFromGrid();
  const glm::dmat4 rows = glm::transpose(world_from_grid);
  return {.row_x = rows[0],
          .row_y = rows[1],
          .row_z = rows[2],
          .translation_rest = world_from_grid[3] - glm::dvec4(glm::vec4(world_from_grid[3])),
          .scale = static_cast<float>(maxScale(world_from_grid)),
          .detail = glm::packHalf2x16({0.0F, 1.0F})};
}

std::vector<std::array<GridPoint, 2>> openEdges(const DecodedMesh::Cut& cut) {
  std::vector<std::array<GridPoint, 2>> forward;
  std::vector<std::array<GridPoint, 2>> backward;
  for (const DecodedMesh::Cluster* cluster : cut) {
    for (const GridTriangle& triangle : cluster->triangles) {
      for (std::size_t i = 0; i < 3; ++i) {
        forward.push_back({triangle[i], triangle[(i + 1) % 3]});
        backward.push_back({triangle[(i + 1) % 3], triangle[i]});
      }
    }
  }
  std::ranges::sort(forward);
  std::ranges::sort(backward);
  std::vector<std::array<GridPoint, 2>> open;
  std::ranges::set_difference(forward, backward, std::back_inserter(open));
  return open;
}

// Solid angles: Van Oosterom and Strackee, "The Solid Angle of a Plane Triangle" (1983).
double windingNumber(const DecodedMesh& mesh, const DecodedMesh::Cut& cut, const glm::dvec3& point) {
  const glm::dvec3 center = (point - mesh.hierarchy.origin) / mesh.hierarchy.step;
  const auto toward = [&](const GridPoint& corner) {
    return glm::normalize(glm::dvec3(corner[0], corner[1], corner[2]) - center);
  };
  double angle = 0.0;
  for (const DecodedMesh::Cluster* cluster : cut) {
    for (const GridTriangle& triangle : cluster->triangles) {
      const glm::dvec3 a = toward(triangle[0]);
      const glm::dvec3 b = toward(triangle[1]);
      const glm::dvec3 c = toward(triangle[2]);
      angle += 2.0 * std::atan2(glm::dot(a, glm::cross(b, c)), 1.0 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    }
  }
  return angle / (4.0 * std::numbers::pi);
}

testing::AssertionResult isClosedAround(const DecodedMesh& mesh, const DecodedMesh::Cut& cut,
                                        const glm::dvec3& inside) {
  if (const std::size_t open = openEdges(cut).size(); open > 0) {
    return testing::AssertionFailure() << open << " edges are open";
  }
  const double winding = windingNumber(mesh, cut, inside);
  if (std::abs(winding - 1.0) > 1.0e-6) {
    return testing::AssertionFailure() << "it wraps the inside " << winding << " times";
  }
  return testing::AssertionSuccess();
}

}  // namespace test
