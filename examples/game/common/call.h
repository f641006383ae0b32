// Calls to Myriad that throw on failure, and that are timed.
#pragma once

#include <chrono>

#include "engine/gpu.h"

namespace game {

/// What all such calls have taken so far. Only the main thread makes any.
inline std::chrono::steady_clock::duration time_in_myriad{};

/// Passes a MyrError after the arguments.
template <typename Function, typename... Arguments>
void call(Function function, Arguments... arguments) {
  MyrError error;
  const auto start = std::chrono::steady_clock::now();
  const MyrResult result = function(arguments..., &error);
  time_in_myriad += std::chrono::steady_clock::now() - start;
  engine::check(result, error);
}

/// The same for a function that fills in a result, which it takes before the error.
template <typename Result, typename Function, typename... Arguments>
Result get(Function function, Arguments... arguments) {
  Result result{};
  if constexpr (requires { result.struct_size; }) result.struct_size = sizeof result;
  call(function, arguments..., &result);
  return result;
}

template <typename Values>
uint32_t countOf(const Values& values) {
  return static_cast<uint32_t>(values.size());
}

}  // namespace game
