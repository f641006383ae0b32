#include "animation/skeleton.h"

#include <algorithm>

#include "core/error.h"

namespace myr::animation {
namespace {

/// Metres. Nearer than this, a float is finer than a tenth of a millimetre.
constexpr double kFar = 1000.0;
/// Metres. Less rounding than this is left alone.
constexpr double kSlack = 1.0e-4;
/// So that every place in a local pose has a 32-bit index.
constexpr std::size_t kMaxPoseEntries = std::size_t{1} << 28U;

glm::dvec3 originOf(const BasicBox<double>& bounds) {
  const glm::dvec3 nearest = glm::clamp(glm::dvec3(0.0), bounds.min, bounds.max);
  return glm::length(nearest) > kFar ? glm::round(bounds.center()) : glm::dvec3(0.0);
}

/// What `whole` does before `parts`, which were taken from it; the identity if that is only rounding.
Affine shearOf(const glm::dmat3& whole, const glm::dmat3& parts) {
  const glm::dmat3 shear = glm::inverse(parts) * whole;
  const double size = maxScale(shear - glm::dmat3(1.0));
  return std::isfinite(size) && size > 1.0e-5 ? toAffine(glm::dmat4(shear)) : Affine(1.0F);
}

}  // namespace

std::string label(std::string_view name, std::uint32_t index) {
  return name.empty() ? formatted("{}", index) : formatted("\"{}\"", name);
}

Skeleton::Skeleton(const SceneDescription& scene, std::span<const SceneDescription* const> clip_libraries)
    : origin_(originOf(scene.bounds)) {
  addJoints(scene);
  setRest(scene);
  findCorrections(scene);
  orderSubtrees();
  addClips(scene);
  for (std::size_t i = 0; i < clip_libraries.size(); ++i) {
    within(formatted("clip library {}", i), [&] { addClips(*clip_libraries[i]); });
  }
}

void Skeleton::addJoints(const SceneDescription& scene) {
  const std::vector<glm::dmat4> world = scene.worldTransforms();
  std::size_t morphs = 0;
  for (const SceneNode& node : scene.nodes) {
    if (!node.name.empty()) {
      joints_by_name_.try_emplace(node.name, jointCount());
      joints_by_role_.try_emplace({node.name, node.mesh != kNone}, jointCount());
    }
    parents_.push_back(node.parent);
    joints_.push_back({.name = node.name,
                       .first_morph = node.morph_weights.empty() ? kNone : static_cast<std::uint32_t>(morphs),
                       .morph_count = static_cast<std::uint32_t>(node.morph_weights.size()),
                       .world_from_joint = world[joints_.size()]});
    morphs += node.morph_weights.size();
  }
  if (joints_.size() + morphs > kMaxPoseEntries) {
    fail(ErrorCode::kUnsupported, "a skeleton has at most {} joints and morph weights", kMaxPoseEntries);
  }
  rest_.resize(morphStart() + morphs);
}

void Skeleton::setRest(const SceneDescription& scene) {
  for (std::uint32_t i = 0; i < jointCount(); ++i) {
    const auto set = [&](Property property, const float* values) {
      const Place to = place(i, property);
      for (std::uint32_t component = 0; component < to.count; ++component) rest_[to[component]] = values[component];
    };
    const SceneNode& node = scene.nodes[i];
    const NodeParts parts = node.parts ? *node.parts : decompose(node.parent_from_node);
    const glm::vec3 translation = parts.translation + shift(i);
    set(Property::kTranslation, &translation.x);
    set(Property::kRotation, &parts.rotation.x);
    set(Property::kScale, &parts.scale.x);
    set(Property::kMorphWeights, node.morph_weights.data());
  }
}

void Skeleton::findCorrections(const SceneDescription& scene) {
  std::vector<Affine> posed;
  for (std::uint32_t i = 0; i < jointCount(); ++i) {
    const Affine local = toAffine(BlockMatrices(&rest_[i / kLanes * kBlockFloats])[i % kLanes]);
    Affine model = parents_[i] == kNone ? local : concatenate(posed[parents_[i]], local);
    const glm::dvec3 exact = glm::dvec3(joints_[i].world_from_joint[3]) - origin_;

    Correction correction{.joint = i, .shear = shearOf(scene.nodes[i].parent_from_node, toMatrix(local))};
    const glm::dvec3 drift = exact - positionOf(model);
    if (glm::length(drift) > kSlack + (1.0e-6 * glm::length(exact))) correction.nudge = drift;
    if (correction.shear != Affine(1.0F) || correction.nudge != glm::vec3(0.0F)) {
      model = corrections_.emplace_back(correction).apply(model);
    }
    posed.push_back(model);

    const glm::dvec3 left = exact - positionOf(model);
    const glm::dvec3 rounding = glm::inverse(glm::dmat3(toMatrix(model))) * left;
    if (glm::length(left) > kSlack && isFinite(rounding)) joints_[i].rounding = rounding;
  }
}

void Skeleton::orderSubtrees() {
  subtrees_.resize(jointCount());
  for (std::uint32_t i = jointCount(); i-- > 0;) {
    if (parents_[i] != kNone) subtrees_[parents_[i]].count += subtrees_[i].count;
  }
  depth_first_.resize(jointCount());
  std::vector<std::uint32_t> next_child(jointCount());
  std::uint32_t next_root = 0;
  for (std::uint32_t i = 0; i < jointCount(); ++i) {
    std::uint32_t& next = parents_[i] == kNone ? next_root : next_child[parents_[i]];
    subtrees_[i].first = next;
    depth_first_[next] = i;
    next_child[i] = next + 1;
    next += subtrees_[i].count;
  }
}

void Skeleton::addClips(const SceneDescription& scene) {
  const Matches matches(*this, scene);
  for (const Clip& added : scene.clips) {
    std::vector<PlacedTrack> tracks;
    for (const Track& track : added.tracks) {
      const std::uint32_t driven = matches[track.node];
      if (driven == kNone) continue;
      const Place to = place(driven, track.property);
      if (to.count == 0) continue;
      const std::size_t morphs = scene.nodes[track.node].morph_weights.size();
      checkArgument(track.property != Property::kMorphWeights || morphs == to.count,
                    "clip \"{}\" has {} morph weights for joint {}, which has {}", added.name, morphs,
                    label(joints_[driven].name, driven), to.count);
      tracks.push_back({.track = &track, .place = to, .shift = shift(driven)});
    }
    clips_.emplace_back(added, tracks);
  }
}

glm::dvec3 Skeleton::shift(std::uint32_t joint) const { return parents_[joint] == kNone ? -origin_ : glm::dvec3(0.0); }

const Joint& Skeleton::joint(std::uint32_t index) const {
  checkArgument(index < joints_.size(), "joint {} does not exist: there are {}", index, joints_.size());
  return joints_[index];
}

const PackedClip& Skeleton::clip(std::uint32_t index) const {
  checkArgument(index < clips_.size(), "clip {} does not exist: there are {}", index, clips_.size());
  return clips_[index];
}

std::uint32_t Skeleton::findJoint(std::string_view name) const {
  const auto found = joints_by_name_.find(name);
  return found == joints_by_name_.end() ? kNone : found->second;
}

std::uint32_t Skeleton::findClip(std::string_view name) const {
  const auto found = std::ranges::find(clips_, name, &PackedClip::name);
  return name.empty() || found == clips_.end() ? kNone : static_cast<std::uint32_t>(found - clips_.begin());
}

Skeleton::Matches::Matches(const Skeleton& skeleton, const SceneDescription& scene)
    : skeleton_(&skeleton),
      nodes_(scene.nodes),
      by_index_(std::ranges::equal(scene.nodes, skeleton.parents_, {}, &SceneNode::parent) &&
                std::ranges::equal(scene.nodes, skeleton.joints_, {}, &SceneNode::name, &Joint::name)) {}

std::uint32_t Skeleton::Matches::operator[](std::uint32_t node) const {
  if (by_index_) return node;
  const auto alike = skeleton_->joints_by_role_.find({nodes_[node].name, nodes_[node].mesh != kNone});
  return alike == skeleton_->joints_by_role_.end() ? skeleton_->findJoint(nodes_[node].name) : alike->second;
}

std::span<const std::uint32_t> Skeleton::subtree(std::uint32_t joint) const {
  return std::span(depth_first_).subspan(subtrees_[joint].first, subtrees_[joint].count);
}

bool Skeleton::descends(std::uint32_t joint, std::uint32_t ancestor) const {
  const Range& range = subtrees_[ancestor];
  return subtrees_[joint].first > range.first && subtrees_[joint].first < range.first + range.count;
}

Place Skeleton::place(std::uint32_t joint, Property property) const {
  if (property != Property::kMorphWeights) return placeInBlock(joint, property);
  const Joint& owner = joints_[joint];
  return {.first = static_cast<std::uint32_t>(morphStart() + owner.first_morph), .count = owner.morph_count};
}

Affine Skeleton::Correction::apply(const Affine& model_from_joint) const {
  Affine corrected = concatenate(model_from_joint, shear);
  for (int axis = 0; axis < 3; ++axis) corrected[axis].w += nudge[axis];
  return corrected;
}

void Skeleton::toModelSpace(std::span<const float> pose, std::span<Affine> joints) const {
  auto correction = corrections_.begin();
  const std::uint32_t count = jointCount();
  for (std::uint32_t first = 0; first < count; first += kLanes) {
    const BlockMatrices locals(&pose[first / kLanes * kBlockFloats]);
    for (std::uint32_t i = first; i < std::min(first + kLanes, count); ++i) {
      const Rows local = locals[i - first];
      joints[i] = parents_[i] == kNone ? toAffine(local) : concatenate(joints[parents_[i]], local);
      if (correction != corrections_.end() && correction->joint == i) joints[i] = (correction++)->apply(joints[i]);
    }
  }
}

}  // namespace myr::animation
