#pragma once

#include <glm/glm.hpp>

#include <string>
#include <vector>

namespace app {

/// A frame on the CPU, in rows from the top.
struct Picture {
  glm::uvec2 size{0};
  std::vector<glm::u8vec4> color;  ///< sRGB.
  std::vector<float> depth;        ///< Metres; 0 where nothing was drawn.
};

/// Without its alpha.
std::string encodePng(const Picture& picture);

}  // namespace app
