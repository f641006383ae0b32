#pragma once

#include "gpu/device.h"

namespace myr::gpu {

/// Sets the features that the renderer needs, and those that it would like and the physical device has.
void requireFeatures(const Host& host, VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& v12,
                     VkPhysicalDeviceVulkan13Features& v13);

/// Whether textures are filtered anisotropically, which the host is then asked to enable.
bool usesAnisotropy(const Host& host);

/// Fails, naming what is missing, unless the host's physical device can run the renderer.
void checkSupport(const Host& host);

}  // namespace myr::gpu
