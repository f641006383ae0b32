#pragma once

#include <simdjson.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.h"

namespace myr::import::gltf {

/// A JSON value that may be absent. A value of the wrong type is an error that names its key.
class Json {
 public:
  Json() = default;
  Json(simdjson::dom::element element, std::string_view key) : element_(element), key_(key) {}

  explicit operator bool() const { return element_.has_value(); }
  /// A member of an object; absent if it is missing, or if this is absent. `key` must outlive the result.
  Json operator[](std::string_view key) const;

  /// The items of an array; none if absent.
  [[nodiscard]] std::vector<Json> items() const;
  [[nodiscard]] std::string text(std::string_view fallback = {}) const { return std::string(textView(fallback)); }
  /// It lives as long as the document, or `fallback`.
  [[nodiscard]] std::string_view textView(std::string_view fallback = {}) const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number(double fallback) const;
  [[nodiscard]] float factor(float fallback) const { return static_cast<float>(number(fallback)); }
  /// A whole number below 2^48, so that sums and small multiples of them cannot overflow.
  [[nodiscard]] std::uint64_t count() const;
  [[nodiscard]] std::uint64_t count(std::uint64_t fallback) const { return element_ ? count() : fallback; }
  /// A whole number below `size`.
  [[nodiscard]] std::uint32_t index(std::size_t size) const;
  /// An array of exactly `size` numbers.
  [[nodiscard]] std::vector<double> numbers(std::size_t size) const;

  template <glm::length_t N, typename T>
  [[nodiscard]] glm::vec<N, T> vector(glm::vec<N, T> value) const {
    if (!element_) return value;
    const std::vector<double> values = numbers(N);
    for (glm::length_t i = 0; i < N; ++i) value[i] = static_cast<T>(values[static_cast<std::size_t>(i)]);
    return value;
  }

 private:
  template <typename T>
  T as(const char* expected) const;

  std::optional<simdjson::dom::element> element_;
  std::string_view key_;
};

}  // namespace myr::import::gltf
