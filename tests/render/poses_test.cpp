// Skinning and morphing through pose.h, against the same done on the CPU.
#include <myriad/pose.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <bit>

#include "render/judge.h"
#include "support/plants.h"
#include "support/skinning.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{200, 150};
constexpr std::uint32_t kJoints = 1100;
constexpr std::uint32_t kInfluences = 8;
/// The mesh uses only every so many joints.
constexpr std::uint32_t kJointStride = 99;
constexpr std::uint32_t kBones = 12;

struct Pose {
  std::vector<glm::mat4> joints = std::vector(kJoints, glm::mat4(1.0F));
  std::array<float, 2> morph_weights{};
};

/// A long, lumpy, closed body on a chain of bones. One end is rigid, and the blend widens toward the other.
struct Worm {
  explicit Worm(std::uint32_t dual = 0) : dual_joints(dual) {
    for (glm::vec3& position : mesh.positions) position.x *= 3.0F;
    for (const glm::vec3& position : mesh.positions) {
      const float along = (position.x + 3.6F) * kBones / 7.2F;
      const auto first = static_cast<std::uint32_t>(std::clamp(along - 3.5F, 0.0F, float{kBones - kInfluences}));
      for (std::uint32_t bone = first; bone < first + kInfluences; ++bone) {
        joints.push_back(static_cast<std::uint16_t>(bone * kJointStride));
        const float apart = along < 2.5F && bone == 2 ? 0.0F : std::abs(along - static_cast<float>(bone));
        weights.push_back(along < 2.0F && bone != 2 ? 0.0F : std::max(0.7F + (along / 3.0F) - apart, 0.0F));
      }
    }
    for (const glm::vec3& p : mesh.positions) changes.push_back(p * glm::vec3(0.0F, 0.5F, 0.5F) * std::sin(2.0F * p.x));
    for (const glm::vec3& p : mesh.positions) changes.emplace_back(0.0F, std::max(p.x - 1.5F, 0.0F), 0.0F);
  }

  [[nodiscard]] myriad::Source toSource(const glm::vec3& origin = {}, bool double_sided = true) const {
    const MyrMaterial material{.struct_size = sizeof material,
                               .base_color = {0.7F, 0.7F, 0.7F, 1.0F},
                               .roughness = 0.6F,
                               .double_sided = double_sided};
    const MyrTriangleMesh given{.struct_size = sizeof given,
                                .vertex_count = static_cast<std::uint32_t>(mesh.positions.size()),
                                .triangle_count = static_cast<std::uint32_t>(mesh.triangles.size()),
                                .origin = {origin.x, origin.y, origin.z},
                                .positions = &mesh.positions.front().x,
                                .indices = &mesh.triangles.front().x,
                                .influences = kInfluences,
                                .morph_count = 2,
                                .joints = joints.data(),
                                .weights = weights.data(),
                                .morph_positions = &changes.front().x,
                                .dual_quaternion_joints = dual_joints};
    const MyrSourceDesc desc{
        .struct_size = sizeof desc, .mesh_count = 1, .material_count = 1, .meshes = &given, .materials = &material};
    return myriad::Source(app::get<MyrSource*>(myrCreateSource, &desc));
  }

  [[nodiscard]] Mesh skinned(const Pose& pose) const {
    const std::vector<glm::dmat4> matrices(pose.joints.begin(), pose.joints.end());
    Mesh moved = mesh;
    for (std::size_t i = 0; i < moved.positions.size(); ++i) {
      const glm::vec4 morphed(mesh.positions[i] + (pose.morph_weights[0] * changes[i]) +
                                  (pose.morph_weights[1] * changes[moved.positions.size() + i]),
                              1.0F);
      moved.positions[i] = skinPoint(morphed, matrices, std::span(joints).subspan(i * kInfluences, kInfluences),
                                     std::span(weights).subspan(i * kInfluences, kInfluences), dual_joints);
    }
    moved.materials.assign(moved.triangles.size(), 2);
    return moved;
  }

  /// As a static model.
  [[nodiscard]] myriad::Source posed(const Pose& pose) const { return modelOf(skinned(pose)).toSource(); }

  std::uint32_t dual_joints;
  Mesh mesh = makeBall(28);
  std::vector<std::uint16_t> joints;
  std::vector<float> weights;
  std::vector<glm::vec3> changes;
};

/// Each bone turns by up to `angle` about its own place, and is scaled and shifted by up to `wildness`.
Pose randomPose(Random& random, float angle, float wildness) {
  Pose pose{.morph_weights = {random.between(-1.0F, 1.5F), random.between(0.0F, 1.0F)}};
  glm::mat4 parent(1.0F);
  for (std::size_t bone = 0; bone < kBones; ++bone) {
    const glm::vec3 pivot((static_cast<float>(bone) * 7.2F / kBones) - 3.6F, 0.0F, 0.0F);
    parent = glm::rotate(glm::translate(parent, pivot), random.between(-angle, angle), glm::vec3(randomPoint(random)));
    const glm::mat4 own = glm::scale(glm::translate(parent, wildness * glm::vec3(randomPoint(random))),
                                     glm::exp2(wildness * glm::vec3(randomPoint(random))));
    pose.joints[bone * kJointStride] = glm::translate(own, -pivot);
    parent = glm::translate(parent, -pivot);
  }
  return pose;
}

class Poses : public GpuTest {
 protected:
  explicit Poses(std::uint32_t dual_joints = 0) : worm(dual_joints) { bind(studio.renderer.instances().front()); }

  void bind(MyrInstanceId which) const {
    const MyrBindingDesc binding{.struct_size = sizeof binding, .joint_count = kJoints, .pose = id};
    app::call(myrBindInstance, renderer, which, &binding);
  }

  void set(const Pose& pose) const {
    std::vector<MyrAffine> rows;
    rows.reserve(kJoints);
    for (const glm::mat4& joint : pose.joints)
      rows.push_back(std::bit_cast<MyrAffine>(glm::mat3x4(glm::transpose(joint))));
    app::call(myrSetPose, renderer, id, rows.data(), pose.morph_weights.data());
  }

  Worm worm;
  Built built{worm.toSource()};
  Studio studio{device, kSize, built};
  MyrRenderer* renderer = studio.renderer.handle();
  MyrPoseDesc shape{sizeof shape, kJoints, 2};
  MyrPoseId id = app::get<MyrPoseId>(myrCreatePose, renderer, &shape);
  Random random{5};
  MyrCamera camera = cameraAt({-1.0, 2.0, 8.0});
};

TEST_F(Poses, AreHitByRaysWhereEmbreeHitsWhatTheCpuSkins) {
  const MyrCamera away = cameraAt({0.0, 0.0, 50.0}, {0.0, 0.0, 99.0});
  for (int round = 0; round < 3; ++round) {
    const Pose pose = randomPose(random, 0.5F, 0.0F);
    set(pose);
    const Mesh mesh = worm.skinned(pose);
    Judge judge;
    judge.add(mesh, glm::dmat4(1.0));
    std::vector<MyrRay> rays;
    for (std::size_t i = 0; i < mesh.positions.size(); i += 29) {
      const glm::dvec3 through = glm::dvec3(mesh.positions[i]) + (0.7 * randomPoint(random));
      const glm::dvec3 way = 10.0 * glm::normalize(randomPoint(random));
      rays.push_back(rayBetween(through - way, through + way));
    }

    const std::vector hits = castRays(studio, rays, away);
    EXPECT_GT(std::ranges::count_if(hits, &MyrHit::hit), 100);
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const glm::dvec3 from = glm::make_vec3(rays[i].origin);
      const glm::dvec3 to = glm::make_vec3(rays[i].target);
      const Judge::Hit truth = judge.cast(from, to);
      ASSERT_EQ(hits[i].hit, std::isfinite(truth.distance)) << i;
      if (!hits[i].hit) continue;
      const double facing = glm::dot(truth.normal, glm::normalize(to - from));
      EXPECT_LE(std::abs((hits[i].distance - truth.distance) * facing), hits[i].error) << i;
      EXPECT_EQ(hits[i].joint % kJointStride, 0U);
    }
    for (const MyrHit& hit : castRays(studio, rays, away, {.max_error = 0.1F})) {
      if (!hit.hit) continue;
      EXPECT_LE(judge.distanceFrom(glm::make_vec3(hit.position)), hit.error);
    }
  }
}

/// The worm's joints are linear, or dual quaternions for half its length.
class Skinning : public Poses, public testing::WithParamInterface<std::uint32_t> {
 protected:
  Skinning() : Poses(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(, Skinning, testing::Values(0U, kJointStride* kBones / 2));

TEST_P(Skinning, IsDrawnAsTheCpuDoesItInEveryWay) {
  for (const auto& [pipeline, raster] : {std::pair(MYR_PIPELINE_DEFERRED, MYR_RASTER_COMPUTE),
                                         {MYR_PIPELINE_DEFERRED, MYR_RASTER_HARDWARE},
                                         {MYR_PIPELINE_FORWARD, MYR_RASTER_AUTO}}) {
    studio.renderer.setLook({.pipeline = pipeline, .pixel_error = 0.0F});
    studio.renderer.settings().raster = raster;
    for (int i = 0; i < 3; ++i) {
      const Pose pose = randomPose(random, 0.5F, 0.3F);
      set(pose);
      const app::Picture truth = drawReference(device, kSize, worm.posed(pose).get(), camera);
      EXPECT_GT(countDrawn(truth), 1000U);
      EXPECT_LT(countDifferent(studio.settled(camera), truth, 2.0e-3F), countDrawn(truth) / 100) << raster << ", " << i;
    }
  }
}

TEST_F(Poses, TurnNormalsAndShadowsAndShowInTheNextFrame) {
  const app::Look look{.shadows = true, .pixel_error = 0.0F};
  const glm::mat4 turn = glm::rotate(glm::mat4(1.0F), 2.0F, {0.3F, 1.0F, 0.6F});
  studio.renderer.setLook(look);
  studio.settled(camera);
  const MyrTransform turned = app::toTransform(turn);
  studio.renderer.move({&turned, 1});
  const app::Picture truth = studio.settled(camera);

  const MyrTransform straight = app::toTransform(glm::dmat4(1.0));
  studio.renderer.move({&straight, 1});
  studio.frame(camera);
  set({.joints = std::vector(kJoints, turn)});
  EXPECT_LT(meanColorDifference(studio.frame(camera), truth), 0.3);
}

TEST_F(Poses, MayMirrorAndShrinkAMeshThatLiesFarFromItsOrigin) {
  const glm::vec3 far_off(30000.0F, 0.0F, 0.0F);
  const glm::mat4 shrink = glm::scale(glm::mat4(1.0F), glm::vec3(-1.0e-3F, 1.0e-3F, 1.0e-3F));
  Worm large;
  for (glm::vec3& position : large.mesh.positions) position *= 1000.0F;
  Model truth = emptyModel();
  truth.place(truth.addMesh(worm.mesh), {}, 0.0F, {-1.0F, 1.0F, 1.0F});

  app::call(myrUnloadAsset, renderer, studio.asset);
  studio.renderer.addScene(Built(large.toSource(far_off, false)).asset.get());
  studio.renderer.setLook({.pixel_error = 0.0F});
  studio.settled(camera);
  bind(studio.renderer.instances().back());
  set({.joints = std::vector(kJoints, glm::translate(shrink, -far_off))});
  const app::Picture wanted = drawReference(device, kSize, truth.toSource().get(), camera);
  EXPECT_LT(countDifferent(studio.settled(camera), wanted, 1.0e-3F), countDrawn(wanted) / 100);
}

TEST_P(Skinning, HoweverWildIsCulledRightAndStaysClosed) {
  const MyrTransform behind = app::toTransform(glm::translate(glm::mat4(1.0F), {-1.0F, 0.0F, -3.0F}));
  const MyrInstanceDesc desc{.struct_size = sizeof desc, .asset = studio.asset, .world_from_mesh = &behind};
  bind(app::get<MyrInstanceId>(myrAddInstance, renderer, &desc));
  int enclosed = 0;
  for (int i = 0; i < 8; ++i) {
    SCOPED_TRACE(i);
    const Pose pose = randomPose(random, 1.2F, 1.5F);
    set(pose);
    const glm::dvec3 inside = pose.joints[std::size_t{2} * kJointStride] * glm::vec4(-2.7F, 0.0F, 0.0F, 1.0F);
    const MyrCamera view =
        i % 2 == 0 ? cameraAt(inside, 9.0 * randomPoint(random)) : cameraAt(7.0 * randomPoint(random), inside);
    studio.renderer.settings().pixel_error = i % 4 == 0 ? 6.0F : 1.0F;
    studio.renderer.settings().no_occlusion = true;
    const app::Picture all = studio.settled(view);
    studio.renderer.settings().no_occlusion = false;
    EXPECT_EQ(countDifferent(studio.frame(view), all, 0.0F), 0U);
    EXPECT_EQ(countDifferent(studio.frame(view), all, 0.0F), 0U);
    // A wild pose may turn the body inside out around the camera, so the source says whether it is enclosed.
    const app::Picture truth = drawReference(device, kSize, worm.posed(pose).get(), view);
    enclosed += countDrawn(truth) == truth.depth.size() ? 1 : 0;
    EXPECT_EQ(countHoles(truth, all, i % 4 == 0 ? 12 : 2, 1.0e30F), 0U);
  }
  EXPECT_GE(enclosed, 2);
}

TEST_F(Poses, OnlyMorphWhatIsBoundWithoutJoints) {
  const MyrBindingDesc binding{.struct_size = sizeof binding, .pose = id};
  app::call(myrBindInstance, renderer, studio.renderer.instances().front(), &binding);
  const Pose pose = randomPose(random, 0.5F, 0.3F);
  set(pose);
  const app::Picture truth =
      drawReference(device, kSize, worm.posed({.morph_weights = pose.morph_weights}).get(), camera);
  const app::Picture picture = studio.settled(camera);
  EXPECT_EQ(countHoles(truth, picture, 2, 0.2F) + countStrays(truth, picture, 2, 0.2F), 0U);
}

TEST_F(Poses, RefuseWhatDoesNotFitAndOutliveTheirIds) {
  const app::Picture rest = studio.settled(camera);
  set(randomPose(random, 0.5F, 0.0F));
  const app::Picture bent = studio.settled(camera);
  const MyrInstanceId own = studio.renderer.instances().front();
  const auto refusal = [&](MyrBindingDesc binding) {
    binding.struct_size = sizeof binding;
    binding.pose = id;
    return errorOf([&] { app::call(myrBindInstance, renderer, own, &binding); });
  };
  EXPECT_TRUE(mentions(refusal({.joint_count = 500}), {"joint 594"}));
  EXPECT_TRUE(mentions(refusal({.joint_count = kJoints, .joints = std::vector(kJoints, kJoints).data()}), {"1100"}));
  EXPECT_TRUE(mentions(refusal({.joint_count = kJoints, .first_morph = 1}), {"morph"}));
  EXPECT_TRUE(mentions(errorOf([&] { set({.joints = std::vector(kJoints, glm::mat4(NAN))}); }), {"finite"}));

  app::call(myrDestroyPose, renderer, id);
  EXPECT_EQ(myrSetPose(renderer, id, nullptr, nullptr, nullptr), MYR_ERROR_STALE_ID);
  EXPECT_EQ(countDifferent(studio.frame(camera), bent, 0.0F), 0U);
  app::call(myrBindInstance, renderer, own, nullptr);
  EXPECT_EQ(countHoles(rest, studio.settled(camera), 2, 1.0e30F), 0U);
  EXPECT_GT(countHoles(rest, bent, 2, 1.0e30F), 100U);
}

}  // namespace
}  // namespace test::this_file
