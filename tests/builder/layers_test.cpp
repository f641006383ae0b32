#include <gtest/gtest.h>

#include <glm/gtc/constants.hpp>

#include "format/cut.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;

/// A square from -1 to 1 with low waves, chequered by its vertices' colours.
void addChequeredWall(Mesh& mesh, std::uint32_t cells, float size, float height) {
  mesh.addGrid(glm::uvec2(cells), 0, [&](std::uint32_t column, std::uint32_t row) {
    const glm::vec2 at = size * ((2.0F * glm::vec2(column, row) / static_cast<float>(cells)) - 1.0F);
    return app::demos::Point{{at, height + (0.02F * std::sin(3.0F * at.x) * std::cos(2.0F * at.y))},
                             glm::vec3(((column / 2) + (row / 2)) % 2 == 0 ? 0.05F : 0.8F)};
  });
}

// The wall becomes a layer, but its own colours lie beside each other, and none can be lost under another.
TEST(CloseLayers, CostAWallNothingForTheColoursWithinIt) {
  Mesh wall;
  addChequeredWall(wall, 96, 1.0F, 0.0F);
  Mesh poster;
  addChequeredWall(poster, 8, 0.3F, 0.002F);
  Model model = modelOf(wall);
  // Fine enough for the gap, or only one of the two walls would be refined, and they would round differently.
  const MyrBuildDesc fine{.precision = 3.0e-5};
  const format::Asset alone = Built(model, fine).inside();
  model.place(model.addMesh(std::move(poster)), glm::dmat4(1.0));
  const format::Asset covered = Built(model, fine).inside();
  ASSERT_TRUE(covered.meshes()[1].lifts);
  for (const double error : {0.01, 0.02, 0.04, 0.08, 0.16}) {
    EXPECT_LE(10 * format::measureCut(covered.meshes()[0], error).triangles,
              11 * format::measureCut(alone.meshes()[0], error).triangles)
        << error;
  }
}

// A disc that shrinks stays within the gap of its wall, so distance alone would let it go.
TEST(CloseLayers, KeepADecalThatDiffersOnlyInColour) {
  constexpr float kRadius = 0.15F;
  constexpr float kGap = 0.001F;
  Mesh mesh;
  mesh.addGrid({12, 12}, 0, [](std::uint32_t column, std::uint32_t row) {
    return app::demos::Point{{(glm::vec2(column, row) / 6.0F) - 1.0F, 0.0F}};
  });
  for (const float x : {-0.5F, 0.0F, 0.5F}) {
    mesh.addGrid({4, 24}, 0, [&](std::uint32_t ring, std::uint32_t spoke) {
      const float angle = glm::two_pi<float>() * static_cast<float>(spoke % 24) / 24.0F;
      const float radius = kRadius * static_cast<float>(ring) / 4.0F;
      return app::demos::Point{{x + (radius * std::cos(angle)), radius * std::sin(angle), kGap}, {1.0F, 0.0F, 0.0F}};
    });
  }
  const format::Asset asset = Built(modelOf(std::move(mesh))).inside();
  const TriangleMesh cut = format::extractCut(asset, 0, kRadius / 8.0F);
  float red = 0.0F;
  for (const glm::uvec3& t : cut.triangles) {
    const glm::vec3 normal =
        glm::cross(cut.positions[t.y] - cut.positions[t.x], cut.positions[t.z] - cut.positions[t.x]);
    if (cut.colors[t.x].g < 128) red += normal.z / 2.0F;
  }
  EXPECT_LT(cut.triangles.size(), 300U);
  EXPECT_NEAR(red / (3.0F * glm::pi<float>() * kRadius * kRadius), 1.0, 0.25);
}

}  // namespace
}  // namespace test::this_file
