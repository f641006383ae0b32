// How the apps fail, and how they call the C API.
#pragma once

#include <myriad/common.h>

#include <stdexcept>

#include "common/formatted.h"

namespace app {

/// Bad input or a fault: exit status 1.
class Failure : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Failure(std::format_string<const Args&...> format, const Args&... args)
      : std::runtime_error(formatted(format, args...)) {}
};

/// Wrong usage: exit status 2.
class UsageError : public Failure {
 public:
  using Failure::Failure;
};

/// Calls a function of the API with all its arguments but the error, and throws if it fails.
template <typename Function, typename... Args>
void call(Function function, Args... args) {
  MyrError error;
  if (function(args..., &error) != MYR_SUCCESS) throw Failure("{}", static_cast<const char*>(error.message));
}

/// As `call`, for a function whose last argument before the error is its result.
template <typename Result, typename Function, typename... Args>
Result get(Function function, Args... args) {
  Result result{};
  if constexpr (requires { result.struct_size; }) result.struct_size = sizeof result;
  call(function, args..., &result);
  return result;
}

}  // namespace app
