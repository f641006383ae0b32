#include <gtest/gtest.h>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <map>
#include <set>

#include "common/failure.h"
#include "demos/demos.h"
#include "demos/mechs/crowd.h"
#include "demos/mechs/ground.h"
#include "demos/mechs/parts.h"
#include "demos/mechs/rig.h"

namespace test::this_file {
namespace {

using namespace app::demos::mechs;

TEST(Mechs, AnyChoiceOfPartsHasAHundredThousandTriangles) {
  std::size_t fewest = 0;
  for (std::uint32_t slot = 0; slot < kSlots; ++slot) {
    std::set<std::size_t> counts;
    for (std::uint32_t line = 0; line < kLines; ++line)
      counts.insert(makePart(slot, line, 1.0F, nullptr).triangles.size());
    fewest += *counts.begin();
  }
  EXPECT_GE(fewest, 102'000U);  // with room for the slivers that a build drops
}

TEST(Mechs, PartsAreClosed) {
  for (std::uint32_t i = 0; i < kLines; ++i) {
    const app::demos::Mesh part = makePart(i % kSlots, i, 0.4F, nullptr);
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
    for (const glm::uvec3& corners : part.triangles) {
      for (int edge = 0; edge < 3; ++edge) {
        balance[std::minmax(corners[edge], corners[(edge + 1) % 3])] +=
            corners[edge] < corners[(edge + 1) % 3] ? 1 : -1;
      }
    }
    EXPECT_TRUE(std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; })) << part.name;
  }
}

TEST(Mechs, DifferAndKeepTheirFeetOnTheGround) {
  const myriad::Source source = app::demos::makeMechs(0.01);
  app::Contents contents(myrGetSourceContents(source.get()));
  app::Cast cast = castCrowd(myrGetSourceContents(source.get()), 200, contents);
  std::set<std::vector<std::uint32_t>> choices;
  for (const app::Actor& actor : cast.actors) choices.insert(actor.parts);
  EXPECT_EQ(choices.size(), 200U);

  for (const double time : {0.0, 1.7, 40.3}) {
    cast.play({.time = time});
    std::size_t planted = 0;
    for (const app::Actor& actor : cast.actors) {
      std::array<MyrAffine, kJointCount> joints{};
      const MyrAnimationDesc animation = actor.animation();
      app::call(myrAnimate, cast.skeleton(), &animation, joints.data(), nullptr);
      const auto clearance = [&](std::uint32_t ankle) {
        const glm::vec3 in_model = glm::transpose(glm::make_mat3x4(&joints.at(ankle).rows[0][0]))[3];
        const glm::vec3 place = app::toMatrix(actor.world_from_character) * glm::dvec4(in_model, 1.0);
        return place.y - kRig[kAnkle].position.y - footingAt({place.x, place.z}).height;
      };
      const float lowest = std::min(clearance(kAnkle), clearance(rightOf(kAnkle)));
      EXPECT_GT(lowest, -0.01F);
      planted += lowest < 0.01F ? 1 : 0;
    }
    EXPECT_GT(planted, 150U);  // runners are in the air for a while
  }
}

}  // namespace
}  // namespace test::this_file
