// A neighbour is drawn at a level of its own, so each side of a seam must reach the source's border by itself. An edge
// that stands for only a few of the source's is stitched to them exactly. Any other gets two flaps, which open outward
// like a book, one up and one down, until the source's border lies between them or behind them. A ray through the gap
// must then cross a flap, and a neighbour that starts from that border, whichever way it goes on, meets one.
//
// A straight edge needs one flat flap too. The rasteriser snaps each vertex to a subpixel, so where the neighbour still
// has a vertex that this side has lost, a crack opens that only an overlap can close.
//
// Two abutments overlap while each has lost only a little of its width. Where one has lost more, as on a thin panel
// that is carved, a flap in its plane gives that back.
#include "builder/skirts.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "builder/adjacency.h"
#include "builder/blended_borders.h"
#include "builder/box_tree.h"
#include "builder/ranks.h"
#include "core/disjoint_sets.h"

namespace myr::builder {
namespace {

using Segment = BorderEdge::Segment;

/// How far a flap overlaps its neighbour: this share of the error, which is about a pixel. It is kept between two
/// shares of the edge's length: on flat meshes and at a root the error says little of a pixel, and a small sheet must
/// not swell.
constexpr float kOverlap = 1.0F / 4.0F;
constexpr float kLeastOverlap = 1.0F / 1024.0F;
constexpr float kMostOverlap = 1.0F / 64.0F;
/// Of the overlap: the source's border is level with an edge if it rises or falls less than this.
constexpr float kLevel = 1.0F / 64.0F;
/// In errors: an edge that has no other this near has gone with its hole or its part.
constexpr float kFurthestHeir = 3.0F;
/// Of an abutment's mean width: two that have each lost this from opposite edges still overlap.
constexpr double kMostWidthLost = 1.0 / 3.0;

bool isOnBorder(const Vertex& vertex) { return (vertex.flags & format::kBorderVertex) != 0; }

Segment edgeAt(const Patch& patch, std::size_t corner) {
  return {patch.vertices[patch.indices[corner]], patch.vertices[patch.indices[nextCorner(corner)]]};
}

/// An outline that is open is a border like any other.
std::vector<OutlineEdge> findClosedOutlines(const Patch& patch, std::span<const Abutment> abutments) {
  std::vector<OutlineEdge> edges = findOutlines(patch, abutments);
  std::erase_if(edges,
                [&](const OutlineEdge& each) { return std::ranges::all_of(edgeAt(patch, each.corner), isOnBorder); });
  return edges;
}

/// From 0 to 1.
float shareAlong(const Segment& edge, const glm::vec3& point) {
  const glm::vec3 along = edge[1].position - edge[0].position;
  const float squared = glm::dot(along, along);
  return squared > 0.0F ? std::clamp(glm::dot(point - edge[0].position, along) / squared, 0.0F, 1.0F) : 0.0F;
}

bool runOppositeWays(const Segment& a, const Segment& b) {
  return glm::dot(a[1].position - a[0].position, b[1].position - b[0].position) < 0.0F;
}

/// About how far `old` is from `edge`. Borders that abut run opposite ways, and those that lie on each other mostly
/// differ in material, so those count as further.
float costOfReplacing(const Segment& old, const Segment& edge, float error) {
  if (((old[0].flags ^ edge[0].flags) & format::kReverseFace) != 0) return std::numeric_limits<float>::infinity();
  float cost = 0.0F;
  for (const Vertex& end : old) {
    const glm::vec3 nearest = glm::mix(edge[0].position, edge[1].position, shareAlong(edge, end.position));
    cost = std::max(cost, glm::distance(end.position, nearest));
  }
  return cost + (runOppositeWays(old, edge) ? error : 0.0F) +
         (old[0].material != edge[0].material ? error / 2.0F : 0.0F);
}

bool isOverlay(const Segment& edge) { return (edge[0].flags & format::kOverlayVertex) != 0; }

/// Numbers the connected runs of a border: for each edge `before`, and then for each skirt's.
std::vector<std::uint32_t> findRuns(std::span<const BorderEdge> before, std::span<const Skirt> skirts) {
  std::vector<glm::vec3> ends;
  for (const BorderEdge& each : before) ends.insert(ends.end(), {each.ends[0].position, each.ends[1].position});
  for (const Skirt& each : skirts) ends.insert(ends.end(), {each.edge.ends[0].position, each.edge.ends[1].position});
  const std::vector<std::uint32_t> points = findPoints(ends);
  DisjointSets sets(points.size());
  for (std::size_t i = 0; i < points.size(); i += 2) sets.join(points[i], points[i + 1]);
  std::vector<std::uint32_t> runs(points.size() / 2);
  for (std::size_t i = 0; i < runs.size(); ++i) runs[i] = sets.find(points[2 * i]);
  return runs;
}

/// Gives each of the source's edges to the skirt that is nearest.
void handDown(std::span<const BorderEdge> before, std::span<Skirt> skirts, float error) {
  const BoxTree tree(skirts.size(), [&](std::uint32_t i) {
    Box box;
    for (const Vertex& end : skirts[i].edge.ends) box.add(end.position);
    return box;
  });
  const std::vector<std::uint32_t> runs = findRuns(before, skirts);
  const auto give = [&](std::size_t from, const Segment& old, std::span<const Segment> source,
                        const glm::vec3& normal) {
    const std::uint32_t abutment = before[from].abutment;
    float least = kFurthestHeir * error;
    BorderEdge* heir = nullptr;
    tree.searchAround(old[0].position, least, [&](std::uint32_t i) {
      const BorderEdge& edge = skirts[i].edge;
      // The two outlines of a thin abutment run opposite ways, and each must keep its own source.
      if (edge.abutment != abutment || (abutment != kNone && runOppositeWays(old, edge.ends))) return;
      // Where a decal has gone, what lay under it shows, and no other should grow over that.
      if ((isOverlay(old) || isOverlay(edge.ends)) && runs[from] != runs[before.size() + i]) return;
      if (const float cost = costOfReplacing(old, edge.ends, error); cost < least) {
        least = cost;
        heir = &skirts[i].edge;
      }
    });
    if (heir == nullptr) return false;
    heir->source.insert(heir->source.end(), source.begin(), source.end());
    heir->normal += normal;
    return true;
  };
  for (std::size_t i = 0; i < before.size(); ++i) {
    const BorderEdge& old = before[i];
    if (give(i, old.ends, old.source, old.normal)) continue;
    for (const Segment& segment : old.source)
      give(i, segment, {&segment, 1}, old.normal / static_cast<float>(old.source.size()));
  }
}

/// The source's vertices between the ends of an edge, in order, if they are a path of at most `most`.
std::optional<std::vector<Vertex>> findPath(const BorderEdge& edge, std::size_t most) {
  if (edge.source.size() > most + 1) return std::nullopt;
  std::vector<Vertex> path;
  glm::vec3 at = edge.ends[0].position;
  while (path.size() < edge.source.size()) {
    const auto next = std::ranges::find(edge.source, at, [](const Segment& each) { return each[0].position; });
    if (next == edge.source.end()) return std::nullopt;
    at = path.emplace_back((*next)[1]).position;
  }
  if (at != edge.ends[1].position) return std::nullopt;
  path.pop_back();
  return path;
}

/// Adds a fan from the start of an edge, through `path`, to its end.
void addFan(const Segment& ends, std::span<const Vertex> path, Patch& patch) {
  const auto first = static_cast<std::uint32_t>(patch.vertices.size());
  patch.vertices.push_back(ends[0]);
  patch.vertices.insert(patch.vertices.end(), path.begin(), path.end());
  patch.vertices.push_back(ends[1]);
  for (Vertex& vertex : std::span(patch.vertices).subspan(first)) {
    vertex.material = ends[0].material;
    vertex.flags = (ends[0].flags & format::kFaceFlags) | format::kSkirtFace;
  }
  for (std::uint32_t i = first + 2; i < patch.vertices.size(); ++i) {
    patch.indices.insert(patch.indices.end(), {first, i - 1, i});
  }
}

/// An edge's axes: along it, outward, and up.
glm::mat3 axesOf(const BorderEdge& edge, const glm::vec3& face_normal) {
  const glm::vec3 along = glm::normalize(edge.ends[1].position - edge.ends[0].position);
  for (const glm::vec3& normal :
       {edge.normal, face_normal, glm::vec3(along.y, along.z, -along.x), glm::vec3(1, 0, 0)}) {
    const glm::vec3 outward = glm::cross(glm::dvec3(along), glm::normalize(glm::dvec3(normal)));
    if (glm::length(outward) > 0.1F)
      return {along, glm::normalize(outward), glm::cross(glm::normalize(outward), along)};
  }
  return {1.0F};
}

/// Around the source's border in any pose, in those axes, from the start of the edge.
Box boundSource(const BorderEdge& edge, const glm::mat3& axes, float error, const DriftGauge& drift) {
  const auto anchorOf = [](const Vertex& vertex) { return Anchor{vertex.position, vertex.deformation}; };
  Box box{glm::vec3(0.0F), glm::vec3(0.0F)};
  for (const Segment& segment : edge.source) {
    for (const Vertex& end : segment) {
      float slack = 0.0F;
      if (!drift.deformations().empty()) {
        const float share = shareAlong(edge.ends, end.position);
        slack = drift.between(
            {{anchorOf(end), anchorOf(end), anchorOf(end)}, {1.0F, 0.0F, 0.0F}},
            {{anchorOf(edge.ends[0]), anchorOf(edge.ends[1]), anchorOf(end)}, {1.0F - share, share, 0.0F}});
      }
      // One that strays further has gone with a part that moves apart from this edge.
      if (slack > kFurthestHeir * error) continue;
      const glm::vec3 place = (end.position - edge.ends[0].position) * axes;
      box.add({place - slack, place + slack});
    }
  }
  return box;
}

void shape(Skirt& skirt, const glm::vec3& face_normal, float error, const DriftGauge& drift) {
  const Segment& ends = skirt.edge.ends;
  const float length = glm::distance(ends[0].position, ends[1].position);
  if (length == 0.0F) return;
  const glm::mat3 axes = axesOf(skirt.edge, face_normal);
  const Box source = boundSource(skirt.edge, axes, error, drift);
  // Nothing can be seen through the seam of a decal or a road, and upright flaps would make it look larger.
  const bool is_overlay = isOverlay(ends);
  const float overlap = std::clamp(is_overlay ? 0.0F : kOverlap * error, kLeastOverlap * length, kMostOverlap * length);

  // A source that lies beyond the edge may pass under a raised flap, or over a lowered one.
  const bool rises = !is_overlay && source.max.z > kLevel * overlap;
  const bool falls = !is_overlay && source.min.z < -kLevel * overlap;
  // Where a rib's border bulges, only its skin lies beyond, and a flap would stick out of that.
  if (ends[0].ranks.x == kRibRank && !rises && !falls && source.max.y > kLevel * overlap) return;
  const bool needs_both = (rises || falls) && source.max.y > kLevel * overlap;
  std::vector<float> heights;
  if (rises || needs_both) heights.push_back(std::max(source.max.z, 0.0F) + (overlap / 2.0F));
  if (falls || needs_both) heights.push_back(std::min(source.min.z, 0.0F) - (overlap / 2.0F));
  if (heights.empty()) heights.push_back(0.0F);

  if (const std::optional<std::vector<Vertex>> path = findPath(skirt.edge, 2 * heights.size())) {
    addFan(ends, *path, skirt.patch);
  } else {
    skirt.error = overlap;
    for (const float height : heights) {
      const float reach = std::max(source.max.y, 0.0F) + overlap;
      Segment hem = ends;
      hem[0].position = ends[0].position + (axes * glm::vec3(std::min(source.min.x, 0.0F) - overlap, reach, height));
      hem[1].position = ends[0].position + (axes * glm::vec3(std::max(source.max.x, length) + overlap, reach, height));
      for (Vertex& vertex : hem)
        vertex.position = roundWithin(vertex.position, (height == 0.0F ? kLevel : 0.25F) * overlap);
      addFan(ends, hem, skirt.patch);
    }
  }
  skirt.patch.tidy();
}

void shapeOnAbutment(Skirt& skirt, const Abutment& abutment, float error, const DriftGauge& drift) {
  const Segment& ends = skirt.edge.ends;
  const float length = glm::distance(ends[0].position, ends[1].position);
  if (length == 0.0F) return;
  const glm::vec3 along = (ends[1].position - ends[0].position) / length;
  const glm::mat3 axes(along, abutment.normal, glm::cross(glm::vec3(abutment.normal), along));
  const Box source = boundSource(skirt.edge, axes, error, drift);
  if (source.max.z < kMostWidthLost * abutment.width) return;
  Segment hem = ends;
  hem[0].position = ends[0].position + (axes * glm::vec3(source.min.x, 0.0F, source.max.z));
  hem[1].position = ends[0].position + (axes * glm::vec3(std::max(source.max.x, length), 0.0F, source.max.z));
  std::vector<Vertex> path = findPath(skirt.edge, 2).value_or(std::vector(hem.begin(), hem.end()));
  addFan(ends, path, skirt.patch);
  // It faces its own mesh, since the neighbour's does for the other way. But a face that has lost all of its width may
  // stand clear of the source's, where the neighbour has nothing.
  if (source.max.z > abutment.width) {
    std::ranges::reverse(path);
    addFan({ends[1], ends[0]}, path, skirt.patch);
  }
  skirt.patch.tidy();
}

}  // namespace

std::vector<std::uint32_t> findOpenCorners(const Patch& patch, const DeformationTable& deformations) {
  const std::vector<std::uint32_t> points = findPoints(deformations.partedPositions(patch.vertices));
  std::vector<std::uint8_t> is_shared(patch.indices.size());
  joinByEdges(patch.indices, points, [&](std::size_t a, std::size_t b) {
    is_shared[a] = is_shared[b] = 1;
    return false;
  });
  std::vector<std::uint32_t> corners;
  for (std::uint32_t i = 0; i < is_shared.size(); ++i) {
    if (is_shared[i] == 0) corners.push_back(i);
  }
  std::ranges::sort(corners, {}, [&](std::uint32_t corner) -> std::pair<std::uint32_t, std::uint32_t> {
    return std::minmax(points[patch.indices[corner]], points[patch.indices[nextCorner(corner)]]);
  });
  return corners;
}

// A border that a group shares with another passes for the mesh's own if both its ends are on that. It is locked, so
// it never needs a skirt.
std::vector<BorderEdge> findBorderEdges(const Patch& group, std::span<const BorderEdge> carried,
                                        const MeshTraits& mesh) {
  std::vector<BorderEdge> edges(carried.begin(), carried.end());
  using Key = std::array<float, 6>;
  const auto keyOf = [](const Segment& ends) {
    return std::bit_cast<Key>(std::array{ends[0].position, ends[1].position});
  };
  std::vector<Key> known(carried.size());
  std::ranges::transform(carried, known.begin(), [&](const BorderEdge& each) { return keyOf(each.ends); });
  std::ranges::sort(known);
  const auto add = [&](std::uint32_t corner, std::uint32_t abutment) {
    const Segment ends = edgeAt(group, corner);
    if (isBlended(ends[0], mesh.materials) || std::ranges::binary_search(known, keyOf(ends))) return;
    edges.push_back(
        {.ends = ends, .normal = normalOf(group.triangle(corner / 3)), .source = {ends}, .abutment = abutment});
  };
  for (const auto [corner, abutment] : findClosedOutlines(group, mesh.abutments)) add(corner, abutment);
  if (std::ranges::none_of(group.vertices, isOnBorder)) return edges;
  for (const std::uint32_t corner : findOpenCorners(group, mesh.drift->deformations())) {
    if (std::ranges::all_of(edgeAt(group, corner), isOnBorder)) add(corner, kNone);
  }
  return edges;
}

std::vector<Skirt> hangSkirts(const Patch& simplified, std::span<const BorderEdge> before,
                              std::span<const glm::vec3> locked, float error, const MeshTraits& mesh) {
  if (before.empty() || simplified.indices.empty()) return {};
  const std::vector<bool> is_locked = simplified.findAmong(locked);
  std::vector<Skirt> skirts;
  for (const std::uint32_t corner : findOpenCorners(simplified, mesh.drift->deformations())) {
    const Segment ends = edgeAt(simplified, corner);
    const bool is_shared = is_locked[simplified.indices[corner]] && is_locked[simplified.indices[nextCorner(corner)]];
    if (!is_shared || std::ranges::all_of(ends, isOnBorder))
      skirts.push_back({.triangle = corner / 3, .edge = {.ends = ends}});
  }
  for (const auto [corner, abutment] : findClosedOutlines(simplified, mesh.abutments))
    skirts.push_back({.triangle = corner / 3, .edge = {.ends = edgeAt(simplified, corner), .abutment = abutment}});
  handDown(before, skirts, error);
  std::erase_if(skirts,
                [](const Skirt& skirt) { return skirt.edge.source.empty() || findPath(skirt.edge, 0).has_value(); });
  for (Skirt& skirt : skirts) {
    if (skirt.edge.abutment == kNone) {
      shape(skirt, normalOf(simplified.triangle(skirt.triangle)), error, *mesh.drift);
    } else {
      shapeOnAbutment(skirt, mesh.abutments[skirt.edge.abutment], error, *mesh.drift);
    }
  }
  return skirts;
}

}  // namespace myr::builder
