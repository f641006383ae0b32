#include "api/character_object.h"

#include <glm/gtc/matrix_transform.hpp>

#include "core/prefetch.h"

using namespace myr;
using namespace myr::api;
using animation::Attachment;

namespace {

scene::Transform toTransform(const glm::dmat4& matrix) {
  return {.linear = glm::mat3(matrix), .translation = glm::dvec3(matrix[3])};
}

std::span<const layout::Affine> toLayout(std::span<const animation::Affine> matrices) {
  static_assert(sizeof(layout::Affine) == sizeof(animation::Affine));
  return {reinterpret_cast<const layout::Affine*>(matrices.data()), matrices.size()};
}

bool isDeformed(const Attachment& attachment) { return attachment.joint == kNone || attachment.first_morph != kNone; }

/// The host may have removed it against the rules, and a failure would leave the others behind.
void discard(scene::Scene& scene, std::uint64_t instance) noexcept {
  guard(nullptr, [&] { scene.removeInstance(instance); });
}

}  // namespace

void MyrCharacter::Posture::check() const {
  checkArgument(isFinite(world_from_model), "world_from_character is not finite");
  // A sum is finite only if each of its terms is.
  glm::vec4 sum(0.0F);
  for (const animation::Affine& joint : joints) sum += joint[0] + joint[1] + joint[2];
  for (const float weight : morph_weights) sum.x += weight;
  checkArgument(isFinite(sum), "a joint or a morph weight is not finite");
}

scene::Transform MyrCharacter::Mount::placed(const Posture& posture) const {
  if (joint == kNone) return toTransform(posture.world_from_model);
  return toTransform(posture.world_from_model * animation::toMatrix(posture.joints[joint]) * joint_from_mesh);
}

MyrCharacter::MyrCharacter(render::Renderer& renderer, std::shared_ptr<const animation::Skeleton> skeleton,
                           const MyrTransform* world_from_character)
    : renderer_(&renderer), skeleton_(std::move(skeleton)) {
  shown_.world_from_model = worldFromModel(world_from_character);
  shown_.joints.resize(skeleton_->jointCount());
  shown_.morph_weights.resize(skeleton_->morphCount());
  animation::Mixer mixer;
  animate(mixer, *skeleton_, nullptr, shown_.joints, shown_.morph_weights.data());
  shown_.check();
  next_ = shown_;
}

MyrCharacter::~MyrCharacter() {
  renderer_->editScene([&](scene::Scene& scene) {
    for (const auto& [slot, meshes] : slots_) {
      for (const PartMesh& mesh : meshes) discard(scene, mesh.instance);
    }
    if (pose_ != 0) guard(nullptr, [&] { scene.poses().remove(pose_); });
  });
}

glm::dmat4 MyrCharacter::worldFromModel(const MyrTransform* world_from_character) const {
  return glm::translate(toMatrix(world_from_character), skeleton_->origin());
}

void MyrCharacter::createPose() {
  renderer_->addFeatures(layout::kSceneRigs);
  renderer_->editScene([&](scene::Scene& scene) {
    pose_ = scene.poses().add({skeleton_->jointCount(), skeleton_->morphCount()});
    writePose(scene, shown_, Copier());
  });
}

void MyrCharacter::writePose(scene::Scene& scene, const Posture& posture, const Copier& copy) const {
  scene.poses().set(pose_, toLayout(posture.joints), posture.morph_weights, copy);
}

std::vector<MyrCharacter::PartMesh> MyrCharacter::addMeshes(scene::Scene& scene, std::uint64_t asset,
                                                            std::span<const Attachment> attachments) const {
  std::vector<PartMesh> meshes;
  try {
    for (const Attachment& attachment : attachments) {
      PartMesh& mesh = meshes.emplace_back(PartMesh{.node = attachment.node,
                                                    .mount = {attachment.joint, attachment.joint_from_mesh},
                                                    .paint_from_mesh = toTransform(attachment.paint_from_mesh)});
      mesh.instance = scene.addInstance(asset, attachment.mesh, mesh.mount.placed(shown_), options_);
      if (livery_ != 0) scene.paintInstance(mesh.instance, livery_, mesh.paint_from_mesh);
      if (values_) scene.setValues(mesh.instance, *values_);
      if (!isDeformed(attachment)) continue;
      scene.bindInstance(mesh.instance,
                         scene::Binding{.pose = pose_,
                                        .joint_count = static_cast<std::uint32_t>(attachment.joints.size()),
                                        .joints = attachment.joints,
                                        .inverse_binds = toLayout(attachment.inverse_binds),
                                        .first_morph = attachment.first_morph});
    }
  } catch (...) {
    for (const PartMesh& mesh : meshes) discard(scene, mesh.instance);
    throw;
  }
  return meshes;
}

void MyrCharacter::setPart(const std::string& slot, std::uint64_t asset, const MyrPartDesc* desc) {
  const std::vector<Attachment> attachments = desc == nullptr ? std::vector<Attachment>() : fitPart(*skeleton_, desc);
  if (pose_ == 0 && std::ranges::any_of(attachments, isDeformed)) createPose();

  // With room made first, nothing can fail once the scene has changed.
  const std::size_t room = instances_.size() + attachments.size();
  instances_.reserve(room);
  instance_slots_.reserve(room);
  instance_nodes_.reserve(room);
  mounts_.reserve(room);
  std::vector<PartMesh>& meshes = slots_[slot];
  renderer_->editScene([&](scene::Scene& scene) {
    for (const PartMesh& old : std::exchange(meshes, addMeshes(scene, asset, attachments)))
      discard(scene, old.instance);
  });
  std::erase_if(slots_, [](const auto& entry) { return entry.second.empty(); });
  listMeshes();
}

void MyrCharacter::listMeshes() {
  instances_.clear();
  instance_slots_.clear();
  instance_nodes_.clear();
  mounts_.clear();
  for (const auto& [slot, meshes] : slots_) {
    for (const PartMesh& mesh : meshes) {
      instances_.push_back({mesh.instance});
      instance_slots_.push_back(slot.c_str());
      instance_nodes_.push_back(mesh.node);
      mounts_.push_back(mesh.mount);
    }
  }
}

void MyrCharacter::paint(std::uint64_t livery) {
  renderer_->editScene([&](scene::Scene& scene) {
    for (const auto& [slot, meshes] : slots_) {
      for (const PartMesh& mesh : meshes) scene.paintInstance(mesh.instance, livery, mesh.paint_from_mesh);
    }
  });
  livery_ = livery;
}

void MyrCharacter::setOptions(const scene::InstanceOptions& options) {
  renderer_->editScene([&](scene::Scene& scene) {
    for (const MyrInstanceId instance : instances_) scene.setOptions(instance.value, options);
  });
  options_ = options;
}

void MyrCharacter::setValues(const layout::Values& values) {
  scene::checkValues(values);
  renderer_->editScene([&](scene::Scene& scene) {
    for (const MyrInstanceId instance : instances_) scene.setValues(instance.value, values);
  });
  values_ = values;
}

void MyrCharacter::listMoves() {
  moved_.clear();
  moves_.clear();
  const bool all = next_.world_from_model != shown_.world_from_model;
  for (std::size_t i = 0; i < mounts_.size(); ++i) {
    const std::uint32_t joint = mounts_[i].joint;
    if (all || (joint != kNone && next_.joints[joint] != shown_.joints[joint])) {
      moved_.push_back(instances_[i].value);
      moves_.push_back(mounts_[i].placed(next_));
    }
  }
}

std::size_t MyrCharacter::prepare(animation::Mixer& mixer, const MyrCharacterUpdate& update) {
  // In a crowd these have left the cache since the last frame. They arrive while the clips are sampled.
  prefetchAll<animation::Affine>(next_.joints);
  prefetchAll<Mount>(mounts_);
  prefetchAll<scene::Transform>(moves_);
  prefetchAll<MyrInstanceId>(instances_);
  next_.world_from_model =
      update.world_from_character == nullptr ? shown_.world_from_model : worldFromModel(update.world_from_character);
  if (update.animation != nullptr) {
    checkArgument(update.joints == nullptr && update.morph_weights == nullptr,
                  "it has both an animation and joints or morph weights of its own");
    animate(mixer, *skeleton_, update.animation, next_.joints, next_.morph_weights.data());
  } else {
    const auto* joints = reinterpret_cast<const animation::Affine*>(update.joints);
    std::copy_n(orDefault(joints, shown_.joints.data()), next_.joints.size(), next_.joints.begin());
    std::copy_n(orDefault(update.morph_weights, shown_.morph_weights.data()), next_.morph_weights.size(),
                next_.morph_weights.begin());
  }
  next_.check();

  // What stands still is left alone, so that a paused scene settles.
  listMoves();
  is_posed_anew_ = pose_ != 0 && (next_.joints != shown_.joints || next_.morph_weights != shown_.morph_weights);
  return std::span(moves_).size_bytes() + (is_posed_anew_ ? std::span(next_.joints).size_bytes() : 0);
}

void MyrCharacter::show(scene::Scene& scene, const Copier& copy) {
  scene.moveInstances(moved_, moves_, copy);
  if (is_posed_anew_) writePose(scene, next_, copy);
  std::swap(shown_, next_);
}

MyrCharacterInfo MyrCharacter::info() const {
  return {.joint_count = skeleton_->jointCount(),
          .morph_count = skeleton_->morphCount(),
          .instance_count = static_cast<std::uint32_t>(instances_.size()),
          .joints = describe(shown_.joints.data()),
          .morph_weights = shown_.morph_weights.data(),
          .world_from_model = describe(shown_.world_from_model),
          .instances = instances_.data(),
          .instance_slots = instance_slots_.data(),
          .instance_nodes = instance_nodes_.data()};
}
