#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace app {

/// The index of what a user calls by its name, or else by its number.
inline std::optional<std::uint32_t> findNamed(const std::vector<std::string>& names, const std::string& name) {
  if (const auto found = std::ranges::find(names, name); found != names.end()) {
    return static_cast<std::uint32_t>(found - names.begin());
  }
  for (std::uint32_t i = 0; i < names.size(); ++i) {
    if (name == std::to_string(i)) return i;
  }
  return std::nullopt;
}

}  // namespace app
