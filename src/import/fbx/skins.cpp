// In our skins, as in glTF's, the joints alone place a mesh. In FBX its model may move it further: Maya skins a mesh
// where it was bound and then applies the model's transform, and an instance stands apart from the first by its own.
// Such a model gets a copy of the joints below itself, so that they move with it.
#include "import/fbx/skins.h"

#include <algorithm>
#include <optional>
#include <set>

namespace myr::import::fbx {
namespace {

/// Equal but for the rounding of matrices that were floats.
bool isAbout(const glm::dmat4& a, const glm::dmat4& b) {
  constexpr double kRounding = 1.0e-4;
  for (int i = 0; i < 4; ++i) {
    const double size = i < 3 ? glm::length(a[i]) : std::max(glm::length(glm::dvec3(a[i])), 0.01);
    if (!(glm::distance(a[i], b[i]) <= kRounding * size)) return false;
  }
  return true;
}

bool leavesRest(const Track& track, const SceneNode& node) {
  if (track.property == Property::kMorphWeights) return false;
  const std::size_t width = track.values.size() / track.times.size();
  for (std::size_t key = 0; key < track.times.size(); ++key) {
    NodeParts parts = node.parts.value_or(NodeParts{});
    glm::vec4 value(0.0F);
    std::copy_n(&track.values[key * width], width, &value.x);
    if (track.property == Property::kTranslation) parts.translation = value;
    if (track.property == Property::kRotation) parts.rotation = value;
    if (track.property == Property::kScale) parts.scale = value;
    if (!isAbout(node.parent_from_node, compose(parts.translation, parts.rotation, parts.scale))) return true;
  }
  return false;
}

class SkinMaker {
 public:
  SkinMaker(const Document& document, const Hierarchy& hierarchy)
      : document_(&document),
        hierarchy_(&hierarchy),
        scene_(&document.job().source().scene),
        file_from_node_(scene_->worldTransforms()),
        tracks_(scene_->nodes.size()),
        moves_(scene_->nodes.size()) {
    for (glm::dmat4& each : file_from_node_) each = glm::dmat4(glm::transpose(document.axes())) * each;
    for (std::size_t clip = 0; clip < scene_->clips.size(); ++clip) {
      const std::vector<Track>& tracks = scene_->clips[clip].tracks;
      for (std::size_t i = 0; i < tracks.size(); ++i) {
        const std::uint32_t node = tracks[i].node;
        if (tracks[i].property != Property::kMorphWeights) tracks_[node].emplace_back(clip, i);
        moves_[node] = moves_[node] || leavesRest(tracks[i], scene_->nodes[node]);
      }
    }
    for (std::size_t i = 1; i < moves_.size(); ++i) moves_[i] = moves_[i] || moves_[scene_->nodes[i].parent];
  }

  void add(const SkinUse& use) {
    document_->job().unpack(use.clusters.size(), sizeof(Cluster));
    Skin skin{.name = scene_->nodes[use.node].name};
    std::set<std::uint32_t> skeleton;
    for (const Cluster& cluster : use.clusters) {
      std::uint32_t joint = cluster.bone == nullptr ? use.model_node : hierarchy_->nodeOf(cluster.bone);
      glm::dmat4 joint_from_mesh = cluster.bone_from_model * use.model_from_mesh;
      if (joint == kNone) {  // a bone that is not in the scene stays where it was bound
        joint = 0;
        joint_from_mesh = cluster.world_from_bone * joint_from_mesh;
      }
      if (!cluster.has_bind) {
        joint_from_mesh =
            glm::inverse(file_from_node_[joint]) * file_from_node_[use.first_model_node] * use.model_from_mesh;
      }
      skin.joints.push_back(joint);
      skin.inverse_binds.emplace_back(glm::transpose(joint_from_mesh));
      while (cluster.bone != nullptr && joint != kNone && skeleton.insert(joint).second) {
        joint = scene_->nodes[joint].parent;
      }
    }
    document_->job().unpack(skeleton.size(), sizeof(Link));

    if (const std::optional<glm::dmat4> neutral = neutralPlaceOf(use, skeleton)) {
      const std::map<std::uint32_t, std::uint32_t> copies = copyBelow(use.model_node, skeleton, glm::inverse(*neutral));
      for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        if (use.clusters[i].bone != nullptr) skin.joints[i] = copies.at(skin.joints[i]);
      }
    }
    scene_->nodes[use.node].skin = static_cast<std::uint32_t>(scene_->skins.size());
    scene_->skins.push_back(std::move(skin));
  }

 private:
  /// Where the model would have to stand to leave the mesh as the joints place it. None if it always does.
  [[nodiscard]] std::optional<glm::dmat4> neutralPlaceOf(const SkinUse& use,
                                                         const std::set<std::uint32_t>& skeleton) const {
    if (skeleton.empty()) return std::nullopt;
    std::uint32_t shared = use.model_node;
    while (!skeleton.contains(shared)) shared = scene_->nodes[shared].parent;
    // What moves both a mesh and its bones would move it twice. Riggers turn that off, which FBX does not record.
    const bool is_apart = !moves_[shared] && isAbout(file_from_node_[shared], glm::dmat4(1.0));
    const bool follows_model = document_->tool() == Tool::kMaya && is_apart && use.clusters.front().has_bind;
    if (!follows_model && use.model_node == use.first_model_node) return std::nullopt;

    const Cluster& first = use.clusters.front();
    const glm::dmat4 neutral =
        follows_model ? first.world_from_bone * first.bone_from_model : file_from_node_[use.first_model_node];
    const bool stays = !(is_apart && moves_[use.model_node]) && isAbout(neutral, file_from_node_[use.model_node]);
    return stays || !isFinite(glm::inverse(neutral)) ? std::nullopt : std::optional(neutral);
  }

  /// Returns the copy of each node of `skeleton`, which holds all their ancestors too.
  std::map<std::uint32_t, std::uint32_t> copyBelow(std::uint32_t parent, const std::set<std::uint32_t>& skeleton,
                                                   const glm::dmat4& parent_from_file) {
    std::vector<SceneNode>& nodes = scene_->nodes;
    std::map<std::uint32_t, std::uint32_t> copies;
    for (const std::uint32_t node : skeleton) {
      SceneNode copy{.name = formatted("{} ({})", nodes[node].name, nodes[parent].name),
                     .parent_from_node = node == 0 ? parent_from_file : nodes[node].parent_from_node,
                     .parent = node == 0 ? parent : copies.at(nodes[node].parent),
                     .parts = nodes[node].parts};
      document_->job().unpack(2, sizeof copy + copy.name.size());
      copies[node] = static_cast<std::uint32_t>(nodes.size());
      nodes.push_back(std::move(copy));
      for (const auto& [clip, index] : tracks_[node]) {
        Track track = scene_->clips[clip].tracks[index];
        document_->job().unpack(track.times.size() + track.values.size() + sizeof track, sizeof(float));
        track.node = copies[node];
        scene_->clips[clip].tracks.push_back(std::move(track));
      }
    }
    return copies;
  }

  const Document* document_;
  const Hierarchy* hierarchy_;
  SceneDescription* scene_;
  std::vector<glm::dmat4> file_from_node_;                                ///< At rest, and before the axes are turned.
  std::vector<std::vector<std::pair<std::size_t, std::size_t>>> tracks_;  ///< For each node: a clip, and a track of it.
  std::vector<bool> moves_;                                               ///< In the world, in any clip.
};

}  // namespace

void addSkins(const Document& document, const Hierarchy& hierarchy, std::span<const SkinUse> uses) {
  if (uses.empty()) return;
  SkinMaker maker(document, hierarchy);
  for (const SkinUse& use : uses) maker.add(use);
}

}  // namespace myr::import::fbx
