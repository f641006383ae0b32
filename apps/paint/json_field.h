// Reads JSON that people write. Every error names the file, the key and the cause.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace app {

/// A value in a JSON file, which knows where it is. Asking for the wrong type fails.
class JsonField {
 public:
  /// The whole of a file.
  static JsonField read(const std::string& path);

  [[noreturn]] void fail(std::string_view cause) const;
  /// Fails by saying what it should be, and what it is.
  [[noreturn]] void failToBe(std::string_view wanted) const;

  [[nodiscard]] bool isText() const;
  [[nodiscard]] bool isList() const;

  [[nodiscard]] bool flag() const;
  [[nodiscard]] float number(double least, double most) const;
  [[nodiscard]] std::uint32_t wholeNumber(std::uint32_t most) const;
  [[nodiscard]] std::string text() const;
  /// Its place among `names`.
  [[nodiscard]] std::size_t choice(std::span<const char* const> names) const;
  [[nodiscard]] std::vector<JsonField> list(std::size_t least, std::size_t most) const;

  /// Fails unless this is an object whose keys are all among these, and each is there once.
  void allowKeys(const std::vector<std::string>& keys) const;
  [[nodiscard]] std::optional<JsonField> find(std::string_view key) const;
  [[nodiscard]] JsonField need(std::string_view key) const;

 private:
  struct Value;

  JsonField(std::shared_ptr<const Value> value, std::string place)
      : value_(std::move(value)), place_(std::move(place)) {}
  [[nodiscard]] JsonField child(const Value& value, std::string_view step) const;

  std::shared_ptr<const Value> value_;
  std::string place_;  ///< As in zones[2].roughness; empty for the whole.
};

}  // namespace app
