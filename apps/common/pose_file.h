#pragma once

#include <myriad/renderer.h>

#include <glm/glm.hpp>

#include <optional>
#include <string>
#include <vector>

namespace app {

/// One of the frames of a transforms.json.
struct PosedFrame {
  MyrCamera camera{};  ///< With no lens.
  glm::uvec2 size{0};
  glm::dvec2 focal_lengths{0.0};
  glm::dvec2 center{0.0};  ///< From the top left corner of the picture.
};

/// Reads nerfstudio's transforms.json, or that of NeRF's synthetic scenes. A `size` replaces the file's, and its lenses
/// are scaled to suit. `usual_size` is for a file that has only angles.
std::vector<PosedFrame> readPoseFile(const std::string& path, std::optional<glm::uvec2> size, glm::uvec2 usual_size);

}  // namespace app
