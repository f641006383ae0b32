// A host with a depth buffer, projections, targets and material shaders of its own.
#include <myriad/material_shader.h>
#include <myriad/pose.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "host/descriptors.h"
#include "support/plants.h"

namespace test::this_file {
namespace {

constexpr VkExtent2D kSize{96, 64};
constexpr VkFormat kColorFormat = VK_FORMAT_R16G16B16A16_SFLOAT;
constexpr VkImageUsageFlags kCopies = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
constexpr VkClearColorValue kBackdrop{.float32 = {0.0F, 0.0F, 1.0F, 1.0F}};
constexpr MyrLighting kDark{.struct_size = sizeof(MyrLighting), .sun_direction = {0.0F, 1.0F, 0.0F}};

constexpr auto kProbeCompute = std::to_array<std::uint32_t>({
#include "probe.comp.inc"
});
constexpr auto kProbeFragment = std::to_array<std::uint32_t>({
#include "probe.frag.inc"
});

glm::dmat4 at(const glm::dvec3& place) { return glm::translate(glm::dmat4(1.0), place); }
glm::vec2 centerOf(std::size_t pixel) { return glm::vec2(glm::uvec2(pixel % kSize.width, pixel / kSize.width)) + 0.5F; }
std::size_t indexOf(glm::uvec2 pixel) { return (std::size_t{pixel.y} * kSize.width) + pixel.x; }

glm::mat4 reversed(const glm::mat4& projection) {
  return glm::scale(glm::translate(glm::mat4(1.0F), {0.0F, 0.0F, 1.0F}), {1.0F, 1.0F, -1.0F}) * projection;
}

/// Meshes: an orange panel, one of green glass, a tree, and a ball on one joint.
Model makeProps() {
  Model model;
  model.addMaterial({.base_color = {0.5F, 0.25F, 0.0F, 1.0F}, .emissive = {2.0F, 1.0F, 0.0F}, .roughness = 0.75F});
  model.addMaterial({.alpha_mode = MYR_ALPHA_BLEND, .base_color = {0.0F, 1.0F, 0.0F, 0.5F}, .unlit = true});
  Mesh ball = makeBall(8);
  ball.joints.resize(ball.positions.size(), {0, 0});
  ball.weights.resize(ball.positions.size(), {1.0F, 0.0F});
  for (const Mesh& mesh : {makePanel(20, 0), makePanel(1, 1), makeTree(), ball})
    model.place(model.addMesh(mesh), at({}));
  return model;
}

class Engine : public GpuTest {
 protected:
  Engine() { studio.asset = app::get<MyrAssetId>(myrLoadAsset, renderer, built.asset.get()); }

  /// Makes a view and its images, in place of the last.
  void setView(MyrOutput output, VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT) {
    const bool forward = output == MYR_OUTPUT_ATTACHMENTS;
    const MyrViewDesc view{.struct_size = sizeof view,
                           .width = kSize.width,
                           .height = kSize.height,
                           .pipeline = forward ? MYR_PIPELINE_FORWARD : MYR_PIPELINE_DEFERRED,
                           .samples = static_cast<std::uint32_t>(samples),
                           .output = output,
                           .depth_format = VK_FORMAT_D32_SFLOAT,
                           .color_format = forward ? kColorFormat : VK_FORMAT_UNDEFINED};
    const VkImageUsageFlags use = forward ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : VK_IMAGE_USAGE_STORAGE_BIT;
    light = device.makeImage(kSize, kColorFormat, use | kCopies, 1, samples);
    depth = device.makeImage(kSize, VK_FORMAT_D32_SFLOAT,
                             VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | kCopies, 1,
                             samples);
    gbuffer.emissive = light.view.get();
    draw.view = app::get<MyrViewId>(myrCreateView, renderer, &view);
    draw.gbuffer = output == MYR_OUTPUT_GBUFFER ? &gbuffer : nullptr;
    draw.depth_attachment = depth.view.get();
    draw.color_attachment = forward ? light.view.get() : VK_NULL_HANDLE;
    is_multisampled = samples != VK_SAMPLE_COUNT_1_BIT;
  }

  /// Draws over the backdrop, which the host has put at one depth.
  void frame(float host_depth = 0.0F) const {
    std::uint64_t number = 0;
    device.run([&](VkCommandBuffer commands) {
      const VkClearDepthStencilValue value{host_depth};
      const VkImageSubresourceRange of_depth{VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1};
      const VkImageSubresourceRange of_color{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
      vkCmdClearDepthStencilImage(commands, depth.handle.get(), VK_IMAGE_LAYOUT_GENERAL, &value, 1, &of_depth);
      vkCmdClearColorImage(commands, light.handle.get(), VK_IMAGE_LAYOUT_GENERAL, &kBackdrop, 1, &of_color);
      app::finishAll(commands);
      app::call(myrBeginFrame, renderer, commands, &number);
      app::call(myrDrawView, renderer, commands, &draw);
    });
    app::call(myrCompleteFrame, renderer, number);
    app::call(myrWaitForStreaming, renderer);
  }

  void settle(float host_depth = 0.0F) const {
    for (int i = 0; i < 2 || !app::get<MyrRendererStats>(myrGetRendererStats, renderer).settled; ++i) {
      ASSERT_LT(i, 100);
      frame(host_depth);
    }
  }

  template <typename Pixel>
  [[nodiscard]] std::vector<Pixel> read(const app::Image& image,
                                        VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT) const {
    std::vector<Pixel> pixels(indexOf({0, kSize.height}));
    const app::Buffer buffer =
        device.makeMappedBuffer(std::span(pixels).size_bytes(), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    const VkBufferImageCopy region{.imageSubresource = {aspect, 0, 0, 1},
                                   .imageExtent = {kSize.width, kSize.height, 1}};
    device.run([&](VkCommandBuffer commands) {
      vkCmdCopyImageToBuffer(commands, image.handle.get(), VK_IMAGE_LAYOUT_GENERAL, buffer.handle.get(), 1, &region);
    });
    std::ranges::copy(buffer.mapped, std::as_writable_bytes(std::span(pixels)).begin());
    return pixels;
  }

  [[nodiscard]] std::vector<glm::vec3> readColors(const app::Image& image) const {
    std::vector<glm::vec3> colors;
    for (const std::uint64_t halves : read<std::uint64_t>(image)) colors.emplace_back(glm::unpackHalf4x16(halves));
    return colors;
  }

  [[nodiscard]] std::vector<glm::vec3> readLight() const {
    if (!is_multisampled) return readColors(light);
    const app::Image resolved = makeTarget();
    const VkImageSubresourceLayers layers{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageResolve region{
        .srcSubresource = layers, .dstSubresource = layers, .extent = {kSize.width, kSize.height, 1}};
    device.run([&](VkCommandBuffer commands) {
      vkCmdResolveImage(commands, light.handle.get(), VK_IMAGE_LAYOUT_GENERAL, resolved.handle.get(),
                        VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    });
    return readColors(resolved);
  }

  [[nodiscard]] app::Image makeTarget(VkFormat format = kColorFormat) const {
    return device.makeImage(kSize, format, VK_IMAGE_USAGE_STORAGE_BIT | kCopies);
  }

  MyrShaderId makeProbe(std::uint32_t set, float blue) {
    blocks.push_back(device.makeFilledBuffer(std::as_bytes(std::span(&blue, 1)), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT));
    sets.write(set, {blocks.back().handle.get(), 0, VK_WHOLE_SIZE});
    const MyrShaderDesc desc{.struct_size = sizeof desc,
                             .compute_code = kProbeCompute.data(),
                             .compute_bytes = sizeof kProbeCompute,
                             .fragment_code = kProbeFragment.data(),
                             .fragment_bytes = sizeof kProbeFragment,
                             .set_layout = layout.handle.get(),
                             .set = sets.sets[set]};
    return app::get<MyrShaderId>(myrCreateShader, renderer, &desc);
  }

  static constexpr std::array kFoliage{MYR_FOLIAGE_NONE, MYR_FOLIAGE_NONE, MYR_FOLIAGE_ALL, MYR_FOLIAGE_NONE};
  Built built{makeProps(), {.foliage_by_mesh = kFoliage.data()}};
  app::SetLayout layout{device, {}};
  app::DescriptorSets sets{device, layout, 2};
  std::vector<app::Buffer> blocks;
  Studio studio{device, {8, 8}};
  MyrRenderer* renderer = studio.renderer.handle();
  app::Image light;
  app::Image depth;
  bool is_multisampled = false;
  MyrCamera camera{.struct_size = sizeof camera};
  MyrGBuffer gbuffer{.struct_size = sizeof gbuffer};
  MyrDrawDesc draw{.struct_size = sizeof draw, .camera = &camera, .lighting = &kDark};
};

// A panel leans through the host's backdrop, 3 metres away. Each pixel is worked out from the host's matrix alone.
TEST_F(Engine, SharesItsDepthBufferUnderAnyProjection) {
  const glm::mat4 panel = glm::rotate(at({0.1, -0.1, -3.0}), 0.9, {0.3, 1.0, 0.0});
  addInstance(studio, 0, panel);
  const glm::mat4 off_center = glm::frustumRH_ZO(-0.03F, 0.06F, -0.05F, 0.03F, 0.1F, 50.0F);
  const glm::mat4 flat = glm::orthoRH_ZO(-1.0F, 2.0F, -1.5F, 1.2F, 0.5F, 9.0F);
  const std::array projections{off_center, reversed(glm::infinitePerspectiveRH_ZO(0.8F, 1.5F, 0.1F)), flat,
                               reversed(flat), glm::scale(glm::mat4(1.0F), {1.0F, -1.0F, 1.0F}) * reversed(off_center)};
  camera.jitter[0] = 0.4F;
  camera.jitter[1] = -2.3F;
  for (const MyrOutput output : {MYR_OUTPUT_GBUFFER, MYR_OUTPUT_ATTACHMENTS, MYR_OUTPUT_DEPTH}) {
    setView(output);
    for (const glm::mat4& projection : projections) {
      camera.projection = glm::value_ptr(projection);
      const auto depthAt = [&](const glm::vec4& point) { return (projection * point).z / (projection * point).w; };
      const float backdrop = depthAt({0.0F, 0.0F, -3.0F, 1.0F});
      settle(backdrop);
      const std::vector depths = read<float>(depth, VK_IMAGE_ASPECT_DEPTH_BIT);
      const std::vector colors = readLight();
      std::size_t ours = 0;
      for (std::size_t i = 0; i < depths.size(); ++i) {
        glm::vec2 screen =
            (2.0F * (centerOf(i) - glm::make_vec2(camera.jitter)) / glm::vec2(kSize.width, kSize.height)) - 1.0F;
        screen.y *= -glm::sign(projection[1].y);
        const auto inPanel = [&](float device_depth) {
          const glm::vec4 point = glm::inverse(projection * panel) * glm::vec4(screen, device_depth, 1.0F);
          return glm::vec3(point) / point.w;
        };
        const glm::vec3 start = inPanel(depthAt({0.0F, 0.0F, -1.0F, 1.0F}));
        const float share = start.z / (start.z - inPanel(backdrop).z);
        const glm::vec3 met = glm::mix(start, inPanel(backdrop), share);
        const float inside = std::min({1.0F - std::abs(met.x), 1.0F - std::abs(met.y), share, 1.0F - share});
        if (std::abs(inside) < 0.005F) continue;
        ours += inside > 0.0F ? 1 : 0;
        ASSERT_TRUE(inside > 0.0F ? std::abs(inPanel(depths[i]).z) < 0.002F : depths[i] == backdrop)
            << output << ' ' << &projection - projections.data() << ' ' << i;
        ASSERT_EQ(colors[i], inside > 0.0F && output != MYR_OUTPUT_DEPTH ? glm::vec3(2, 1, 0) : glm::vec3(0, 0, 1));
      }
      EXPECT_GT(ours, 200U);
    }
  }
}

TEST_F(Engine, CullsWhatItsDepthBufferHides) {
  addInstance(studio, 0, at({0.0, 0.0, -3.0}));
  for (const MyrOutput output : {MYR_OUTPUT_GBUFFER, MYR_OUTPUT_ATTACHMENTS}) {
    setView(output);
    for (const float metres : {4.0F, 2.0F}) {
      settle(0.01F / metres);
      EXPECT_EQ(app::get<MyrViewStats>(myrGetViewStats, renderer, draw.view).drawn_clusters > 0, metres > 3.0F);
    }
  }
}

TEST_F(Engine, GetsEdgesAndGlassInItsMultisampledAttachments) {
  addInstance(studio, 0, glm::rotate(at({-1.0, 0.0, -3.0}), 0.3, {0.0, 0.0, 1.0}));
  for (const double z : {-2.0, -2.5}) addInstance(studio, 1, at({0.0, -1.0, z}));
  setView(MYR_OUTPUT_ATTACHMENTS, VK_SAMPLE_COUNT_4_BIT);
  settle();
  const std::vector colors = readLight();
  EXPECT_EQ(colors[indexOf({30, 25})], glm::vec3(2.0F, 1.0F, 0.0F));
  const auto isNear = [](glm::vec3 wanted) {
    return [wanted](const glm::vec3& color) { return glm::distance(color, wanted) < 0.005F; };
  };
  EXPECT_TRUE(isNear({0.5F, 1.0F, 0.0F})(colors[indexOf({35, 40})]));
  EXPECT_TRUE(isNear({0.0F, 0.75F, 0.25F})(colors[indexOf({62, 40})]));
  EXPECT_GT(std::ranges::count_if(colors, isNear({0.5F, 0.25F, 0.75F})), 5) << "a quarter covered";
}

TEST_F(Engine, GetsGlassOnlyOnTheSamplesThatSeeIt) {
  addInstance(studio, 0, glm::rotate(at({0.0, 0.0, -3.0}), 0.3, {0.0, 0.0, 1.0}));
  for (int i = 0; i < 6; ++i) addInstance(studio, 1, glm::scale(at({0.0, 0.0, -4.0 - i}), glm::dvec3(20.0)));
  setView(MYR_OUTPUT_ATTACHMENTS, VK_SAMPLE_COUNT_4_BIT);
  settle();
  const glm::vec3 behind(0.0F, 63.0F / 64.0F, 1.0F / 64.0F);
  std::size_t on_edges = 0;
  for (const glm::vec3& color : readLight()) {
    const float covered = std::round(2.0F * color.r) / 4.0F;
    ASSERT_LT(glm::distance(color, glm::mix(behind, {2.0F, 1.0F, 0.0F}, covered)), 0.005F);
    on_edges += covered > 0.0F && covered < 1.0F ? 1 : 0;
  }
  EXPECT_GT(on_edges, 50U);
}

TEST_F(Engine, GetsTheMaterialInItsGBuffer) {
  addInstance(studio, 0, glm::rotate(at({0.0, 0.0, -3.0}), 0.5, {0.0, 1.0, 0.0}), {.user_data = 77});
  const std::array images{makeTarget(), makeTarget(), makeTarget(), makeTarget(VK_FORMAT_R32G32_UINT)};
  gbuffer = {.struct_size = sizeof gbuffer,
             .albedo = images[0].view.get(),
             .normal = images[1].view.get(),
             .material = images[2].view.get(),
             .ids = images[3].view.get()};
  setView(MYR_OUTPUT_GBUFFER);
  settle();
  const std::size_t middle = indexOf({48, 32});
  EXPECT_EQ(readColors(images[0])[middle], glm::vec3(0.5F, 0.25F, 0.0F));
  EXPECT_LT(glm::distance((2.0F * readColors(images[1])[middle]) - 1.0F, {std::sin(0.5F), 0.0F, std::cos(0.5F)}),
            0.01F);
  EXPECT_EQ(readColors(images[2])[middle], glm::vec3(1.0F, 0.75F, 0.0F));
  EXPECT_EQ(read<glm::uvec2>(images[3])[middle], glm::uvec2(77, 0));
}

TEST_F(Engine, ShadesWithItsOwnMaterialsInBothPipelines) {
  const std::array shaders{makeProbe(0, 0.25F), MyrShaderId{}, makeProbe(1, 0.5F)};
  std::vector<MyrInstanceId> panels;
  panels.reserve(shaders.size());
  for (const MyrShaderId& shader : shaders) {
    panels.push_back(addInstance(studio, 0, at({(2.0 * static_cast<double>(panels.size())) - 2.0, 0.0, -3.0}),
                                 {.user_data = 1, .shader = shader}));
  }
  camera.orthographic_height = 4.0;
  camera.far_plane = 9.0;
  for (const MyrOutput output : {MYR_OUTPUT_GBUFFER, MYR_OUTPUT_ATTACHMENTS}) {
    setView(output);
    settle();
    const std::vector colors = readLight();
    EXPECT_LT(glm::distance(colors[indexOf({8, 30})], {8.5F / 32.0F, 50.0F / 32.0F, 0.25F}), 0.005F);
    EXPECT_EQ(colors[indexOf({48, 30})], glm::vec3(2.0F, 1.0F, 0.0F));
    EXPECT_LT(glm::distance(colors[indexOf({88, 30})], {24.5F / 32.0F, 50.0F / 32.0F, 0.5F}), 0.005F);
  }

  EXPECT_EQ(myrDestroyShader(renderer, shaders[0], nullptr), MYR_ERROR_INVALID_ARGUMENT);
  app::call(myrRemoveInstance, renderer, panels[0]);
  app::call(myrDestroyShader, renderer, shaders[0]);
  app::call(myrSetShaderResources, renderer, shaders[2], sets.sets[0]);
  frame();
  EXPECT_EQ(readLight()[indexOf({88, 30})].b, 0.25F);
  EXPECT_THROW(addInstance(studio, 0, at({}), {.shader = shaders[0]}), app::Failure);
  const MyrShaderDesc swapped{
      .struct_size = sizeof swapped, .compute_code = kProbeFragment.data(), .compute_bytes = sizeof kProbeFragment};
  EXPECT_THROW(app::get<MyrShaderId>(myrCreateShader, renderer, &swapped), app::Failure);
}

// The probe shows where on its mesh each pixel lies, so following a vector back must find the same place.
TEST_F(Engine, GetsMotionForTheCameraMovesPosesAndPlants) {
  const MyrInstanceOptions probed{.shader = makeProbe(0, 0.0F)};
  const MyrInstanceId moved = addInstance(studio, 3, at({-3.0, 0.0, -7.0}), probed);
  const MyrInstanceId posed = addInstance(studio, 3, at({3.0, 0.0, -7.0}), probed);
  addInstance(studio, 2, at({0.0, -2.0, -7.0}), probed);
  const MyrPoseDesc shape{sizeof shape, 1, 0};
  const MyrBindingDesc binding{
      .struct_size = sizeof binding, .joint_count = 1, .pose = app::get<MyrPoseId>(myrCreatePose, renderer, &shape)};
  app::call(myrBindInstance, renderer, posed, &binding);
  const app::Image motion = makeTarget();
  gbuffer.motion = motion.view.get();
  setView(MYR_OUTPUT_GBUFFER);
  draw.pixel_error = 0.01F;
  settle();
  const std::vector before = readLight();

  const MyrTransform turned = toTransform(glm::rotate(at({-3.0, 0.5, -7.0}), 0.5, {0.0, 0.0, 1.0}));
  const MyrAffine joint{{{1, 0, 0, -0.3F}, {0, 1, 0, -0.6F}, {0, 0, 1, 0}}};
  app::call(myrMoveInstances, renderer, 1U, &moved, &turned);
  app::call(myrSetPose, renderer, binding.pose, &joint, nullptr);
  stepPlants(studio, 0.1F, {}, {25.0F, 0.0F});
  camera.position[0] = 0.4;
  frame();
  const std::vector now = readLight();
  const std::vector depths = read<float>(depth, VK_IMAGE_ASPECT_DEPTH_BIT);
  const std::vector vectors = readColors(motion);
  std::array<glm::vec2, 3> followed{};  // for each third of the picture: pixels that were found again, and all
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (depths[i] == 0.0F) continue;
    const glm::vec3 was = before.at(indexOf(centerOf(i) - glm::vec2(vectors[i])));
    followed[i % kSize.width / 32] += glm::vec2(glm::distance(was, now[i]) < 0.15F, 1.0F);
  }
  for (const glm::vec2& third : followed) EXPECT_GT(third.x / third.y, 0.85F);

  frame();
  const std::vector at_rest = readColors(motion);
  for (std::size_t i = 0; i < now.size(); ++i) ASSERT_TRUE(depths[i] == 0.0F || glm::length(at_rest[i]) < 0.01F);
}

}  // namespace
}  // namespace test::this_file
