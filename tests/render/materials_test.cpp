// Materials in every way of drawing them, against closed formulas and the ordinary renderer.
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "commands/input.h"
#include "support/gpu.h"
#include "support/plants.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{160, 160};

struct Way {
  const char* name;
  MyrPipeline pipeline;
  MyrRaster raster;
  std::uint32_t samples;
};

glm::ivec3 toSrgb(const glm::vec3& linear) { return glm::round(255.0F * glm::convertLinearToSRGB(linear)); }

glm::u8vec4 gradient(glm::uvec2 texel, glm::uvec2 size) { return {texel * 255U / (size - 1U), 90, 255}; }

/// Holes in a lattice, with soft edges.
glm::u8vec4 lattice(glm::uvec2 texel) {
  const glm::vec2 wave = glm::sin((glm::vec2(texel) + 0.5F) * (glm::two_pi<float>() / 32.0F));
  return {40, 200, 60, 127.5F + (127.0F * wave.x * wave.y)};
}

class Materials : public GpuTest, public testing::WithParamInterface<Way> {
 protected:
  [[nodiscard]] static app::Look look(bool shadows = false) {
    return {.pipeline = GetParam().pipeline, .samples = GetParam().samples, .shadows = shadows, .pixel_error = 0.01F};
  }

  app::Picture draw(const Built& built, const MyrCamera& camera, const app::Look& wanted = look()) {
    Studio studio(device, kSize, built);
    studio.renderer.setLook(wanted);
    studio.renderer.settings().raster = GetParam().raster;
    studio.settled(camera);
    return studio.frame(camera);
  }

  /// MSAA has other samples than supersampling, and filters textures for whole pixels.
  void expectAsOrdinary(const Built& built, const MyrCamera& camera, bool shadows = false) {
    const bool multisampled = GetParam().pipeline == MYR_PIPELINE_FORWARD && GetParam().samples > 1;
    const app::Picture truth = drawReference(device, kSize, built.source.get(), camera, look(shadows));
    const app::Picture picture = draw(built, camera, look(shadows));
    EXPECT_GT(countDrawn(truth), 2000U);
    EXPECT_LT(meanColorDifference(picture, truth), multisampled ? 4.0 : 1.0);
    if (!multisampled) {
      EXPECT_LT(countDifferent(picture, truth, 1.0e-2F), countDrawn(truth) / 100);
    }
  }

  void addPanel(const MyrMaterial& material, float z, std::uint32_t cells = 1) {
    model.place(model.addMesh(makePanel(cells, model.addMaterial(material))), {0.0F, 0.0F, z}, 0.0F, glm::vec3(1.0F));
  }

  Model model;
};

INSTANTIATE_TEST_SUITE_P(Ways, Materials,
                         testing::Values(Way{"compute", MYR_PIPELINE_DEFERRED, MYR_RASTER_COMPUTE, 1},
                                         Way{"hardware", MYR_PIPELINE_DEFERRED, MYR_RASTER_HARDWARE, 4},
                                         Way{"forward", MYR_PIPELINE_FORWARD, MYR_RASTER_AUTO, 1},
                                         Way{"msaa", MYR_PIPELINE_FORWARD, MYR_RASTER_AUTO, 4}),
                         [](const auto& way) { return way.param.name; });

TEST_P(Materials, WrapAndTransformTheirMaps) {
  const glm::uvec2 size(32, 8);
  const std::uint32_t image = model.addImage(size, MYR_IMAGE_COLOR, [&](glm::uvec2 t) { return gradient(t, size); });
  const std::array wraps{MYR_WRAP_REPEAT, MYR_WRAP_CLAMP, MYR_WRAP_MIRROR};
  for (std::size_t row = 0; row < wraps.size(); ++row) {
    // Only the second set varies, and u runs from -1 to 2.
    Mesh mesh = makePanel(2, model.addMaterial({.base_color = {1, 1, 1, 1},
                                                .unlit = true,
                                                .base_color_map = {.present = true,
                                                                   .image = image,
                                                                   .uv_set = 1,
                                                                   .wrap = {wraps.at(row), MYR_WRAP_CLAMP},
                                                                   .transform = {{3, 0}, {0, 0}, {-1, 5}}}}));
    mesh.second_uvs = std::exchange(mesh.uvs, std::vector(mesh.uvs.size(), glm::vec2(0.0F)));
    model.place(model.addMesh(mesh), {0.0F, 0.6F - (0.6F * static_cast<float>(row)), 0.0F}, 0.0F, {1.0F, 0.3F, 1.0F});
  }
  const app::Picture picture = draw(Built(model), frontCamera());
  for (const float u : {-0.8F, -0.3F, 0.25F, 0.7F, 1.3F, 1.8F}) {
    const std::array wrapped{glm::fract(u), glm::clamp(u, 0.0F, 1.0F), 1.0F - std::abs(glm::mod(u, 2.0F) - 1.0F)};
    for (std::size_t row = 0; row < wraps.size(); ++row) {
      const glm::vec2 point(((u + 1.0F) / 1.5F) - 1.0F, 0.6F - (0.6F * static_cast<float>(row)));
      EXPECT_TRUE(isAbout(colorAt(picture, point), {255.0F * wrapped.at(row), 255, 90}, 6)) << u << " in row " << row;
    }
  }
}

/// Five maps on one plain set of UVs, or `spread` over sets at other scales and turns, which their transforms undo.
myriad::Source makeFiveMaps(bool spread) {
  myr::Image holes{.size = {64, 64}};
  for (std::uint32_t i = 0; i < 64 * 64; ++i) holes.texels.push_back(lattice({i % 64, i / 64}));
  const std::vector images{holes, makeNoise({16, 16}, myr::ImageKind::kData), makeNoise({8, 8})};
  const std::array<glm::mat2, MYR_MAX_UV_SETS> stored{{{1, 0, 0, 1},
                                                       {0, 4096, 4096, 0},
                                                       {0.001F, 0, 0, 0.002F},
                                                       {0, -1, 1, 0},
                                                       {3, 0, 0, 3},
                                                       {-9000, 0, 0, 0.01F},
                                                       {2, 1, 0, 1},
                                                       {0, 0.0003F, 7, 0}}};
  myr::TriangleMesh square = makeMappedSquare(3, [](glm::vec2 point, glm::vec2) { return point * point; });
  square.tangents.assign(square.uvs.size(), {1, 0, 0, 1});
  for (std::uint32_t set = 1; spread && set < stored.size(); ++set) {
    for (const glm::vec2 uv : square.uvs)
      (set == 1 ? square.second_uvs : square.more_uvs.at(set - 2)).push_back(stored.at(set) * uv);
  }
  const auto map = [&](std::uint32_t image, std::uint32_t set) {
    const glm::mat2 undo = glm::inverse(stored.at(spread ? set : 0));
    return MyrMap{.present = true,
                  .image = image,
                  .uv_set = spread ? set : 0,
                  .transform = {{undo[0].x, undo[0].y}, {undo[1].x, undo[1].y}}};
  };
  // Three materials in one cluster, which read their alpha by different sets.
  std::vector<MyrMaterial> materials;
  myr::TriangleMesh mesh;
  for (const auto& [mode, first] : {std::pair{MYR_ALPHA_MASK, 7U}, {MYR_ALPHA_BLEND, 2U}, {MYR_ALPHA_MASK, 1U}}) {
    appendBeside(mesh, square, 1.1F * static_cast<float>(materials.size()),
                 static_cast<std::uint32_t>(materials.size()));
    materials.push_back({.alpha_mode = mode,
                         .base_color = {1, 1, 1, 1},
                         .emissive = {0.3F, 0.3F, 0.3F},
                         .metallic = 1,
                         .roughness = 1,
                         .alpha_cutoff = 0.4F,
                         .base_color_map = map(0, first),
                         .normal_map = map(1, 3),
                         .metallic_roughness_map = map(1, 4),
                         .occlusion_map = map(1, 5),
                         .emissive_map = map(2, 6)});
  }
  return sourceWith(mesh, materials, images);
}

TEST_P(Materials, LayFiveMapsOnFiveSetsOfUvsHoweverThoseAreStored) {
  const MyrCamera camera = cameraAt({1.2, 0.3, 2.6}, {1.6, 0.5, 0.0});
  const Built plain(makeFiveMaps(false));
  const Built spread(makeFiveMaps(true));
  const app::Picture wanted = draw(plain, camera);
  EXPECT_GT(countDrawn(wanted), 2000U);
  EXPECT_LT(meanColorDifference(draw(spread, camera), wanted), 0.3);
  EXPECT_LT(meanColorDifference(drawReference(device, kSize, spread.source.get(), camera, look()),
                                drawReference(device, kSize, plain.source.get(), camera, look())),
            0.3);
}

using Masks = GpuTest;

TEST_F(Masks, StopRaysByAnySetOfUvs) {
  const auto trace = [&](bool spread) {
    const Built built(makeFiveMaps(spread));
    Studio studio(device, {64, 64}, built);
    return tracePicture(studio, cameraAt({1.6, 0.5, 3.0}, {1.6, 0.5, 0.0}), {64, 64});
  };
  const app::Picture wanted = trace(false);
  EXPECT_GT(countDrawn(wanted), 500U);
  EXPECT_LE(countDifferent(trace(true), wanted, 1.0e-3F), 2U);
}

// Checks of one texel, so small that every sample must see grey.
TEST_P(Materials, FilterWithNoSeamBetweenClusters) {
  const std::uint32_t image = model.addImage({512, 512}, MYR_IMAGE_COLOR, [](glm::uvec2 texel) {
    return glm::u8vec4(glm::u8vec3((texel.x + texel.y) % 2 * 255), 255);
  });
  addPanel({.base_color = {1, 1, 1, 1},
            .unlit = true,
            .base_color_map = {.present = true, .image = image, .transform = {{8, 0}, {0, 8}}}},
           0.0F, 48);
  app::Look full = look();
  full.pixel_error = 0.0F;
  const app::Picture picture = draw(Built(model), cameraAt({0.3, -0.4, 0.9}), full);
  EXPECT_GT(countDrawn(picture), 20000U);
  for (std::size_t i = 0; i < picture.color.size(); ++i) {
    const bool inside = i / kSize.x >= 40 && i / kSize.x < 150 && i % kSize.x > 20 && i % kSize.x < 120;
    ASSERT_TRUE(!inside || isAbout(picture.color[i], toSrgb(glm::vec3(0.5F)))) << i;
  }
}

TEST_P(Materials, BendNormalsByTheirUvsEvenWhereThoseAreMirrored) {
  // The map leans toward +u and toward the top of the image. The panel's right half has its u mirrored.
  const std::uint32_t image =
      model.addImage({4, 4}, MYR_IMAGE_DATA, [](glm::uvec2) { return glm::u8vec4(191, 166, 231, 255); });
  const MyrMaterial plain{.base_color = {0.6F, 0.6F, 0.6F, 1}, .roughness = 0.7F};
  MyrMaterial mapped = plain;
  mapped.normal_map = {.present = true, .image = image};
  Mesh mesh = makePanel(2, model.addMaterial(mapped));
  for (glm::vec2& uv : mesh.uvs) uv.x = 0.5F - std::abs(uv.x - 0.5F);
  model.place(model.addMesh(mesh), glm::dmat4(1.0));
  const app::Picture picture = draw(Built(model), frontCamera());

  for (const float side : {-1.0F, 1.0F}) {
    Model tilted;
    Mesh slope = makePanel(1, tilted.addMaterial(plain));
    for (glm::vec3& p : slope.positions) p.z = ((side * 63.5F * p.x) - (38.5F * p.y)) / 103.5F;
    tilted.place(tilted.addMesh(slope), glm::dmat4(1.0));
    const app::Picture truth = drawReference(device, kSize, tilted.toSource().get(), frontCamera());
    EXPECT_TRUE(isAbout(colorAt(picture, {0.5F * side, 0.0F}), colorAt(truth, {0.0F, 0.0F}))) << side;
  }
}

TEST_P(Materials, BlendFromTheFurthestOverWhatIsOpaque) {
  const auto glass = [](const glm::vec4& c) {
    return MyrMaterial{.alpha_mode = MYR_ALPHA_BLEND, .base_color = {c.r, c.g, c.b, c.a}, .unlit = true};
  };
  const std::array<glm::vec4, 3> panes{{{1, 0, 0, 0.5}, {0, 1, 0, 0.25}, {0, 0, 1, 0.4}}};
  addPanel(glass(panes[1]), 0.4F, 20);
  addPanel(glass({1, 1, 1, 0.9}), -0.5F);
  addPanel(glass(panes[2]), 0.6F);
  addPanel({.base_color = {0.2F, 0.2F, 0.2F, 1}, .unlit = true}, 0.0F);
  addPanel(glass(panes[0]), 0.2F, 3);
  glm::vec3 wanted(0.2F);
  for (const glm::vec4& pane : panes) wanted = glm::mix(wanted, glm::vec3(pane), pane.a);
  const app::Picture picture = draw(Built(model), frontCamera());
  for (std::size_t i = 0; i < picture.color.size(); ++i) {
    ASSERT_TRUE(isAbout(picture.color[i], toSrgb(wanted))) << i;
    ASSERT_NEAR(picture.depth[i], 5.0F, 1.0e-3F);
  }
}

TEST_P(Materials, CutOutSurfacesAndTheirShadowsAsOrdinaryMeshesDo) {
  const std::uint32_t image = model.addImage({128, 128}, MYR_IMAGE_COLOR, lattice);
  const MyrMaterial leaf{.alpha_mode = MYR_ALPHA_MASK,
                         .base_color = {1, 1, 1, 1},
                         .roughness = 0.8F,
                         .alpha_cutoff = 0.6F,
                         .double_sided = true,
                         .base_color_map = {.present = true, .image = image}};
  model.place(model.addMesh(makePanel(1, model.addMaterial({0.8F, 0.8F, 0.8F}, 0.9F, 0.0F))), {0.0F, 0.0F, -0.5F}, 0.0F,
              glm::vec3(3.0F));
  Mesh bumpy = makePanel(40, model.addMaterial(leaf));
  for (glm::vec3& p : bumpy.positions) p.z = 0.1F * std::sin(5.0F * p.x) * p.y;
  model.place(model.addMesh(bumpy), {-0.7F, 0.0F, 0.0F}, 3.0F, {-0.6F, 1.0F, 1.0F});
  model.place(model.addMesh(makePanel(1, model.addMaterial(leaf))), {0.7F, 0.0F, 1.5F}, 1.4F, {2.5F, 0.7F, 1.0F});
  expectAsOrdinary(Built(model), cameraAt({0.2, 0.3, 2.6}), true);
}

TEST_P(Materials, UseEveryMapAsOrdinaryMeshesDo) {
  const auto map = [&](glm::uvec2 size, MyrImageKind kind, glm::vec4 rate, float base) {
    return MyrMap{.present = true, .image = model.addImage(size, kind, [&](glm::uvec2 texel) {
                    const glm::vec2 turn = glm::vec2(texel) / glm::vec2(size) * glm::two_pi<float>();
                    return glm::u8vec4(base + (60.0F * glm::sin((rate * turn.x) + turn.y)));
                  })};
  };
  const MyrMaterial material{.base_color = {1.0F, 0.8F, 0.7F, 1},
                             .emissive = {0.1F, 0.2F, 0.1F},
                             .metallic = 0.8F,
                             .roughness = 0.9F,
                             .base_color_map = map({256, 64}, MYR_IMAGE_COLOR, {1, 2, 3, 0}, 150),
                             .normal_map = map({64, 64}, MYR_IMAGE_DATA, {3, 2, 0, 0}, 170),
                             .metallic_roughness_map = map({16, 128}, MYR_IMAGE_DATA, {0, 1, 2, 0}, 170),
                             .occlusion_map = map({32, 32}, MYR_IMAGE_DATA, {2, 0, 0, 0}, 120),
                             .emissive_map = map({8, 8}, MYR_IMAGE_COLOR, {1, 1, 1, 0}, 100)};
  Mesh torus = makeTorus(24);
  torus.materials.assign(torus.triangles.size(), model.addMaterial(material));
  for (std::uint32_t i = 0; i < torus.positions.size(); ++i)
    torus.uvs.emplace_back(glm::vec2(glm::uvec2(i % 73, i / 73)) / 24.0F);
  model.place(model.addMesh(torus), {-0.9F, 0.0F, 0.0F}, 0.0F, glm::vec3(0.8F));
  model.place(0, {0.9F, 0.5F, 0.0F}, 1.0F, {-0.7F, 1.2F, 0.5F});
  Mesh ball = makeBall(12);
  ball.materials.assign(ball.triangles.size(), model.addMaterial({0.2F, 0.3F, 0.8F}, 0.5F, 0.0F));
  model.place(model.addMesh(ball), {0.0F, -0.6F, 0.8F}, 0.0F, glm::vec3(0.5F));
  expectAsOrdinary(Built(model), cameraAt({0.0, 2.0, 2.8}));
}

using RealMaterials = SharedModels;

// The ordinary renderer's mips let a mask swell or thin, so here the truth is its picture from finer ones.
TEST_F(RealMaterials, MaskAsMuchAsTheSourceDoesAtFourTimesTheSize) {
  const GuardedDevice& device = sharedDevice();
  constexpr glm::uvec2 kSmall{300, 300};
  const Built built(app::openSource(pathOf("vegetation/CommonTree_1.glb"), {}));
  const MyrCamera camera = app::frameScene(app::Contents(myrGetAssetContents(built.asset.get())), 1.0, kSmall);
  const auto coverage = [](const app::Picture& picture) {
    return static_cast<double>(countDrawn(picture)) / static_cast<double>(picture.depth.size());
  };
  const double truth = coverage(drawReference(device, 4U * kSmall, built.source.get(), camera));
  const double ordinary = coverage(drawReference(device, kSmall, built.source.get(), camera));

  Studio studio(device, kSmall, built);
  studio.renderer.setLook({.shadows = true, .pixel_error = 0.0F});
  const app::Picture deferred = studio.settled(camera);
  EXPECT_NEAR(coverage(deferred) / truth, 1.0, 0.02);
  EXPECT_LT(std::abs(coverage(deferred) - truth), std::abs(ordinary - truth));
  studio.renderer.setLook({.pipeline = MYR_PIPELINE_FORWARD, .shadows = true, .pixel_error = 0.0F});
  EXPECT_LT(meanColorDifference(studio.settled(camera), deferred), 1.5);
}

// The tolerances of docs/materials.md.
TEST_F(RealMaterials, AgreeInBothPipelinesAndWithOrdinaryMeshes) {
  const GuardedDevice& device = sharedDevice();
  constexpr glm::uvec2 kLarger{400, 400};
  for (const char* name :
       {"hard_surface/DamagedHelmet.glb", "hard_surface/terrarium_bots.glb", "skinned/mech_stan.glb"}) {
    SCOPED_TRACE(name);
    const Built built(app::openSource(pathOf(name), {}));
    const MyrCamera camera = app::frameScene(app::Contents(myrGetAssetContents(built.asset.get())), 1.0, kLarger);
    Studio studio(device, kLarger, built);
    for (const auto& [error, tolerance] : {std::pair(0.0F, 2.0), {1.0F, 6.0}}) {
      app::Look look{.shadows = true, .pixel_error = error};
      const app::Picture truth = drawReference(device, kLarger, built.source.get(), camera, look);
      studio.renderer.setLook(look);
      const app::Picture deferred = studio.settled(camera);
      look.pipeline = MYR_PIPELINE_FORWARD;
      studio.renderer.setLook(look);
      EXPECT_LT(meanColorDifference(deferred, truth), tolerance) << error;
      EXPECT_LT(meanColorDifference(studio.settled(camera), deferred), 1.5) << error;
    }
  }
}

}  // namespace
}  // namespace test::this_file
