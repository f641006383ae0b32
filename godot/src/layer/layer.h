// Godot makes a Vulkan 1.2 device, without features that Myriad needs, and lets no extension change that. So this
// library is also a Vulkan layer. It raises the instance to 1.3 and adds the features. Godot's lock on its queue is
// private, so the layer also keeps Myriad's submissions apart from those of Godot's threads.
#pragma once

#include <myriad/device.h>

namespace myr::godot {

/// The options that the layer makes devices for, with no handles.
inline constexpr MyrVulkan kVulkanOptions{.struct_size = sizeof(MyrVulkan), .compressed_textures = true};

/// Throws std::runtime_error, with the cause and its cure, unless the layer has given the device what Myriad needs.
void checkDevice(VkDevice device);

}  // namespace myr::godot
