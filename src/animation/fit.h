// Resolving the meshes of a scene against a skeleton.
#pragma once

#include <optional>

#include "animation/skeleton.h"

namespace myr::animation {

/// As MyrPartDesc.
struct Part {
  const SceneDescription* scene = nullptr;
  std::optional<std::span<const std::uint32_t>> nodes;
  std::string socket;
  glm::dmat4 socket_from_part{1.0};
};

/// As MyrAttachment.
struct Attachment {
  std::uint32_t node = 0;
  std::uint32_t mesh = 0;
  std::uint32_t first_morph = kNone;
  std::uint32_t joint = kNone;
  std::vector<std::uint32_t> joints;
  std::vector<Affine> inverse_binds;
  glm::dmat4 joint_from_mesh{1.0};
  glm::dmat4 paint_from_mesh{1.0};
};

/// One for each of the part's nodes that shows a mesh. If it does not fit, the error names the joint.
std::vector<Attachment> fit(const Skeleton& skeleton, const Part& part);

}  // namespace myr::animation
