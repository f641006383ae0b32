// Whole assets in the scene, against the ordinary renderer's pictures of their sources.
#include <glm/gtc/matrix_transform.hpp>

#include "api/objects.h"
#include "commands/casting.h"
#include "reference/reference_renderer.h"
#include "support/gpu.h"
#include "support/samples.h"
#include "support/skinning.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{128, 128};

/// Rigid, skinned and morphed meshes, whose nodes stand far from the pose in which they were bound.
myriad::Source makePosedRigs() {
  myr::Source source = makeSample("rigs");
  Random random(3);
  source.scene = posedAtRandom(source.scene, random, 0.7);
  return myriad::Source(new MyrSource(std::move(source)));
}

class Models : public GpuTest {
 protected:
  myriad::Model add(MyrModelDesc desc) const {  // NOLINT(modernize-use-nodiscard)
    desc.struct_size = sizeof desc;
    desc.asset = built.asset.get();
    return myriad::Model(app::get<MyrModel*>(myrAddModel, studio.renderer.handle(), &desc));
  }

  [[nodiscard]] std::uint64_t countInstances() const {
    return app::get<MyrRendererStats>(myrGetRendererStats, studio.renderer.handle()).instances;
  }

  /// The source at the origin, seen from `camera`.
  [[nodiscard]] app::Picture drawTruth() const {
    app::Contents shown(myrGetSourceContents(built.source.get()));
    app::Cast cast = app::castWholeModel(myrGetSourceContents(built.source.get()), shown);
    cast.play({});
    const app::Target target(device, kSize);
    app::ReferenceRenderer(target, built.source.get(), shown, cast).draw(camera, app::Outputs::kColorAndDepth);
    return target.read();
  }

  /// The same view of a model that has been moved so.
  app::Picture drawMoved(const glm::dmat4& world_from_model) {
    const auto moved = [&](const double* v, double w) {
      return glm::dvec3(world_from_model * glm::dvec4(v[0], v[1], v[2], w));
    };
    const glm::dvec3 eye = moved(camera.position, 1.0);
    return studio.settled(app::lookAt(eye, eye + moved(camera.forward, 0.0), camera.vertical_fov, camera.near_plane));
  }

  Built built{makePosedRigs()};
  app::Contents contents{myrGetAssetContents(built.asset.get())};
  MyrCamera camera = app::frameScene(contents, 1.0, kSize);
  Studio studio{device, kSize};
};

TEST_F(Models, StandAsTheirNodesDoWhereverTheyAreMoved) {
  const app::Picture truth = drawTruth();
  ASSERT_GT(countDrawn(truth), 300U);
  const auto place = [](const glm::dvec3& at, double yaw) {
    return glm::rotate(glm::translate(glm::dmat4(1.0), at), yaw, {0.0, 1.0, 0.0});
  };
  const MyrTransform first = app::toTransform(place({3.0, -2.0, 50.0}, 1.0));
  const MyrTransform second = app::toTransform(place({1.0e6, 7.0, 0.0}, -2.0));
  const myriad::Model model = add({.world_from_model = &first});
  studio.renderer.setLook({.pixel_error = 0.1F});
  EXPECT_LT(countDifferent(truth, drawMoved(app::toMatrix(first)), 5.0e-3F), countDrawn(truth) / 25);

  MyrModel* const moved = model.get();
  app::call(myrMoveModels, 1U, &moved, &second);
  EXPECT_LT(countDifferent(truth, drawMoved(app::toMatrix(second)), 5.0e-3F), countDrawn(truth) / 25);
  EXPECT_EQ(countDrawn(drawMoved(app::toMatrix(first))), 0U);

  const MyrInstanceOptions hidden{.struct_size = sizeof hidden, .hidden = true};
  app::call(myrSetModelOptions, moved, &hidden);
  EXPECT_EQ(countDrawn(drawMoved(app::toMatrix(second))), 0U);
}

TEST_F(Models, ListEachNodeOnceAndLeaveNothingBehind) {
  myriad::Model owner = add({});
  const auto info = app::get<MyrModelInfo>(myrGetModelInfo, owner.get());
  const std::set<std::uint32_t> nodes(info.instance_nodes, info.instance_nodes + info.instance_count);
  EXPECT_EQ(nodes.size(), contents.instances.size());
  EXPECT_EQ(countInstances(), nodes.size());
  const auto isSkinned = [&](std::uint32_t node) {
    return app::get<MyrNode>(myrGetNode, myrGetAssetContents(built.asset.get()), node).skin != MYR_NONE;
  };
  EXPECT_TRUE(std::ranges::any_of(nodes, isSkinned));

  MyrAssetState state{};
  add({.loaded = info.asset}).reset();
  const MyrTransform broken{.translation = {NAN}};
  EXPECT_NE(errorOf([&] { add({.loaded = info.asset, .world_from_model = &broken}); }), "");
  const Built other{modelOf(makeBall(4))};
  const auto of_other = app::get<MyrAssetId>(myrLoadAsset, studio.renderer.handle(), other.asset.get());
  EXPECT_TRUE(mentions(errorOf([&] { add({.loaded = of_other}); }), {"another asset"}));
  EXPECT_EQ(countInstances(), nodes.size());
  EXPECT_EQ(myrGetAssetState(studio.renderer.handle(), info.asset, &state, nullptr), MYR_SUCCESS);
  owner.reset();
  EXPECT_EQ(countInstances(), 0U);
  EXPECT_EQ(myrGetAssetState(studio.renderer.handle(), info.asset, &state, nullptr), MYR_ERROR_STALE_ID);
}

}  // namespace
}  // namespace test::this_file
