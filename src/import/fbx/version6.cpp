#include "import/fbx/version6.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <map>
#include <ranges>

#include "core/error.h"
#include "import/mesh_parts.h"
#include "import/mtl.h"
#include "import/polygon.h"
#include "import/text.h"

namespace myr::import::fbx {
namespace {

/// The first three numbers of one of an object's properties; those that it lacks are `fallback`.
glm::dvec3 property(const Record& object, std::string_view name, double fallback = 0.0) {
  glm::dvec3 value(fallback);
  for (const Record& each : object.child("Properties60").children) {
    if (each.text(0) != name) continue;
    std::copy_n(each.numbers.begin(), std::min<std::size_t>(each.numbers.size(), 3), &value.x);
  }
  return value;
}

std::size_t toIndex(double number, std::size_t count, std::string_view what) {
  checkData(number >= 0.0 && number < static_cast<double>(count), "an index into {} is out of range", what);
  return static_cast<std::size_t>(number);
}

glm::dmat4 moved(const glm::dvec3& offset) { return glm::translate(glm::dmat4(1.0), offset); }

glm::dmat4 turned(const glm::dvec3& degrees, std::size_t order = 0) {
  constexpr std::array<glm::ivec3, 7> kOrders{
      {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}, {0, 1, 2}}};
  glm::dmat4 rotation(1.0);
  for (int step = 2; step >= 0; --step) {
    const int axis = kOrders[order][step];
    rotation = glm::rotate(rotation, glm::radians(degrees[axis]), glm::dmat3(1.0)[axis]);
  }
  return rotation;
}

glm::dmat4 localTransform(const Record& model) {
  const auto get = [&](const char* name) { return property(model, name); };
  const glm::dmat4 rotation = turned(get("PreRotation")) *
                              turned(get("Lcl Rotation"), toIndex(get("RotationOrder").x, 7, "rotation orders")) *
                              glm::transpose(turned(get("PostRotation")));
  const glm::dmat4 to_scaling_pivot = moved(get("Lcl Translation") + get("RotationOffset") + get("RotationPivot")) *
                                      rotation *
                                      moved(get("ScalingOffset") + get("ScalingPivot") - get("RotationPivot"));
  return glm::scale(to_scaling_pivot, property(model, "Lcl Scaling", 1.0)) * moved(-get("ScalingPivot"));
}

/// To metres, with +Y up.
glm::dmat4 worldFromFile(const Record& settings) {
  glm::dmat3 rows(0.0);
  int row = 0;
  for (const std::string axis : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    rows[row][static_cast<int>(toIndex(property(settings, axis, row).x, 3, "axes"))] =
        property(settings, axis + "Sign", 1.0).x;
    ++row;
  }
  return glm::transpose(rows) * (0.01 * property(settings, "UnitScaleFactor", 1.0).x);
}

struct Corner {
  std::size_t number = 0;
  std::size_t polygon = 0;
  std::size_t point = 0;
};

/// The `width` numbers that a layer gives a corner.
glm::dvec4 valueAt(const Record& layer, const char* values_name, const char* indices_name, std::size_t width,
                   const Corner& corner) {
  const std::string_view mapping = layer.child("MappingInformationType").text(0);
  std::size_t index = 0;
  if (mapping == "ByPolygonVertex") index = corner.number;
  if (mapping == "ByPolygon") index = corner.polygon;
  if (mapping.starts_with("ByVert")) index = corner.point;

  const std::vector<double>& values = layer.child(values_name).numbers;
  const std::vector<double>& indices = layer.child(indices_name).numbers;
  const double chosen = index < indices.size() ? std::max(indices[index], 0.0) : static_cast<double>(index);
  glm::dvec4 value(0.0);
  std::copy_n(&values[width * toIndex(chosen, values.size() / width, values_name)], width, &value.x);
  return value;
}

TriangleMesh convertMesh(ImportJob& job, const Record& model, const std::vector<std::uint32_t>& materials) {
  const std::vector<double>& points = model.child("Vertices").numbers;
  const Record& normals = model.child("LayerElementNormal");
  const Record& uvs = model.child("LayerElementUV");
  const Record& colors = model.child("LayerElementColor");
  const Record& slots = model.child("LayerElementMaterial");
  TriangleMesh mesh{.name = plainName(model.text(0))};
  std::vector<std::uint32_t> polygon;
  Localizer localize;
  Corner corner;
  const std::vector<double>& indices = model.child("PolygonVertexIndex").numbers;
  job.unpack(indices.size(), sizeof(glm::vec3) + sizeof(glm::uvec3));
  for (const double index : indices) {
    corner.point = toIndex(index < 0.0 ? -index - 1.0 : index, points.size() / 3, "Vertices");
    mesh.positions.push_back(localize(mesh, glm::make_vec3(&points[3 * corner.point])));
    if (!normals.children.empty()) mesh.normals.emplace_back(valueAt(normals, "Normals", "NormalsIndex", 3, corner));
    if (!colors.children.empty()) {
      mesh.colors.push_back(colorFromSrgb(valueAt(colors, "Colors", "ColorIndex", 4, corner)));
    }
    if (!uvs.children.empty()) {
      const glm::vec2 uv = valueAt(uvs, "UV", "UVIndex", 2, corner);
      mesh.uvs.emplace_back(uv.x, 1.0F - uv.y);
    }
    polygon.push_back(static_cast<std::uint32_t>(corner.number++));
    if (index >= 0.0) continue;  // a negative index ends its polygon

    addPolygon(job, mesh, polygon);
    const double slot = slots.children.empty() ? 0.0 : valueAt(slots, "Materials", "", 1, corner).x;
    const bool named = slot >= 0.0 && slot < static_cast<double>(materials.size());
    mesh.materials.resize(mesh.triangles.size(), named ? materials[static_cast<std::size_t>(slot)] : 0);
    polygon.clear();
    ++corner.polygon;
  }
  return mesh;
}

/// The objects that are connected to each, by its name.
std::multimap<std::string_view, const Record*> findChildren(const Record& file) {
  std::map<std::string_view, const Record*> objects;
  for (const Record& object : file.child("Objects").children) objects[object.text(0)] = &object;
  std::multimap<std::string_view, const Record*> children;
  for (const Record& link : file.child("Connections").children) {
    if (link.text(0) == "OO" && objects.contains(link.text(1))) children.emplace(link.text(2), objects[link.text(1)]);
  }
  return children;
}

}  // namespace

void readVersion6(ImportJob& job, const Record& file) {
  SceneDescription& scene = job.source().scene;
  scene.materials.emplace_back();
  std::map<const Record*, std::uint32_t> material_numbers;
  for (const Record& object : file.child("Objects").children) {
    if (object.name == "Texture") job.skip("textures of FBX 6", 1);
    if (object.name != "Material") continue;
    material_numbers[&object] = static_cast<std::uint32_t>(scene.materials.size());
    scene.materials.push_back(
        {.name = plainName(object.text(0)),
         .base_color = glm::dvec4(property(object, "Diffuse", 0.7), 1.0),
         .emissive = property(object, "Emissive"),
         .roughness = roughnessFromShininess(static_cast<float>(property(object, "Shininess").x))});
  }

  // A model's connections are removed once they are followed, so a cycle cannot be walked for ever.
  std::multimap<std::string_view, const Record*> children = findChildren(file);
  const Record top{.strings = {"Model::Scene"}};
  std::vector<std::pair<const Record*, std::uint32_t>> queue{{&top, 0}};
  scene.nodes.push_back({.parent_from_node = worldFromFile(file.child("Objects").child("GlobalSettings"))});
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Record* model = queue[next].first;
    const std::uint32_t parent = queue[next].second;
    const auto node = static_cast<std::uint32_t>(scene.nodes.size());
    scene.nodes.push_back(
        {.name = plainName(model->text(0)), .parent_from_node = localTransform(*model), .parent = parent});
    std::vector<std::uint32_t> materials;
    const auto [first, last] = children.equal_range(model->text(0));
    for (const auto& [name, child] : std::ranges::subrange(first, last)) {
      if (child->name == "Model") queue.emplace_back(child, node);
      if (child->name == "Material") materials.push_back(material_numbers.at(child));
    }
    children.erase(model->text(0));
    if (model->text(1) != "Mesh") continue;

    const glm::dmat4 geometric =
        moved(property(*model, "GeometricTranslation")) * turned(property(*model, "GeometricRotation"));
    scene.nodes.push_back({.parent_from_node = glm::scale(geometric, property(*model, "GeometricScaling", 1.0)),
                           .parent = node,
                           .mesh = static_cast<std::uint32_t>(job.source().meshes.size())});
    const Record& owner = *model;
    job.source().meshes.push_back(within(quote(owner.text(0)), [&] { return convertMesh(job, owner, materials); }));
  }
}

}  // namespace myr::import::fbx
