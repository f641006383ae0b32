#include "support/gallery.h"

#include <algorithm>

#include "host/descriptors.h"
#include "support/plants.h"

namespace test {
namespace {

MyrViewDesc withDefaults(MyrViewDesc desc) {
  desc.struct_size = sizeof desc;
  desc.count = std::max(desc.count, 1U);
  if (desc.rows == 0) desc.rows = desc.count;
  return desc;
}

}  // namespace

Wall::Wall(const app::Device& device, MyrRenderer* renderer, MyrViewDesc desc, bool with_motion)
    : device_(&device),
      renderer_(renderer),
      desc_(withDefaults(desc)),
      id_(app::get<MyrViewId>(myrCreateView, renderer, &desc_)),
      extent_{desc_.width * ((desc_.count + desc_.rows - 1) / desc_.rows), desc_.height * desc_.rows} {
  const auto make = [&](VkFormat format, VkImageUsageFlags usage = VK_IMAGE_USAGE_STORAGE_BIT) {
    return device.makeImage(extent_, format, usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  };
  const bool is_picture = desc_.output == MYR_OUTPUT_PICTURE;
  depth_ = make(VK_FORMAT_R32_SFLOAT);
  if (is_picture) {
    color_ = make(VK_FORMAT_R8G8B8A8_UNORM);
    light_ = make(VK_FORMAT_R32G32B32A32_SFLOAT);
  }
  if (with_motion) motion_ = make(VK_FORMAT_R32G32B32A32_SFLOAT);
  if (desc_.output == MYR_OUTPUT_BLENDED) {
    MyrViewDesc opaque = desc_;
    opaque.output = MYR_OUTPUT_GBUFFER;
    opaque.color_format = VK_FORMAT_UNDEFINED;
    opaque.shadow_size = 0;
    opaque_ = app::get<MyrViewId>(myrCreateView, renderer, &opaque);
  }
  if (desc_.color_format != VK_FORMAT_UNDEFINED)
    light_ = make(desc_.color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
  if (desc_.depth_format != VK_FORMAT_UNDEFINED)
    host_depth_ = make(desc_.depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
  if (desc_.output == MYR_OUTPUT_GBUFFER || (is_picture && desc_.pipeline == MYR_PIPELINE_DEFERRED)) {
    normal_ = make(VK_FORMAT_R32G32B32A32_SFLOAT);
    ids_ = make(VK_FORMAT_R32G32_UINT);
    // A debug mode leaves these unwritten.
    device.run([&](VkCommandBuffer commands) {
      const VkClearColorValue zero{};
      const VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
      for (const app::Image* image : {&normal_, &ids_})
        vkCmdClearColorImage(commands, image->handle.get(), VK_IMAGE_LAYOUT_GENERAL, &zero, 1, &whole);
    });
  }
}

Wall::~Wall() {
  for (const MyrViewId view : {id_, opaque_}) myrDestroyView(renderer_, view, nullptr);
}

MyrViewStats Wall::draw(std::span<const MyrCamera> cameras, MyrDrawDesc desc) const {
  const MyrGBuffer gbuffer{.struct_size = sizeof gbuffer,
                           .normal = normal_.view.get(),
                           .ids = ids_.view.get(),
                           .motion = motion_.view.get()};
  desc.struct_size = sizeof desc;
  desc.view = id_;
  desc.camera = cameras.data();
  desc.color = color_.view.get();
  desc.depth = depth_.view.get();
  desc.depth_attachment = host_depth_.view.get();
  (desc_.color_format != VK_FORMAT_UNDEFINED ? desc.color_attachment : desc.linear_color) = light_.view.get();
  if (desc.mode == MYR_MODE_SHADED) desc.gbuffer = &gbuffer;

  std::uint64_t frame = 0;
  device_->run([&](VkCommandBuffer commands) {
    if (host_depth_.handle) {
      const VkClearDepthStencilValue empty{};
      const VkImageSubresourceRange of_depth{VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1};
      vkCmdClearDepthStencilImage(commands, host_depth_.handle.get(), VK_IMAGE_LAYOUT_GENERAL, &empty, 1, &of_depth);
      const VkClearColorValue black{};
      const VkImageSubresourceRange of_color{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
      for (const app::Image* image : {&light_, &normal_, &ids_}) {
        if (image->handle)
          vkCmdClearColorImage(commands, image->handle.get(), VK_IMAGE_LAYOUT_GENERAL, &black, 1, &of_color);
      }
      app::finishAll(commands);
    }
    app::call(myrBeginFrame, renderer_, commands, &frame);
    if (opaque_.value != 0) {
      MyrDrawDesc opaque = desc;
      opaque.view = opaque_;
      opaque.color_attachment = VK_NULL_HANDLE;
      app::call(myrDrawView, renderer_, commands, &opaque);
      app::finishAll(commands);
    }
    app::call(myrDrawView, renderer_, commands, &desc);
  });
  app::call(myrCompleteFrame, renderer_, frame);
  app::call(myrWaitForStreaming, renderer_);
  return app::get<MyrViewStats>(myrGetViewStats, renderer_, id_);
}

MyrViewStats Wall::settle(std::span<const MyrCamera> cameras, const MyrDrawDesc& desc) const {
  constexpr int kMostFrames = 200;
  int frames = 0;
  for (; frames == 0 || !app::get<MyrRendererStats>(myrGetRendererStats, renderer_).settled; ++frames) {
    if (frames == kMostFrames) break;
    draw(cameras, desc);
  }
  EXPECT_LT(frames, kMostFrames) << "it never settled";
  return draw(cameras, desc);
}

template <typename Pixel>
void Wall::readInto(std::vector<Frame>& frames, std::vector<Pixel> Frame::* member, const app::Image& image) const {
  if (!image.handle) return;
  const std::size_t view_bytes = std::size_t{desc_.width} * desc_.height * sizeof(Pixel);
  const app::Buffer buffer = device_->makeMappedBuffer(view_bytes * desc_.count, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  const VkImageAspectFlags aspect = &image == &host_depth_ ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  std::vector<VkBufferImageCopy> regions;
  for (std::uint32_t i = 0; i < desc_.count; ++i) {
    const glm::ivec2 origin(i / desc_.rows * desc_.width, i % desc_.rows * desc_.height);
    regions.push_back({.bufferOffset = i * view_bytes,
                       .imageSubresource = {aspect, 0, 0, 1},
                       .imageOffset = {origin.x, origin.y, 0},
                       .imageExtent = {desc_.width, desc_.height, 1}});
  }
  device_->run([&](VkCommandBuffer commands) {
    vkCmdCopyImageToBuffer(commands, image.handle.get(), VK_IMAGE_LAYOUT_GENERAL, buffer.handle.get(), desc_.count,
                           regions.data());
  });
  for (std::size_t i = 0; i < frames.size(); ++i) {
    std::vector<Pixel>& pixels = frames[i].*member;
    pixels.resize(view_bytes / sizeof(Pixel));
    std::ranges::copy(buffer.mapped.subspan(i * view_bytes, view_bytes),
                      std::as_writable_bytes(std::span(pixels)).begin());
  }
}

std::vector<Frame> Wall::read() const {
  std::vector<Frame> frames(desc_.count);
  readInto(frames, &Frame::color, color_);
  readInto(frames, &Frame::light, light_);
  readInto(frames, &Frame::depth, depth_);
  readInto(frames, &Frame::host_depth, host_depth_);
  readInto(frames, &Frame::normal, normal_);
  readInto(frames, &Frame::motion, motion_);
  readInto(frames, &Frame::ids, ids_);
  return frames;
}

Gallery::Gallery(const MyrVulkan& vulkan, const Built& built, MyrRendererDesc desc) {
  desc.struct_size = sizeof desc;
  desc.vulkan = &vulkan;
  if (desc.budget_bytes == 0) desc.budget_bytes = std::uint64_t{32} << 20U;
  renderer.reset(app::get<MyrRenderer*>(myrCreateRenderer, &desc));
  asset = app::get<MyrAssetId>(myrLoadAsset, renderer.get(), built.asset.get());
}

MyrInstanceId Gallery::add(std::uint32_t mesh, const glm::dmat4& transform, MyrInstanceOptions options) const {
  const MyrTransform placed = toTransform(transform);
  options.struct_size = sizeof options;
  const MyrInstanceDesc desc{sizeof desc, mesh, asset, &placed, &options};
  return app::get<MyrInstanceId>(myrAddInstance, renderer.get(), &desc);
}

}  // namespace test
