// The builder's tools for one patch, against brute force and against what geometry allows.
#include <algorithm>
#include <bit>
#include <map>

#include "builder/split.h"
#include "builder/triangle_tree.h"
#include "core/sweeps.h"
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

TEST(TriangleTree, ApproachesNeverUnderstateADistanceAndMostlyEndBelowTheirPoints) {
  const builder::Patch patch = patchOf(makeTorus(40));
  const builder::TriangleTree tree(builder::splitIntoClusters(patch));
  Random random(1);
  std::array<glm::vec3, builder::TriangleTree::kBatch> points{};
  for (glm::vec3& point : points)
    point =
        builder::centroid(patch.triangle(random.below(patch.triangleCount()))) + glm::vec3(20.0 * randomPoint(random));
  std::array<builder::TriangleTree::Approach, points.size()> found{};
  tree.approach(points, 0.0F, found);
  std::size_t exact = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float least = tree.nearest(points[i], 0, 0.0F).distance;
    EXPECT_GE(found[i].hit.distance, builder::distanceTo(points[i], tree.triangle(found[i].hit.triangle)) - 0.05F);
    EXPECT_NEAR(tree.pursue(points[i], found[i], 0, 0.0F, 0.0F).distance, least, 0.05F);
    exact += found[i].is_below && found[i].hit.distance < least + 1.0F ? 1U : 0U;
  }
  EXPECT_GT(exact, points.size() * 9 / 10);
}

TEST(Points, AreTheFirstOfEachPositionInShortListsAndLong) {
  Random random(1);
  for (const std::size_t count : {0U, 100U, 100'000U}) {
    std::vector<glm::vec3> positions(count);
    for (glm::vec3& position : positions) position = glm::trunc(20.0 * randomPoint(random));  // with both zeros
    const std::vector<std::uint32_t> points = builder::findPoints(positions);
    std::map<std::array<float, 3>, std::uint32_t> firsts;
    for (std::uint32_t i = 0; i < count; ++i)
      ASSERT_EQ(points[i], firsts.try_emplace({positions[i].x, positions[i].y, positions[i].z}, i).first->second);
  }
}

TEST(Sweep, GivesEachPointItsTrianglesOnceAndInOrder) {
  const Mesh mesh = makeTorus(40);
  const auto sweep = [&](std::size_t length) {
    std::vector<std::vector<std::size_t>> fans(mesh.positions.size());
    const auto visit = [&](std::size_t triangle, const glm::uvec3& points, SweepTurn turn) {
      for (const std::uint32_t point : {points.x, points.y, points.z}) {
        if (turn.has(point)) fans[point].push_back(triangle);
      }
    };
    tbb::task_arena(2).execute([&] {
      sweepTriangles(mesh.triangles.size(), [&](std::size_t i) { return mesh.triangles[i]; }, visit, length);
    });
    return fans;
  };
  EXPECT_TRUE(sweep(250) == sweep(mesh.triangles.size()));
}

}  // namespace
}  // namespace test::this_file
