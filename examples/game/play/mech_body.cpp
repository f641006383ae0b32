#include "game/play/mech_body.h"

#include <string>

namespace game {

MechBody::MechBody(const Content& content, MyrLiveryId livery, uint32_t tag, uint32_t layer)
    : content_(&content), options_{.struct_size = sizeof options_, .user_data = tag, .layers = layer} {
  const MyrSkeleton* skeleton = content.skeleton.get();
  const MyrCharacterDesc desc{.struct_size = sizeof desc, .skeleton = skeleton};
  character_.reset(get<MyrCharacter*>(myrCreateCharacter, content.renderer, &desc));
  call(myrPaintCharacter, character_.get(), livery);

  upper_body_.resize(get<MyrSkeletonInfo>(myrGetSkeletonInfo, skeleton).joint_count);
  const uint32_t waist = myrFindJoint(skeleton, "waist");
  upper_body_.at(waist) = 1.0F;
  for (uint32_t joint = waist + 1; joint < upper_body_.size(); ++joint) {
    const uint32_t parent = get<MyrJointInfo>(myrGetJointInfo, skeleton, joint).parent;
    if (parent != MYR_NONE) upper_body_[joint] = upper_body_[parent];
  }
}

void MechBody::equip(const Loadout& loadout) {
  for (std::size_t slot = 0; slot < kSlots.size(); ++slot) {
    // The skeleton was made from the file of parts, so each of its nodes is the joint with the same index.
    const std::string name = std::string(kLines.at(loadout.lines.at(slot)).name) + ' ' + kSlots.at(slot);
    const uint32_t node = myrFindJoint(content_->skeleton.get(), name.c_str());
    const MyrPartDesc part{
        .struct_size = sizeof part, .node_count = 1, .contents = content_->mechs.contents(), .nodes = &node};
    call(myrSetCharacterPart, character_.get(), kSlots.at(slot), content_->mechs.id, &part);
  }
}

void MechBody::pose(const Stance& stance, float time) {
  constexpr float kStrideSeconds = 1.1F;  // the length of the clip
  const MyrSkeleton* skeleton = content_->skeleton.get();
  const auto play = [&](const char* clip, float seconds, float weight) {
    return MyrLayer{.struct_size = sizeof(MyrLayer),
                    .clip = myrFindClip(skeleton, clip),
                    .time = seconds,
                    .weight = weight,
                    .loops = true};
  };
  std::array layers{play("idle", time, 1.0F), play("run", glm::fract(stance.strides) * kStrideSeconds, stance.pace),
                    play("aim", 0.75F, 1.0F), play("recoil", stance.since_shot, 0.6F)};
  layers[2].mask = upper_body_.data();
  layers[3].mode = MYR_LAYER_ADD_FROM_START;
  layers[3].loops = false;

  // The waist turns toward the target and stays level, and the forearm points at it.
  const glm::mat4 world_from_mech = standing(stance.position, stance.heading);
  const glm::vec3 target = transformed(glm::inverse(world_from_mech), stance.target);
  const std::array look_ats{MyrLookAt{.struct_size = sizeof(MyrLookAt),
                                      .joint = myrFindJoint(skeleton, "waist"),
                                      .target = {target.x, 4.2F, target.z},
                                      .weight = 1.0F},
                            MyrLookAt{.struct_size = sizeof(MyrLookAt),
                                      .joint = myrFindJoint(skeleton, "right elbow"),
                                      .target = {target.x, target.y, target.z},
                                      .forward = {0.0F, -1.0F, 0.0F},
                                      .weight = 1.0F}};
  const MyrAnimationDesc animation{.struct_size = sizeof animation,
                                   .layer_count = countOf(layers),
                                   .look_at_count = countOf(look_ats),
                                   .layers = layers.data(),
                                   .look_ats = look_ats.data()};
  const MyrTransform transform = toTransform(world_from_mech);
  const MyrCharacterUpdate update{.struct_size = sizeof update,
                                  .character = character_.get(),
                                  .world_from_character = &transform,
                                  .animation = &animation};
  call(myrUpdateCharacters, nullptr, 1U, &update);
}

void MechBody::dress(const Looks& looks, float time) {
  const MyrValues values{{looks.color.r, looks.color.g, looks.color.b, looks.flash, looks.gone, time}};
  call(myrSetCharacterValues, character_.get(), &values);

  // What a shader may cut out is drawn by the hardware rasteriser, so a mech has the cloak only while it needs it.
  const MyrShaderId shader = looks.gone > 0.0F ? content_->cloak_shader : content_->mech_shader;
  const bool hidden = looks.gone >= 1.0F;
  if (shader.value == options_.shader.value && hidden == options_.hidden) return;
  options_.shader = shader;
  options_.lod_bias = looks.gone > 0.0F ? 0.0F : -1.0F;  // a posed mesh is otherwise allowed twice the error
  options_.hidden = hidden;
  call(myrSetCharacterOptions, character_.get(), &options_);
}

glm::vec3 MechBody::muzzle() const {
  constexpr glm::vec3 kFromSocket{0.0F, -3.2F, 0.55F};
  const auto info = get<MyrCharacterInfo>(myrGetCharacterInfo, character_.get());
  const MyrAffine& affine = info.joints[myrFindJoint(content_->skeleton.get(), "weapon socket")];
  const glm::vec3 in_model = glm::vec4(kFromSocket, 1.0F) * glm::make_mat3x4(&affine.rows[0][0]);
  return (glm::make_mat3(&info.world_from_model.linear[0][0]) * in_model) +
         glm::vec3(glm::make_vec3(info.world_from_model.translation));
}

}  // namespace game
