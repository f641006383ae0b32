#pragma once

#include <concepts>
#include <cstddef>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace app {

/// A JSON value for writing. Objects keep their keys in the order that they were set.
class Json {
 public:
  static Json object() { return {'{', '}'}; }
  static Json array() { return {'[', ']'}; }

  template <std::ranges::input_range Range>
  static Json array(const Range& values) {
    Json result = array();
    for (const auto& value : values) result.push(value);
    return result;
  }

  // NOLINTBEGIN(google-explicit-constructor): values convert as they would in JSON itself
  Json(bool value) : text_(value ? "true" : "false") {}
  template <std::integral T>
  Json(T value) : text_(std::to_string(value)) {}
  Json(float value);  ///< A number that is not finite becomes null.
  Json(double value);
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  // NOLINTEND(google-explicit-constructor)

  Json& set(std::string_view key, const Json& value);
  /// As `set`, but `pretty` gives each of the value's own items a line too.
  Json& setInLines(std::string_view key, const Json& value);
  Json& push(const Json& value);

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  /// On one line.
  [[nodiscard]] std::string compact() const;
  /// A line for each of its own items, and a newline at the end.
  [[nodiscard]] std::string pretty() const;

 private:
  Json(char open, char close) : text_{open, close} {}
  [[nodiscard]] std::string join(std::string_view first, std::string_view between, std::string_view last) const;

  std::string text_;  ///< The whole of a plain value, or the two brackets.
  std::vector<std::string> items_;
};

}  // namespace app
