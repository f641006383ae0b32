#include "headless/target.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/error.h"
#include "core/math.h"

namespace myr::headless {
namespace {

struct AovFormat {
  MyrAov aov;
  VkFormat format;
  std::size_t texel_bytes;
};

constexpr auto kFormats = std::to_array<AovFormat>({{MYR_AOV_COLOR, VK_FORMAT_R8G8B8A8_UNORM, 4},
                                                    {MYR_AOV_LINEAR_COLOR, VK_FORMAT_R32G32B32A32_SFLOAT, 16},
                                                    {MYR_AOV_DEPTH, VK_FORMAT_R32_SFLOAT, 4},
                                                    {MYR_AOV_NORMALS, VK_FORMAT_R32G32B32A32_SFLOAT, 16},
                                                    {MYR_AOV_IDS, VK_FORMAT_R32G32_UINT, 8}});

std::size_t texelBytes(MyrAov aov) { return std::ranges::find(kFormats, aov, &AovFormat::aov)->texel_bytes; }

/// A G-buffer's are halved and plus a half, and their alpha is 0 where nothing is drawn.
void decodeNormals(std::span<const std::byte> texels, std::byte* normals) {
  for (std::size_t i = 0; i < texels.size() / sizeof(glm::vec4); ++i) {
    glm::vec4 texel;
    std::memcpy(&texel, &texels[i * sizeof texel], sizeof texel);
    const glm::vec3 normal = (2.0F * glm::vec3(texel)) - texel.a;
    std::memcpy(normals + (i * sizeof normal), &normal, sizeof normal);
  }
}

}  // namespace

Target::Target(Device& device, const MyrTargetDesc& desc) : device_(&device), desc_(desc) {
  checkArgument(desc.width > 0 && desc.height > 0, "a view cannot be {} by {} pixels", desc.width, desc.height);
  checkArgument(desc.aovs > 0 && desc.aovs < 1U << kFormats.size(), "aovs is {}, which is no sum of MyrAovs",
                desc.aovs);
  desc_.count = std::max(desc.count, 1U);
  desc_.rows = desc.rows == 0 ? desc_.count : std::min(desc.rows, desc_.count);
  const std::uint64_t width = std::uint64_t{desc.width} * (((desc_.count - 1) / desc_.rows) + 1);
  const std::uint64_t height = std::uint64_t{desc.height} * desc_.rows;
  const std::uint32_t most = device.physical().properties.limits.maxImageDimension2D;
  if (std::max(width, height) > most) {
    fail(ErrorCode::kUnsupported, "this device cannot draw more than {} pixels a side", most);
  }
  const VkExtent2D size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  for (const AovFormat& one : kFormats) {
    if ((desc.aovs & one.aov) != 0) images_.emplace(one.aov, device.makeImage(size, one.format));
  }
}

const Image& Target::image(MyrAov aov) const {
  const auto found = images_.find(aov);
  checkArgument(found != images_.end(), "the target has no AOV {}", static_cast<std::uint32_t>(aov));
  return found->second;
}

VkImageView Target::view(MyrAov aov) const { return images_.contains(aov) ? image(aov).view.get() : VK_NULL_HANDLE; }

std::size_t Target::viewBytes(MyrAov aov) const {
  static_cast<void>(image(aov));
  return std::size_t{desc_.width} * desc_.height * (aov == MYR_AOV_NORMALS ? sizeof(glm::vec3) : texelBytes(aov));
}

void Target::read(MyrAov aov, std::uint32_t count, std::byte* pixels) {
  VkImage from = image(aov).handle.get();
  const std::size_t view_size = std::size_t{desc_.width} * desc_.height * texelBytes(aov);
  const std::size_t size = count * view_size;
  if (read_back_.bytes.size() < size) read_back_ = device_->makeReadBackBuffer(size);
  std::vector<VkBufferImageCopy> columns;
  for (std::uint32_t first = 0; first < count; first += desc_.rows) {
    columns.push_back({.bufferOffset = first * view_size,
                       .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                       .imageOffset = {static_cast<std::int32_t>(first / desc_.rows * desc_.width), 0, 0},
                       .imageExtent = {desc_.width, std::min(desc_.rows, count - first) * desc_.height, 1}});
  }
  device_->run([&](VkCommandBuffer commands) {
    device_->vk().vkCmdCopyImageToBuffer(commands, from, VK_IMAGE_LAYOUT_GENERAL, read_back_.handle.get(),
                                         static_cast<std::uint32_t>(columns.size()), columns.data());
  });
  if (aov == MYR_AOV_NORMALS) {
    decodeNormals(read_back_.bytes.first(size), pixels);
  } else {
    std::memcpy(pixels, read_back_.bytes.data(), size);
  }
}

}  // namespace myr::headless
