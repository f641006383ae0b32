#include "headless/target.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cstring>
#include <numbers>

#include "api/boundary.h"

namespace myr::headless {
namespace {

constexpr auto kFormats =
    std::to_array<std::pair<MyrAov, VkFormat>>({{MYR_AOV_COLOR, VK_FORMAT_R8G8B8A8_UNORM},
                                                {MYR_AOV_LINEAR_COLOR, VK_FORMAT_R32G32B32A32_SFLOAT},
                                                {MYR_AOV_DEPTH, VK_FORMAT_R32_SFLOAT},
                                                {MYR_AOV_NORMALS, VK_FORMAT_R32G32B32A32_SFLOAT},
                                                {MYR_AOV_IDS, VK_FORMAT_R32G32_UINT},
                                                {MYR_AOV_MOTION, VK_FORMAT_R32G32_SFLOAT}});

/// Of a camera that the renderer has accepted.
layout::PixelRays raysOf(const MyrCamera& camera, const glm::dvec2& size) {
  const glm::dvec3 forward = glm::normalize(api::orDefault(glm::make_vec3(camera.forward), {0.0, 0.0, -1.0}));
  const glm::dvec3 right =
      glm::normalize(glm::cross(forward, api::orDefault(glm::make_vec3(camera.up), {0.0, 1.0, 0.0})));
  const glm::dvec3 down = glm::cross(forward, right);

  // The view's middle and half its size, right and down: at a depth of 1, if it is a perspective one.
  bool is_perspective = camera.orthographic_height == 0.0;
  const double rise = is_perspective ? std::tan(api::orDefault(camera.vertical_fov, std::numbers::pi / 3.0) / 2.0)
                                     : camera.orthographic_height / 2.0;
  glm::dvec2 half(rise * size.x / size.y, rise);
  glm::dvec2 middle(0.0);
  if (camera.projection != nullptr) {
    const glm::dmat4 projection = glm::make_mat4(camera.projection);
    const glm::dvec2 scale(projection[0].x, -projection[1].y);
    is_perspective = projection[2].w != 0.0;
    half = glm::abs((is_perspective ? projection[2].w : projection[3].w) / scale);
    middle = (is_perspective ? glm::dvec2(projection[2]) : -glm::dvec2(projection[3])) / scale;
  }
  const glm::dvec2 step = 2.0 * half / size;
  const glm::dvec2 corner = middle - half + (step * (0.5 - glm::dvec2(glm::make_vec2(camera.jitter))));
  return {.eye = glm::make_vec3(camera.position),
          .is_perspective = is_perspective ? 1U : 0U,
          .forward = {forward, 0.0},
          .corner = {(corner.x * right) + (corner.y * down), 0.0},
          .right = {step.x * right, 0.0},
          .down = {step.y * down, 0.0}};
}

}  // namespace

Target::Target(Device& device, const MyrTargetDesc& desc) : device_(&device), packer_(&device.packer()), desc_(desc) {
  checkArgument(desc.width > 0 && desc.height > 0, "a view cannot be {} by {} pixels", desc.width, desc.height);
  checkArgument(desc.aovs > 0 && desc.aovs < 1U << kFormats.size(), "aovs is {}, which is no sum of MyrAovs",
                desc.aovs);
  desc_.count = std::max(desc.count, 1U);
  desc_.rows = desc.rows == 0 ? desc_.count : std::min(desc.rows, desc_.count);
  checkArgument(desc_.count <= MYR_MAX_VIEWS, "{} views are past MYR_MAX_VIEWS, which is {}", desc_.count,
                MYR_MAX_VIEWS);
  const std::uint64_t width = std::uint64_t{desc.width} * (((desc_.count - 1) / desc_.rows) + 1);
  const std::uint64_t height = std::uint64_t{desc.height} * desc_.rows;
  const std::uint32_t most = device.physical().properties.limits.maxImageDimension2D;
  if (std::max(width, height) > most) {
    fail(ErrorCode::kUnsupported, "this device cannot draw more than {} pixels a side", most);
  }
  const VkExtent2D size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  for (const auto& [aov, format] : kFormats) {
    if ((desc.aovs & aov) != 0) images_.emplace(aov, device.makeImage(size, format));
  }
  // The shader of ids names a depth whether it reads one or not.
  if (images_.contains(MYR_AOV_IDS) && !images_.contains(MYR_AOV_DEPTH))
    no_depth_ = device.makeImage({1, 1}, VK_FORMAT_R32_SFLOAT);
  describeImages();
}

void Target::describeImages() {
  const Functions& vk = device_->vk();
  VkDevice device = device_->vulkan().device;
  const VkDescriptorPoolSize room{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, kFormats.size() * Packer::kBindings};
  const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = kFormats.size(),
                                        .poolSizeCount = 1,
                                        .pPoolSizes = &room};
  pool_ = {device, vk.vkCreateDescriptorPool, vk.vkDestroyDescriptorPool, pool, "create a target's descriptors"};
  VkDescriptorSetLayout layout = packer_->setLayout();
  const VkDescriptorSetAllocateInfo one{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = pool_.get(),
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &layout};
  VkImageView depth = api::orDefault(view(MYR_AOV_DEPTH), no_depth_.view.get());
  for (const auto& [aov, image] : images_) {
    check(vk.vkAllocateDescriptorSets(device, &one, &sets_[aov]), "allocate a target's descriptors");
    const std::array<VkDescriptorImageInfo, Packer::kBindings> views{
        {{VK_NULL_HANDLE, image.view.get(), VK_IMAGE_LAYOUT_GENERAL},
         {VK_NULL_HANDLE, depth, VK_IMAGE_LAYOUT_GENERAL}}};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = sets_[aov],
                                     .descriptorCount = aov == MYR_AOV_IDS ? Packer::kBindings : 1,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                                     .pImageInfo = views.data()};
    vk.vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
  }
}

const Image& Target::image(MyrAov aov) const {
  const auto found = images_.find(aov);
  checkArgument(found != images_.end(), "the target has no AOV {}", static_cast<std::uint32_t>(aov));
  return found->second;
}

const ArrayKind& Target::arrayOf(MyrAov aov) const {
  static_cast<void>(image(aov));
  return *std::ranges::find(kArrayKinds, aov, &ArrayKind::aov);
}

VkImageView Target::view(MyrAov aov) const { return images_.contains(aov) ? image(aov).view.get() : VK_NULL_HANDLE; }

void Target::aim(std::span<const MyrCamera> cameras) {
  if (rays_.mapped.empty())
    rays_ = device_->makeBuffer(desc_.count * sizeof(layout::PixelRays), Buffer::Reach::kMapped);
  for (std::size_t i = 0; i < cameras.size(); ++i) {
    const layout::PixelRays rays = raysOf(cameras[i], {desc_.width, desc_.height});
    std::memcpy(&rays_.mapped[i * sizeof rays], &rays, sizeof rays);
  }
}

void Target::pack(VkCommandBuffer commands, const ArrayKind& kind, std::uint32_t count, VkDeviceAddress array) const {
  packer_->record(commands, sets_.at(kind.aov),
                  {array, rays_.address, {desc_.width, desc_.height}, desc_.rows, kind.number}, count);
}

void Target::read(const ArrayKind& kind, std::uint32_t count, std::byte* array) {
  const std::size_t size = count * viewBytes(kind);
  if (read_back_.mapped.size() < size) read_back_ = device_->makeBuffer(size, Buffer::Reach::kMapped);
  device_->run([&](VkCommandBuffer commands) { pack(commands, kind, count, read_back_.address); });
  std::memcpy(array, read_back_.mapped.data(), size);
}

}  // namespace myr::headless
