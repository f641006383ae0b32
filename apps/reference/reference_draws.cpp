#include "reference/reference_draws.h"

#include <algorithm>

namespace app {
namespace {

/// False if the mesh's box is wholly beyond one side of the view.
bool maySee(const ReferenceMeshes::Mesh& mesh, const glm::dmat4& clip_from_mesh) {
  for (const glm::dvec2 side : {glm::dvec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
    const glm::dvec4 plane = glm::dvec4(side, 0.0, 1.0) * clip_from_mesh;
    if (glm::dot(plane, glm::dvec4(mesh.center, 1.0)) + glm::dot(glm::abs(glm::dvec3(plane)), mesh.half_size) < 0.0) {
      return false;
    }
  }
  return true;
}

}  // namespace

ReferenceDraws::ReferenceDraws(const Contents& contents, const ReferenceMeshes& meshes)
    : contents_(&contents), meshes_(&meshes), batches_(std::size_t{2} * contents.mesh_count) {
  makeBatches();
}

void ReferenceDraws::makeBatches() {
  for (Batch& batch : batches_) batch.transforms.clear();
  for (const MyrNode& node : contents_->instances) {
    glm::dmat4 transform = toMatrix(node.world_from_node);
    transform[3] = transform * glm::dvec4(meshes_->meshes[node.mesh].origin, 1.0);
    const bool mirrored = glm::determinant(transform) < 0.0;
    Batch& batch = batches_[(2 * node.mesh) + (mirrored ? 1 : 0)];
    batch.mesh = node.mesh;
    batch.mirrored = mirrored;
    batch.transforms.push_back(transform);
  }
}

void ReferenceDraws::plan(const ReferenceFrame& frame, const glm::dvec3& eye) {
  transforms.clear();
  for (std::uint32_t pane = 0; pane < panes.size(); ++pane) {
    panes[pane].clear();
    if (pane == ReferenceFrame::kViewPane || frame.shadow_size > 0)
      cull(frame.clip_from_relative[pane], eye, panes[pane]);
  }
  sortBlended(frame.forward);
}

void ReferenceDraws::cull(const glm::dmat4& clip_from_relative, const glm::dvec3& eye, std::vector<Draw>& draws) {
  for (const Batch& batch : batches_) {
    const ReferenceMeshes::Mesh& mesh = meshes_->meshes[batch.mesh];
    const auto first = static_cast<std::uint32_t>(transforms.size());
    for (glm::dmat4 transform : batch.transforms) {
      transform[3] -= glm::dvec4(eye, 0.0);
      if (maySee(mesh, clip_from_relative * transform)) transforms.emplace_back(transform);
    }
    const auto count = static_cast<std::uint32_t>(transforms.size() - first);
    if (count == 0) continue;
    for (const ReferenceMeshes::Part& part : mesh.parts) draws.push_back({part, first, count, batch.mirrored});
  }
}

void ReferenceDraws::sortBlended(const glm::vec3& forward) {
  struct Entry {
    float depth;
    std::uint32_t instance;
    const Draw* draw;
    const glm::uvec3* corners;
  };
  std::vector<Entry> entries;
  for (const Draw& draw : panes.back()) {
    const auto found = meshes_->blended.find(draw.part.first_index);
    if (found == meshes_->blended.end()) continue;
    for (std::uint32_t i = draw.first_instance; i < draw.first_instance + draw.instance_count; ++i) {
      for (const auto& [corners, center] : found->second) {
        entries.push_back({glm::dot(transforms[i] * glm::vec4(center, 1.0F), forward), i, &draw, &corners});
      }
    }
  }
  std::ranges::sort(entries, std::greater{}, &Entry::depth);

  blended.clear();
  blended_triangles.clear();
  for (const Entry& entry : entries) {
    const std::uint32_t material = entry.draw->part.material;
    if (blended.empty() || blended.back().first_instance != entry.instance ||
        blended.back().part.material != material) {
      const auto first_index = static_cast<std::uint32_t>(3 * blended_triangles.size());
      blended.push_back({{material, first_index, 0}, entry.instance, 1, entry.draw->mirrored});
    }
    blended.back().part.index_count += 3;
    blended_triangles.push_back(*entry.corners);
  }
}

}  // namespace app
