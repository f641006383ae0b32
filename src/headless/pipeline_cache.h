#pragma once

#include <string>

#include "headless/functions.h"

namespace myr::headless {

/// A Vulkan pipeline cache that outlives the process, in a file for each kind of device and driver. It only saves time,
/// so a file that is damaged is ignored, and so is a folder that cannot be written. Processes may share the file.
class PipelineCache {
 public:
  /// `vk` and `device` must outlive this.
  PipelineCache(const Functions& vk, VkDevice device, const VkPhysicalDeviceProperties& properties, std::string folder);
  PipelineCache(PipelineCache&&) = delete;
  /// Adds what is new to the file.
  ~PipelineCache();

  [[nodiscard]] VkPipelineCache handle() const { return cache_.get(); }

 private:
  [[nodiscard]] Owned<VkPipelineCache> create(const std::string& data) const;
  [[nodiscard]] std::size_t sizeOf(VkPipelineCache cache) const;
  void save() const;

  const Functions* vk_;
  VkDevice device_;
  std::string folder_;
  std::string path_;
  Owned<VkPipelineCache> cache_;
  std::size_t known_bytes_ = 0;  ///< Its size when it was read; 0 if there was no sound file.
};

}  // namespace myr::headless
