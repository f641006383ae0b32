#include "format/page.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "format/deformation_codec.h"
#include "format/page_encoder.h"
#include "format/page_planes.h"
#include "support/clusters.h"

namespace test::this_file {
namespace {

using namespace myr;

template <typename T, std::size_t N>
std::string bytesOf(std::span<T, N> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

bool deformsInRange(const format::Deformation& vertex, const format::Hierarchy& mesh) {
  std::uint32_t sum = 0;
  for (const format::Influence& influence : vertex.weighted()) {
    if (influence.bone >= mesh.bones.size()) return false;
    sum += influence.weight;
  }
  return sum == (mesh.bones.empty() ? 0 : layout::kWholeWeight) &&
         (vertex.morphs.empty() || vertex.morphs.back().target < mesh.morph_reaches.size());
}

/// Each triangle as the bytes of its vertices, turned to start at the least.
std::multiset<std::array<std::string, 3>> trianglesOf(const format::Cluster& cluster) {
  std::multiset<std::array<std::string, 3>> triangles;
  for (const glm::u8vec3 corners : cluster.triangles) {
    const auto bytes = [&](std::uint8_t i) {
      std::string all = bytesOf(std::span(&cluster.vertices[i], 1));
      for (const std::vector<glm::ivec2>& set : cluster.more_uvs) all += bytesOf(std::span(&set[i], 1));
      if (cluster.deformations.empty()) return all;
      return all + bytesOf(std::span(cluster.deformations[i].influences)) +
             bytesOf(std::span(cluster.deformations[i].morphs));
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
    const RandomGroup group(seed, seed >= 30);
    const format::Page page = group.open(group.words);
    for (std::uint32_t i = 0; i < page.clusterCount(); ++i) {
      ASSERT_TRUE(trianglesOf(page.decode(i)) == trianglesOf(group.clusters[i]))
          << "seed " << seed << ", cluster " << i;
    }
  }
}

TEST(Page, SpendsOnlyTheFractionBitsThatItsVerticesHave) {
  const auto wordsWith = [](float fraction) {
    format::Cluster cluster;
    for (std::uint8_t i = 0; i < 32; ++i) cluster.vertices.push_back({.position = glm::vec3(i, i % 2, 0.0F)});
    for (std::uint8_t i = 2; i < 32; ++i) cluster.triangles.emplace_back(i - 2, i - 1, i);
    cluster.vertices[5].position.x += fraction;
    return format::encodePage(std::span(&cluster, 1), layout::kAttributeNormal, std::vector<Material>(1)).size();
  };
  // One more bit on each axis of 32 vertices is three words.
  EXPECT_EQ(wordsWith(0.5F), wordsWith(0.0F) + 3);
  EXPECT_EQ(wordsWith(0.1875F), wordsWith(0.0F) + 12);
}

Bytes planesOf(const RandomGroup& group) {
  Bytes all;
  for (const Bytes& plane : format::splitIntoPlanes(group.open(group.words)))
    all.insert(all.end(), plane.begin(), plane.end());
  return all;
}

TEST(Planes, GiveBackTheSameWords) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const RandomGroup group(seed, seed >= 30);
    ASSERT_TRUE(format::joinPlanes(planesOf(group), static_cast<std::uint32_t>(group.clusters.size())) == group.words)
        << seed;
  }
}

TEST(Planes, AreRefusedIfCutShortAndAreSafeWhateverTheirBytes) {
  Random random(1);
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const RandomGroup group(seed, seed >= 6);
    const Bytes good = planesOf(group);
    const auto errorFor = [&](ByteSpan planes) {
      return errorOf([&] {
        static_cast<void>(group.open(format::joinPlanes(planes, static_cast<std::uint32_t>(group.clusters.size()))));
      });
    };
    ASSERT_TRUE(mentions(errorFor(std::span(good).first(random.below(good.size()))), {"too short"}));
    int refused = 0;
    for (int trial = 0; trial < 40; ++trial) {
      Bytes changed = good;
      changed[random.below(trial % 2 == 0 ? good.size() : 64)] = static_cast<std::byte>(random.below(256));
      refused += errorFor(changed).empty() ? 0 : 1;
    }
    EXPECT_GT(refused, 5);
  }
}

TEST(Page, IsRefusedIfItEndsAfterItsRecords) {
  const RandomGroup group(0, false);
  format::Words words = group.words;
  words.resize(group.clusters.size() * layout::kSlotWords);
  EXPECT_TRUE(mentions(errorOf([&] { static_cast<void>(group.open(words)); }), {"past the end"}));
}

// Under the sanitizers, this also shows that what is accepted is decoded within the page.
TEST(Page, IsRefusedOrDecodesInRangeWhateverItsBits) {
  Random random(1);
  int refused = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const RandomGroup group(seed, seed >= 12);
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
          ASSERT_TRUE(std::ranges::all_of(cluster.deformations,
                                          [&](const auto& vertex) { return deformsInRange(vertex, group.mesh); }));
        }
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 400);
}

TEST(DeformationBlock, IsLaidOutAsSpecifiedAndRefusedIfItIsNot) {
  const format::Deformation vertex{
      .influences = {{{9, 2048}, {4, 1500}, {7, 548}}},
      .morphs = {{.target = 2, .position = {1, -1, 0}}, {.target = 5, .normal = {0, 3, 0}}}};
  format::Words good;
  format::writeDeformations({&vertex, 1}, good);
  constexpr std::uint32_t kInfluences = 2U | 0U << 2U | 1500U << 4U | 1U << 16U | 548U << 18U;
  const format::Words wanted{3U | 3U << 12U | 2U << 16U,
                             19,
                             4U | 7U << 16U,
                             9,
                             2U | 7U << 12U,
                             5U | 13U << 12U,
                             kInfluences,
                             1U << 5U,
                             ~0U << 5U,
                             0,
                             0,
                             0,
                             0,
                             0,
                             0,
                             0,
                             0,
                             3U << 5U,
                             0};
  ASSERT_EQ(good, wanted);

  const auto errorWith = [&](std::size_t word, std::uint32_t value) {
    format::Words words = good;
    words[word] = value;
    format::StreamTaker page(words, 0);
    return errorOf([&] { format::DeformationReader(page, 1).validate(10, 6); });
  };
  EXPECT_EQ(errorWith(0, good[0]), "");
  EXPECT_TRUE(mentions(errorWith(0, 3U | 9U << 12U), {"counts"}));
  EXPECT_TRUE(mentions(errorWith(0, 4000U | 3U << 12U), {"past the end"}));
  EXPECT_TRUE(mentions(errorWith(1, 20), {"length"}));
  EXPECT_TRUE(mentions(errorWith(3, 10), {"bone that does not exist"}));
  EXPECT_TRUE(mentions(errorWith(4, 2U | 8U << 12U), {"misplaced"}));
  EXPECT_TRUE(mentions(errorWith(5, 6U | 13U << 12U), {"target that does not exist"}));
  EXPECT_TRUE(mentions(errorWith(5, 2U | 13U << 12U), {"out of order"}));
  EXPECT_TRUE(mentions(errorWith(6, kInfluences | 3U), {"its cluster lacks"}));
  EXPECT_TRUE(mentions(errorWith(6, kInfluences | 2048U << 18U), {"weights"}));
  EXPECT_TRUE(mentions(errorWith(6, kInfluences & ~(1500U << 4U)), {"weights"}));
  EXPECT_TRUE(mentions(errorWith(7, 28), {"too wide"}));
}

}  // namespace
}  // namespace test::this_file
