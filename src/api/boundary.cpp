#include "api/boundary.h"

#include <glm/gtc/type_ptr.hpp>

#include <new>

namespace myr::api {
namespace {

static_assert(static_cast<int>(ErrorCode::kInvalidArgument) == MYR_ERROR_INVALID_ARGUMENT &&
              static_cast<int>(ErrorCode::kInternal) == MYR_ERROR_INTERNAL);

/// No struct will grow past this, so a larger size is a field that was never set.
constexpr std::size_t kLargestStruct = 16384;

MyrResult report(MyrError* error, MyrResult code, std::string_view message) noexcept {
  if (error == nullptr) return code;
  *error = {.code = code};
  // The cause comes last, so a message that is too long loses its middle.
  const std::span<char> room = std::span(error->message).first(sizeof error->message - 1);
  std::ranges::copy(message.substr(0, room.size()), room.begin());
  if (message.size() > room.size()) {
    const std::span<char> tail = room.subspan(room.size() / 2);
    std::ranges::copy(message.substr(message.size() - tail.size()), tail.begin());
    std::ranges::fill(tail.first(3), '.');
  }
  return code;
}

}  // namespace

MyrResult reportException(MyrError* error) noexcept {
  try {
    throw;
  } catch (const Error& failure) {
    return report(error, static_cast<MyrResult>(failure.code()), failure.what());
  } catch (const std::bad_alloc&) {
    return report(error, MYR_ERROR_OUT_OF_MEMORY, "out of system memory");
  } catch (const std::exception& failure) {
    return report(error, MYR_ERROR_INTERNAL, failure.what());
  } catch (...) {
    return report(error, MYR_ERROR_INTERNAL, "a callback threw an exception");
  }
}

std::size_t callerSize(const void* growable, const char* name) {
  const std::uint32_t size = required(static_cast<const std::uint32_t*>(growable), name);
  checkArgument(size > sizeof size && size <= kLargestStruct && size % sizeof size == 0,
                "{}->struct_size is {}: set it to the sizeof the struct", name, size);
  return size;
}

void checkUnknown(std::span<const std::byte> bytes, const char* name) {
  if (std::ranges::all_of(bytes, [](std::byte value) { return value == std::byte{0}; })) return;
  fail(ErrorCode::kUnsupported, "{} sets a field that Myriad {} does not know: zero the struct, or update Myriad", name,
       myrGetVersion());
}

void readGrowable(const void* growable, std::span<std::byte> known, const char* name) {
  const std::span bytes(static_cast<const std::byte*>(growable), callerSize(growable, name));
  const std::size_t shared = std::min(bytes.size(), known.size());
  std::ranges::copy(bytes.first(shared), known.begin());
  checkUnknown(bytes.subspan(shared), name);
}

glm::dmat4 toMatrix(const MyrTransform* transform) {
  if (transform == nullptr) return {1.0};
  glm::dmat4 matrix(glm::make_mat3(&transform->linear[0][0]));
  matrix[3] = {glm::make_vec3(transform->translation), 1.0};
  return matrix;
}

MyrTransform describe(const glm::dmat4& matrix) {
  MyrTransform transform{.translation = {matrix[3].x, matrix[3].y, matrix[3].z}};
  const glm::mat3 linear(matrix);
  std::memcpy(transform.linear, &linear, sizeof transform.linear);
  return transform;
}

}  // namespace myr::api

#define MYR_QUOTED(text) #text
#define MYR_DIGITS(number) MYR_QUOTED(number)

const char* myrGetVersion() {
  return MYR_DIGITS(MYR_VERSION_MAJOR) "." MYR_DIGITS(MYR_VERSION_MINOR) "." MYR_DIGITS(MYR_VERSION_PATCH);
}
