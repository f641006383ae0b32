#include "import/fbx/smoothing.h"

#include <algorithm>

#include "core/disjoint_sets.h"

namespace myr::import::fbx {
namespace {

/// One polygon's use of an edge.
struct HalfEdge {
  Edge edge;
  std::uint32_t polygon = 0;
  std::array<std::uint32_t, 2> corners{};  ///< At the edge's two points.

  auto operator<=>(const HalfEdge&) const = default;
};

/// Joins the corners at each point that smooth edges connect.
DisjointSets findFans(const Surface& surface, const IsSmooth& is_smooth) {
  std::vector<HalfEdge> halves;
  halves.reserve(surface.corner_points.size());
  for (std::uint32_t polygon = 0; polygon < surface.polygonCount(); ++polygon) {
    surface.forEachSide(polygon, [&](Corner from, Corner to) {
      if (from.point > to.point) std::swap(from, to);
      halves.push_back({.edge = {from.point, to.point}, .polygon = polygon, .corners = {from.number, to.number}});
    });
  }
  std::ranges::sort(halves);
  DisjointSets fans(halves.size());
  for (std::size_t i = 1; i < halves.size(); ++i) {
    const HalfEdge& a = halves[i - 1];
    const HalfEdge& b = halves[i];
    if (a.edge != b.edge || !is_smooth(a.edge, a.polygon, b.polygon)) continue;
    fans.join(a.corners[0], b.corners[0]);
    fans.join(a.corners[1], b.corners[1]);
  }
  return fans;
}

glm::dvec3 unitNormalOf(const Surface& surface, std::uint32_t polygon) {
  const glm::dvec3 first = surface.points[surface.corner_points[surface.polygon_starts[polygon]]];
  glm::dvec3 sum(0.0);
  surface.forEachSide(polygon, [&](const Corner& from, const Corner& to) {
    sum += glm::cross(surface.points[from.point] - first, surface.points[to.point] - first);
  });
  return std::isnormal(glm::length(sum)) ? glm::normalize(sum) : glm::dvec3(0.0);
}

}  // namespace

void makeNormals(Surface& surface, const IsSmooth& is_smooth) {
  DisjointSets fans = findFans(surface, is_smooth);
  Layer<glm::vec3> sums{.values = std::vector(surface.corner_points.size(), glm::vec3(0.0F)), .key = &Corner::number};
  for (std::uint32_t polygon = 0; polygon < surface.polygonCount(); ++polygon) {
    const glm::dvec3 normal = unitNormalOf(surface, polygon);
    std::uint32_t previous = surface.corner_points[surface.polygon_starts[polygon + 1] - 1];
    surface.forEachSide(polygon, [&](const Corner& corner, const Corner& next) {
      // Each polygon counts by its angle at the point, as in normals.cpp.
      const glm::dvec3 back = surface.points[std::exchange(previous, corner.point)] - surface.points[corner.point];
      const glm::dvec3 on = surface.points[next.point] - surface.points[corner.point];
      sums.values[fans.find(corner.number)] +=
          normal * std::atan2(glm::length(glm::cross(on, back)), glm::dot(on, back));
    });
  }
  for (std::uint32_t corner = 0; corner < sums.values.size(); ++corner) {
    sums.values[corner] = sums.values[fans.find(corner)];
  }
  surface.normals = std::move(sums);
}

void makeNormalsAsStated(const Document& document, const Object& geometry, Surface& surface) {
  const Record& layer = geometry.child("LayerElementSmoothing");
  if (auto edges = readEdgeLayer(document, geometry, surface, layer, "Smoothing"); !edges.empty()) {
    std::erase_if(edges, [](const auto& each) { return each.second != 0.0; });
    std::ranges::sort(edges);
    makeNormals(surface, [&](const Edge& edge, std::uint32_t, std::uint32_t) {
      return !std::ranges::binary_search(edges, std::pair(edge, 0.0));
    });
  } else if (const Layer<double> groups = readNumberLayer(document, surface, layer, "Smoothing"); !groups.empty()) {
    // A bit for each group that the polygon is in.
    const auto bitsOf = [&](std::uint32_t polygon) {
      const double bits = groups.at({.polygon = polygon});
      return std::abs(bits) < 0x1p32 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(bits)) : 0U;
    };
    makeNormals(surface, [&](const Edge&, std::uint32_t a, std::uint32_t b) { return (bitsOf(a) & bitsOf(b)) != 0; });
  }
}

}  // namespace myr::import::fbx
