#include "scene/model.h"

#include <myriad/paint.h>
#include <myriad/pieces.h>

#include <algorithm>

namespace myr::godot {
namespace {

static_assert(sizeof(Rows) == sizeof(MyrAffine));

const MyrAffine* asAffines(const std::vector<Rows>& all) { return reinterpret_cast<const MyrAffine*>(all.data()); }

}  // namespace

Model::Instances::~Instances() {
  for (const MyrInstanceId id : ids) myrRemoveInstance(renderer_, id, nullptr);
}

Model::Model(Renderer& renderer, std::shared_ptr<const Layout> layout, std::uint32_t number, const Variant& desc)
    : renderer_(renderer.handle()),
      layout_(std::move(layout)),
      number_(number),
      world_from_model_(desc["transform"].as<glm::dmat4>()),
      joints_(layout_->boneCount() + 1, Rows(1)),
      morph_weights_(layout_->morphWeights()),
      instances_(renderer_) {
  const Variant copies = desc["copies"];
  const std::span<const Rows> rows = copies.items<Rows>();
  copies_.assign(rows.begin(), rows.end());
  const auto piece = desc["piece"].as<std::uint32_t>();
  for (std::uint32_t member = 0; member < layout_->members().size(); ++member) {
    if (piece == MYR_NONE || member == layout_->breakable()) members_.push_back(member);
  }
  if (std::ranges::any_of(layout_->members(), &Member::isDeformed)) {
    const MyrPoseDesc pose{.struct_size = sizeof pose,
                           .joint_count = static_cast<std::uint32_t>(joints_.size()),
                           .morph_count = static_cast<std::uint32_t>(morph_weights_.size())};
    pose_.emplace(renderer_, get<MyrPoseId>(myrCreatePose, renderer_, &pose));
    sendPose();
  }
  const MyrAssetId asset = renderer.load(layout_->asset());
  for (std::size_t copy = 0; copy < copies_.size(); ++copy) {
    for (const std::uint32_t member : members_) addInstance(asset, copy, member, piece);
  }
}

void Model::addInstance(MyrAssetId asset, std::size_t copy, std::uint32_t member, std::uint32_t piece) {
  const Member& shown = layout_->members()[member];
  const MyrTransform transform = place(copy, shown);
  const MyrInstanceDesc desc{sizeof desc, shown.node.mesh, asset, &transform, &options_};
  MyrInstanceId& id = instances_.ids.emplace_back();
  call(myrAddInstance, renderer_, &desc, &id);
  if (shown.isDeformed()) bind(id, shown);
  if (piece != MYR_NONE) {
    const Owned<MyrInstanceId, myrRemoveInstance> whole(renderer_, id);
    call(myrDetachPiece, renderer_, whole.id(), piece, &transform, &id);
  }
}

void Model::bind(MyrInstanceId instance, const Member& member) const {
  std::vector<std::uint32_t> joints;
  std::vector<Rows> inverse_binds;
  for (const Anchor& joint : member.joints) {
    joints.push_back(jointOf(joint));
    inverse_binds.push_back(toRows(joint.bone_from_mesh));
  }
  const MyrBindingDesc binding{.struct_size = sizeof binding,
                               .joint_count = static_cast<std::uint32_t>(joints.size()),
                               .pose = pose_ ? pose_->id() : MyrPoseId{},
                               .joints = joints.data(),
                               .inverse_binds = asAffines(inverse_binds),
                               .first_morph = member.first_morph};
  call(myrBindInstance, renderer_, instance, &binding);
}

const Member& Model::memberOf(std::size_t instance) const {
  return layout_->members()[members_[instance % members_.size()]];
}

std::uint32_t Model::jointOf(const Anchor& anchor) const { return std::min(anchor.bone, layout_->boneCount()); }

MyrTransform Model::place(std::size_t copy, const Member& member) const {
  return toTransform(world_from_model_ * toMatrix(copies_[copy]) * toMatrix(joints_[jointOf(member.anchor)]) *
                     member.anchor.bone_from_mesh);
}

void Model::move(const glm::dmat4& world_from_model) {
  world_from_model_ = world_from_model;
  sendTransforms(0, copies_.size());
}

void Model::moveCopy(std::size_t copy, const glm::dmat4& model_from_copy) {
  copies_.at(copy) = toRows(model_from_copy);
  sendTransforms(copy, 1);
}

void Model::follow(const Variant& skeleton) {
  const StringName get_pose("get_bone_global_pose");
  bool has_moved = false;
  for (std::uint32_t bone = 0; bone < layout_->boneCount(); ++bone) {
    const Rows pose = toRows(skeleton.call(get_pose, {bone}).as<glm::dmat4>());
    if (std::exchange(joints_[bone], pose) != pose) has_moved = true;
  }
  // A skeleton with a modifier is updated in every frame, and the scene would never settle.
  if (!has_moved) return;
  sendPose();
  const auto hangsFromBone = [](const Member& member) { return member.anchor.bone != MYR_NONE; };
  if (std::ranges::any_of(layout_->members(), hangsFromBone)) sendTransforms(0, copies_.size());
}

void Model::setMorphWeights(const Variant& weights) {
  const std::span<const float> given = weights.items<float>();
  std::copy_n(given.begin(), std::min(given.size(), morph_weights_.size()), morph_weights_.begin());
  sendPose();
}

void Model::paint(MyrLiveryId livery) {
  for (std::size_t i = 0; i < instances_.ids.size(); ++i) {
    const MyrTransform paint_from_mesh = toTransform(memberOf(i).paint_from_mesh);
    call(myrPaintInstance, renderer_, instances_.ids[i], livery, &paint_from_mesh);
  }
}

void Model::setPieceHidden(std::uint32_t piece, bool hidden) {
  for (std::size_t i = 0; i < instances_.ids.size(); ++i) {
    if (members_[i % members_.size()] != layout_->breakable()) continue;
    call(myrSetPieceHidden, renderer_, instances_.ids[i], piece, hidden);
  }
}

void Model::setOptions(const Variant& options) {
  options_.hidden = options["hidden"].as<bool>();
  options_.world = options["world"].as<std::uint32_t>();
  options_.layers = options["layers"].as<std::uint32_t>() & kGodotLayers;
  options_.lod_bias = options["lod_bias"].as<float>();
  options_.variant = options["variant"].as<std::uint32_t>();
  range_ = {options["begin"].as<double>(), options["begin_margin"].as<double>(), options["end"].as<double>(),
            options["end_margin"].as<double>()};
  center_ = options["center"].as<glm::vec3>();
  sendOptions();
}

void Model::showTo(const Observers& observers) {
  const glm::dvec3 center = world_from_model_ * glm::dvec4(center_, 1);
  const std::uint32_t seeing = observers.whoSees(options_.layers, range_, center, seen_by_);
  if (std::exchange(seen_by_, seeing) != seeing) sendOptions();
}

void Model::sendTransforms(std::size_t first_copy, std::size_t copy_count) const {
  std::vector<MyrTransform> transforms;
  for (std::size_t copy = first_copy; copy < first_copy + copy_count; ++copy) {
    for (const std::uint32_t member : members_) transforms.push_back(place(copy, layout_->members()[member]));
  }
  call(myrMoveInstances, renderer_, static_cast<std::uint32_t>(transforms.size()),
       instances_.ids.data() + (first_copy * members_.size()), transforms.data());
}

void Model::sendPose() const {
  if (pose_) call(myrSetPose, renderer_, pose_->id(), asAffines(joints_), morph_weights_.data());
}

void Model::sendOptions() const {
  MyrInstanceOptions options = options_;
  if (hasRange()) options.layers = seen_by_;
  options.hidden = options.hidden || options.layers == 0;  // To the renderer, no layer means the first.
  for (std::uint32_t i = 0; i < instances_.ids.size(); ++i) {
    options.user_data = std::bit_cast<std::uint64_t>(Tag{number_, i});
    call(myrSetInstanceOptions, renderer_, instances_.ids[i], &options);
  }
}

std::optional<Model::Tag> Model::tagOf(MyrRenderer* renderer, MyrInstanceId instance) {
  MyrInstanceOptions options{.struct_size = sizeof options};
  if (myrGetInstanceOptions(renderer, instance, &options, nullptr) != MYR_SUCCESS) return {};
  return std::bit_cast<Tag>(options.user_data);
}

Variant Model::describeInstance(std::uint32_t instance, std::uint32_t joint) const {
  const std::uint32_t member = members_[instance % members_.size()];
  const Member& shown = layout_->members()[member];
  const std::uint32_t bone = shown.isSkinned() && joint < layout_->boneCount() ? joint : shown.anchor.bone;
  return Variant::dictionary({{"model", number_},
                              {"copy", instance / members_.size()},
                              {"member", member},
                              {"bone", static_cast<std::int32_t>(bone)},
                              {"piece", static_cast<std::int32_t>(member == layout_->breakable() ? joint : MYR_NONE)}});
}

}  // namespace myr::godot
