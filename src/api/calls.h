// How the parts of the library that are built on the C API call it.
#pragma once

#include <myriad/common.h>

#include "core/error.h"

namespace myr::api {

/// Throws what a function of the API has reported, if it failed.
inline void checkResult(MyrResult result, const MyrError& error) {
  if (result != MYR_SUCCESS) throw Error(static_cast<ErrorCode>(result), static_cast<const char*>(error.message));
}

/// Calls a function of the API with all its arguments but the error, and throws if it fails.
template <typename Function, typename... Args>
void call(Function function, Args... args) {
  MyrError error;
  checkResult(function(args..., &error), error);
}

/// As `call`, for a function whose last argument before the error is its result.
template <typename Result, typename Function, typename... Args>
Result get(Function function, Args... args) {
  Result result{};
  if constexpr (requires { result.struct_size; }) result.struct_size = sizeof result;
  call(function, args..., &result);
  return result;
}

}  // namespace myr::api
