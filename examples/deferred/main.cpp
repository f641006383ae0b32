// A deferred engine. It and Myriad draw into one shadow map and one G-buffer, which its own shader then lights.
//
//   deferred MODEL.myr OUT.ppm
#include <array>

#include "engine/stage.h"

using namespace engine;

namespace {

constexpr auto kGBufferFragment = std::to_array<uint32_t>({
#include "gbuffer.frag.inc"
});
constexpr auto kLightVertex = std::to_array<uint32_t>({
#include "light.vert.inc"
});
constexpr auto kLightFragment = std::to_array<uint32_t>({
#include "light.frag.inc"
});

constexpr VkExtent2D kShadowSize{1024, 1024};

struct Targets {
  explicit Targets(Gpu& gpu) {
    // Myriad samples a depth buffer, to cull by it, and writes a G-buffer from compute.
    constexpr VkImageUsageFlags kDepth = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    constexpr VkImageUsageFlags kGBuffer =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT;
    shadow = gpu.createImage(kShadowSize, kDepthFormat, kDepth);
    depth = gpu.createImage(kPictureSize, kDepthFormat, kDepth);
    albedo = gpu.createImage(kPictureSize, VK_FORMAT_R16G16B16A16_SFLOAT, kGBuffer);
    normal = gpu.createImage(kPictureSize, VK_FORMAT_R16G16B16A16_SFLOAT, kGBuffer);
    picture = gpu.createImage(kPictureSize, VK_FORMAT_R8G8B8A8_SRGB,
                              VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
  }

  Image shadow{};
  Image depth{};
  Image albedo{};
  Image normal{};
  Image picture{};
};

// ---- The engine's passes -------------------------------------------------------------------------------------------

Pass createShadowPass(Gpu& gpu, const Stage& stage, const Targets& targets, const Camera& sun) {
  const glm::mat4 uniforms = sun.clipFromWorld();
  PassDesc desc = stage.meshPass();
  desc.depth = targets.shadow;
  desc.uniforms = std::as_bytes(std::span(&uniforms, 1));
  return {gpu, desc};
}

Pass createGBufferPass(Gpu& gpu, const Stage& stage, const Targets& targets, const Camera& eye) {
  const glm::mat4 uniforms = eye.clipFromWorld();
  PassDesc desc = stage.meshPass();
  desc.fragment_code = kGBufferFragment;
  desc.colors = {targets.albedo, targets.normal};
  desc.depth = targets.depth;
  desc.reversed_depth = true;
  desc.uniforms = std::as_bytes(std::span(&uniforms, 1));
  return {gpu, desc};
}

Pass createLightPass(Gpu& gpu, const Targets& targets, const Camera& eye, const Camera& sun) {
  const struct {
    glm::mat4 world_from_clip;
    glm::mat4 shadow_from_world;
    glm::vec4 to_sun;
  } uniforms{glm::inverse(eye.clipFromWorld()), sun.clipFromWorld(), {kToSun, 0.0F}};
  return {gpu,
          {.mesh = {.vertex_count = 3},
           .vertex_code = kLightVertex,
           .fragment_code = kLightFragment,
           .colors = {targets.picture},
           .uniforms = std::as_bytes(std::span(&uniforms, 1)),
           .inputs = {targets.albedo, targets.normal, targets.depth, targets.shadow}}};
}

// ---- The frame -----------------------------------------------------------------------------------------------------

MyrViewId createView(const Stage& stage, const Image& depth, MyrOutput output) {
  return stage.createView({.struct_size = sizeof(MyrViewDesc),
                           .width = depth.size.width,
                           .height = depth.size.height,
                           .output = output,
                           .depth_format = depth.format});
}

Image draw(Gpu& gpu, const Stage& stage) {
  const Targets targets(gpu);
  const Camera eye = mainCamera();
  const Camera sun = sunCamera();
  const Pass shadow_pass = createShadowPass(gpu, stage, targets, sun);
  const Pass gbuffer_pass = createGBufferPass(gpu, stage, targets, eye);
  const Pass light_pass = createLightPass(gpu, targets, eye, sun);

  const MyrCamera myriad_sun = sun.forMyriad();
  const MyrDrawDesc casters{.struct_size = sizeof casters,
                            .view = createView(stage, targets.shadow, MYR_OUTPUT_DEPTH),
                            .camera = &myriad_sun,
                            .depth_attachment = targets.shadow.view};
  const MyrCamera myriad_eye = eye.forMyriad();
  const MyrGBuffer gbuffer{.struct_size = sizeof gbuffer, .albedo = targets.albedo.view, .normal = targets.normal.view};
  const MyrDrawDesc surfaces{.struct_size = sizeof surfaces,
                             .view = createView(stage, targets.depth, MYR_OUTPUT_GBUFFER),
                             .camera = &myriad_eye,
                             .gbuffer = &gbuffer,
                             .depth_attachment = targets.depth.view};

  stage.drawUntilSettled([&](VkCommandBuffer commands) {
    // The engine draws first, so that Myriad can cull what its meshes hide.
    shadow_pass.record(commands);
    gbuffer_pass.record(commands);
    barrier(commands);
    stage.drawView(commands, casters);
    stage.drawView(commands, surfaces);
    barrier(commands);
    light_pass.record(commands);
  });
  return targets.picture;
}

}  // namespace

int main(int argc, char** argv) { return runExample(argc, argv, draw); }
