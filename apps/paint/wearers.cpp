#include "paint/wearers.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <map>

#include "common/failure.h"

namespace app {
namespace {

void enclose(Wearer& wearer, const MyrMeshInfo& mesh, const glm::dmat4& paint_from_mesh) {
  const glm::dvec3 half_size = (glm::make_vec3(mesh.bounds_max) - glm::make_vec3(mesh.bounds_min)) / 2.0;
  const glm::dvec3 center = paint_from_mesh * glm::dvec4(glm::make_vec3(mesh.bounds_min) + half_size, 1.0);
  glm::dvec3 reach(0.0);
  for (int axis = 0; axis < 3; ++axis) reach += glm::abs(glm::dvec3(paint_from_mesh[axis])) * half_size[axis];
  wearer.min = glm::min(wearer.min, glm::vec3(center - reach));
  wearer.max = glm::max(wearer.max, glm::vec3(center + reach));
}

}  // namespace

float Wearer::span() const {
  const glm::vec3 size = max - min;
  std::array sides{size.x, size.y, size.z};
  std::ranges::sort(sides);
  return std::max({sides[1], 0.01F * sides[2], 1.0e-6F});
}

Wearers::Wearers(const MyrAsset* asset, const Contents& contents, const std::optional<Cast>& cast) {
  if (cast) {
    all.assign(cast->actors.size(), {.min = cast->rest_min, .max = cast->rest_max});
    return;
  }
  if (asset == nullptr) {
    all.push_back({.min = contents.bounds_min, .max = contents.bounds_max});
    for (const MyrNode& node : contents.instances) parts.push_back({.paint_from_mesh = node.world_from_node});
    return;
  }

  std::vector<MyrMeshInfo> meshes(contents.mesh_count);
  for (std::uint32_t i = 0; i < meshes.size(); ++i) meshes[i] = get<MyrMeshInfo>(myrGetMeshInfo, asset, i);

  const MyrContents* scene = myrGetAssetContents(asset);
  const std::uint32_t node_count = get<MyrContentsInfo>(myrGetContentsInfo, scene).node_count;
  std::vector<std::uint32_t> roots(node_count);
  std::vector<glm::dmat4> root_from_node(node_count, glm::dmat4(1.0));
  std::map<std::uint32_t, Wearer> by_root;
  for (std::uint32_t i = 0; i < node_count; ++i) {
    const auto node = get<MyrNode>(myrGetNode, scene, i);
    roots[i] = node.parent == MYR_NONE ? i : roots[node.parent];
    if (roots[i] != i) root_from_node[i] = root_from_node[node.parent] * glm::make_mat4(node.parent_from_node);
    if (node.mesh == MYR_NONE) continue;
    enclose(by_root[roots[i]], meshes[node.mesh], root_from_node[i]);
    parts.push_back({.wearer = roots[i], .paint_from_mesh = toTransform(root_from_node[i])});
  }

  std::vector<std::uint32_t> wearer_of_root(node_count);
  for (const auto& [root, wearer] : by_root) {
    wearer_of_root[root] = static_cast<std::uint32_t>(all.size());
    all.push_back(wearer);
  }
  for (Part& part : parts) part.wearer = wearer_of_root[part.wearer];
}

}  // namespace app
