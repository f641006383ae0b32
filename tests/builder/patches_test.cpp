// The builder's tools for one patch, against brute force and against what geometry allows.
#include <algorithm>
#include <bit>

#include "builder/split.h"
#include "builder/triangle_tree.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;

builder::Patch patchOf(const Mesh& mesh) {
  builder::Patch patch;
  for (const glm::vec3& position : mesh.positions)
    patch.vertices.push_back({.position = glm::round(4096.0F * position) + 0.0F});
  for (const glm::uvec3& each : mesh.triangles) patch.indices.insert(patch.indices.end(), {each.x, each.y, each.z});
  patch.weld();
  return patch;
}

TEST(Split, KeepsEveryTriangleInFullClusters) {
  for (const Mesh& mesh : {makeBall(40), makeSheet(30, 0.2F), makeConfetti(3000)}) {
    const builder::Patch patch = patchOf(mesh);
    const std::vector<builder::Cluster> clusters = builder::splitIntoClusters(patch);
    std::vector<std::array<float, 9>> given;
    std::vector<std::array<float, 9>> kept;
    given.reserve(patch.triangleCount());
    for (std::size_t i = 0; i < patch.triangleCount(); ++i)
      given.push_back(std::bit_cast<std::array<float, 9>>(patch.triangle(i)));
    std::size_t vertices = 0;
    for (const builder::Cluster& cluster : clusters) {
      vertices += cluster.vertices.size();
      for (std::size_t i = 0; i < cluster.triangles.size(); ++i)
        kept.push_back(std::bit_cast<std::array<float, 9>>(builder::triangleOf(cluster, i)));
    }
    std::ranges::sort(given);
    std::ranges::sort(kept);
    EXPECT_TRUE(given == kept);
    if (patch.vertices.size() > given.size()) continue;
    // The roundest 128 triangles of a regular mesh have 79 vertices.
    EXPECT_GT(given.size(), 115 * clusters.size());
    EXPECT_LT(128 * vertices, 88 * given.size());
  }
}

TEST(TriangleTree, FindsTheNearestTriangleFromAnyHint) {
  Random random(1);
  for (const Mesh& mesh : {makeTorus(12), makeCube(6), makeConfetti(500)}) {
    const builder::Patch patch = patchOf(mesh);
    const builder::TriangleTree tree(builder::splitIntoClusters(patch));
    for (int i = 0; i < 100; ++i) {
      const glm::vec3 point = 5000.0 * randomPoint(random);
      float least = INFINITY;
      for (std::size_t j = 0; j < patch.triangleCount(); ++j) {
        const auto [a, b, c] = patch.triangle(j);
        least = std::min(least, glm::distance(point, glm::mat3(a, b, c) * builder::nearestShares(point, {a, b, c})));
      }
      const std::uint32_t hint = random.below(static_cast<std::uint32_t>(tree.size()));
      EXPECT_NEAR(tree.nearest(point, hint, 0.0F).distance, least, 0.05F);
      const float rough = tree.nearest(point, hint, 2.0F * least, 3.0F * least).distance;
      EXPECT_TRUE(rough > least - 0.05F && rough <= (3.0F * least) + 0.05F) << rough << " for " << least;
    }
  }
}

}  // namespace
}  // namespace test::this_file
