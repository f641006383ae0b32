#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "animation/packed_clip.h"

namespace myr::animation {

struct Joint {
  std::string name;
  std::uint32_t first_morph = kNone;
  std::uint32_t morph_count = 0;
  glm::dmat4 world_from_joint{1.0};  ///< At rest, as the file has it.
  /// In the joint's space: from where floats put it at rest to where it belongs. It is zero near the origin.
  glm::dvec3 rounding{0.0};
};

/// A scene's nodes as joints, and clips that drive them. Model space is the scene's world less `origin`.
class Skeleton {
 public:
  /// The scenes are valid, and are copied from.
  Skeleton(const SceneDescription& scene, std::span<const SceneDescription* const> clip_libraries);

  [[nodiscard]] std::uint32_t jointCount() const { return static_cast<std::uint32_t>(joints_.size()); }
  [[nodiscard]] std::uint32_t morphCount() const { return static_cast<std::uint32_t>(rest_.size() - morphStart()); }
  [[nodiscard]] const std::vector<Joint>& joints() const { return joints_; }
  [[nodiscard]] const std::vector<PackedClip>& clips() const { return clips_; }
  [[nodiscard]] const glm::dvec3& origin() const { return origin_; }
  /// What a joint's translation gains in a pose, which lies about the origin.
  [[nodiscard]] glm::dvec3 shift(std::uint32_t joint) const;
  [[nodiscard]] std::uint32_t parent(std::uint32_t joint) const { return parents_[joint]; }

  /// These two fail unless it exists.
  [[nodiscard]] const Joint& joint(std::uint32_t index) const;
  [[nodiscard]] const PackedClip& clip(std::uint32_t index) const;
  /// The first of that name, or kNone.
  [[nodiscard]] std::uint32_t findJoint(std::string_view name) const;
  [[nodiscard]] std::uint32_t findClip(std::string_view name) const;

  /// The joint of each node of a scene, or kNone: by index if it has just these nodes, and else by name. A bone and its
  /// mesh often share a name, so a node that shows a mesh prefers another that does, and one that does not likewise.
  class Matches {
   public:
    /// Both must outlive this.
    Matches(const Skeleton& skeleton, const SceneDescription& scene);
    [[nodiscard]] std::uint32_t operator[](std::uint32_t node) const;

   private:
    const Skeleton* skeleton_;
    std::span<const SceneNode> nodes_;
    bool by_index_;
  };

  /// A joint, and then all that descend from it.
  [[nodiscard]] std::span<const std::uint32_t> subtree(std::uint32_t joint) const;
  [[nodiscard]] bool descends(std::uint32_t joint, std::uint32_t ancestor) const;

  /// A local pose.
  [[nodiscard]] std::span<const float> rest() const { return rest_; }
  [[nodiscard]] std::size_t morphStart() const { return divideRoundingUp(jointCount(), kLanes) * kBlockFloats; }
  [[nodiscard]] Place place(std::uint32_t joint, Property property) const;
  void toModelSpace(std::span<const float> pose, std::span<Affine> joints) const;

 private:
  /// What a joint's translation, rotation and scale, in floats, cannot say.
  struct Correction {
    std::uint32_t joint = 0;
    Affine shear{1.0F};     ///< Comes before them.
    glm::vec3 nudge{0.0F};  ///< In model space. It undoes the rounding of a long way out and a long way back.

    [[nodiscard]] Affine apply(const Affine& model_from_joint) const;
  };
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 1;
  };

  void addJoints(const SceneDescription& scene);
  void setRest(const SceneDescription& scene);
  void findCorrections(const SceneDescription& scene);
  void orderSubtrees();
  void addClips(const SceneDescription& scene);

  glm::dvec3 origin_;
  std::vector<Joint> joints_;
  std::vector<std::uint32_t> parents_;
  std::map<std::string, std::uint32_t, std::less<>> joints_by_name_;
  std::map<std::pair<std::string, bool>, std::uint32_t> joints_by_role_;  ///< By name, and whether it shows a mesh.
  std::vector<float> rest_;
  std::vector<Correction> corrections_;  ///< In the order of their joints.
  std::vector<std::uint32_t> depth_first_;
  std::vector<Range> subtrees_;  ///< Of that order.
  std::vector<PackedClip> clips_;
};

/// Its name in quotes, or else its index, for messages.
std::string label(std::string_view name, std::uint32_t index);

}  // namespace myr::animation
