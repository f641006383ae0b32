#include "server/stand_in.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <vector>

#include "server/calls.h"
#include "server/posed_cut.h"

namespace myr::godot {
namespace {

/// A mesh in one pose, and where the model shows it.
struct Shape {
  MyrNode node{};
  glm::dvec3 center{0};  ///< Vertices are kept relative to this, since floats would spoil a mesh far from its origin.
  std::vector<glm::dmat4> placements;
  double scale = 0;  ///< The most that any of them enlarges it.
  double size = 0;   ///< Its diagonal, in its own units.
};

std::vector<Shape> findShapes(const MyrAsset& asset) {
  const MyrContents* contents = myrGetAssetContents(&asset);
  const std::uint32_t node_count = get<MyrContentsInfo>(myrGetContentsInfo, contents).node_count;
  std::vector<Shape> shapes;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> by_mesh_and_pose;
  for (std::uint32_t index = 0; index < node_count; ++index) {
    const auto node = get<MyrNode>(myrGetNode, contents, index);
    if (node.mesh == MYR_NONE) continue;
    const bool is_skinned = node.skin != MYR_NONE;
    const std::uint32_t pose = is_skinned || node.morph_count > 0 ? index : MYR_NONE;
    const auto [entry, is_new] = by_mesh_and_pose.try_emplace({node.mesh, pose}, shapes.size());
    if (is_new) {
      const auto mesh = get<MyrMeshInfo>(myrGetMeshInfo, &asset, node.mesh);
      const glm::dvec3 low = glm::make_vec3(mesh.bounds_min);
      const glm::dvec3 high = glm::make_vec3(mesh.bounds_max);
      shapes.push_back(
          {.node = node, .center = is_skinned ? glm::dvec3(0) : (low + high) / 2.0, .size = glm::distance(low, high)});
    }
    Shape& shape = shapes[entry->second];
    glm::dmat4 placement = is_skinned ? glm::dmat4(1) : toMatrix(node.world_from_node);
    placement[3] = placement * glm::dvec4(shape.center, 1);
    shape.placements.push_back(placement);
    shape.scale =
        std::max({shape.scale, glm::length(placement[0]), glm::length(placement[1]), glm::length(placement[2])});
  }
  std::erase_if(shapes, [](const Shape& shape) { return shape.scale == 0; });
  return shapes;
}

MyrCutInfo measure(const MyrAsset& asset, const Shape& shape, double max_error) {
  const MyrCutDesc desc{.struct_size = sizeof desc, .mesh = shape.node.mesh, .max_error = max_error};
  return get<MyrCutInfo>(myrMeasureCut, &asset, &desc);
}

/// The least error, in the model's units, at which all the shapes together fit.
double errorThatFits(const MyrAsset& asset, const std::vector<Shape>& shapes, std::uint64_t max_triangles) {
  double coarse = 0;
  for (const Shape& shape : shapes) coarse = std::max(coarse, shape.size * shape.scale);
  double fine = std::ldexp(coarse, -32);
  for (int step = 0; step < 10; ++step) {
    const double middle = std::sqrt(fine * coarse);
    std::uint64_t triangles = 0;
    for (const Shape& shape : shapes) triangles += measure(asset, shape, middle / shape.scale).triangles;
    (triangles <= max_triangles ? coarse : fine) = middle;
  }
  return coarse;
}

/// The triangles of one material. Godot's levels of detail share one array of vertices.
class Surface {
 public:
  explicit Surface(const MyrMaterial& material) {
    // Godot's material has one set of UVs and one transform for all its maps.
    for (const MyrMap& map : {material.base_color_map, material.normal_map, material.metallic_roughness_map,
                              material.emissive_map, material.occlusion_map}) {
      if (!map_.present) map_ = map;
    }
  }

  void addLevel(const PosedCut& cut, std::span<const std::size_t> triangles, double error) {
    // Godot refuses a level that is no smaller, as one material's share of a coarser cut can be.
    if (!levels_.empty() && 3 * triangles.size() >= levels_.rbegin()->second.size()) return;
    std::vector<std::uint32_t>& indices = levels_[error];
    std::unordered_map<std::uint32_t, std::uint32_t> added;
    for (const std::size_t triangle : triangles) {
      for (const std::size_t corner : {0U, 2U, 1U}) {  // Godot's front faces run clockwise.
        const std::uint32_t vertex = cut.mesh.indices[(3 * triangle) + corner];
        const auto [entry, is_new] = added.try_emplace(vertex, positions_.size());
        if (is_new) addVertex(cut, vertex);
        indices.push_back(entry->second);
      }
    }
  }

  [[nodiscard]] Variant describe(std::uint32_t material) const {
    const auto bytes = [](const auto& items) { return Variant::bytes(std::as_bytes(std::span(items))); };
    Variant lods = Variant::dictionary();
    for (auto level = std::next(levels_.begin()); level != levels_.end(); ++level) {
      lods.call("set", {level->first, bytes(level->second)});
    }
    return Variant::dictionary({{"material", material},
                                {"positions", bytes(positions_)},
                                {"normals", bytes(normals_)},
                                {"tangents", bytes(tangents_)},
                                {"uvs", bytes(uvs_)},
                                {"colors", bytes(colors_)},
                                {"indices", bytes(levels_.begin()->second)},
                                {"lods", lods}});
  }

 private:
  void addVertex(const PosedCut& cut, std::size_t vertex) {
    const MyrTriangleMesh& mesh = cut.mesh;
    positions_.push_back(cut.positions[vertex]);
    normals_.push_back(cut.normals[vertex]);
    if (mesh.tangents != nullptr) tangents_.push_back(glm::make_vec4(mesh.tangents + (4 * vertex)));
    if (mesh.colors != nullptr) colors_.push_back(glm::vec4(glm::make_vec4(mesh.colors + (4 * vertex))) / 255.0F);
    if (!map_.present || mesh.uvs == nullptr) return;
    const float* set = map_.uv_set == 1 ? mesh.second_uvs : nullptr;
    if (map_.uv_set > 1) set = mesh.more_uvs[map_.uv_set - 2];
    const glm::vec2 uv = glm::make_vec2((set != nullptr ? set : mesh.uvs) + (2 * vertex));
    uvs_.push_back(glm::make_mat3x2(&map_.transform[0][0]) * glm::vec3(uv, 1));
  }

  MyrMap map_{};
  std::vector<glm::vec3> positions_;
  std::vector<glm::vec3> normals_;
  std::vector<glm::vec4> tangents_;
  std::vector<glm::vec2> uvs_;
  std::vector<glm::vec4> colors_;
  std::map<double, std::vector<std::uint32_t>> levels_;  ///< By error.
};

std::map<std::uint32_t, std::vector<std::size_t>> trianglesByMaterial(const MyrTriangleMesh& mesh) {
  std::map<std::uint32_t, std::vector<std::size_t>> triangles;
  for (std::size_t i = 0; i < mesh.triangle_count; ++i) {
    triangles[mesh.materials != nullptr ? mesh.materials[i] : mesh.material].push_back(i);
  }
  return triangles;
}

Variant describeSurfaces(const MyrAsset& asset, const Shape& shape, double finest_error, bool for_shadows) {
  std::map<std::uint32_t, Surface> surfaces;
  const auto addLevel = [&](double max_error, double error) {
    PosedCut cut(asset, shape.node, max_error, shape.center);
    const auto by_material = trianglesByMaterial(cut.mesh);
    // Blended surfaces are seen, and so are taken before the cut shrinks.
    for (const bool blended : {true, false}) {
      if (!blended && for_shadows) cut.shrink(static_cast<float>(error));
      for (const auto& [index, triangles] : by_material) {
        const auto material = get<MyrMaterial>(myrGetMaterial, myrGetAssetContents(&asset), index);
        if ((material.alpha_mode == MYR_ALPHA_BLEND) != blended) continue;
        surfaces.try_emplace(index, material).first->second.addLevel(cut, triangles, error);
      }
    }
  };
  MyrCutInfo last = measure(asset, shape, finest_error);
  addLevel(finest_error, last.error);
  for (int level = 1; std::ldexp(finest_error, level) < shape.size; ++level) {
    const MyrCutInfo cut = measure(asset, shape, std::ldexp(finest_error, level));
    if (cut.triangles > last.triangles / 2 || cut.error <= last.error) continue;
    addLevel(std::ldexp(finest_error, level), cut.error);
    last = cut;
  }

  Variant described = Variant::array();
  for (const auto& [material, surface] : surfaces) described.call("append", {surface.describe(material)});
  return described;
}

}  // namespace

Variant makeStandIn(const MyrAsset& asset, std::uint64_t max_triangles, bool for_shadows) {
  const std::vector<Shape> shapes = findShapes(asset);
  const double error = errorThatFits(asset, shapes, max_triangles);
  Variant meshes = Variant::array();
  for (const Shape& shape : shapes) {
    Variant transforms = Variant::array();
    for (const glm::dmat4& placement : shape.placements) transforms.call("append", {glm::mat4x3(glm::mat4(placement))});
    const Variant surfaces = describeSurfaces(asset, shape, error / shape.scale, for_shadows);
    meshes.call("append", {Variant::dictionary({{"transforms", transforms}, {"surfaces", surfaces}})});
  }
  return meshes;
}

}  // namespace myr::godot
