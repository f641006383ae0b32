// Triangles are sampled by area, and those that share a plane vote for it. So a block may have any number of sides and
// lie any way round, and a scan, which has no two samples in one plane, costs two passes over its triangles.
#include "builder/abutments.h"

#include <algorithm>
#include <map>

#include "builder/survey.h"

namespace myr::builder {
namespace {

constexpr double kSamples = 1024.0;
constexpr std::size_t kLeastVotes = 3;
/// Of the mesh's diagonal. It allows for coordinates that were written with six digits.
constexpr double kSlack = 1.0 / 32768.0;
/// Cosines: of a triangle that lies in a plane, and of the turn from one facet of a curved surface to the next.
constexpr double kLevelCosine = 0.9999;
constexpr double kNextFacet = 0.82;
/// Of the mesh's diagonal: a face with a longer outline and a lesser width is that of a lattice or a frame.
constexpr double kOpenworkOutline = 3.0;
constexpr double kOpenworkWidth = 1.0 / 16.0;
constexpr float kLeastAreaKept = 0.75F;

glm::dmat3 cornersOf(const Triangle& triangle) { return {triangle[0], triangle[1], triangle[2]}; }

bool liesIn(const glm::dmat3& corners, const Abutment& plane) {
  if (!plane.holds(corners[0]) || !plane.holds(corners[1]) || !plane.holds(corners[2])) return false;
  const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  return glm::dot(normal, plane.normal) >= kLevelCosine * glm::length(normal);
}

struct Candidate {
  Abutment plane;
  std::size_t votes = 0;
};

std::vector<Candidate> voteForPlanes(const TriangleMesh& mesh) {
  BasicBox<double> box;
  for (const glm::vec3& position : mesh.positions) box.add(position);
  const double slack = kSlack * glm::length(box.size());
  double whole = 0.0;
  for (const glm::uvec3& triangle : mesh.triangles) whole += glm::length(areaNormal(mesh, triangle));

  std::vector<Candidate> candidates;
  double owed = 0.5;
  for (const glm::uvec3& triangle : mesh.triangles) {
    const glm::dvec3 normal = areaNormal(mesh, triangle);
    owed += kSamples * glm::length(normal) / whole;
    if (!(owed >= 1.0)) continue;
    const glm::dmat3 corners(mesh.positions[triangle.x], mesh.positions[triangle.y], mesh.positions[triangle.z]);
    auto found = std::ranges::find_if(candidates, [&](const Candidate& each) { return liesIn(corners, each.plane); });
    if (found == candidates.end())
      found = candidates.insert(found, Candidate{.plane = {corners[0], glm::normalize(normal), slack}});
    found->votes += static_cast<std::size_t>(owed);
    owed = glm::fract(owed);
  }
  return candidates;
}

/// Its width, and the length of its outline.
std::pair<double, double> measureFace(const TriangleMesh& mesh, const Abutment& plane) {
  double doubled_area = 0.0;
  double outline = 0.0;
  for (const glm::uvec3& triangle : mesh.triangles) {
    const glm::dmat3 corners(mesh.positions[triangle.x], mesh.positions[triangle.y], mesh.positions[triangle.z]);
    if (liesIn(corners, plane)) {
      doubled_area += glm::length(areaNormal(mesh, triangle));
      continue;
    }
    for (int i = 0; i < 3; ++i) {
      if (plane.holds(corners[i]) && plane.holds(corners[(i + 1) % 3]))
        outline += glm::distance(corners[i], corners[(i + 1) % 3]);
    }
  }
  return {outline > 0.0 ? doubled_area / outline : 0.0, outline};
}

std::vector<float> measureAreas(const Patch& patch, std::span<const Abutment> abutments) {
  std::vector<float> areas(abutments.size());
  for (std::size_t i = 0; i < patch.triangleCount(); ++i) {
    const std::uint32_t found = abutmentOf(cornersOf(patch.triangle(i)), abutments);
    if (found != kNone) areas[found] += areaOf(patch.triangle(i));
  }
  return areas;
}

/// `owners` has the abutment of each vertex, or kNone.
std::vector<glm::vec3> findCorners(const Patch& patch, std::span<const std::uint32_t> owners) {
  const std::vector<std::uint32_t> points = findPoints(patch.positions());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> meetings(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) meetings[i] = {points[i], owners[i]};
  std::ranges::sort(meetings);
  meetings.erase(std::ranges::unique(meetings).begin(), meetings.end());
  std::vector<glm::vec3> corners;
  for (std::size_t i = 2; i < meetings.size(); ++i) {
    if (meetings[i].first == meetings[i - 2].first) corners.push_back(patch.vertices[meetings[i].first].position);
  }
  return corners;
}

std::vector<glm::vec3> findFacings(const Patch& patch, std::span<const std::uint32_t> owners,
                                   std::span<const Abutment> abutments) {
  std::vector<std::uint32_t> rest;
  std::ranges::copy_if(patch.indices, std::back_inserter(rest),
                       [&](std::uint32_t index) { return owners[index] == kNone; });
  const std::vector<std::uint32_t> regions = findPieces(findPoints(patch.positions()), rest);
  std::vector<glm::vec3> sums(regions.size(), glm::vec3(0.0F));
  for (std::size_t i = 0; i < patch.triangleCount(); ++i) {
    if (const std::uint32_t first = patch.indices[3 * i]; owners[first] == kNone)
      sums[regions[first]] += normalOf(patch.triangle(i));
  }
  std::vector<glm::vec3> facings(owners.size());
  for (std::size_t i = 0; i < facings.size(); ++i) {
    // Half as long, to differ from an abutment that faces the same way.
    const glm::vec3& sum = sums[regions[i]];
    facings[i] =
        owners[i] == kNone ? sum / std::max(2.0F * glm::length(sum), 1.0F) : glm::vec3(abutments[owners[i]].normal);
  }
  return facings;
}

}  // namespace

std::vector<Abutment> findAbutments(const TriangleMesh& mesh) {
  const std::vector<Candidate> candidates = voteForPlanes(mesh);
  const auto isOutermost = [&](const Abutment& plane) {
    return std::ranges::none_of(mesh.positions, [&](const glm::dvec3& position) {
      return glm::dot(position - plane.point, plane.normal) > plane.slack;
    });
  };
  std::vector<Abutment> abutments;
  for (const Candidate& own : candidates) {
    // A side of the mesh's box is seldom flat by chance, so the slopes of a carving do not count against it.
    const glm::dvec3 sizes = glm::abs(own.plane.normal);
    const bool is_square = std::max({sizes.x, sizes.y, sizes.z}) >= kLevelCosine;
    const auto isNextFacet = [&](const Candidate& other) {
      const double cosine = glm::dot(own.plane.normal, other.plane.normal);
      return cosine > kNextFacet && cosine < kLevelCosine && 2 * other.votes >= own.votes &&
             (!is_square || isOutermost(other.plane));
    };
    if (own.votes >= kLeastVotes && isOutermost(own.plane) && std::ranges::none_of(candidates, isNextFacet))
      abutments.push_back(own.plane);
  }
  if (abutments.size() < 2) abutments.clear();
  for (Abutment& each : abutments) {
    const double diagonal = each.slack / kSlack;
    const auto [width, outline] = measureFace(mesh, each);
    // Openwork must keep its coverage instead, and flaps would fill its holes.
    if (outline > kOpenworkOutline * diagonal && width < kOpenworkWidth * diagonal) return {};
    each.width = width;
  }
  return abutments;
}

std::uint32_t abutmentOf(const glm::dmat3& corners, std::span<const Abutment> abutments) {
  const auto found = std::ranges::find_if(abutments, [&](const Abutment& each) { return liesIn(corners, each); });
  return found == abutments.end() ? kNone : static_cast<std::uint32_t>(found - abutments.begin());
}

std::vector<OutlineEdge> findOutlines(const Patch& patch, std::span<const Abutment> abutments) {
  std::vector<OutlineEdge> edges;
  for (std::uint32_t i = 0; i < patch.indices.size() && !abutments.empty(); ++i) {
    const auto found = std::ranges::find_if(abutments, [&](const Abutment& each) {
      return each.holds(patch.vertices[patch.indices[i]].position) &&
             each.holds(patch.vertices[patch.indices[nextCorner(i)]].position);
    });
    if (found != abutments.end() && abutmentOf(cornersOf(patch.triangle(i / 3)), abutments) == kNone)
      edges.push_back({i, static_cast<std::uint32_t>(found - abutments.begin())});
  }
  return edges;
}

std::optional<PartedPatch> partAbutments(const Patch& patch, std::span<const Abutment> abutments) {
  if (abutments.empty()) return std::nullopt;
  PartedPatch parted;
  std::vector<std::uint32_t>& owners = parted.owners;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> copies;
  for (std::size_t i = 0; i < patch.triangleCount(); ++i) {
    const std::uint32_t owner = abutmentOf(cornersOf(patch.triangle(i)), abutments);
    for (const std::uint32_t index : std::span(patch.indices).subspan(3 * i, 3)) {
      const auto [copy, is_new] = copies.try_emplace({index, owner}, static_cast<std::uint32_t>(owners.size()));
      parted.patch.indices.push_back(copy->second);
      if (!is_new) continue;
      parted.patch.vertices.push_back(patch.vertices[index]);
      owners.push_back(owner);
    }
  }
  if (std::ranges::min(owners) == kNone) return std::nullopt;
  parted.facings = findFacings(parted.patch, owners, abutments);
  parted.corners = findCorners(parted.patch, owners);
  return parted;
}

bool keepsAbutments(const Patch& before, const Patch& after, std::span<const Abutment> abutments) {
  return std::ranges::equal(measureAreas(before, abutments), measureAreas(after, abutments),
                            [](float was, float is) { return is >= kLeastAreaKept * was; });
}

}  // namespace myr::builder
