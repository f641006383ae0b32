#include <myriad/asset.h>
#include <myriad/builder.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>

#include "common/failure.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using app::get;

constexpr std::uint32_t kJoints = 1100;

/// A triangle on two of many joints, which stand a metre apart in a chain up Y.
struct RiggedTriangle {
  RiggedTriangle() {
    std::iota(skin_joints.begin(), skin_joints.end(), 1);
    nodes[0] = {.struct_size = sizeof(MyrNode), .parent = MYR_NONE, .mesh = 0, .lens = MYR_NONE, .skin = 0};
    for (std::uint32_t i = 1; i < nodes.size(); ++i) {
      nodes[i] = {.struct_size = sizeof(MyrNode),
                  .parent = i - 1,
                  .mesh = MYR_NONE,
                  .lens = MYR_NONE,
                  .skin = MYR_NONE,
                  .translation = {0, 1, 0},
                  .rotation = {0, 0, 0, 2},
                  .scale = {1, 1, 1}};
    }
  }
  RiggedTriangle(RiggedTriangle&&) = delete;
  ~RiggedTriangle() = default;

  [[nodiscard]] myriad::Source create() const {
    const MyrClip clip{.struct_size = sizeof clip, .track_count = 1, .tracks = &track};
    const MyrSourceDesc desc{.struct_size = sizeof desc,
                             .mesh_count = 1,
                             .node_count = kJoints + 1,
                             .skin_count = 1,
                             .clip_count = 1,
                             .meshes = &mesh,
                             .nodes = nodes.data(),
                             .skins = &skin,
                             .clips = &clip};
    MyrSource* source = nullptr;
    app::call(myrCreateSource, &desc, &source);
    return myriad::Source(source);
  }

  std::array<float, 9> positions{0, 0, 0, 1, 0, 0, 0, 1, 0};
  std::array<std::uint32_t, 3> indices{0, 1, 2};
  std::array<std::uint16_t, 6> joints{9, 1099, 9, 1099, 9, 1099};
  std::array<float, 6> weights{1, 3, 1, 3, 1, 3};
  std::array<float, 9> changes{0, 0, 5, 0, 0, 5, 0, 0, 5};
  std::array<float, 2> times{0.0F, 1.5F};
  std::vector<std::uint32_t> skin_joints = std::vector<std::uint32_t>(kJoints);
  std::vector<MyrNode> nodes = std::vector<MyrNode>(kJoints + 1);
  MyrTriangleMesh mesh{.struct_size = sizeof mesh,
                       .vertex_count = 3,
                       .triangle_count = 1,
                       .positions = positions.data(),
                       .indices = indices.data(),
                       .influences = 2,
                       .morph_count = 1,
                       .joints = joints.data(),
                       .weights = weights.data(),
                       .morph_positions = changes.data()};
  MyrSkin skin{.struct_size = sizeof skin, .joint_count = kJoints, .name = "spine", .joints = skin_joints.data()};
  MyrTrack track{.struct_size = sizeof track,
                 .property = MYR_PROPERTY_MORPH_WEIGHTS,
                 .key_count = 2,
                 .times = times.data(),
                 .values = times.data()};
};

template <typename T>
std::vector<T> first(const T* values, std::size_t count) {
  return {values, values + count};
}

void expectRiggedContents(const MyrContents* contents) {
  const auto info = get<MyrContentsInfo>(myrGetContentsInfo, contents);
  EXPECT_DOUBLE_EQ(info.bounds_min[1], (0.25 * 10) + (0.75 * 1100));
  const auto shown = get<MyrNode>(myrGetNode, contents, 0U);
  EXPECT_EQ(shown.skin, 0U);
  EXPECT_EQ(first(shown.morph_weights, shown.morph_count), std::vector{0.0F});
  EXPECT_EQ(first(shown.scale, 3), (std::vector<float>{1, 1, 1}));
  const auto joint = get<MyrNode>(myrGetNode, contents, kJoints);
  EXPECT_EQ(first(joint.rotation, 4), (std::vector<float>{0, 0, 0, 1}));
  EXPECT_EQ(joint.world_from_node.translation[1], kJoints);

  const auto skin = get<MyrSkin>(myrGetSkin, contents, 0U);
  ASSERT_EQ(skin.joint_count, kJoints);
  EXPECT_STREQ(skin.name, "spine");
  EXPECT_EQ(skin.joints[kJoints - 1], kJoints);
  EXPECT_EQ(first(skin.inverse_binds[7].rows[1], 4), (std::vector<float>{0, 1, 0, 0}));
  const auto clip = get<MyrClip>(myrGetClip, contents, 0U);
  ASSERT_EQ(clip.track_count, 1U);
  EXPECT_STREQ(clip.name, "0");
  EXPECT_EQ(clip.duration, 1.5F);
  EXPECT_EQ(first(get<MyrTrack>(myrGetTrack, contents, 0U, 0U).values, 2), (std::vector{0.0F, 1.5F}));
}

void expectRiggedMesh(const MyrTriangleMesh& mesh) {
  ASSERT_EQ(mesh.morph_count, 1U);
  EXPECT_EQ(first(mesh.joints, mesh.influences), (std::vector<std::uint16_t>{1099, 9}));
  EXPECT_EQ(first(mesh.weights, mesh.influences), (std::vector{0.75F, 0.25F}));
  EXPECT_EQ(first(mesh.morph_positions, 3), (std::vector<float>{0, 0, 5}));
}

TEST(Rigs, ComeBackFromASourceAnAssetAndACut) {
  const Built built(RiggedTriangle().create());
  expectRiggedContents(myrGetSourceContents(built.source.get()));
  expectRiggedContents(myrGetAssetContents(built.asset.get()));
  expectRiggedMesh(get<MyrTriangleMesh>(myrGetSourceMesh, built.source.get(), 0U));
  const MyrCutDesc desc{.struct_size = sizeof desc};
  MyrCut* cut = nullptr;
  app::call(myrExtractCut, built.asset.get(), &desc, &cut);
  expectRiggedMesh(get<MyrTriangleMesh>(myrGetCutMesh, myriad::Cut(cut).get()));
}

TEST(Rigs, KeepOnlyTheBonesThatTheyUse) {
  const Built built(RiggedTriangle().create());
  const myr::format::Hierarchy mesh = built.inside().meshes()[0];
  ASSERT_EQ(mesh.bones.size(), 2U);
  EXPECT_EQ(mesh.bones[1].joint, 1099U);
  EXPECT_EQ(glm::dvec3(mesh.bones[1].box.size()) * mesh.step, glm::dvec3(1, 1, 0));
  EXPECT_EQ(mesh.morph_reaches.at(0) * mesh.step, 5.0);
  const auto info = get<MyrAssetInfo>(myrGetAssetInfo, built.asset.get());
  EXPECT_LT(info.geometry_bytes, info.file_bytes) << "clips are not geometry";
}

TEST(Rigs, AreRefusedFromAFileWhoseBonesOrReachesAreNotValid) {
  const myr::format::Hierarchy good = Built(RiggedTriangle().create()).inside().meshes()[0];
  const auto errorAfter = [&](const std::function<void(myr::format::Hierarchy&)>& damage) {
    myr::format::Hierarchy mesh = good;
    damage(mesh);
    return errorOf([&] { mesh.validate(); });
  };
  EXPECT_TRUE(mentions(errorAfter([](auto& mesh) { mesh.bones[1].joint = 1U << 16U; }), {"bone 1", "out of range"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& mesh) { mesh.bones[0].box = {}; }), {"bone 0", "box"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& mesh) { mesh.morph_reaches[0] = NAN; }), {"reach"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& mesh) { mesh.attributes = myr::layout::kAttributeNormal; }), {"disagree"}));
}

TEST(Rigs, GiveThePartsOfANodeThatIsAMatrix) {
  RiggedTriangle rig;
  rig.nodes[1] = {.struct_size = sizeof(MyrNode),
                  .mesh = MYR_NONE,
                  .lens = MYR_NONE,
                  .skin = MYR_NONE,
                  .parent_from_node = {0, -2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1}};
  const auto node = get<MyrNode>(myrGetNode, myrGetSourceContents(rig.create().get()), 1U);
  EXPECT_EQ(first(node.translation, 3), (std::vector<double>{5, 6, 7}));
  EXPECT_EQ(first(node.scale, 3), (std::vector<float>{-2, 3, 4}));
  EXPECT_NEAR(node.rotation[2] * node.rotation[3], 0.5F, 1.0e-6F) << "a quarter turn about Z";
}

TEST(Rigs, AreRefusedWithTheCause) {
  const auto errorAfter = [](const std::function<void(RiggedTriangle&)>& damage) {
    RiggedTriangle rig;
    damage(rig);
    return errorOf([&] { static_cast<void>(rig.create()); });
  };
  EXPECT_TRUE(mentions(errorAfter([](auto& rig) { rig.mesh.influences = 9; }), {"mesh 0", "influences"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& rig) { rig.mesh.weights = nullptr; }), {"weights is NULL"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& rig) { rig.weights[3] = -1.0F; }), {"negative"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& rig) { rig.changes[3] = NAN; }), {"morph target", "not finite"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& rig) { rig.skin.joint_count = 10; }), {"joint 1099"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& rig) { rig.skin_joints[4] = 5000; }), {"skin 0", "joint 4"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& rig) { rig.nodes[0].skin = 1; }), {"skin that does not exist"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& rig) { rig.times[0] = 2.0F; }), {"clip", "times"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& rig) { rig.track.node = 1; }), {"morph weights of node 1"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& rig) { rig.track.key_count = 0; }), {"no keys"}));
}

}  // namespace
}  // namespace test::this_file
