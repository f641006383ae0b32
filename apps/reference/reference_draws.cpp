#include "reference/reference_draws.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace app {
namespace {

/// False if the box is wholly beyond one side of the view.
bool maySee(const glm::dvec3& center, const glm::dvec3& half_size, const glm::dmat4& clip_from_mesh) {
  for (const glm::dvec2 side : {glm::dvec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
    const glm::dvec4 plane = glm::dvec4(side, 0.0, 1.0) * clip_from_mesh;
    if (glm::dot(plane, glm::dvec4(center, 1.0)) + glm::dot(glm::abs(glm::dvec3(plane)), half_size) < 0.0) return false;
  }
  return true;
}

/// Grows `bounds` to hold a box, after a transform.
void enclose(Bounds& bounds, const glm::dmat4& transform, const glm::dvec3& center, const glm::dvec3& half_size) {
  const glm::dvec3 middle = transform * glm::dvec4(center, 1.0);
  glm::dvec3 reach(0.0);
  for (int axis = 0; axis < 3; ++axis) reach += glm::abs(glm::dvec3(transform[axis])) * half_size[axis];
  bounds.add(middle - reach);
  bounds.add(middle + reach);
}

}  // namespace

void ReferenceDraws::place(std::span<const PlacedMesh> scene) {
  joint_rows.clear();
  morph_weights.clear();
  for (Batch& batch : batches_) batch.members.clear();
  for (const PlacedMesh& placed : scene) {
    const bool mirrored = glm::determinant(placed.transform) < 0.0;
    Batch& batch = batches_[(2 * placed.mesh) + (mirrored ? 1 : 0)];
    batch.mesh = placed.mesh;
    batch.mirrored = mirrored;
    batch.members.push_back(pose(placed));
  }
}

ReferenceDraws::Member ReferenceDraws::pose(const PlacedMesh& placed) {
  const ReferenceMeshes::Mesh& mesh = meshes_->meshes[placed.mesh];
  Member member{.transform = placed.transform, .scale = mesh.levels.size() > 1 ? placed.scale() : 1.0};
  double morph_reach = 0.0;
  if (!placed.morph_weights.empty()) {
    member.pose.y = static_cast<std::uint32_t>(morph_weights.size());
    for (std::size_t i = 0; i < mesh.morph_reaches.size(); ++i) {
      morph_reach += std::abs(morph_weights.emplace_back(placed.morph_weights[i])) * mesh.morph_reaches[i];
    }
  }

  Bounds box{mesh.box.min - morph_reach, mesh.box.max + morph_reach};
  if (placed.skin.empty() || mesh.joint_boxes.empty()) {
    member.transform = glm::translate(placed.transform, mesh.origin);
  } else {
    // A skinned vertex lies between the places that its joints would each take it to.
    box = {};
    member.pose.x = static_cast<std::uint32_t>(joint_rows.size());
    joint_rows.resize(joint_rows.size() + mesh.joint_boxes.rbegin()->first + 1);
    for (const auto& [joint, moved] : mesh.joint_boxes) {
      const glm::dmat4 matrix = glm::translate(glm::dmat4(glm::mat4(placed.skin[joint])), mesh.origin);
      joint_rows[member.pose.x + joint] = glm::transpose(glm::mat4x3(matrix));
      enclose(box, matrix, (moved.min + moved.max) / 2.0, ((moved.max - moved.min) / 2.0) + morph_reach);
    }
  }
  member.center = (box.min + box.max) / 2.0;
  member.half_size = (box.max - box.min) / 2.0;
  return member;
}

void ReferenceDraws::plan(const ReferenceFrame& frame, const glm::dvec3& eye) {
  for (Batch& batch : batches_) chooseLevels(batch, frame, eye);
  instances.clear();
  for (std::uint32_t pane = 0; pane < panes.size(); ++pane) {
    panes[pane].clear();
    if (pane == ReferenceFrame::kViewPane || frame.shadow_size > 0)
      cull(frame.clip_from_relative[pane], eye, panes[pane]);
  }
  sortBlended(frame.forward);
}

void ReferenceDraws::chooseLevels(Batch& batch, const ReferenceFrame& frame, const glm::dvec3& eye) const {
  const std::vector<ReferenceMeshes::Level>& levels = meshes_->meshes[batch.mesh].levels;
  if (levels.size() == 1) return;
  const double pixel = 2.0 * glm::length(frame.down) * frame.supersampling / frame.size.y;
  for (Member& member : batch.members) {
    Bounds box;
    enclose(box, member.transform, member.center, member.half_size);
    const double distance = frame.orthographic != 0 ? 1.0 : glm::distance(eye, glm::clamp(eye, box.min, box.max));
    const double allowed = frame.pixel_error * pixel * distance / member.scale;
    member.level = 0;
    while (member.level + 1 < levels.size() && levels[member.level + 1].error <= allowed) ++member.level;
  }
  std::ranges::stable_sort(batch.members, {}, &Member::level);
}

void ReferenceDraws::cull(const glm::dmat4& clip_from_relative, const glm::dvec3& eye, std::vector<Draw>& draws) {
  for (const Batch& batch : batches_) {
    for (auto member = batch.members.begin(); member != batch.members.end();) {
      const std::size_t level = member->level;
      const auto first = static_cast<std::uint32_t>(instances.size());
      for (; member != batch.members.end() && member->level == level; ++member) {
        glm::dmat4 transform = member->transform;
        transform[3] -= glm::dvec4(eye, 0.0);
        if (!maySee(member->center, member->half_size, clip_from_relative * transform)) continue;
        instances.push_back({glm::mat4x3(transform), member->pose});
      }
      const auto count = static_cast<std::uint32_t>(instances.size() - first);
      if (count == 0) continue;
      for (const ReferenceMeshes::Part& part : meshes_->meshes[batch.mesh].levels[level].parts) {
        draws.push_back({part, first, count, batch.mirrored});
      }
    }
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
        entries.push_back(
            {glm::dot(instances[i].relative_from_mesh * glm::vec4(center, 1.0F), forward), i, &draw, &corners});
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
      blended.push_back(
          {{material, first_index, 0, entry.draw->part.deformation}, entry.instance, 1, entry.draw->mirrored});
    }
    blended.back().part.index_count += 3;
    blended_triangles.push_back(*entry.corners);
  }
}

}  // namespace app
