// Reads JSON that people write. Every error names the key and the cause.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace myr::livery {

using Json = nlohmann::ordered_json;

/// With commas between them.
std::string listed(std::span<const char* const> names);
/// As JSON spells it, so that it cannot break a message's line.
std::string escaped(const std::string& text);

/// A value in a JSON text, which knows where it is. Asking for the wrong type fails.
class JsonField {
 public:
  /// The whole of a text. A key that is given twice is a mistake.
  static JsonField parse(std::string_view text);

  /// As in zones[2].roughness; empty for the whole.
  [[nodiscard]] const std::string& place() const { return place_; }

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

  /// Fails unless this is an object whose keys are all among these.
  void allowKeys(std::initializer_list<const char*> keys) const;
  [[nodiscard]] std::optional<JsonField> find(const std::string& key) const;
  [[nodiscard]] JsonField need(const std::string& key) const;

 private:
  JsonField(std::shared_ptr<const Json> value, std::string place)
      : value_(std::move(value)), place_(std::move(place)) {}
  [[nodiscard]] JsonField child(const Json& value, std::string place) const;

  std::shared_ptr<const Json> value_;  ///< It keeps the whole alive.
  std::string place_;
};

}  // namespace myr::livery
