#include "reference/reference_layers.h"

#include <algorithm>
#include <cstring>

namespace app {
namespace {

constexpr std::size_t kLayerBytes = 24;
/// What every device allows of a storage buffer.
constexpr std::size_t kMostLayers = (std::size_t{1} << 27U) / kLayerBytes;
constexpr std::size_t kLayersForEachSample = 1024;

std::size_t areaOf(glm::uvec2 size) { return std::size_t{size.x} * size.y; }

Buffer makeStorage(const Device& device, std::size_t bytes) {
  if (bytes > device.properties().limits.maxStorageBufferRange)
    throw Failure("this device cannot blend so many samples");
  return device.makeBuffer(
      bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
      VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
}

}  // namespace

ReferenceLayers::ReferenceLayers(const Device& device, glm::uvec2 size)
    : capacity_(std::clamp<std::size_t>(areaOf(size) * kLayersForEachSample, 1, kMostLayers)),
      lists_(makeStorage(device, (1 + areaOf(size)) * sizeof(std::uint32_t))),
      layers_(makeStorage(device, capacity_ * kLayerBytes)),
      count_(device.makeMappedBuffer(sizeof(std::uint32_t), VK_BUFFER_USAGE_TRANSFER_DST_BIT)) {
  std::ranges::fill(count_.mapped, std::byte{0});
}

void ReferenceLayers::bind(const DescriptorSets& set) const {
  set.write(0, {lists_.handle.get(), 0, VK_WHOLE_SIZE}, 7);
  set.write(0, {layers_.handle.get(), 0, VK_WHOLE_SIZE}, 8);
}

void ReferenceLayers::clear(VkCommandBuffer commands) const {
  vkCmdFillBuffer(commands, lists_.handle.get(), 0, VK_WHOLE_SIZE, 0);
  finishAll(commands);
}

void ReferenceLayers::count(VkCommandBuffer commands) const {
  const VkBufferCopy region{.size = sizeof(std::uint32_t)};
  vkCmdCopyBuffer(commands, lists_.handle.get(), count_.handle.get(), 1, &region);
}

bool ReferenceLayers::overflowed() const {
  std::uint32_t count = 0;
  std::memcpy(&count, count_.mapped.data(), sizeof count);
  return count > capacity_;
}

}  // namespace app
