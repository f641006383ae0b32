#pragma once

#include <vector>

#include "gpu/host.h"

namespace myr::gpu {

/// What the renderer wants of a physical device.
struct Needs {
  Features features;
  Tier tier = Tier::kAuto;
  bool is_subset = false;  ///< It has VK_KHR_portability_subset, which must then be enabled.
};

/// Those of the host's tier, or of the best that it can run. If the host has said what it enabled, they are among
/// that. Fails, naming what is missing, if there is no such tier.
Needs findNeeds(const Host& host);

}  // namespace myr::gpu
