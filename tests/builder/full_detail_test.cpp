// Full detail loses no part and no gap, whatever else is in the mesh.
#include <algorithm>

#include "builder/builder.h"
#include "format/cut.h"
#include "format/verify.h"
#include "support/exhibits.h"

namespace test::this_file {
namespace {

using namespace myr;

/// Builds a mesh whole, or in blocks, and fails on any warning.
TriangleMesh fullDetailOf(const Mesh& mesh, bool in_blocks = false) {
  Source source{.meshes = {{.positions = mesh.positions, .triangles = mesh.triangles, .materials = mesh.materials}},
                .scene = {.materials = {Material{}}}};
  source.meshes[0].normals.assign(mesh.positions.size(), {0.0F, 0.0F, 1.0F});
  source.scene.nodes.push_back({.mesh = 0});
  source.measureBounds();
  builder::BuildOptions options{.warn = [](const std::string& message) { ADD_FAILURE() << message; }};
  if (in_blocks) options.block_triangles = mesh.triangles.size() / 6;
  const Folder folder;
  builder::buildAsset(source, folder / "built.myr", options);
  const format::Asset asset(folder / "built.myr");
  format::verifyAsset(asset);
  return format::extractCut(asset, 0, 0.0);
}

std::vector<glm::dvec3> placesOf(const TriangleMesh& mesh) {
  std::vector<glm::dvec3> places;
  places.reserve(mesh.positions.size());
  for (const glm::dvec3 position : mesh.positions) places.push_back(mesh.origin + position);
  return places;
}

/// The furthest that any of `positions` is from a vertex of `cut`.
double furthestFrom(const TriangleMesh& cut, std::span<const glm::vec3> positions) {
  const std::vector<glm::dvec3> places = placesOf(cut);
  double furthest = 0.0;
  for (const glm::dvec3 position : positions) {
    double least = INFINITY;
    for (const glm::dvec3& place : places) least = std::min(least, glm::distance(place, position));
    furthest = std::max(furthest, least);
  }
  return furthest;
}

void addGround(Mesh& mesh, float side) {
  addSheet(mesh, {40, 40}, 0,
           [&](glm::vec2 at) { return glm::vec3(side * (at - 0.5F), std::sin(9.0F * at.x * at.y)); });
}

class FullDetail : public testing::TestWithParam<bool> {};

TEST_P(FullDetail, KeepsAThinCableOverLargeGround) {
  constexpr float kRadius = 0.002F;
  Mesh mesh;
  addTube(mesh, {8, 60}, kRadius, 0, [](float along) { return glm::vec3(along, 0.1F * std::sin(6.0F * along), 3.0F); });
  const std::vector<glm::vec3> cable = mesh.positions;
  addGround(mesh, 300.0F);
  const TriangleMesh cut = fullDetailOf(mesh, GetParam());
  EXPECT_EQ(cut.triangles.size(), mesh.triangles.size());
  EXPECT_LT(furthestFrom(cut, cable), kRadius / 16.0F);
}

TEST_P(FullDetail, KeepsAScanWithAStrayVertex) {
  for (const float away : {1.0e5F, 1.0e9F, 1.0e30F}) {
    Mesh mesh = makeBall(12);
    const std::vector<glm::vec3> ball = mesh.positions;
    mesh.addTriangle({20, 21, mesh.addPosition({away, 0.3F, 0.0F})}, 0);
    const TriangleMesh cut = fullDetailOf(mesh, GetParam());
    EXPECT_EQ(cut.triangles.size(), mesh.triangles.size()) << away;
    EXPECT_LT(furthestFrom(cut, ball), 0.01) << away;
  }
}

TEST_P(FullDetail, KeepsAThinPlateAndTheSlitBesideIt) {
  Mesh mesh;
  for (const float height : {5.0131F, 5.0151F}) {
    mesh.addClosedShape(1, 0, [&](const glm::vec3& on_cube) {
      return app::demos::Point{(on_cube * glm::vec3(20.0F, 20.0F, 0.0005F)) + glm::vec3(0.0F, 0.0F, height)};
    });
  }
  const std::vector<glm::vec3> plates = mesh.positions;
  addGround(mesh, 2000.0F);
  const TriangleMesh cut = fullDetailOf(mesh, GetParam());
  EXPECT_EQ(cut.triangles.size(), mesh.triangles.size());
  EXPECT_LT(furthestFrom(cut, plates), 1.0e-4);
}

TEST_P(FullDetail, KeepsEveryBitOfAnOpenBorder) {
  Mesh mesh;
  std::vector<glm::vec3> border;
  addSheet(mesh, {40, 40}, 0, [&](glm::vec2 at) {
    const glm::vec3 position((7.3F * at) - 1.0e-7F, 0.3F * std::sin(9.0F * at.x * at.y));
    if (glm::fract(at.x) == 0.0F || glm::fract(at.y) == 0.0F) border.push_back(position);
    return position;
  });
  EXPECT_EQ(furthestFrom(fullDetailOf(mesh, GetParam()), border), 0.0);
}

INSTANTIATE_TEST_SUITE_P(, FullDetail, testing::Bool(),
                         [](const auto& each) { return each.param ? "InBlocks" : "Whole"; });

}  // namespace
}  // namespace test::this_file
