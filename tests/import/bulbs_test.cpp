#include "import/bulbs.h"

#include <gtest/gtest.h>
#include <glm/gtc/matrix_transform.hpp>

namespace test::this_file {
namespace {

/// That a light gets at the middle of an octahedron, far from the origin, which has only so many of its faces.
float radiusInside(double reach, std::uint32_t faces) {
  myr::Source source;
  myr::TriangleMesh& mesh = source.meshes.emplace_back();
  mesh.positions = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  for (std::uint32_t i = 0; i < faces; ++i) mesh.triangles.emplace_back(i % 2, 2 + ((i / 2) % 2), 4 + (i / 4));
  const glm::dmat4 place = glm::translate(glm::dmat4(1.0), {1.0e6, 2.0, 3.0});
  source.scene.nodes = {{.parent_from_node = glm::scale(place, glm::dvec3(reach)), .mesh = 0},
                        {.parent_from_node = place},
                        {.parent_from_node = glm::translate(place, {0.0, 2.0 * reach, 0.0})}};
  source.scene.lights = {{.node = 2}, {.node = 1}};
  myr::import::fitLightsToBulbs(source);
  EXPECT_EQ(source.scene.lights[0].radius, 0.0F) << "of the light beside it";
  return source.scene.lights[1].radius;
}

TEST(Bulbs, GiveTheirRadiusToALightThatTheySealInButShadesAndRoomsDoNot) {
  EXPECT_NEAR(radiusInside(0.05, 8), 0.057F, 0.007F);
  EXPECT_EQ(radiusInside(0.05, 6), 0.0F);
  EXPECT_EQ(radiusInside(2.0, 8), 0.0F);
}

}  // namespace
}  // namespace test::this_file
