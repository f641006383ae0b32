#pragma once

#include <cstdint>
#include <string>

#include "common/environment_file.h"

namespace app::demos {

/// How an indoor demo asks to be drawn: with no sun, but with its own lights, soft shadows, ambient occlusion and
/// temporal anti-aliasing.
struct Setting {
  EnvironmentMap (*surroundings)();
  float occlusion_radius;
  std::uint64_t light_shadow_budget_bytes;
};

/// Null for any other input.
const Setting* settingOf(const std::string& input);

}  // namespace app::demos
