#include "import/tangents.h"

#include <algorithm>

#include "import/clean.h"
#include "import/import.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;

Material normalMapped() {
  Material material;
  material.maps[kNormalMap].image = 0;
  return material;
}

TriangleMesh cleaned(TriangleMesh mesh, const Material& material) {
  import::Dropped dropped;
  import::cleanMesh(mesh, {&material, 1}, dropped);
  return mesh;
}

TEST(Tangents, SplitVerticesOnAMirror) {
  const TriangleMesh square = makeMappedSquare(
      2, [](glm::vec2 point, glm::vec2) { return glm::vec2(std::abs(point.x - 0.5F), 1.0F - point.y); });
  EXPECT_EQ(cleaned(square, {}).positions.size(), 9U);
  EXPECT_TRUE(cleaned(square, {}).tangents.empty());

  const TriangleMesh mesh = cleaned(square, normalMapped());
  EXPECT_EQ(mesh.positions.size(), 12U);
  for (const glm::uvec3& t : mesh.triangles) {
    const float side = mesh.positions[t.x].x + mesh.positions[t.y].x + mesh.positions[t.z].x > 1.5F ? 1.0F : -1.0F;
    for (int corner = 0; corner < 3; ++corner) EXPECT_EQ(mesh.tangents[t[corner]], glm::vec4(side, 0, 0, side));
  }
}

TEST(Tangents, AreKeptWhereGivenAndAlwaysOfUnitLength) {
  TriangleMesh square = makeMappedSquare(1, [](glm::vec2, glm::vec2) { return glm::vec2(0.0F); });
  square.tangents.resize(6, glm::vec4(0.0F));
  square.tangents[1] = {0, 3, 0, -2};
  square.tangents[5].x = NAN;
  const TriangleMesh mesh = cleaned(square, normalMapped());
  EXPECT_EQ(mesh.tangents.at(mesh.triangles[0].y), glm::vec4(0, 1, 0, -1));
  for (const glm::vec4& tangent : mesh.tangents) EXPECT_EQ(glm::length(glm::vec2(tangent)), 1.0F);
}

/// At each corner, how far the tangent that is made is from the one that the model has, once its sign is times `sign`.
std::vector<float> distancesFromShipped(const Source& source, float sign) {
  std::vector<float> distances;
  for (const TriangleMesh& shipped : source.meshes) {
    if (shipped.tangents.empty()) continue;
    TriangleMesh made = shipped;
    made.tangents.clear();
    import::fillMissingTangents(made, std::vector(source.scene.materials.size(), normalMapped()));
    for (std::size_t i = 0; i < 3 * made.triangles.size(); ++i) {
      const auto at = [&](const TriangleMesh& mesh) {
        return mesh.tangents.at(mesh.triangles[i / 3][static_cast<int>(i % 3)]);
      };
      distances.push_back(glm::distance(at(made), at(shipped) * glm::vec4(1.0F, 1.0F, 1.0F, sign)));
    }
  }
  std::ranges::sort(distances);
  return distances;
}

// Their tools average a little differently from MikkTSpace, and the last two files have every bitangent the other way.
TEST_F(SharedModels, TangentsMatchThoseThatModelsShipWith) {
  for (const auto& [name, sign] : {std::pair{"hard_surface/flight_helmet.glb", 1.0F},
                                   {"formats/fbx/maya_cube_6100_binary.fbx", 1.0F},
                                   {"hard_surface/steampunk_robot.glb", -1.0F},
                                   {"skinned/pigman.glb", -1.0F}}) {
    const std::vector<float> distances = distancesFromShipped(import::importModel(pathOf(name), {}), sign);
    EXPECT_LT(distances.at(distances.size() / 2), glm::radians(0.5F)) << name;
    EXPECT_LT(distances.at(distances.size() * 99 / 100), glm::radians(15.0F)) << name;
  }
}

}  // namespace
}  // namespace test::this_file
