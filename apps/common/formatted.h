#pragma once

#include <format>
#include <string>

namespace app {

std::string formatErased(std::string_view format, std::format_args args);

/// As std::format, whose machinery takes seconds to compile and is compiled only once this way.
template <typename... Args>
std::string formatted(std::format_string<const Args&...> format, const Args&... args) {
  return formatErased(format.get(), std::make_format_args(args...));
}

}  // namespace app
