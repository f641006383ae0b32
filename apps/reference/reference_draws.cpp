#include "reference/reference_draws.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

#include "animation/dual_bones.h"

namespace app {
namespace {

/// Grows `bounds` to hold a box that is widened by `margin`, and then transformed.
void enclose(Bounds& bounds, const glm::dmat4& transform, const Bounds& box, double margin = 0.0) {
  const glm::dvec3 middle = transform * glm::dvec4((box.min + box.max) / 2.0, 1.0);
  const glm::dvec3 half_size = ((box.max - box.min) / 2.0) + margin;
  glm::dvec3 reach(0.0);
  for (int axis = 0; axis < 3; ++axis) reach += glm::abs(glm::dvec3(transform[axis])) * half_size[axis];
  bounds.add(middle - reach);
  bounds.add(middle + reach);
}

/// Of a rigid instance's mesh.
Bounds boxInWorld(const Bounds& box, const glm::mat3& linear, const glm::dvec3& translation) {
  glm::dmat4 transform{glm::dmat3(linear)};
  transform[3] = glm::dvec4(translation, 1.0);
  Bounds moved;
  enclose(moved, transform, box);
  return moved;
}

}  // namespace

struct ReferenceDraws::Sight {
  Sight(const ReferenceFrame& frame, std::uint32_t pane, const glm::dvec3& from)
      : eye(from),
        error(frame.pixel_error * 2.0 * glm::length(frame.down) * frame.supersampling / frame.size.y),
        orthographic(frame.orthographic != 0) {
    const glm::dmat4 rows = glm::transpose(frame.clip_from_relative[pane]);
    sides = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
  }

  /// False if the box is wholly beyond one side.
  [[nodiscard]] bool maySee(const Bounds& box) const {
    const glm::dvec3 center = ((box.min + box.max) / 2.0) - eye;
    const glm::dvec3 half_size = (box.max - box.min) / 2.0;
    return std::ranges::all_of(sides, [&](const glm::dvec4& side) {
      return glm::dot(glm::dvec3(side), center) + side.w + glm::dot(glm::abs(glm::dvec3(side)), half_size) >= 0.0;
    });
  }

  /// Metres, at the nearest point of the box.
  [[nodiscard]] double errorAllowedIn(const Bounds& box) const {
    return orthographic ? error : error * glm::distance(eye, glm::clamp(eye, box.min, box.max));
  }

  glm::dvec3 eye;
  double error;  ///< Metres, at a distance of one.
  bool orthographic;
  std::array<glm::dvec4, 4> sides{};
};

ReferenceDraws::ReferenceDraws(const ReferenceMeshes& meshes) : meshes_(&meshes) {
  for (const auto& mesh : meshes.meshes) {
    first_batches_.push_back(batches_.size());
    for (const ReferenceMesh::Chunk& chunk : mesh->chunks) {
      for (const bool mirrored : {false, true}) batches_.push_back({mesh.get(), &chunk, mirrored});
      chosen_.resize(std::max(chosen_.size(), chunk.size()));
    }
  }
}

void ReferenceDraws::place(std::span<const PlacedMesh> scenery) { replace(0, scenery); }

void ReferenceDraws::pose(std::span<const PlacedMesh> cast) {
  joint_rows.clear();
  morph_weights.clear();
  replace(1, cast);
}

void ReferenceDraws::replace(std::size_t kind, std::span<const PlacedMesh> scene) {
  for (Batch& batch : batches_) batch.members[kind].clear();
  for (const PlacedMesh& placed : scene) {
    const std::vector<ReferenceMesh::Chunk>& chunks = meshes_->meshes[placed.mesh]->chunks;
    const std::size_t first = first_batches_[placed.mesh] + (glm::determinant(placed.transform) < 0.0 ? 1 : 0);
    Member member = memberOf(placed);
    for (std::size_t i = 0; i < chunks.size(); ++i) {
      if (chunks[i].front().triangles == 0) continue;
      if (chunks.size() > 1) member.box = boxInWorld(chunks[i].front().box, member.linear, member.translation);
      batches_[first + (2 * i)].members[kind].push_back(member);
    }
  }
}

ReferenceDraws::Member ReferenceDraws::memberOf(const PlacedMesh& placed) {
  const ReferenceMesh& mesh = *meshes_->meshes[placed.mesh];
  Member member{.scale = chosen_.size() > 1 ? static_cast<float>(placed.scale()) : 1.0F};
  double morph_reach = 0.0;
  if (!placed.morph_weights.empty()) {
    member.pose.y = static_cast<std::uint32_t>(morph_weights.size());
    for (std::size_t i = 0; i < mesh.morph_reaches.size(); ++i) {
      morph_reach += std::abs(morph_weights.emplace_back(placed.morph_weights[i])) * mesh.morph_reaches[i];
    }
  }

  glm::dmat4 transform = placed.transform;
  if (placed.skin.empty() || mesh.joint_boxes.empty()) {
    transform = glm::translate(transform, mesh.origin);
    enclose(member.box, transform, mesh.box, morph_reach);
  } else {
    // A skinned vertex lies between the places that its joints would each take it to.
    joint_rows.resize(joint_rows.size() + mesh.dual_joints);
    member.pose.x = static_cast<std::uint32_t>(joint_rows.size());
    joint_rows.resize(joint_rows.size() + mesh.joint_boxes.rbegin()->first + 1);
    for (const auto& [joint, moved] : mesh.joint_boxes) {
      const glm::dmat4 matrix = glm::translate(glm::dmat4(glm::mat4(placed.skin[joint])), mesh.origin);
      joint_rows[member.pose.x + joint] = glm::transpose(glm::mat4x3(matrix));
      enclose(member.box, transform * matrix, moved, morph_reach);
      if (joint >= mesh.dual_joints) continue;
      const DualBone bone(placed.skin[joint]);
      joint_rows[member.pose.x + joint] =
          glm::transpose(glm::mat4x3(glm::translate(glm::dmat4(bone.stretch), mesh.origin)));
      joint_rows[member.pose.x - 1 - joint] = {glm::vec4(bone.real.x, bone.real.y, bone.real.z, bone.real.w),
                                               glm::vec4(bone.dual.x, bone.dual.y, bone.dual.z, bone.dual.w),
                                               glm::vec4(0.0F)};
    }
    // Dual quaternions bulge beyond those places. From their middle, eight bones can reach eight times as far.
    if (mesh.dual_joints > 0) {
      const double bulge = 4.0 * glm::distance(member.box.min, member.box.max);
      member.box = {.min = member.box.min - bulge, .max = member.box.max + bulge};
    }
  }
  member.linear = glm::mat3(transform);
  member.translation = transform[3];
  return member;
}

void ReferenceDraws::plan(const ReferenceFrame& frame, const glm::dvec3& eye) {
  instances.clear();
  for (std::uint32_t pane = 0; pane < panes.size(); ++pane) {
    panes[pane].clear();
    if (pane != ReferenceFrame::kViewPane && frame.shadow_size == 0) continue;
    const Sight sight(frame, pane, eye);
    for (const Batch& batch : batches_) cull(batch, sight, panes[pane]);
  }
}

std::size_t ReferenceDraws::chooseLevel(const Batch& batch, const Member& member, const Sight& sight) {
  const ReferenceMesh::Chunk& levels = *batch.levels;
  const double allowed = sight.errorAllowedIn(member.box);
  // A chunk's coarse triangles reach beyond its own box, and so perhaps nearer.
  const auto reachesTooNear = [&](const ReferenceMesh::Level& level) {
    return batch.mesh->chunks.size() > 1 && level.triangles > 0 &&
           level.error * member.scale > sight.errorAllowedIn(boxInWorld(level.box, member.linear, member.translation));
  };
  std::size_t level = levels.size() - 1;
  while (level > 0 && (levels[level].error * member.scale > allowed || reachesTooNear(levels[level]))) --level;
  return level;
}

void ReferenceDraws::cull(const Batch& batch, const Sight& sight, std::vector<Draw>& draws) {
  for (const std::vector<Member>& members : batch.members) {
    for (const Member& member : members) {
      if (!sight.maySee(member.box)) continue;
      const glm::mat3& linear = member.linear;
      chosen_[chooseLevel(batch, member, sight)].push_back(
          {{linear[0], linear[1], linear[2], glm::vec3(member.translation - sight.eye)}, member.pose});
    }
  }
  for (std::size_t level = 0; level < batch.levels->size(); ++level) {
    std::vector<ReferenceInstance>& chosen = chosen_[level];
    if (chosen.empty()) continue;
    for (const ReferenceMesh::Part& part : (*batch.levels)[level].parts) {
      draws.push_back({batch.mesh, &part, part.first_index, part.index_count,
                       static_cast<std::uint32_t>(instances.size()), static_cast<std::uint32_t>(chosen.size()),
                       batch.mirrored});
    }
    instances.insert(instances.end(), chosen.begin(), chosen.end());
    chosen.clear();
  }
}

}  // namespace app
