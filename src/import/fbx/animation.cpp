#include "import/fbx/animation.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <limits>
#include <utility>

#include "core/error.h"
#include "import/deformations.h"

namespace myr::import::fbx {
namespace {

std::uint32_t findNode(const NodesByName& nodes, std::string_view name) {
  const auto found = nodes.find(name);
  return found == nodes.end() ? kNone : found->second;
}

/// Adds the joint if the skin lacks it.
std::uint16_t placeOf(Skin& skin, std::uint32_t node, const glm::mat3x4& inverse_bind) {
  std::size_t place = 0;
  while (place < skin.joints.size() && (skin.joints[place] != node || skin.inverse_binds[place] != inverse_bind))
    ++place;
  checkData(place <= std::numeric_limits<std::uint16_t>::max(), "a mesh has too many bones");
  if (place == skin.joints.size()) {
    skin.joints.push_back(node);
    skin.inverse_binds.push_back(inverse_bind);
  }
  return static_cast<std::uint16_t>(place);
}

void convertWeights(const aiMesh& part, const NodesByName& nodes, Skin& skin, MeshDeformation& deformation) {
  std::vector<std::vector<std::pair<std::uint16_t, float>>> vertices(part.mNumVertices);
  for (const aiBone* bone : std::span(part.mBones, part.mNumBones)) {
    const std::uint32_t node = findNode(nodes, bone->mName.C_Str());
    if (node == kNone) continue;
    const std::uint16_t place = placeOf(skin, node, glm::make_mat3x4(&bone->mOffsetMatrix.a1));
    for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
      if (weight.mWeight > 0.0F) vertices.at(weight.mVertexId).emplace_back(place, weight.mWeight);
    }
  }
  for (auto& influences : vertices) {
    if (influences.empty()) influences.emplace_back(placeOf(skin, kNone, glm::mat3x4(1.0F)), 1.0F);
    deformation.influences = std::max(deformation.influences, static_cast<std::uint32_t>(influences.size()));
  }
  for (auto& influences : vertices) {
    influences.resize(deformation.influences);
    for (const auto& [joint, weight] : influences) {
      deformation.joints.push_back(joint);
      deformation.weights.push_back(weight);
    }
  }
}

void convertShapes(const aiMesh& part, MeshDeformation& deformation) {
  if (part.mNumAnimMeshes > kMaxMorphTargets) {
    fail(ErrorCode::kUnsupported, "a mesh has {} blend shapes; the limit is {}", part.mNumAnimMeshes, kMaxMorphTargets);
  }
  const auto addChanges = [&](const aiVector3D* shaped, const aiVector3D* rest, std::vector<glm::vec3>& changes) {
    for (unsigned i = 0; rest != nullptr && i < part.mNumVertices; ++i) {
      const aiVector3D change = shaped == nullptr ? aiVector3D() : shaped[i] - rest[i];
      changes.emplace_back(change.x, change.y, change.z);
    }
  };
  deformation.morph_count = part.mNumAnimMeshes;
  for (const aiAnimMesh* shape : std::span(part.mAnimMeshes, part.mNumAnimMeshes)) {
    checkData(shape->mNumVertices == part.mNumVertices, "a blend shape and its mesh differ in count");
    addChanges(shape->mVertices, part.mVertices, deformation.morph_positions);
    addChanges(shape->mNormals, part.mNormals, deformation.morph_normals);
  }
}

void appendValue(std::vector<float>& values, const aiVector3D& v) { values.insert(values.end(), {v.x, v.y, v.z}); }
void appendValue(std::vector<float>& values, const aiQuaternion& q) {
  values.insert(values.end(), {q.x, q.y, q.z, q.w});
}

/// A target's weight at `time`, between the keys that it has: pairs of time and weight.
double weightAt(const std::map<double, double>& keys, double time) {
  const auto after = keys.lower_bound(time);
  if (after == keys.begin()) return after->second;
  const auto before = std::prev(after);
  if (after == keys.end()) return before->second;
  return std::lerp(before->second, after->second, (time - before->first) / (after->first - before->first));
}

class ClipConverter {
 public:
  ClipConverter(ImportJob& job, const aiAnimation& animation, const NodesByName& nodes)
      : job_(&job), animation_(&animation), nodes_(&nodes) {}

  std::vector<Track> convert() && {
    for (const aiNodeAnim* channel : std::span(animation_->mChannels, animation_->mNumChannels)) {
      const std::uint32_t node = findNode(*nodes_, channel->mNodeName.C_Str());
      if (node == kNone) {
        job_->skip("animation channels that move no node of the scene", 1);
        continue;
      }
      addTrack(node, Property::kTranslation, std::span(channel->mPositionKeys, channel->mNumPositionKeys));
      addTrack(node, Property::kRotation, std::span(channel->mRotationKeys, channel->mNumRotationKeys));
      addTrack(node, Property::kScale, std::span(channel->mScalingKeys, channel->mNumScalingKeys));
    }
    for (const aiMeshMorphAnim* channel :
         std::span(animation_->mMorphMeshChannels, animation_->mNumMorphMeshChannels)) {
      addMorphTrack(*channel);
    }
    return std::move(tracks_);
  }

 private:
  [[nodiscard]] float seconds(double ticks) const {
    return static_cast<float>(animation_->mTicksPerSecond > 0.0 ? ticks / animation_->mTicksPerSecond : ticks);
  }

  template <typename Key>
  void addTrack(std::uint32_t node, Property property, std::span<Key> keys) {
    if (keys.empty()) return;
    Track& track = tracks_.emplace_back(Track{.node = node, .property = property});
    for (const Key& key : keys) {
      track.times.push_back(seconds(key.mTime));
      appendValue(track.values, key.mValue);
    }
  }

  /// Its name is its node's, a star and a number. Each of its keys lists only the targets that have a key then.
  void addMorphTrack(const aiMeshMorphAnim& channel) {
    const std::string_view name = channel.mName.C_Str();
    const std::uint32_t node = findNode(*nodes_, name.substr(0, name.rfind('*')));
    const Source& source = job_->source();
    const std::uint32_t mesh = node == kNone ? kNone : source.scene.nodes[node].mesh;
    const std::span keys(channel.mKeys, channel.mNumKeys);
    if (mesh == kNone || keys.empty()) return;

    std::vector<std::map<double, double>> targets(source.meshes[mesh].deformation.morph_count);
    for (const aiMeshMorphKey& key : keys) {
      for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
        if (key.mValues[i] < targets.size()) targets[key.mValues[i]][key.mTime] = key.mWeights[i];
      }
    }
    const std::vector<float>& at_rest = source.scene.nodes[node].morph_weights;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (targets[i].empty()) targets[i][0.0] = i < at_rest.size() ? at_rest[i] : 0.0F;
    }
    Track& track = tracks_.emplace_back(Track{.node = node, .property = Property::kMorphWeights});
    for (const aiMeshMorphKey& key : keys) {
      track.times.push_back(seconds(key.mTime));
      for (const auto& target : targets) track.values.push_back(static_cast<float>(weightAt(target, key.mTime)));
    }
  }

  ImportJob* job_;
  const aiAnimation* animation_;
  const NodesByName* nodes_;
  std::vector<Track> tracks_;
};

}  // namespace

Rig convertRig(ImportJob& job, std::span<const aiMesh* const> parts, const NodesByName& nodes) {
  const bool skinned = std::ranges::any_of(parts, &aiMesh::HasBones);
  Rig rig;
  std::vector<MeshDeformation> deformations;
  for (const aiMesh* part : parts) {
    MeshDeformation& deformation = deformations.emplace_back(MeshDeformation{.rows = part->mNumVertices});
    if (skinned) convertWeights(*part, nodes, rig.skin, deformation);
    convertShapes(*part, deformation);
  }
  rig.deformation = joinDeformations(job, deformations);
  return rig;
}

std::vector<Clip> convertClips(ImportJob& job, const aiScene& scene, const NodesByName& nodes) {
  std::vector<Clip> clips;
  for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
    clips.push_back({.name = animation->mName.length == 0 ? std::to_string(clips.size()) : animation->mName.C_Str(),
                     .tracks = ClipConverter(job, *animation, nodes).convert()});
  }
  return clips;
}

}  // namespace myr::import::fbx
