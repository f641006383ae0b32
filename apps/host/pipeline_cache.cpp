#include "host/pipeline_cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <string>

#include "common/output_files.h"

namespace app {
namespace {

/// Nothing tells which pipelines are out of date, so a file that has outgrown this starts again.
constexpr std::uintmax_t kLargestCacheFile = 128U << 20U;
constexpr std::size_t kSealBytes = 16;

/// Drivers trust the data that they are given, so it follows a hash of itself.
std::string sealOf(std::string_view data) { return formatted("{:016x}", std::hash<std::string_view>{}(data)); }

/// Empty unless the file is as it was written.
std::string readSealed(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error || size < kSealBytes || size > kLargestCacheFile) return {};
  std::string seal(kSealBytes, '\0');
  std::string data(size - kSealBytes, '\0');
  std::ifstream file(path, std::ios::binary);
  for (std::string* part : {&seal, &data}) file.read(part->data(), std::ssize(*part));
  return file && seal == sealOf(data) ? data : std::string();
}

std::string cacheNameOf(const VkPhysicalDeviceProperties& properties) {
  std::string name = formatted("{:x}-{:x}-", properties.vendorID, properties.deviceID);
  for (const std::uint8_t byte : properties.pipelineCacheUUID) name += formatted("{:02x}", byte);
  return name + ".pipelines";
}

Owned<VkPipelineCache> makeCache(VkDevice device, std::string_view data) {
  const VkPipelineCacheCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                       .initialDataSize = data.size(),
                                       .pInitialData = data.data()};
  return create(device, vkCreatePipelineCache, vkDestroyPipelineCache, info, "create a pipeline cache");
}

std::size_t sizeOfCache(VkDevice device, VkPipelineCache cache) {
  std::size_t size = 0;
  check(vkGetPipelineCacheData(device, cache, &size, nullptr), "measure a pipeline cache");
  return size;
}

/// Keeps other processes waiting. Where a file system has no locks, the last to write wins, and the file is still
/// whole.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder) : folder_(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (folder_ >= 0) ::flock(folder_, LOCK_EX);
  }
  FolderLock(FolderLock&&) = delete;
  ~FolderLock() {
    if (folder_ >= 0) ::close(folder_);
  }

 private:
  int folder_;
};

}  // namespace

PipelineCache::PipelineCache(VkDevice device, const VkPhysicalDeviceProperties& properties,
                             const std::filesystem::path& folder)
    : device_(device), path_(folder / cacheNameOf(properties)) {
  const std::string data = readSealed(path_);
  cache_ = makeCache(device, data);
  if (!data.empty()) known_bytes_ = sizeOfCache(device, handle());
}

PipelineCache::~PipelineCache() {
  try {
    if (sizeOfCache(device_, handle()) != known_bytes_) save();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next run compiles them again
  }
}

void PipelineCache::save() const {
  std::filesystem::create_directories(path_.parent_path());
  const FolderLock lock(path_.parent_path());
  // Another process may have added its own since this one started.
  const Owned<VkPipelineCache> merged = makeCache(device_, readSealed(path_));
  VkPipelineCache own = handle();
  check(vkMergePipelineCaches(device_, merged.get(), 1, &own), "merge pipeline caches");

  std::size_t size = sizeOfCache(device_, merged.get());
  std::string data(size, '\0');
  check(vkGetPipelineCacheData(device_, merged.get(), &size, data.data()), "read a pipeline cache");
  data.resize(size);
  const OutputFile file{path_, sealOf(data) + data};
  writeFiles({&file, 1});
}

}  // namespace app
