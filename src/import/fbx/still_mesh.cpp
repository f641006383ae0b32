#include "import/fbx/still_mesh.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "core/error.h"
#include "import/fbx/objects.h"
#include "import/mesh_parts.h"
#include "import/polygon.h"

namespace myr::import::fbx {
namespace {

struct Corner {
  std::size_t number = 0;
  std::size_t polygon = 0;
  std::size_t point = 0;
};

/// One attribute of a geometry: `width` numbers for each corner, polygon or point, or for all alike.
class Layer {
 public:
  Layer(const Record& layer, std::string_view values, std::string_view indices, std::size_t width)
      : name_(values), width_(width), values_(layer.child(values).values()) {
    if (layer.child("ReferenceInformationType").text(0) != "Direct") indices_ = layer.child(indices).values();
    const std::string_view mapping = layer.child("MappingInformationType").text(0);
    if (mapping == "ByPolygonVertex") key_ = &Corner::number;
    if (mapping == "ByPolygon") key_ = &Corner::polygon;
    if (mapping.starts_with("ByVert")) key_ = &Corner::point;
  }

  [[nodiscard]] bool empty() const { return values_.empty(); }

  [[nodiscard]] glm::dvec4 at(const Corner& corner) const {
    const std::size_t key = key_ == nullptr ? 0 : corner.*key_;
    // An index of -1 marks a corner that has no value.
    const double index = key < indices_.size() ? std::max(indices_[key], 0.0) : static_cast<double>(key);
    glm::dvec4 value(0.0);
    std::copy_n(&values_[width_ * toIndex(index, values_.size() / width_, name_)], width_, &value.x);
    return value;
  }

 private:
  std::string_view name_;
  std::size_t width_;
  std::vector<double> values_;
  std::vector<double> indices_;
  std::size_t Corner::* key_ = nullptr;
};

}  // namespace

std::size_t pointOf(double index, std::size_t count) {
  return toIndex(index < 0.0 ? -index - 1.0 : index, count, "Vertices");
}

TriangleMesh readStillMesh(ImportJob& job, const Record& geometry) {
  const std::vector<double> points = geometry.child("Vertices").values();
  const std::vector<double> indices = geometry.child("PolygonVertexIndex").values();
  const Layer normals(geometry.child("LayerElementNormal"), "Normals", "NormalsIndex", 3);
  const Layer uvs(geometry.child("LayerElementUV"), "UV", "UVIndex", 2);
  const Layer colors(geometry.child("LayerElementColor"), "Colors", "ColorIndex", 4);
  const Layer slots(geometry.child("LayerElementMaterial"), "Materials", "", 1);
  checkMeshSize(indices.size(), 0);

  TriangleMesh mesh;
  std::vector<std::uint32_t> polygon;
  Localizer localize;
  Corner corner;
  for (const double index : indices) {
    corner.point = pointOf(index, points.size() / 3);
    mesh.positions.push_back(localize(mesh, glm::make_vec3(&points[3 * corner.point])));
    if (!normals.empty()) mesh.normals.emplace_back(normals.at(corner));
    if (!colors.empty()) mesh.colors.push_back(colorFromSrgb(colors.at(corner)));
    if (!uvs.empty()) mesh.uvs.push_back(fromUpwardUv(uvs.at(corner)));
    polygon.push_back(static_cast<std::uint32_t>(corner.number));
    if (index < 0.0) {  // it ends its polygon
      addPolygon(job, mesh, polygon);
      const double slot = slots.empty() ? 0.0 : slots.at(corner).x;
      mesh.materials.resize(mesh.triangles.size(),
                            slot >= 0.0 && slot < kMaxMaterials ? static_cast<std::uint32_t>(slot) : kNone);
      polygon.clear();
      ++corner.polygon;
    }
    ++corner.number;
  }
  checkData(polygon.empty(), "its last polygon does not end");
  return mesh;
}

}  // namespace myr::import::fbx
