#include <gtest/gtest.h>

#include <glm/gtc/type_ptr.hpp>

#include "demos/forest/forest.h"
#include "demos/forest/planting.h"

namespace test::this_file {
namespace {

using namespace app::demos::forest;

TEST(Forest, HasAHundredThousandTreesAndAGiant) {
  const Planting planting = planPlanting(1.0);
  std::size_t trees = 0;
  for (std::uint32_t species = 0; species < kHazel; ++species) {
    EXPECT_FALSE(planting.plants.at(species).empty());
    trees += planting.plants.at(species).size();
  }
  EXPECT_GE(trees, 100'000U);
  EXPECT_GE(growSpecies(kGiantOak, 1.0, {}).triangles.size(), 3'900'000U);  // with room for what a build drops
}

TEST(Forest, CollidersLeaveNoGapBetweenSteps) {
  const app::Staging staging = stage(kUsualMechs);
  app::Moves before = staging.script(0);
  std::size_t shots = 0;
  for (std::uint64_t step = 1; step < 600; ++step) {
    app::Moves now = staging.script(step);
    ASSERT_EQ(now.colliders.size(), 3 * kUsualMechs);
    for (std::size_t i = 0; i < 2 * now.colliders.size(); ++i) {
      const MyrCollider& collider = now.colliders[i / 2];
      const glm::dvec3 start = glm::make_vec3(collider.ends[i % 2]) - glm::dvec3(glm::make_vec3(collider.moved[i % 2]));
      ASSERT_LT(glm::distance(start, glm::make_vec3(before.colliders[i / 2].ends[i % 2])), 1.0e-3);
    }
    shots += now.shots.size();
    before = std::move(now);
  }
  EXPECT_GT(shots, kUsualMechs);
}

}  // namespace
}  // namespace test::this_file
