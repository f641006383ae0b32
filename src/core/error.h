#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "core/formatted.h"

namespace myr {

/// The values equal those of the public MyrResult.
enum class ErrorCode : std::uint8_t {
  kInvalidArgument = 1,
  kStaleId,
  kIo,
  kBadData,
  kUnsupported,
  kOutOfMemory,
  kDevice,
  kCancelled,
  kInternal,
};

/// The one way a failure travels inside the library. src/api turns it into a code and a message.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

template <typename... Args>
[[noreturn]] void fail(ErrorCode code, std::format_string<const Args&...> format, const Args&... args) {
  throw Error(code, formatted(format, args...));
}

/// States what must hold of a file's contents.
template <typename... Args>
void checkData(bool holds, std::format_string<const Args&...> format, const Args&... args) {
  if (!holds) [[unlikely]] {
    fail(ErrorCode::kBadData, format, args...);
  }
}

/// States what must hold of a caller's argument.
template <typename... Args>
void checkArgument(bool holds, std::format_string<const Args&...> format, const Args&... args) {
  if (!holds) [[unlikely]] {
    fail(ErrorCode::kInvalidArgument, format, args...);
  }
}

/// Runs `body`, and puts "`place`: " in front of the message of any Error that leaves it.
template <typename Body>
decltype(auto) within(const std::string& place, const Body& body) {
  try {
    return body();
  } catch (const Error& error) {
    fail(error.code(), "{}: {}", place, error.what());
  }
}

}  // namespace myr
