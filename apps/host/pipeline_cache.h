#pragma once

#include <filesystem>

#include "host/owned.h"

namespace app {

/// A Vulkan pipeline cache that outlives the process, in a file for each kind of device and driver. It only saves time,
/// so a file that is damaged is ignored, and so is a folder that cannot be written. Processes may share the file.
class PipelineCache {
 public:
  /// `device` must outlive this.
  PipelineCache(VkDevice device, const VkPhysicalDeviceProperties& properties, const std::filesystem::path& folder);
  PipelineCache(PipelineCache&&) = delete;
  /// Adds what is new to the file.
  ~PipelineCache();

  [[nodiscard]] VkPipelineCache handle() const { return cache_.get(); }

 private:
  void save() const;

  VkDevice device_;
  std::filesystem::path path_;
  Owned<VkPipelineCache> cache_;
  std::size_t known_bytes_ = 0;  ///< Its size when it was read; 0 if there was no sound file.
};

}  // namespace app
