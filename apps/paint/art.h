// The images that liveries use: read from files, or generated.
#pragma once

#include <glm/glm.hpp>

#include <memory>
#include <string>
#include <vector>

namespace app {

struct Art {
  std::string shape;  ///< One of these two says where it came from.
  std::string path;   ///< Absolute.
  glm::uvec2 size{0};
  std::vector<glm::u8vec4> texels;  ///< In rows from the top.
};

/// Art never changes, so liveries and their copies share it.
using SharedArt = std::shared_ptr<const Art>;

/// From any file that myrImportImage reads.
SharedArt readArt(const std::string& path);

std::vector<std::string> shapeNames();
/// White on clear. `name` is one of those, or a number; the error lists them.
SharedArt makeShape(const std::string& name);

}  // namespace app
