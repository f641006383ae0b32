// What the headless library needs of an operating system, besides core/file.h.
#pragma once

#include <vulkan/vulkan_core.h>

#include <string>

namespace myr::headless {

/// Opens the system's Vulkan loader, which then stays open. Fails if there is none.
PFN_vkGetInstanceProcAddr openLoader();

/// Keeps other processes that want the folder waiting. Where a system has no such lock, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::string& folder);
  FolderLock(FolderLock&&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

}  // namespace myr::headless
