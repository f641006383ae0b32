#include "format/page.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "format/page_encoder.h"
#include "support/clusters.h"

namespace test {
namespace {

using namespace myr;

/// Each triangle as the bytes of its vertices, turned to start at the least.
std::multiset<std::array<std::string, 3>> trianglesOf(const format::Cluster& cluster) {
  std::multiset<std::array<std::string, 3>> triangles;
  for (const glm::u8vec3 corners : cluster.triangles) {
    const auto bytes = [&](std::uint8_t i) {
      return std::string(reinterpret_cast<const char*>(&cluster.vertices[i]), sizeof(format::Vertex));
    };
    std::array<std::string, 3> turned{bytes(corners.x), bytes(corners.y), bytes(corners.z)};
    std::array<std::string, 3> least = turned;
    for (int turn = 0; turn < 2; ++turn) {
      std::ranges::rotate(turned, turned.begin() + 1);
      least = std::min(least, turned);
    }
    triangles.insert(least);
  }
  return triangles;
}

TEST(Page, LosesNothing) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const RandomGroup group(seed);
    const format::Page page = group.open(group.words);
    for (std::uint32_t i = 0; i < page.clusterCount(); ++i) {
      ASSERT_TRUE(trianglesOf(page.decode(i)) == trianglesOf(group.clusters[i]))
          << "seed " << seed << ", cluster " << i;
    }
  }
}

// Under the sanitizers, this also shows that what is accepted is decoded within the page.
TEST(Page, IsRefusedOrDecodesInRangeWhateverItsBits) {
  Random random(1);
  int refused = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const RandomGroup group(seed);
    for (int trial = 0; trial < 100; ++trial) {
      std::vector<std::uint32_t> words = group.words;
      words[random.below(trial % 2 == 0 ? words.size() : group.clusters.size() * layout::kSlotWords)] ^=
          1U << random.below(32);
      if (trial % 10 == 0) words.resize(random.below(words.size()));
      try {
        const format::Page page = group.open(words);
        for (std::uint32_t i = 0; i < page.clusterCount(); ++i) {
          const format::Cluster cluster = page.decode(i);
          for (const glm::u8vec3 corners : cluster.triangles) {
            ASSERT_LT(std::max({corners.x, corners.y, corners.z}), cluster.vertices.size());
          }
        }
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 400);
}

}  // namespace
}  // namespace test
