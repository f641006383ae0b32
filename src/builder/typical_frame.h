// Makes one frame of an impostor from several drawings of it, so that it is as covered and as bright as their mean.
#pragma once

#include <glm/glm.hpp>

#include <span>
#include <vector>

namespace myr::builder {

struct FrameTexel {
  bool is_covered = false;
  glm::vec3 color{0.0F};
  glm::vec3 normal{0.0F};
};

/// For each texel, the trial to take it from. Most come from one, so that outlines stay whole.
std::vector<std::size_t> chooseTypicalTexels(std::span<const std::vector<FrameTexel>> trials);

}  // namespace myr::builder
