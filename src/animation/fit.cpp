#include "animation/fit.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <numeric>

#include "core/error.h"

namespace myr::animation {
namespace {

class Fitter {
 public:
  Fitter(const Skeleton& skeleton, const Part& part)
      : skeleton_(&skeleton),
        part_(&part),
        nodes_(part.scene->nodes),
        matches_(skeleton, *part.scene),
        socket_(skeleton.findJoint(part.socket)) {
    checkArgument(part.socket.empty() || socket_ != kNone, "the skeleton has no joint \"{}\" for a socket",
                  part.socket);
  }

  [[nodiscard]] Attachment attach(std::uint32_t node) const {
    Attachment attachment{.node = node, .mesh = nodes_[node].mesh, .first_morph = firstMorph(node)};
    if (nodes_[node].skin == kNone) {
      hang(attachment);
    } else {
      bind(attachment, part_->scene->skins[nodes_[node].skin]);
    }
    return attachment;
  }

 private:
  [[nodiscard]] std::uint32_t firstMorph(std::uint32_t node) const {
    const std::size_t count = nodes_[node].morph_weights.size();
    if (count == 0 || matches_[node] == kNone) return kNone;
    const Joint& joint = skeleton_->joint(matches_[node]);
    checkArgument(joint.morph_count == 0 || joint.morph_count == count,
                  "it has {} morph targets, but joint \"{}\" has {} weights", count, joint.name, joint.morph_count);
    return joint.first_morph;
  }

  void hang(Attachment& attachment) const {
    glm::dmat4 joint_from_mesh(1.0);
    std::uint32_t above = attachment.node;
    for (; above != kNone && (socket_ != kNone || matches_[above] == kNone); above = nodes_[above].parent) {
      joint_from_mesh = nodes_[above].parent_from_node * joint_from_mesh;
    }
    if (socket_ != kNone) {
      attachment.joint = socket_;
      joint_from_mesh = part_->socket_from_part * joint_from_mesh;
    } else {
      checkArgument(above != kNone, "the skeleton has no joint of its name or of an ancestor's: name a socket");
      attachment.joint = matches_[above];
    }
    const Joint& joint = skeleton_->joint(attachment.joint);
    attachment.joint_from_mesh = glm::translate(glm::dmat4(1.0), joint.rounding) * joint_from_mesh;
    attachment.paint_from_mesh = joint.world_from_joint * joint_from_mesh;
  }

  void bind(Attachment& attachment, const Skin& skin) const {
    for (const std::uint32_t node : skin.joints) {
      if (matches_[node] == kNone) {
        fail(ErrorCode::kInvalidArgument, "its skin needs joint {}, which the skeleton lacks",
             label(nodes_[node].name, node));
      }
      attachment.joints.push_back(matches_[node]);
    }
    attachment.inverse_binds = skin.inverse_binds;
    // If the skeleton rests as the mesh was bound, all joints agree. If not, the one nearest the root has moved least.
    const auto first = std::ranges::min_element(attachment.joints);
    attachment.paint_from_mesh =
        skeleton_->joint(*first).world_from_joint *
        toMatrix(skin.inverse_binds[static_cast<std::size_t>(first - attachment.joints.begin())]);
  }

  const Skeleton* skeleton_;
  const Part* part_;
  std::span<const SceneNode> nodes_;
  Skeleton::Matches matches_;
  std::uint32_t socket_;
};

}  // namespace

std::vector<Attachment> fit(const Skeleton& skeleton, const Part& part) {
  checkArgument(isFinite(part.socket_from_part), "socket_from_part is not finite");
  const std::vector<SceneNode>& nodes = part.scene->nodes;
  std::vector<std::uint32_t> all(nodes.size());
  std::iota(all.begin(), all.end(), 0U);

  const Fitter fitter(skeleton, part);
  std::vector<Attachment> attachments;
  for (const std::uint32_t node : part.nodes.value_or(all)) {
    checkArgument(node < nodes.size(), "node {} does not exist: there are {}", node, nodes.size());
    if (nodes[node].mesh == kNone) continue;
    within(formatted("node {} does not fit", label(nodes[node].name, node)),
           [&] { attachments.push_back(fitter.attach(node)); });
  }
  return attachments;
}

}  // namespace myr::animation
