#include "export/deformed_mesh.h"

#include <algorithm>

#include "animation/dual_bones.h"

namespace app {

DeformedMesh::DeformedMesh(const MeshView& mesh, const PlacedMesh& placed) : view_(mesh) {
  if (placed.skin.empty() && placed.morph_weights.empty()) return;
  positions_.assign(mesh.positions.begin(), mesh.positions.end());
  normals_.assign(mesh.normals.begin(), mesh.normals.end());
  tangents_.assign(mesh.tangents.begin(), mesh.tangents.end());
  view_.positions = positions_;
  view_.normals = normals_;
  view_.tangents = tangents_;
  if (!placed.morph_weights.empty()) morph(placed.morph_weights);
  if (!placed.skin.empty() && mesh.influences > 0) skin(placed.skin);
}

void DeformedMesh::morph(std::span<const float> weights) {
  const std::size_t count = positions_.size();
  for (std::size_t i = 0; i < view_.morph_positions.size(); ++i) {
    positions_[i % count] += weights[i / count] * view_.morph_positions[i];
    if (!view_.morph_normals.empty()) normals_[i % count] += weights[i / count] * view_.morph_normals[i];
  }
}

void DeformedMesh::skin(std::span<const glm::mat4x3> joints) {
  const auto dual_joints = joints.first(std::min<std::size_t>(view_.dual_joints, joints.size()));
  const std::vector<DualBone> dual_bones(dual_joints.begin(), dual_joints.end());
  for (std::size_t vertex = 0; vertex < positions_.size(); ++vertex) {
    glm::dmat4x3 sum(0.0);
    DualBlend dual;
    for (std::size_t i = vertex * view_.influences; i < (vertex + 1) * view_.influences; ++i) {
      if (view_.weights[i] <= 0.0F) continue;
      if (view_.joints[i] < dual_bones.size()) {
        dual.add(dual_bones[view_.joints[i]], view_.weights[i]);
      } else {
        sum += glm::dmat4x3(joints[view_.joints[i]]) * double{view_.weights[i]};
      }
    }
    sum += dual.matrix();
    positions_[vertex] = sum * glm::dvec4(view_.origin + glm::dvec3(positions_[vertex]), 1.0);
    // A joint that is scaled to nothing leaves no direction to take.
    const glm::dmat3 linear(sum);
    const glm::dvec3 normal = normalMatrix(linear) * glm::dvec3(normals_[vertex]);
    if (glm::length(normal) > 0.0) normals_[vertex] = glm::normalize(normal);
    if (tangents_.empty()) continue;
    const glm::dvec3 tangent = linear * glm::dvec3(tangents_[vertex]);
    if (glm::length(tangent) > 0.0) tangents_[vertex] = {glm::normalize(tangent), tangents_[vertex].w};
  }
  view_.origin = glm::dvec3(0.0);
}

}  // namespace app
