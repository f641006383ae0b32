#include "scene/poses.h"

#include <algorithm>
#include <bit>

namespace myr::scene {
namespace {

constexpr layout::Affine kIdentity{{1.0F, 0.0F, 0.0F, 0.0F}, {0.0F, 1.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 1.0F, 0.0F}};

std::size_t slotsForFloats(std::size_t floats) { return divideRoundingUp(floats, layout::kSlotWords); }

layout::Affine boxSlot(const Box& box, std::uint32_t joint) {
  return std::bit_cast<layout::Affine>(layout::BoneBox{box.center(), joint, {box.size() / 2.0F, 0.0F}});
}

layout::Affine jointFromGrid(const layout::Affine& inverse_bind, const glm::dmat4& mesh_from_grid) {
  const auto row = [&](const glm::dvec4& given) { return glm::vec4(given * mesh_from_grid); };
  const layout::Affine product{row(inverse_bind.row_x), row(inverse_bind.row_y), row(inverse_bind.row_z)};
  checkArgument(isFinite(product.row_x + product.row_y + product.row_z), "an inverse bind matrix is not finite");
  return product;
}

}  // namespace

std::size_t Poses::addWrite(std::uint32_t target, std::size_t count) {
  Changes& changes = log_->changes;
  const std::size_t start = changes.rig_slots.size();
  makeRoom(changes.rig_slots, count);
  changes.rig_writes.push_back({.source = static_cast<std::uint32_t>(start * layout::kSlotWords),
                                .target = target * layout::kSlotWords,
                                .count = static_cast<std::uint32_t>(count * layout::kSlotWords)});
  changes.rig_slots.resize(start + count);
  return start;
}

void Poses::fill(std::size_t start, std::span<const layout::Affine> slots, std::span<const float> floats,
                 const Copier& copy) {
  const std::span room = std::span(log_->changes.rig_slots).subspan(start);
  copy(room.data(), slots);
  std::ranges::copy(std::as_bytes(floats), std::as_writable_bytes(room.subspan(slots.size())).begin());
}

void Poses::listRigs(Pose& pose) {
  if (pose.listed_batch == log_->batch) return;
  log_->changes.posed_rigs.insert(log_->changes.posed_rigs.end(), pose.rigs.begin(), pose.rigs.end());
  pose.listed_batch = log_->batch;
}

std::uint64_t Poses::add(const PoseShape& shape) {
  const std::uint64_t id = poses_.insert(
      std::make_shared<Pose>(slots_.allocate(shape.joint_count + slotsForFloats(shape.morph_count)), shape));
  set(id, std::vector(shape.joint_count, kIdentity), std::vector(shape.morph_count, 0.0F));
  return id;
}

void Poses::set(std::uint64_t id, std::span<const layout::Affine> joints, std::span<const float> morph_weights,
                const Copier& copy) {
  Pose& pose = *poses_.at(id);
  listRigs(pose);
  if (pose.written_batch != log_->batch) {
    pose.written_at = addWrite(RecordRuns::firstOf(pose.slots), joints.size() + slotsForFloats(morph_weights.size()));
    pose.written_batch = log_->batch;
  }
  fill(pose.written_at, joints, morph_weights, copy);
}

void Poses::bind(std::uint32_t instance, const Binding& binding, const Deformation& mesh,
                 const glm::dmat4& mesh_from_grid) {
  const std::shared_ptr<Pose> pose = poses_.at(binding.pose);
  const std::uint32_t first_joint = RecordRuns::firstOf(pose->slots);
  const std::span reaches =
      std::span(mesh.morph_reaches).first(binding.first_morph == kNone ? 0 : mesh.morph_reaches.size());
  checkArgument(reaches.empty() || binding.first_morph + reaches.size() <= pose->shape.morph_count,
                "the mesh needs {} morph weights from {} on, and the pose has {}", reaches.size(), binding.first_morph,
                pose->shape.morph_count);

  const auto bone_count = static_cast<std::uint32_t>(std::max<std::size_t>(mesh.bones.size(), 1));
  const std::span bones = std::span(mesh.bones).first(binding.joint_count == 0 ? 0 : mesh.bones.size());
  const auto dual_count = static_cast<std::uint32_t>(std::ranges::count_if(bones, &format::Bone::is_dual));
  // Stretches are about the mesh's origin. One that is far off the grid would round the vertices away.
  const glm::dvec3 mesh_origin = glm::clamp(-glm::dvec3(mesh_from_grid[3]) / mesh_from_grid[0].x, -0x1p23, 0x1p23);
  std::vector<layout::Affine> slots(layout::bindingSlot(0, bone_count, 0));
  slots.front() = std::bit_cast<layout::Affine>(
      layout::Rig{.step = static_cast<float>(mesh_from_grid[0].x),
                  .bone_count = bone_count,
                  .target_count = static_cast<std::uint32_t>(reaches.size()),
                  .first_weight = ((first_joint + pose->shape.joint_count) * layout::kSlotWords) + binding.first_morph,
                  .mesh_origin = mesh_origin,
                  .first_batch = log_->batch,
                  .dual_count = dual_count});
  for (std::size_t i = bones.size(); i < bone_count; ++i)
    slots.insert(slots.end(), {jointFromGrid(kIdentity, mesh_from_grid), boxSlot(mesh.box, 0)});
  std::vector<std::uint32_t> joints;
  for (const format::Bone& bone : bones) {
    checkArgument(bone.joint < binding.joint_count, "the mesh uses joint {}, and the binding has {}", bone.joint,
                  binding.joint_count);
    const std::uint32_t joint = binding.joints.empty() ? bone.joint : binding.joints[bone.joint];
    checkArgument(joint < pose->shape.joint_count, "joint {} is bound to {}, and the pose has {}", bone.joint, joint,
                  pose->shape.joint_count);
    slots.push_back(
        jointFromGrid(binding.inverse_binds.empty() ? kIdentity : binding.inverse_binds[bone.joint], mesh_from_grid));
    slots.push_back(boxSlot(bone.box, first_joint + joint));
    joints.push_back(joint);
  }

  Rig rig{slots_.allocate(layout::dualSlot(0, bone_count, static_cast<std::uint32_t>(reaches.size()), dual_count)),
          pose, std::move(joints)};
  const std::uint32_t first_slot = RecordRuns::firstOf(rig.slots);
  fill(addWrite(first_slot, slots.size() + slotsForFloats(reaches.size())), slots, reaches, Copier());
  listRigs(*pose);
  log_->changes.posed_rigs.push_back(first_slot);
  pose->rigs.push_back(first_slot);
  unbind(instance);
  rigs_.emplace(instance, std::move(rig));
}

void Poses::unbind(std::uint32_t instance) {
  const auto node = rigs_.extract(instance);
  if (!node.empty()) std::erase(node.mapped().pose->rigs, RecordRuns::firstOf(node.mapped().slots));
}

std::uint32_t Poses::rigOf(std::uint32_t instance) const {
  const auto found = rigs_.find(instance);
  return found == rigs_.end() ? layout::kNoRig : RecordRuns::firstOf(found->second.slots);
}

std::uint32_t Poses::jointOf(std::uint32_t instance, std::uint32_t bone) const {
  const auto found = rigs_.find(instance);
  return found == rigs_.end() || bone >= found->second.joints.size() ? kNone : found->second.joints[bone];
}

}  // namespace myr::scene
