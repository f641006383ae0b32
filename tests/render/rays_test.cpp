// Ray queries against Embree on the source meshes, and pieces that are lost.
#include <myriad/pieces.h>
#include <myriad/pose.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "render/judge.h"
#include "support/plants.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{48, 36};

/// Balls all round the origin, and a camera that sees none of them.
class Rays : public GpuTest {
 protected:
  Rays() {
    judge.add(ball, glm::dmat4(1.0));
    for (int i = 1; i < 40; ++i) {
      const glm::dmat4 turned =
          glm::rotate(glm::translate(glm::dmat4(1.0), 6.0 * randomPoint(random)), 1.0 * i, randomPoint(random));
      const glm::dmat4 placed = glm::scale(turned, {i % 3 == 0 ? -1.0 : 1.0, random.between(0.5F, 1.5F), 1.0});
      ids.push_back(addInstance(studio, 0, placed, {.user_data = ids.size() + 1}));
      judge.add(ball, placed);
    }
    for (int i = 0; i < 300; ++i) rays.push_back(rayBetween(9.0 * randomPoint(random), 6.0 * randomPoint(random)));
    studio.renderer.settle(away);
  }

  [[nodiscard]] Judge::Hit truthOf(const MyrRay& ray) const {
    return judge.cast(glm::make_vec3(ray.origin), glm::make_vec3(ray.target));
  }

  Mesh ball = withMaterials(makeBall(24));
  Built built{modelOf(ball)};
  Studio studio{device, kSize, built};
  std::vector<MyrInstanceId> ids = studio.renderer.instances();
  MyrCamera away = cameraAt({0.0, 0.0, 50.0}, {0.0, 0.0, 99.0});
  Judge judge;
  Random random{11};
  std::vector<MyrRay> rays;
};

TEST_F(Rays, ThatArePreciseStreamWhatNoCameraSeesAndAgreeWithEmbree) {
  const std::vector hits = castRays(studio, rays, away);
  std::size_t count = 0;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Judge::Hit truth = truthOf(rays[i]);
    EXPECT_FALSE(hits[i].coarse);
    ASSERT_EQ(hits[i].hit, std::isfinite(truth.distance)) << i;
    if (!hits[i].hit) continue;
    ++count;
    const double facing =
        glm::dot(truth.normal, glm::normalize(glm::make_vec3(rays[i].target) - glm::make_vec3(rays[i].origin)));
    EXPECT_LE(std::abs((hits[i].distance - truth.distance) * facing), hits[i].error);
    EXPECT_LT(hits[i].error, 0.001F);
    EXPECT_GT(glm::dot(glm::dvec3(glm::make_vec3(hits[i].normal)), truth.normal * -glm::sign(facing)), 0.98);
    EXPECT_EQ(hits[i].instance.value, ids[truth.mesh].value);
    EXPECT_EQ(hits[i].material, ball.materials[truth.triangle]);
    EXPECT_EQ(hits[i].joint, MYR_NONE);
  }
  EXPECT_GT(count, 100U);
}

TEST_F(Rays, WaitForAnAssetToLoadAndHitItsOnlyClusterFromEverySide) {
  const Built cube(modelOf(makeCube(2)));
  Studio alone(device, kSize, cube);
  rays.clear();
  for (int side = 0; side < 6; ++side) {
    for (int i = 0; i < 20; ++i) {
      glm::dvec3 from = 0.9 * randomPoint(random);
      glm::dvec3 to = from;
      from[side / 2] = side % 2 == 0 ? 3.0 : -3.0;
      to[side / 2] = -from[side / 2];
      rays.push_back(rayBetween(from, to));
    }
  }
  for (const MyrHit& hit : castRays(alone, rays, away)) {
    ASSERT_TRUE(hit.hit);
    EXPECT_NEAR(hit.distance, 2.0F, hit.error);
  }
}

TEST_F(Rays, ThatAreCoarseHitWithinTheErrorThatTheyReport) {
  for (const bool resident : {false, true}) {
    if (resident) castRays(studio, rays, away);
    std::size_t coarse = 0;
    for (const MyrHit& hit : castRays(studio, rays, away, {.max_error = 0.03F})) {
      coarse += hit.coarse ? 1 : 0;
      if (!hit.hit) continue;
      EXPECT_LE(judge.distanceFrom(glm::make_vec3(hit.position)), hit.error);
      EXPECT_EQ(hit.error > 0.03F, !resident);
    }
    EXPECT_EQ(coarse > 100, !resident);
  }
}

TEST_F(Rays, ThatArePreciseWaitForPagesThatAreStillOnTheirWayToTheGpu) {
  MyrRenderer* renderer = studio.renderer.handle();
  std::uint64_t frame = 0;
  const auto runFrame = [&] {
    device.run([&](VkCommandBuffer commands) { app::call(myrBeginFrame, renderer, commands, &frame); });
    app::call(myrCompleteFrame, renderer, frame - 2);
    app::call(myrWaitForStreaming, renderer);
  };
  for (int i = 0; i < 8; ++i) runFrame();

  MyrQueryDesc desc{.struct_size = sizeof desc, .ray_count = 300, .rays = rays.data(), .max_error = 1.0e-6F};
  app::get<MyrQueryId>(myrCastRays, renderer, &desc);
  runFrame();
  desc.precise = true;
  const auto query = app::get<MyrQueryId>(myrCastRays, renderer, &desc);
  std::vector hits(rays.size(), MyrHit{.struct_size = sizeof(MyrHit)});
  for (int i = 0; !app::get<bool>(myrTakeHits, renderer, query, hits.data()); ++i) {
    ASSERT_LT(i, 100);
    runFrame();
  }
  EXPECT_EQ(std::ranges::count_if(hits, &MyrHit::coarse), 0);
}

TEST_F(Rays, ThatAreCancelledLeaveOtherQueriesAlone) {
  MyrRenderer* renderer = studio.renderer.handle();
  const MyrQueryDesc desc{.struct_size = sizeof desc, .ray_count = 100, .rays = &rays[200], .precise = true};
  const auto in_flight = app::get<MyrQueryId>(myrCastRays, renderer, &desc);
  studio.renderer.draw(away, app::Outputs::kNone);
  const auto waiting = app::get<MyrQueryId>(myrCastRays, renderer, &desc);
  for (const MyrQueryId query : {in_flight, waiting}) {
    app::call(myrCancelQuery, renderer, query);
    EXPECT_NE(myrCancelQuery(renderer, query, nullptr), MYR_SUCCESS);
  }
  const std::vector hits = castRays(studio, std::span(rays).first(100), away);
  for (std::size_t i = 0; i < hits.size(); ++i) EXPECT_EQ(hits[i].hit, std::isfinite(truthOf(rays[i]).distance)) << i;
}

TEST_F(Rays, FollowChangesAndPassWhatTheyIgnore) {
  const glm::dvec3 far_away(1.0e5, 0.0, 1.0e5);
  const MyrTransform moved = toTransform(glm::translate(glm::dmat4(1.0), far_away));
  MyrRay ray = rayBetween(far_away + glm::dvec3(0.0, 3.0, 0.0), far_away);
  EXPECT_FALSE(castRays(studio, {&ray, 1}, away)[0].hit);
  app::call(myrMoveInstances, studio.renderer.handle(), 1U, &ids[7], &moved);
  Judge alone;
  alone.add(ball, glm::dmat4(1.0));
  EXPECT_NEAR(castRays(studio, {&ray, 1}, away)[0].distance, alone.cast({0.0, 3.0, 0.0}, {}).distance, 0.001);
  ray.ignore = 8;
  EXPECT_FALSE(castRays(studio, {&ray, 1}, away)[0].hit);
}

/// Three balls in a row along X, 3 metres apart, each on a joint of its own.
Mesh makeRow() {
  const Mesh ball = makeBall(12);
  Mesh row;
  for (std::uint16_t piece = 0; piece < 3; ++piece) {
    const auto first = static_cast<std::uint32_t>(row.positions.size());
    for (const glm::vec3& position : ball.positions) row.addPosition(position + glm::vec3(3 * (piece - 1), 0, 0));
    for (const glm::uvec3& triangle : ball.triangles) row.addTriangle(triangle + first, 0);
    row.joints.resize(row.positions.size(), {piece, 0});
    row.weights.resize(row.positions.size(), {1.0F, 0.0F});
  }
  return row;
}

class Pieces : public GpuTest {
 protected:
  /// The joint that is hit above each piece's place at rest, at a height.
  std::vector<std::uint32_t> jointsAt(double y) {
    const auto across = [&](double x) { return rayBetween({x, y, 5.0}, {x, y, -5.0}); };
    std::vector<std::uint32_t> joints;
    for (const MyrHit& hit : castRays(studio, std::array{across(-3.0), across(0.0), across(3.0)}, camera)) {
      joints.push_back(hit.hit ? hit.joint : MYR_NONE);
    }
    return joints;
  }

  Built built{modelOf(makeRow())};
  Studio studio{device, kSize, built};
  MyrRenderer* renderer = studio.renderer.handle();
  MyrInstanceId row = studio.renderer.instances()[0];
  MyrCamera camera = cameraAt({0.0, 0.0, 9.0});
};

TEST_F(Pieces, HaveTheirOwnBounds) {
  for (std::uint32_t piece = 0; piece < 3; ++piece) {
    const auto info = app::get<MyrPieceInfo>(myrGetPieceInfo, built.asset.get(), 0U, piece);
    const glm::dvec3 center(3.0 * (piece - 1.0), 0.0, 0.0);
    EXPECT_LT(glm::distance(glm::make_vec3(info.bounds_min), center - 1.0), 0.3);
    EXPECT_LT(glm::distance(glm::make_vec3(info.bounds_max), center + 1.0), 0.3);
  }
  EXPECT_THROW(app::get<MyrPieceInfo>(myrGetPieceInfo, built.asset.get(), 0U, 3U), app::Failure);
}

TEST_F(Pieces, AreHiddenAndDetachedFromOneInstanceAlone) {
  addInstance(studio, 0, glm::translate(glm::dmat4(1.0), {0.0, -3.0, 0.0}));
  const app::Picture whole = studio.settled(camera);
  app::call(myrSetPieceHidden, renderer, row, 0U, true);
  const MyrTransform lifted = toTransform(glm::translate(glm::dmat4(1.0), {0.0, 3.0, 0.0}));
  const auto piece = app::get<MyrInstanceId>(myrDetachPiece, renderer, row, 2U, &lifted);
  EXPECT_EQ(jointsAt(-3.0), (std::vector<std::uint32_t>{0, 1, 2}));
  EXPECT_EQ(jointsAt(0.0), (std::vector<std::uint32_t>{MYR_NONE, 1, MYR_NONE}));
  EXPECT_EQ(jointsAt(3.0), (std::vector<std::uint32_t>{MYR_NONE, MYR_NONE, 2}));

  const app::Picture traced = tracePicture(studio, camera, kSize);
  for (const MyrPipeline pipeline : {MYR_PIPELINE_FORWARD, MYR_PIPELINE_DEFERRED}) {
    studio.renderer.setLook({.pipeline = pipeline, .pixel_error = 50.0F});
    const app::Picture coarse = studio.settled(camera);
    EXPECT_EQ(countStrays(traced, coarse, 1, 1.0F), 0U);
    EXPECT_GT(countDrawn(coarse), countDrawn(traced) / 3);
  }

  app::call(myrRemoveInstance, renderer, piece);
  for (const std::uint32_t number : {0U, 2U}) app::call(myrSetPieceHidden, renderer, row, number, false);
  studio.renderer.setLook({});
  EXPECT_EQ(countDifferent(whole, studio.settled(camera), 0.0F), 0U);
  EXPECT_EQ(myrSetPieceHidden(renderer, row, 3, true, nullptr), MYR_ERROR_INVALID_ARGUMENT);
}

TEST_F(Pieces, ThatArePosedAreHitWhereTheyAreWithTheirJoint) {
  const MyrPoseDesc shape{sizeof shape, 5, 0};
  const auto pose = app::get<MyrPoseId>(myrCreatePose, renderer, &shape);
  const std::array joints{4U, 0U, 3U};
  const MyrBindingDesc binding{.struct_size = sizeof binding, .joint_count = 3, .pose = pose, .joints = joints.data()};
  app::call(myrBindInstance, renderer, row, &binding);
  std::vector matrices(5, MyrAffine{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}});
  matrices[4].rows[1][3] = 3.0F;
  app::call(myrSetPose, renderer, pose, matrices.data(), nullptr);
  studio.renderer.settle(camera);
  EXPECT_EQ(jointsAt(0.0), (std::vector<std::uint32_t>{MYR_NONE, 0, 3}));
  EXPECT_EQ(jointsAt(3.0), (std::vector<std::uint32_t>{4, MYR_NONE, MYR_NONE}));
}

}  // namespace
}  // namespace test::this_file
