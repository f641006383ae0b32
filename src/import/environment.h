#pragma once

#include <string>
#include <vector>

#include "core/math.h"

namespace myr::import {

struct Environment {
  glm::uvec2 size{0};
  std::vector<glm::vec3> texels;  ///< Linear, in rows from the top.
};

/// From a Radiance or an OpenEXR file, told apart by its first bytes.
Environment importEnvironment(const std::string& path);

}  // namespace myr::import
