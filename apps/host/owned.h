#pragma once

#include <vulkan/vulkan_core.h>

#include <functional>
#include <memory>
#include <type_traits>
#include <vector>

#include "common/failure.h"

namespace app {

inline void check(VkResult result, const char* action) {
  if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) throw Failure("cannot {}: out of GPU memory", action);
  if (result == VK_ERROR_DEVICE_LOST) throw Failure("cannot {}: the device was lost", action);
  if (result < VK_SUCCESS) throw Failure("cannot {}: Vulkan error {}", action, static_cast<int>(result));
}

/// A Vulkan object that destroys itself.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, std::function<void(Handle)>>;

/// Calls a vkCreate function, and owns the result.
template <typename Parent, typename Info, typename Handle, typename Destroy>
Owned<Handle> create(Parent parent, VkResult (*make)(Parent, const Info*, const VkAllocationCallbacks*, Handle*),
                     Destroy destroy, const Info& info, const char* action) {
  Handle handle = VK_NULL_HANDLE;
  check(make(parent, &info, nullptr, &handle), action);
  return {handle, [parent, destroy](Handle made) { destroy(parent, made, nullptr); }};
}

/// Calls a function that is asked first for a count, and then for that many elements.
template <typename Element, typename Function, typename... Args>
std::vector<Element> enumerate(Function function, Args... args) {
  std::uint32_t count = 0;
  function(args..., &count, nullptr);
  std::vector<Element> elements(count);
  function(args..., &count, elements.data());
  elements.resize(count);
  return elements;
}

}  // namespace app
