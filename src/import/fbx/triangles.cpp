#include "import/fbx/triangles.h"

#include <utility>

#include "import/deformations.h"
#include "import/mesh_parts.h"
#include "import/polygon.h"

namespace myr::import::fbx {
namespace {

/// Makes a vertex of each corner. Those at one point share one where they agree, which spares most of the memory that
/// welding would free only later.
class VertexMaker {
 public:
  VertexMaker(const Surface& surface, TriangleMesh& mesh)
      : surface_(&surface), mesh_(&mesh), latest_(surface.points.size(), kNone) {
    uv_sets_ = {&mesh.uvs, &mesh.second_uvs};
    for (std::vector<glm::vec2>& uvs : mesh.more_uvs) uv_sets_.push_back(&uvs);
    uv_sets_.resize(surface.uv_sets.size());
  }

  std::uint32_t vertexAt(const Corner& corner) {
    constexpr int kMostCompared = 8;
    std::uint32_t vertex = latest_[corner.point];
    for (int i = 0; i < kMostCompared && vertex != kNone; ++i, vertex = earlier_[vertex]) {
      bool agrees = true;
      forEachValue(corner, [&](const auto& values, const auto& value) { agrees = agrees && values[vertex] == value; });
      if (agrees) return vertex;
    }
    vertex = static_cast<std::uint32_t>(earlier_.size());
    earlier_.push_back(std::exchange(latest_[corner.point], vertex));
    mesh_->positions.push_back(localize_(*mesh_, surface_->points[corner.point]));
    forEachValue(corner, [](auto& values, const auto& value) { values.push_back(value); });
    if (!surface_->deformation.empty()) points_.push_back(corner.point);
    return vertex;
  }

  /// Of each vertex, if the surface deforms.
  [[nodiscard]] std::span<const std::uint32_t> points() const { return points_; }

 private:
  /// Calls `visit` with each attribute of the mesh, and the corner's value of it.
  template <typename Visit>
  void forEachValue(const Corner& corner, const Visit& visit) {
    const Surface& from = *surface_;
    if (!from.normals.empty()) visit(mesh_->normals, from.normals.at(corner));
    if (!from.colors.empty()) visit(mesh_->colors, colorFromSrgb(from.colors.at(corner)));
    for (std::size_t i = 0; i < uv_sets_.size(); ++i) visit(*uv_sets_[i], fromUpwardUv(from.uv_sets[i].at(corner)));
    if (from.tangents.empty()) return;
    const glm::vec3 tangent = from.tangents.at(corner);
    const float side = glm::dot(glm::cross(from.normals.at(corner), tangent), from.bitangents.at(corner));
    visit(mesh_->tangents, glm::vec4(tangent, side < 0.0F ? -1.0F : 1.0F));
  }

  const Surface* surface_;
  TriangleMesh* mesh_;
  std::vector<std::vector<glm::vec2>*> uv_sets_;
  Localizer localize_;
  std::vector<std::uint32_t> latest_;   ///< For each point, the head of a list of its vertices.
  std::vector<std::uint32_t> earlier_;  ///< For each vertex, the next in that list.
  std::vector<std::uint32_t> points_;
};

}  // namespace

TriangleMesh triangulate(ImportJob& job, const Surface& surface) {
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < surface.polygonCount(); ++i) {
    count += std::max(surface.polygon_starts[i + 1] - surface.polygon_starts[i], 2U) - 2;
  }
  checkMeshSize(0, count);
  TriangleMesh mesh;
  mesh.triangles.reserve(count);
  mesh.materials.reserve(count);

  VertexMaker vertices(surface, mesh);
  std::vector<std::uint32_t> outline;
  for (std::uint32_t polygon = 0; polygon < surface.polygonCount(); ++polygon) {
    outline.clear();
    surface.forEachSide(polygon,
                        [&](const Corner& corner, const Corner&) { outline.push_back(vertices.vertexAt(corner)); });
    addPolygon(job, mesh, outline);
    mesh.materials.resize(mesh.triangles.size(), surface.polygon_slots[polygon]);
  }

  const MeshDeformation& deformation = surface.deformation;
  if (deformation.empty()) return mesh;
  job.unpack(mesh.positions.size() - std::min(mesh.positions.size(), deformation.rows),
             (deformation.influences * sizeof(float)) + (deformation.morph_count * sizeof(glm::vec3)));
  mesh.deformation = pickRows(deformation, vertices.points());
  return mesh;
}

}  // namespace myr::import::fbx
