// A forward engine with MSAA. It and Myriad draw into the same attachments, with the same lighting, and it resolves
// them.
//
//   forward MODEL.myr OUT.ppm
#include <array>
#include <glm/gtc/type_ptr.hpp>

#include "engine/stage.h"

using namespace engine;

namespace {

constexpr auto kLitFragment = std::to_array<uint32_t>({
#include "lit.frag.inc"
});

constexpr VkSampleCountFlagBits kSamples = VK_SAMPLE_COUNT_4_BIT;
// Myriad writes linear light. An engine with a tone mapper would take it in a float format.
constexpr VkFormat kColorFormat = VK_FORMAT_R8G8B8A8_SRGB;

constexpr MyrLighting kLighting{.struct_size = sizeof(MyrLighting),
                                .sun_direction = {kToSun.x, kToSun.y, kToSun.z},
                                .sun_color = {0.8F, 0.75F, 0.65F},
                                .zenith_color = {0.15F, 0.18F, 0.25F},
                                .horizon_color = {0.15F, 0.18F, 0.25F},
                                .ground_color = {0.15F, 0.18F, 0.25F}};

Pass createLitPass(Gpu& gpu, const Stage& stage, const Image& color, const Image& depth, const Camera& eye) {
  const auto padded = [](const float* values) { return glm::vec4(glm::make_vec3(values), 0.0F); };
  const struct {
    glm::mat4 clip_from_world;
    glm::vec4 eye;
    std::array<glm::vec4, 5> lighting;
  } uniforms{eye.clipFromWorld(),
             {eye.position, 1.0F},
             {padded(kLighting.sun_direction), padded(kLighting.sun_color), padded(kLighting.zenith_color),
              padded(kLighting.horizon_color), padded(kLighting.ground_color)}};
  PassDesc desc = stage.meshPass();
  desc.fragment_code = kLitFragment;
  desc.colors = {color};
  desc.background = {{kLighting.zenith_color[0], kLighting.zenith_color[1], kLighting.zenith_color[2], 1.0F}};
  desc.depth = depth;
  desc.reversed_depth = true;
  desc.uniforms = std::as_bytes(std::span(&uniforms, 1));
  return {gpu, desc};
}

void resolve(VkCommandBuffer commands, const Image& from, const Image& to) {
  const VkImageSubresourceLayers whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
  const VkImageResolve region{
      .srcSubresource = whole, .dstSubresource = whole, .extent = {to.size.width, to.size.height, 1}};
  vkCmdResolveImage(commands, from.image, VK_IMAGE_LAYOUT_GENERAL, to.image, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
}

Image draw(Gpu& gpu, const Stage& stage) {
  constexpr VkImageUsageFlags kColor = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  // Myriad samples the depth buffer, to cull by it.
  constexpr VkImageUsageFlags kDepth = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
  const Image color = gpu.createImage(kPictureSize, kColorFormat, kColor, kSamples);
  const Image depth = gpu.createImage(kPictureSize, kDepthFormat, kDepth, kSamples);
  const Image picture = gpu.createImage(kPictureSize, kColorFormat, kColor | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  const Camera eye = mainCamera();
  const Pass lit_pass = createLitPass(gpu, stage, color, depth, eye);

  const MyrViewDesc view{.struct_size = sizeof view,
                         .width = kPictureSize.width,
                         .height = kPictureSize.height,
                         .pipeline = MYR_PIPELINE_FORWARD,
                         .samples = kSamples,
                         .output = MYR_OUTPUT_ATTACHMENTS,
                         .depth_format = depth.format,
                         .color_format = color.format};
  const MyrCamera myriad_eye = eye.forMyriad();
  const MyrDrawDesc models{.struct_size = sizeof models,
                           .view = stage.createView(view),
                           .camera = &myriad_eye,
                           .depth_attachment = depth.view,
                           .color_attachment = color.view,
                           .lighting = &kLighting};

  stage.drawUntilSettled([&](VkCommandBuffer commands) {
    lit_pass.record(commands);
    barrier(commands);
    stage.drawView(commands, models);
    barrier(commands);
    resolve(commands, color, picture);
  });
  return picture;
}

}  // namespace

int main(int argc, char** argv) { return runExample(argc, argv, draw); }
