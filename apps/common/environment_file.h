#pragma once

#include <glm/glm.hpp>

#include <string>
#include <vector>

namespace app {

/// As MyrEnvironmentDesc.
struct EnvironmentMap {
  glm::uvec2 size{0};
  std::vector<glm::vec3> texels;
};

/// From a Radiance or an OpenEXR file, whatever it is called.
EnvironmentMap readEnvironment(const std::string& path);

}  // namespace app
