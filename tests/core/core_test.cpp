#include <glm/gtc/matrix_transform.hpp>

#include "core/file.h"
#include "core/range_allocator.h"
#include "core/slot_map.h"
#include "core/source.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;

TEST(RangeAllocator, NeverOverlapsAndJoinsWhatComesBack) {
  Random random(1);
  RangeAllocator allocator(10, 1000);
  std::vector<bool> taken(1010);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> held;
  const auto releaseOne = [&] {
    std::swap(held[random.below(held.size())], held.back());
    allocator.release(held.back().first, held.back().second);
    std::fill_n(taken.begin() + held.back().first, held.back().second, false);
    held.pop_back();
  };
  for (int step = 0; step < 5000; ++step) {
    const std::uint32_t count = 1 + random.below(60);
    const std::optional<std::uint32_t> first = allocator.allocate(count);
    if (!first) {
      ASSERT_EQ(std::search_n(taken.begin() + 10, taken.end(), count, false), taken.end());
      releaseOne();
      continue;
    }
    ASSERT_GE(*first, 10U);
    for (std::uint32_t i = *first; i < *first + count; ++i) {
      ASSERT_FALSE(taken.at(i));
      taken[i] = true;
    }
    held.emplace_back(*first, count);
  }
  while (!held.empty()) releaseOne();
  EXPECT_EQ(allocator.allocate(1000), 10U);
}

TEST(SlotMap, RefusesAnIdOnceItsSlotIsReused) {
  SlotMap<int> map("thing");
  const std::uint64_t old = map.insert(1);
  map.erase(old);
  const std::uint64_t fresh = map.insert(2);
  EXPECT_EQ(SlotMap<int>::indexOf(fresh), SlotMap<int>::indexOf(old));
  EXPECT_EQ(map.at(fresh), 2);
  for (const std::uint64_t bad : {old, std::uint64_t{0}, fresh + 1}) {
    EXPECT_TRUE(mentions(errorOf([&] { map.at(bad); }), {"thing", "stale"}));
  }
}

TEST(Source, MeasuresTheBoundsOfEveryVertexAsPlaced) {
  Random random(1);
  Source source{.meshes = {{.origin = {1.0, 2.0, 3.0}, .positions = makeTorus(20).positions}}};
  BasicBox<double> expected;
  for (int i = 0; i < 40; ++i) {
    const glm::dmat4 transform =
        glm::rotate(glm::translate(glm::dmat4(1.0), randomPoint(random)), 1.0 * i, randomPoint(random));
    source.scene.nodes.push_back({.parent_from_node = transform, .mesh = 0});
    for (const glm::dvec3 position : source.meshes[0].positions) {
      expected.add(transform * glm::dvec4(source.meshes[0].origin + position, 1.0));
    }
  }
  source.measureBounds();
  EXPECT_LT(glm::distance(source.scene.bounds.min, expected.min), 1.0e-5);
  EXPECT_LT(glm::distance(source.scene.bounds.max, expected.max), 1.0e-5);
}

TEST(Math, MaxScaleBoundsEveryDirection) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const glm::dmat3 transform{randomPoint(random), randomPoint(random), randomPoint(random)};
    ASSERT_LE(glm::length(transform * glm::normalize(randomPoint(random))), maxScale(transform));
  }
}

}  // namespace
}  // namespace test::this_file
