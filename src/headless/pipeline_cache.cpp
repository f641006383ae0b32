#include "headless/pipeline_cache.h"

#include <array>
#include <filesystem>
#include <string_view>

#include "core/error.h"
#include "core/file.h"
#include "headless/system.h"

namespace myr::headless {
namespace {

/// Nothing tells which pipelines are out of date, so a file that has outgrown this starts again.
constexpr std::uint64_t kLargestCacheFile = 128U << 20U;
constexpr std::size_t kSealBytes = 16;

/// Drivers trust the data that they are given, so it follows a hash of itself.
std::string sealOf(std::string_view data) { return formatted("{:016x}", std::hash<std::string_view>{}(data)); }

/// Empty unless the file is as it was written.
std::string readSealed(const std::string& path) try {
  const InputFile file(path);
  if (file.size() < kSealBytes || file.size() > kLargestCacheFile) return {};
  const Bytes bytes = file.read(0, file.size());
  const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const std::string_view data = all.substr(kSealBytes);
  return std::string(all.starts_with(sealOf(data)) ? data : std::string_view());
} catch (const Error&) {
  return {};
}

std::string cacheNameOf(const VkPhysicalDeviceProperties& properties) {
  std::string name = formatted("{:x}-{:x}-", properties.vendorID, properties.deviceID);
  for (const std::uint8_t byte : properties.pipelineCacheUUID) name += formatted("{:02x}", byte);
  return name + ".pipelines";
}

}  // namespace

PipelineCache::PipelineCache(const Functions& vk, VkDevice device, const VkPhysicalDeviceProperties& properties,
                             std::string folder)
    : vk_(&vk), device_(device), folder_(std::move(folder)), path_(folder_ + '/' + cacheNameOf(properties)) {
  const std::string data = readSealed(path_);
  cache_ = create(data);
  if (!data.empty()) known_bytes_ = sizeOf(handle());
}

PipelineCache::~PipelineCache() {
  try {
    if (sizeOf(handle()) != known_bytes_) save();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next run compiles them again
  }
}

Owned<VkPipelineCache> PipelineCache::create(const std::string& data) const {
  const VkPipelineCacheCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                       .initialDataSize = data.size(),
                                       .pInitialData = data.data()};
  return {device_, vk_->vkCreatePipelineCache, vk_->vkDestroyPipelineCache, info, "create a pipeline cache"};
}

std::size_t PipelineCache::sizeOf(VkPipelineCache cache) const {
  std::size_t size = 0;
  check(vk_->vkGetPipelineCacheData(device_, cache, &size, nullptr), "measure a pipeline cache");
  return size;
}

void PipelineCache::save() const {
  std::filesystem::create_directories(std::u8string(folder_.begin(), folder_.end()));
  // Another process may have added its own since this one started. With no lock, the last to write wins, whole.
  const FolderLock lock(folder_);
  const Owned<VkPipelineCache> merged = create(readSealed(path_));
  VkPipelineCache own = handle();
  check(vk_->vkMergePipelineCaches(device_, merged.get(), 1, &own), "merge pipeline caches");

  std::size_t size = sizeOf(merged.get());
  std::string data(size, '\0');
  check(vk_->vkGetPipelineCacheData(device_, merged.get(), &size, data.data()), "read a pipeline cache");
  data.resize(size);
  const std::string seal = sealOf(data);
  writeFileAtomically(path_, std::array{std::as_bytes(std::span(seal)), std::as_bytes(std::span(data))});
}

}  // namespace myr::headless
