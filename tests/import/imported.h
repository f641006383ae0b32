#pragma once

#include "import/import.h"
#include "support/files.h"

namespace test {

/// Imports files that a test writes.
class Import : public testing::Test {
 protected:
  myr::Source load(std::string_view name, std::string_view bytes) {
    warnings.clear();
    return myr::import::importModel(folder.write(name, bytes),
                                    {.warn = [&](const std::string& line) { warnings += line + '\n'; }});
  }

  std::string errorFor(std::string_view name, std::string_view bytes) {
    return errorOf([&] { load(name, bytes); });
  }

  Folder folder;
  std::string warnings;
};

/// The sum of each triangle's normal times its area.
inline glm::vec3 vectorArea(const myr::TriangleMesh& mesh) {
  glm::vec3 sum(0.0F);
  for (const glm::uvec3& t : mesh.triangles) {
    sum += glm::cross(mesh.positions[t.y] - mesh.positions[t.x], mesh.positions[t.z] - mesh.positions[t.x]) / 2.0F;
  }
  return sum;
}

}  // namespace test
