// What crosses between C and C++: errors, structs that can grow, transforms and callbacks.
#pragma once

#include <myriad/common.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/math.h"

namespace myr::api {

/// Call while an exception is being handled.
MyrResult reportException(MyrError* error) noexcept;

/// Runs the body of an entry point, so that no exception leaves it.
template <typename Body>
MyrResult guard(MyrError* error, const Body& body) noexcept {
  try {
    body();
    return MYR_SUCCESS;
  } catch (...) {
    return reportException(error);
  }
}

template <typename T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) fail(ErrorCode::kInvalidArgument, "{} is NULL", name);
  return *pointer;
}

template <typename T>
const T& elementAt(const std::vector<T>& values, std::uint32_t index, const char* kind) {
  checkArgument(index < values.size(), "{} {} does not exist: there are {}", kind, index, values.size());
  return values[index];
}

/// The size that the caller gave a struct.
std::size_t callerSize(const void* growable, const char* name);

/// Fails unless these bytes, which only a later release gives a meaning, are zero.
void checkUnknown(std::span<const std::byte> bytes, const char* name);

template <typename Struct>
void checkReserved(const Struct& known, const char* name) {
  if constexpr (requires { known.reserved; }) checkUnknown(std::as_bytes(std::span(&known.reserved, 1)), name);
  if constexpr (requires { known.reserved2; }) checkUnknown(std::as_bytes(std::span(&known.reserved2, 1)), name);
}

/// `last` is the highest value that this release knows. A compiler may give an enumeration a sign.
template <typename Enum>
Enum knownValue(Enum value, Enum last, const char* name) {
  const auto number = static_cast<std::uint32_t>(value);
  checkArgument(number <= static_cast<std::uint32_t>(last), "{} has the unknown value {}", name, number);
  return value;
}

/// Copies a caller's struct into `known`, which is zero. It may come from an older release, or from a newer one if
/// it leaves the new fields at zero.
void readGrowable(const void* growable, std::span<std::byte> known, const char* name);

template <typename Struct>
Struct readStruct(const Struct* from, const char* name) {
  Struct known{};
  readGrowable(from, std::as_writable_bytes(std::span(&known, 1)), name);
  checkReserved(known, name);
  return known;
}

/// Reads one of an array of structs that can grow.
template <typename Struct>
Struct readElement(const Struct* first, std::size_t index, const char* name) {
  const std::byte* bytes = reinterpret_cast<const std::byte*>(first) + (index * callerSize(first, name));
  return readStruct(reinterpret_cast<const Struct*>(bytes), name);
}

template <typename Struct>
std::vector<Struct> readStructs(const Struct* first, std::uint32_t count, const char* name) {
  std::vector<Struct> known(count);
  for (std::size_t i = 0; i < count; ++i) known[i] = readElement(first, i, name);
  return known;
}

/// Fills in an array of a caller's structs, which may be null if it is empty. A later release's fields get zero.
template <typename Struct>
class StructWriter {
 public:
  StructWriter(Struct* first, std::size_t count, const char* name)
      : first_(reinterpret_cast<std::byte*>(first)), size_(count == 0 ? 0 : callerSize(first, name)) {}

  void write(std::size_t index, Struct value) {
    value.struct_size = static_cast<std::uint32_t>(size_);
    const std::span place(first_ + (index * size_), size_);
    const std::size_t shared = std::min(size_, sizeof value);
    std::memcpy(place.data(), &value, shared);
    std::ranges::fill(place.subspan(shared), std::byte{0});
  }

 private:
  std::byte* first_;
  std::size_t size_;
};

template <typename Struct>
void writeStruct(Struct* to, const Struct& value, const char* name) {
  StructWriter(to, 1, name).write(0, value);
}

/// As `within`, for one of so many items that the place is put into words only if it fails.
template <typename Body>
auto withinItem(const char* kind, std::size_t index, const Body& body) {
  try {
    return body();
  } catch (const Error& error) {
    fail(error.code(), "{} {}: {}", kind, index, error.what());
  }
}

/// Null is the identity.
glm::dmat4 toMatrix(const MyrTransform* transform);
MyrTransform describe(const glm::dmat4& matrix);

template <typename T>
T orDefault(T value, std::type_identity_t<T> fallback) {
  return value == T{} ? fallback : value;
}

inline std::string toString(const char* text) { return text == nullptr ? "" : text; }

inline std::function<void(const std::string&)> toSink(const MyrLog& log) {
  return [log](const std::string& message) {
    if (log.write != nullptr) log.write(log.user, message.c_str());
  };
}

}  // namespace myr::api
