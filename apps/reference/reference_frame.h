#pragma once

#include <glm/glm.hpp>

#include <array>

#include "common/shadows.h"
#include "host/renderer.h"

namespace app {

/// As in frame.glsl.
struct ReferenceFrame {
  static constexpr std::uint32_t kViewPane = MYR_CASCADE_COUNT;

  /// `camera` must leave nothing to its default.
  ReferenceFrame(const MyrCamera& camera, glm::uvec2 target_size, const Look& look, const MyrLighting& lighting,
                 const Bounds& bounds);

  std::array<glm::mat4, MYR_CASCADE_COUNT + 1> clip_from_relative{};
  glm::vec4 cascade_depths{0.0F};
  glm::vec4 cascade_texels{0.0F};
  std::array<glm::vec4, 5> lights{};
  glm::vec3 forward{0.0F};
  std::uint32_t mode;
  glm::vec3 right{0.0F};
  std::uint32_t orthographic;
  glm::vec3 down{0.0F};
  std::uint32_t supersampling;
  glm::vec2 size;
  glm::vec2 depth_terms{0.0F};
  float gain = 1.0F;
  float pixel_error;
  std::uint32_t shadow_size;

 private:
  void project(const MyrCamera& camera);
};

}  // namespace app
