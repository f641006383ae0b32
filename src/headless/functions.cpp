#include "headless/functions.h"

#include "core/error.h"

namespace myr::headless {

void check(VkResult result, const char* action) {
  if (result >= VK_SUCCESS) return;
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY) fail(ErrorCode::kOutOfMemory, "cannot {}: out of system memory", action);
  if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) fail(ErrorCode::kOutOfMemory, "cannot {}: out of GPU memory", action);
  if (result == VK_ERROR_DEVICE_LOST) fail(ErrorCode::kDevice, "cannot {}: the device was lost", action);
  fail(ErrorCode::kDevice, "cannot {}: Vulkan error {}", action, static_cast<int>(result));
}

}  // namespace myr::headless
