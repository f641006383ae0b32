// Material shaders that read an instance's values, cut out and move vertices, against meshes that are made that way.
#include <myriad/material_shader.h>
#include <myriad/pose.h>

#include <glm/gtc/matrix_transform.hpp>

#include "support/yard.h"

namespace test::this_file {
namespace {

constexpr auto kFlagCompute = std::to_array<std::uint32_t>({
#include "flag.comp.inc"
});
constexpr auto kFlagFragment = std::to_array<std::uint32_t>({
#include "flag.frag.inc"
});
constexpr auto kFlagVertex = std::to_array<std::uint32_t>({
#include "flag.vert.inc"
});
constexpr auto kFlagDepth = std::to_array<std::uint32_t>({
#include "flag.depth.inc"
});

constexpr glm::uvec2 kSize{96, 64};
constexpr std::uint32_t kCells = 64;
constexpr float kWave = 0.15F;
constexpr float kShift = 0.3F;
constexpr float kBand = 0.5F;

enum Cloth : std::uint8_t { kFloor, kFlat, kWaved, kFlatGlass, kWavedGlass, kBox };

Mesh makeCloth(std::uint32_t material, bool is_waved) {
  Mesh mesh = makePanel(kCells, material);
  if (!is_waved) return mesh;
  std::erase_if(mesh.triangles, [&](const glm::uvec3& corners) {
    return std::abs(mesh.positions[corners.x].y + mesh.positions[corners.y].y + mesh.positions[corners.z].y) <
           1.5F * kBand;
  });
  mesh.materials.resize(mesh.triangles.size());
  for (glm::vec3& position : mesh.positions) position += glm::vec3(kShift, 0.0F, kWave * std::sin(4.0F * position.x));
  return mesh;
}

Model makeCloths() {
  Model model;
  const MyrMap ramp{.present = true, .image = model.addImage({16, 1}, MYR_IMAGE_COLOR, [](glm::uvec2 texel) {
                      return glm::u8vec4(255 - (32 * std::abs(static_cast<int>(texel.x) - 8) % 256), 200, 50, 255);
                    })};
  model.addMaterial({.base_color = {0.7F, 0.4F, 0.3F, 1.0F}, .roughness = 1.0F, .double_sided = true});
  model.addMaterial({.alpha_mode = MYR_ALPHA_BLEND,
                     .base_color = {1, 1, 1, 0.4F},
                     .roughness = 1.0F,
                     .double_sided = true,
                     .base_color_map = ramp});
  model.addMaterial({.base_color = {1, 1, 1, 1}});
  Mesh box = makeCube(12);
  std::ranges::fill(box.materials, 2U);
  box.joints.resize(box.positions.size(), {0, 0});
  box.weights.resize(box.positions.size(), {1.0F, 0.0F});
  for (const Mesh& mesh :
       {makeSheet(1, 0.0F), makeCloth(0, false), makeCloth(0, true), makeCloth(1, false), makeCloth(1, true), box})
    model.place(model.addMesh(mesh), glm::dmat4(1.0));
  return model;
}

class Shapes : public GpuTest {
 protected:
  MyrInstanceId addFlag(std::uint32_t mesh, const glm::dmat4& transform, const MyrValues& values) {
    const MyrInstanceId id = gallery.add(mesh, transform, {.shader = shader});
    app::call(myrSetInstanceValues, renderer, 1U, &id, &values);
    return id;
  }

  [[nodiscard]] Frame draw(const Wall& wall, const MyrDrawDesc& desc = {}) const {
    wall.settle({&camera, 1}, desc);
    return wall.read().front();
  }

  Built built{makeCloths()};
  Gallery gallery{device.vulkan(), built};
  MyrRenderer* renderer = gallery.renderer.get();
  MyrShaderDesc code{.struct_size = sizeof code,
                     .compute_code = kFlagCompute.data(),
                     .compute_bytes = sizeof kFlagCompute,
                     .fragment_code = kFlagFragment.data(),
                     .fragment_bytes = sizeof kFlagFragment,
                     .vertex_code = kFlagVertex.data(),
                     .vertex_bytes = sizeof kFlagVertex,
                     .depth_code = kFlagDepth.data(),
                     .depth_bytes = sizeof kFlagDepth,
                     .max_displacement = 0.5F};
  MyrShaderId shader = app::get<MyrShaderId>(myrCreateShader, renderer, &code);
  MyrCamera camera = cameraAt({1.0, 2.0, 4.0});
};

struct ShapingCase {
  const char* name;
  MyrPipeline pipeline;
  MyrRaster raster;
};

class Shaping : public Shapes, public testing::WithParamInterface<ShapingCase> {};

// The flat cloth simplifies to two triangles with no error, so this also shows that it keeps enough of them to wave.
TEST_P(Shaping, MatchesAMeshOfThatShapeInDepthLightShadowAndGlass) {
  gallery.add(kFloor, placedAt({0.0, -1.2, 0.0}, 6.0));
  const std::array places{glm::rotate(placedAt({-1.4, 0.0, 0.0}), 0.4, {0.0, 1.0, 0.0}), placedAt({1.0, 0.0, 0.0})};
  const std::array flags{addFlag(kFlat, places[0], {kWave, kShift, kBand}),
                         addFlag(kFlatGlass, places[1], {kWave, kShift, kBand})};
  // A caster may be a texel out, so texels are much smaller than pixels.
  const Wall wall(device, renderer,
                  {.width = kSize.x, .height = kSize.y, .pipeline = GetParam().pipeline, .shadow_size = 1024});
  const MyrDrawDesc desc{.shadow_far = 12.0, .raster = GetParam().raster};
  const Frame shaped = draw(wall, desc);
  const std::array<MyrValues, 2> none{};
  app::call(myrSetInstanceValues, renderer, 2U, flags.data(), none.data());
  const Frame flat = draw(wall, desc);

  for (const MyrInstanceId flag : flags) app::call(myrRemoveInstance, renderer, flag);
  gallery.add(kWaved, places[0], {.lod_bias = -8.0F});
  gallery.add(kWavedGlass, places[1], {.lod_bias = -8.0F});
  const Frame made = draw(wall, desc);
  std::size_t other_depths = 0;
  for (std::size_t i = 0; i < made.depth.size(); ++i)
    other_depths += std::abs(shaped.depth[i] - made.depth[i]) > 0.05F ? 1U : 0U;
  EXPECT_LE(other_depths, 12U);
  EXPECT_LE(countOtherLight(shaped, made, 0.06F), 30U);
  EXPECT_GT(countOtherLight(flat, made, 0.06F), 600U);
}

INSTANTIATE_TEST_SUITE_P(, Shaping,
                         testing::Values(ShapingCase{"deferred", MYR_PIPELINE_DEFERRED, MYR_RASTER_COMPUTE},
                                         ShapingCase{"hardware", MYR_PIPELINE_DEFERRED, MYR_RASTER_HARDWARE},
                                         ShapingCase{"forward", MYR_PIPELINE_FORWARD, MYR_RASTER_AUTO}),
                         [](const auto& tested) { return tested.param.name; });

// It takes this many pixels to outgrow the room that any small view has for deep layers.
TEST_F(Shapes, KeepGlassSharpAcrossALargeView) {
  camera = frontCamera();
  std::vector<MyrInstanceId> strips;
  for (int i = -7; i <= 7; i += 2)
    strips.push_back(gallery.add(kFlatGlass, glm::scale(placedAt({i / 8.0, 0.0, 0.0}), {0.125, 1.0, 1.0})));
  const Wall wall(device, renderer, {.width = 448, .height = 448});
  const Frame plain = draw(wall);
  const MyrInstanceOptions options{.struct_size = sizeof options, .shader = shader};
  for (const MyrInstanceId strip : strips) app::call(myrSetInstanceOptions, renderer, strip, &options);
  EXPECT_LE(countOtherLight(draw(wall), plain, 0.005F), 100U);
}

TEST_F(Shapes, OpenNoCrackAtCreasesOrBetweenLevels) {
  addFlag(kBox, glm::rotate(placedAt({}), 0.5, {1.0, 1.0, 0.0}), {kWave});
  const Wall wall(device, renderer, {.width = kSize.x, .height = kSize.y});
  for (const double distance : {2.5, 4.0, 9.0, 20.0}) {
    camera = cameraAt({0.0, 0.0, distance});
    const Frame frame = draw(wall);
    for (std::size_t i = 0; i < frame.depth.size(); ++i) {
      const glm::dvec3 ray = glm::normalize(pointAt(camera, kSize, i, 1.0) - glm::dvec3(0.0, 0.0, distance));
      if (distance * glm::length(glm::dvec2(ray)) > 0.8) continue;
      ASSERT_TRUE(frame.depth[i] > 0.0F && frame.depth[i] < distance) << distance << ' ' << i;
    }
  }
}

TEST_F(Shapes, ComeIntoViewFromOutsideItByAtMostTheirBound) {
  camera = frontCamera();
  const Wall wall(device, renderer, {.width = 32, .height = 32});
  const MyrPoseDesc shape{sizeof shape, 1, 0};
  const MyrBindingDesc binding{
      .struct_size = sizeof binding, .joint_count = 1, .pose = app::get<MyrPoseId>(myrCreatePose, renderer, &shape)};
  for (const std::uint32_t mesh : {kFlat, kBox}) {
    const MyrInstanceId id = addFlag(mesh, placedAt({-2.25, 0.0, -1.0}), {0.0F, 30.0F});
    if (mesh == kBox) app::call(myrBindInstance, renderer, id, &binding);
    const Frame frame = draw(wall);
    for (std::size_t x = 0; x < 32; ++x) EXPECT_EQ(frame.depth[(16UL * 32) + x] > 0.0F, x < 4) << mesh << ' ' << x;
    app::call(myrRemoveInstance, renderer, id);
  }
}

TEST_F(Shapes, LookTheSameWithALooseBound) {
  const Wall wall(device, renderer, {.width = kSize.x, .height = kSize.y});
  const auto drawFlag = [&] {
    const MyrInstanceId id = addFlag(kFlat, placedAt({}), {kWave, kShift});
    Frame frame = draw(wall, {.pixel_error = 0.01F});
    app::call(myrRemoveInstance, renderer, id);
    return frame;
  };
  const Frame tight = drawFlag();
  code.max_displacement = std::numeric_limits<float>::max();
  shader = app::get<MyrShaderId>(myrCreateShader, renderer, &code);
  EXPECT_EQ(countOtherLight(drawFlag(), tight, 0.03F), 0U);
}

TEST_F(Shapes, GiveMotionAndTakeNoValuesFromTheInstanceThatHadTheirPlace) {
  camera = frontCamera();
  const Wall wall(device, renderer, {.width = 32, .height = 32}, true);
  const MyrInstanceId id = addFlag(kFlat, placedAt({}), {0.0F, -0.125F, 0.0F, 0.0F, 0.0F, 0.0F, 8.0F});
  constexpr std::size_t kMiddle = (16 * 32) + 16;
  const Frame glowing = draw(wall);
  EXPECT_GT(glowing.light[kMiddle].b, 8.0F);
  EXPECT_LT(glm::length(glowing.motion[kMiddle]), 0.01F);

  const MyrValues shifted{0.0F, 0.25F, 0.0F, 0.0F, 0.0F, 0.0F, 8.0F};
  app::call(myrSetInstanceValues, renderer, 1U, &id, &shifted);
  wall.draw({&camera, 1});
  EXPECT_LT(glm::distance(wall.read().front().motion[kMiddle], {0.375F * 16.0F, 0.0F, 0.0F, 0.0F}), 0.01F);

  app::call(myrRemoveInstance, renderer, id);
  gallery.add(kFlat, placedAt({}), {.shader = shader});
  wall.draw({&camera, 1});
  const Frame plain = wall.read().front();
  EXPECT_NEAR(plain.light[kMiddle].b, glowing.light[kMiddle].b - 8.0F, 0.01F);
  EXPECT_LT(glm::length(plain.motion[kMiddle]), 0.01F);
}

TEST_F(Shapes, AreRefusedWithoutABoundOrTheirCode) {
  const auto refusalOf = [&](float bound, bool has_vertex_code) {
    MyrShaderDesc desc = code;
    desc.max_displacement = bound;
    if (!has_vertex_code) std::tie(desc.vertex_code, desc.vertex_bytes) = std::pair(nullptr, 0U);
    MyrError error{};
    EXPECT_EQ(myrCreateShader(renderer, &desc, &shader, &error), MYR_ERROR_INVALID_ARGUMENT);
    return std::string(error.message);
  };
  const MyrInstanceId id = addFlag(kFlat, placedAt({}), {});
  const MyrValues endless{std::numeric_limits<float>::infinity()};
  EXPECT_EQ(myrSetInstanceValues(renderer, 1, &id, &endless, nullptr), MYR_ERROR_INVALID_ARGUMENT);
  EXPECT_TRUE(mentions(refusalOf(endless.values[0], true), {"max_displacement", "finite"}));
  EXPECT_TRUE(mentions(refusalOf(0.0F, true), {"set max_displacement"}));
  EXPECT_TRUE(mentions(refusalOf(1.0F, false), {"vertex_code", "SHAPING"}));
}

}  // namespace
}  // namespace test::this_file
