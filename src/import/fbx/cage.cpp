#include "import/fbx/cage.h"

#include <algorithm>
#include <map>

#include "import/mesh_parts.h"

namespace myr::import::fbx {
namespace {

/// Files have sharpness from 0 to 1.
constexpr double kFullSharpness = 10.0;
/// OpenSubdiv counts the corners of a polygon, and the edges at a point, in 16 bits.
constexpr std::uint64_t kMostNeighbours = 0x7FFF;
/// About what the mesh takes for each.
constexpr std::uint64_t kBytesPerQuad = 128;

enum BoundaryRule : std::uint8_t { kLegacyRule, kCreaseAll, kCreaseEdges };

double statedLevels(const Document& document, const Object& geometry) {
  // 0 and 1 show the polygons themselves.
  if (geometry.child("Smoothness").number(0.0) < 2.0) return 0.0;
  // ZBrush marks every mesh as smooth, whatever it shows. Tools that mean it give their name, or choose a rule.
  if (document.tool() == Tool::kNameless && geometry.child("BoundaryRule").number(-1.0) == double{kLegacyRule}) {
    return 0.0;
  }
  return geometry.child("PreviewDivisionLevels").number(0.0);
}

void checkWork(ImportJob& job, const Surface& surface, const Cage& cage) {
  std::vector<std::uint32_t> valences(surface.points.size());
  std::uint64_t corners = 0;
  const auto addFan = [&](std::uint64_t size) {
    if (size > kMostNeighbours) {
      fail(ErrorCode::kUnsupported, "a point or a polygon has {} edges; the limit is {}", size, kMostNeighbours);
    }
    // Edges are searched one by one.
    if (size > 16) job.unpack(size * size, static_cast<std::uint64_t>(cage.levels));
  };
  for (const std::uint32_t polygon : cage.polygons) {
    const std::uint32_t size = surface.polygon_starts[polygon + 1] - surface.polygon_starts[polygon];
    corners += size;
    addFan(size);
    surface.forEachSide(polygon, [&](const Corner& corner, const Corner&) { ++valences[corner.point]; });
  }
  for (const std::uint32_t valence : valences) addFan(valence);

  // The first level makes a quad of each corner, and each further one makes four of a quad.
  const std::uint64_t per_corner = std::uint64_t{1} << (2U * static_cast<std::uint32_t>(cage.levels - 1));
  const MeshDeformation& deformation = surface.deformation;
  job.unpack(corners * per_corner,
             kBytesPerQuad + (deformation.morph_count * sizeof(glm::vec3)) + (deformation.influences * sizeof(float)));
  checkMeshSize(0, 4 * corners * per_corner);
}

std::vector<std::pair<Edge, double>> readSharpEdges(const Document& document, const Object& geometry,
                                                    const Surface& surface, const Cage& cage) {
  std::map<Edge, double> stated;
  for (const auto& [edge, crease] :
       readEdgeLayer(document, geometry, surface, geometry.child("LayerElementEdgeCrease"), "EdgeCrease")) {
    if (crease > 0.0) stated[edge] = kFullSharpness * std::min(crease, 1.0);
  }
  if (geometry.child("PreserveHardEdges").number(0.0) != 0.0) {
    for (const auto& [edge, smooth] :
         readEdgeLayer(document, geometry, surface, geometry.child("LayerElementSmoothing"), "Smoothing")) {
      if (smooth == 0.0) stated[edge] = kFullSharpness;
    }
  }
  std::vector<std::pair<Edge, double>> edges;
  for (const std::uint32_t polygon : cage.polygons) {
    surface.forEachSide(polygon, [&](const Corner& from, const Corner& to) {
      const auto found = stated.extract(edgeBetween(from.point, to.point));
      if (found && from.point != to.point) edges.emplace_back(found.key(), found.mapped());
    });
  }
  return edges;
}

}  // namespace

std::optional<Cage> readCage(const Document& document, const Object& geometry, const Surface& surface) {
  const double levels = statedLevels(document, geometry);
  if (!(levels >= 1.0)) return std::nullopt;
  constexpr double kBeyondAnyLimit = 15.0;
  Cage cage{.levels = static_cast<int>(std::min(levels, kBeyondAnyLimit)),
            .keeps_corners = geometry.child("BoundaryRule").number(0.0) == double{kCreaseAll}};
  for (std::uint32_t i = 0; i < surface.polygonCount(); ++i) {
    if (surface.polygon_starts[i + 1] - surface.polygon_starts[i] >= 3) cage.polygons.push_back(i);
  }
  if (cage.polygons.empty()) return std::nullopt;
  within(formatted("with its {} levels of subdivision", levels), [&] { checkWork(document.job(), surface, cage); });
  document.job().skip("points and lines", surface.polygonCount() - cage.polygons.size());

  cage.sharp_edges = readSharpEdges(document, geometry, surface, cage);
  cage.holes = readNumberLayer(document, surface, geometry.child("LayerElementHole"), "Hole");
  cage.point_sharpness = readNumberLayer(document, surface, geometry.child("LayerElementVertexCrease"), "VertexCrease");
  for (double& crease : cage.point_sharpness.values)
    crease = crease > 0.0 ? kFullSharpness * std::min(crease, 1.0) : 0.0;
  return cage;
}

}  // namespace myr::import::fbx
