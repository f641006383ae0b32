#include "builder/triangle_tree.h"

#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;

// Their boxes overlap so much that the tree bounds them by slabs too.
TEST(TriangleTree, FindsTheNearestOfSlantingSliversAsBruteForceDoes) {
  Random random(1);
  std::vector<format::Cluster> clusters(13);
  for (format::Cluster& cluster : clusters) {
    for (std::uint8_t first = 0; first < 237; first += 3) {
      const glm::dvec3 middle = 1000.0 * randomPoint(random);
      for (const double along : {-3000.0, 0.0, 3000.0}) {
        cluster.vertices.push_back({.position = glm::trunc(middle + along + (20.0 * randomPoint(random)))});
      }
      cluster.triangles.emplace_back(first, first + 1, first + 2);
    }
  }
  const builder::TriangleTree tree(clusters);
  for (int trial = 0; trial < 300; ++trial) {
    const glm::vec3 point = 2000.0 * randomPoint(random);
    float nearest = std::numeric_limits<float>::max();
    for (std::uint32_t i = 0; i < tree.size(); ++i) {
      const builder::Triangle corners = tree.triangle(i);
      nearest = std::min(nearest, glm::distance(point, glm::mat3(corners[0], corners[1], corners[2]) *
                                                           builder::nearestShares(point, corners)));
    }
    ASSERT_NEAR(tree.nearest(point, random.below(tree.size()), 0.0F).distance, nearest, 0.05F);
  }
}

}  // namespace
}  // namespace test::this_file
