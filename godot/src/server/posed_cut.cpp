#include "server/posed_cut.h"

#include <array>
#include <map>

#include "server/calls.h"

namespace myr::godot {
namespace {

glm::vec3 vectorAt(const float* vectors, std::size_t index) { return glm::make_vec3(vectors + (3 * index)); }

glm::vec3 unitOrZero(glm::vec3 vector) {
  const float length = glm::length(vector);
  return length > 0 ? vector / length : vector;
}

std::vector<glm::dmat4> jointMatrices(const MyrContents* contents, std::uint32_t skin_index) {
  if (skin_index == MYR_NONE) return {};
  const auto skin = get<MyrSkin>(myrGetSkin, contents, skin_index);
  std::vector<glm::dmat4> matrices;
  for (std::uint32_t i = 0; i < skin.joint_count; ++i) {
    matrices.push_back(toMatrix(get<MyrNode>(myrGetNode, contents, skin.joints[i]).world_from_node));
    if (skin.inverse_binds == nullptr) continue;
    matrices.back() *= glm::dmat4(glm::transpose(glm::make_mat3x4(&skin.inverse_binds[i].rows[0][0])));
  }
  return matrices;
}

}  // namespace

PosedCut::PosedCut(const MyrAsset& asset, const MyrNode& node, double max_error, glm::dvec3 center) {
  const MyrCutDesc desc{.struct_size = sizeof desc, .mesh = node.mesh, .max_error = max_error};
  cut.reset(get<MyrCut*>(myrExtractCut, &asset, &desc));
  mesh = get<MyrTriangleMesh>(myrGetCutMesh, cut.get());
  const std::vector<glm::dmat4> joints = jointMatrices(myrGetAssetContents(&asset), node.skin);

  for (std::size_t vertex = 0; vertex < mesh.vertex_count; ++vertex) {
    glm::dvec3 position = glm::make_vec3(mesh.origin) + glm::dvec3(vectorAt(mesh.positions, vertex));
    glm::vec3 normal = vectorAt(mesh.normals, vertex);
    for (std::size_t target = 0; target < glm::min(node.morph_count, mesh.morph_count); ++target) {
      const std::size_t change = (target * mesh.vertex_count) + vertex;
      position += node.morph_weights[target] * vectorAt(mesh.morph_positions, change);
      if (mesh.morph_normals != nullptr) normal += node.morph_weights[target] * vectorAt(mesh.morph_normals, change);
    }
    if (!joints.empty() && mesh.influences > 0) {
      glm::dmat4 blend(0);
      for (std::size_t i = vertex * mesh.influences; i < (vertex + 1) * mesh.influences; ++i) {
        blend += joints.at(mesh.joints[i]) * static_cast<double>(mesh.weights[i]);
      }
      position = blend * glm::dvec4(position, 1);
      normal = glm::mat3(blend) * normal;
    }
    positions.emplace_back(position - center);
    normals.push_back(unitOrZero(normal));
  }
}

void PosedCut::shrink(float distance) {
  const auto place = [&](std::size_t i) { return std::array{positions[i].x, positions[i].y, positions[i].z}; };
  std::map<std::array<float, 3>, glm::vec3> outward;
  for (std::size_t i = 0; i < positions.size(); ++i) outward.try_emplace(place(i), 0).first->second += normals[i];
  for (std::size_t i = 0; i < positions.size(); ++i) positions[i] -= distance * unitOrZero(outward.at(place(i)));
}

}  // namespace myr::godot
