#include <algorithm>

#include "builder/triangle_tree.h"
#include "support/cuts.h"
#include "support/exhibits.h"

namespace test::this_file {
namespace {

using namespace myr;

std::vector<builder::Triangle> trianglesOf(const DecodedMesh::Cut& cut) {
  std::vector<builder::Triangle> triangles;
  for (const DecodedMesh::Cluster* cluster : cut) {
    for (const GridTriangle& each : cluster->triangles) triangles.push_back(std::bit_cast<builder::Triangle>(each));
  }
  return triangles;
}

/// From the corners and the middles of some triangles.
float furthestFrom(std::span<const builder::Triangle> from, std::span<const builder::Triangle> to) {
  std::vector<format::Cluster> clusters;
  for (const builder::Triangle& each : to) {
    if (clusters.empty() || clusters.back().triangles.size() == 40) clusters.emplace_back();
    format::Cluster& cluster = clusters.back();
    cluster.triangles.emplace_back(glm::uvec3(0, 1, 2) + static_cast<std::uint32_t>(cluster.vertices.size()));
    for (const glm::vec3& corner : each) cluster.vertices.push_back({.position = corner});
  }
  const builder::TriangleTree tree(clusters);
  float furthest = 0.0F;
  builder::TriangleTree::Hit hit;
  for (const builder::Triangle& each : from) {
    for (const glm::vec3& point : {each[0], each[1], each[2], builder::centroid(each)}) {
      hit = tree.nearest(point, hit.triangle, furthest);
      furthest = std::max(furthest, hit.distance);
    }
  }
  return furthest;
}

/// The builder measures at sample points, between which a surface may stray a little further.
void expectCutsNearTheSource(const Model& model) {
  const DecodedMesh mesh(Built(model).inside(), 0);
  const std::vector<builder::Triangle> source = trianglesOf(mesh.cut([](std::uint32_t) { return true; }));
  ASSERT_GT(mesh.hierarchy.groupCount(), 5U);
  for (std::uint32_t chosen = 1; chosen < mesh.hierarchy.groupCount(); ++chosen) {
    const float error = mesh.hierarchy.leaf(chosen).error;
    const std::vector<builder::Triangle> cut =
        trianglesOf(mesh.cut([&](std::uint32_t group) { return mesh.hierarchy.leaf(group).error > error; }));
    EXPECT_LE(furthestFrom(cut, source), 1.25F * error) << cut.size() << " triangles";
    EXPECT_LE(furthestFrom(source, cut), 1.25F * error) << cut.size() << " triangles";
  }
}

TEST(ThinParts, StayWithinTheirError) {
  for (const auto add :
       {&Exhibits::addBars, &Exhibits::addScaffold, &Exhibits::addWires, &Exhibits::addNet, &Exhibits::addRoofTiles}) {
    Exhibits exhibits(1);
    (exhibits.*add)();
    expectCutsNearTheSource(exhibits.model);
  }
}

TEST(ThinParts, ThatFloatBesideAScanAreNotLostWithoutAnError) {
  Mesh mesh = makeBall(16, 0.05F);
  Random random(1);
  for (int i = 0; i < 12; ++i) {
    const glm::vec3 middle = 1.3 * glm::normalize(randomPoint(random));
    const glm::vec3 half(0.002F, random.between(0.004F, 0.1F), 0.002F);
    mesh.addClosedShape(1, 0, [&](const glm::vec3& on_cube) { return app::demos::Point{middle + (on_cube * half)}; });
  }
  expectCutsNearTheSource(modelOf(std::move(mesh)));
}

}  // namespace
}  // namespace test::this_file
