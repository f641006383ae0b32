#include <glm/gtc/type_ptr.hpp>

#include "animation/rig.h"

namespace test::this_file {
namespace {

struct Fitted {
  Fitted(const myriad::Skeleton& skeleton, const Rig& part, MyrPartDesc desc = {}) {
    const myriad::Source source = part.toSource();
    desc.struct_size = sizeof desc;
    desc.contents = myrGetSourceContents(source.get());
    fit.reset(app::get<MyrFit*>(myrFitPart, skeleton.get(), &desc));
  }

  MyrAttachment operator[](std::uint32_t index) const {
    return app::get<MyrAttachment>(myrGetAttachment, fit.get(), index);
  }

  myriad::Fit fit;
};

class Parts : public testing::Test {
 protected:
  Parts() {
    Rig body;
    body.add("brow", MYR_NONE, glm::dmat4(1.0), Rig::kMorphed);
    body.add("hand", body.add("arm", MYR_NONE, shifted(kY)), shifted(kX));
    body.add("face", MYR_NONE, glm::dmat4(1.0), Rig::kMorphed);
    skeleton = skeletonOf(body);
  }

  [[nodiscard]] std::string refusal(const MyrPartDesc& desc = {}) const {
    return errorOf([&] { return Fitted(skeleton, part, desc); });
  }

  myriad::Skeleton skeleton;
  Rig part;
};

TEST_F(Parts, SkinsBindByNameAndArePaintedWhereTheyRest) {
  part.addSkinned("sleeve", {part.add("hand", MYR_NONE), part.add("arm", MYR_NONE)}, {shifted(-kX), shifted(kZ)},
                  shifted(9.0 * kX));
  const Fitted fitted(skeleton, part);
  ASSERT_EQ(myrGetAttachmentCount(fitted.fit.get()), 1U);
  const MyrAttachment sleeve = fitted[0];
  EXPECT_EQ(sleeve.joint, MYR_NONE);
  EXPECT_EQ(std::vector(sleeve.joints, sleeve.joints + sleeve.joint_count), std::vector({2U, 1U}));
  EXPECT_TRUE(isNear(toMatrix(sleeve.inverse_binds[0]), shifted(-kX)));
  EXPECT_TRUE(isNear(app::toMatrix(sleeve.paint_from_mesh), shifted(kY + kZ)));
}

TEST_F(Parts, RigidMeshesFollowAnAncestorOrASocket) {
  const std::uint32_t grip = part.add("grip", part.add("hand", MYR_NONE, shifted(5.0 * kX)), turned(1.0, kZ));
  part.add("blade", grip, shifted(kZ), Rig::kRigid);
  const MyrAttachment held = Fitted(skeleton, part)[0];
  EXPECT_EQ(held.joint, 2U);
  EXPECT_TRUE(isNear(app::toMatrix(held.joint_from_mesh), turned(1.0, kZ) * shifted(kZ)));
  EXPECT_TRUE(isNear(app::toMatrix(held.paint_from_mesh), shifted(kX + kY + kZ) * turned(1.0, kZ)));

  const MyrTransform offset = app::toTransform(shifted(kY));
  const MyrAttachment slung = Fitted(skeleton, part, {.socket = "arm", .socket_from_part = &offset})[0];
  EXPECT_EQ(slung.joint, 1U);
  EXPECT_TRUE(isNear(app::toMatrix(slung.joint_from_mesh), shifted({5.0, 1.0, 1.0}) * turned(1.0, kZ)));
}

TEST_F(Parts, MorphTargetsFollowTheNodeOfTheirName) {
  const std::uint32_t face = part.add("face", MYR_NONE, glm::dmat4(1.0), Rig::kMorphed);
  const std::uint32_t beard = part.add("beard", face, glm::dmat4(1.0), Rig::kMorphed);
  EXPECT_EQ(Fitted(skeleton, part)[0].first_morph, 1U);
  const Fitted only_beard(skeleton, part, {.node_count = 1, .nodes = &beard});
  EXPECT_EQ(myrGetAttachmentCount(only_beard.fit.get()), 1U);
  EXPECT_EQ(only_beard[0].node, beard);
  EXPECT_EQ(only_beard[0].first_morph, MYR_NONE);
}

TEST_F(Parts, AMisfitNamesTheJoint) {
  const std::uint32_t lamp = part.add("lamp", MYR_NONE, glm::dmat4(1.0), Rig::kRigid);
  const std::uint32_t wing =
      part.addSkinned("wing", {part.add("arm", MYR_NONE), part.add("pinion", MYR_NONE)}, {shifted(kX), shifted(kX)});
  const std::uint32_t absent = 9;
  EXPECT_TRUE(mentions(refusal({.node_count = 1, .nodes = &wing}), {"\"wing\"", "joint \"pinion\""}));
  EXPECT_TRUE(mentions(refusal({.node_count = 1, .nodes = &lamp}), {"\"lamp\"", "socket"}));
  EXPECT_TRUE(mentions(refusal({.socket = "back"}), {"joint \"back\""}));
  EXPECT_TRUE(mentions(refusal({.node_count = 1, .nodes = &absent}), {"node 9"}));
  EXPECT_TRUE(mentions(refusal({.node_count = 1}), {"nodes is NULL"}));
}

TEST(OwnParts, BindByIndexWhateverTheirNames) {
  Rig rig;
  for (const char* name : {"bone", "bone", ""}) rig.add(name, MYR_NONE, glm::dmat4(1.0), Rig::kRigid);
  rig.addSkinned("", {1, 2}, {shifted(kX), shifted(kX)});
  const Fitted fitted(skeletonOf(rig), rig);
  for (std::uint32_t i = 0; i < 3; ++i) EXPECT_EQ(fitted[i].joint, i);
  EXPECT_EQ(fitted[3].joints[0], 1U);
  EXPECT_EQ(fitted[3].joints[1], 2U);
}

TEST(OwnParts, KeepTheirDetailFarFromTheOrigin) {
  const glm::dmat4 up = turned(-kQuarterTurn, kX);
  const glm::dmat4 site = shifted({512345.678, 4123456.789, 321.123});
  const glm::dmat4 outpost = shifted({40000.123, 0.0, 0.0});
  Rig rig;
  const std::uint32_t site_node = rig.add("site", rig.add("z up", MYR_NONE, up), site);
  const std::uint32_t crane = rig.add("crane", site_node, shifted(kX), Rig::kRigid);
  rig.add("outpost", site_node, outpost, Rig::kRigid);
  rig.addClip("slew");
  rig.addTrack(crane, MYR_PROPERTY_TRANSLATION, {0, 1}, {1, 0, 0, 2, 0, 0});
  const myriad::Skeleton skeleton = skeletonOf(rig);
  const Fitted fitted(skeleton, rig);
  const glm::dvec3 origin = glm::make_vec3(app::get<MyrSkeletonInfo>(myrGetSkeletonInfo, skeleton.get()).origin);

  const Posed posed(skeleton, playing(0, 0.5));
  const auto world = [&](const MyrAttachment& mesh) {
    return shifted(origin) * posed.matrix(mesh.joint) * app::toMatrix(mesh.joint_from_mesh);
  };
  EXPECT_TRUE(isNear(world(fitted[0]), up * site * shifted(1.5 * kX), 2.0e-3));
  EXPECT_TRUE(isNear(world(fitted[1]), up * site * outpost, 1.0e-4));
}

}  // namespace
}  // namespace test::this_file
