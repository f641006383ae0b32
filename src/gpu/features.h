#pragma once

#include <span>

#include "gpu/host.h"

namespace myr::gpu {

/// What the renderer wants of a physical device.
struct Needs {
  Features features;
  Tier tier = Tier::kAuto;
  bool has_phone_limits = false;            ///< Whether the defaults should be those that suit a phone.
  std::span<const char* const> extensions;  ///< Static.
};

/// Those of the host's tier, or of the best that it can run. If the host has said what it enabled, they are among
/// that. Fails, naming what is missing, if there is no such tier.
Needs findNeeds(const Host& host);

}  // namespace myr::gpu
