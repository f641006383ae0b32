// The tree of records in an FBX file, binary or text. Values stay as they lie in the file until they are asked for.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace myr::import::fbx {

enum class Form : std::uint8_t { kText, kLittleEndian, kBigEndian };

/// Takes `count` bytes from the front of `bytes`.
inline std::string_view takeBytes(std::string_view& bytes, std::uint64_t count) {
  checkData(count <= bytes.size(), "the file is truncated");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

template <typename T>
T takeBinary(std::string_view& bytes, Form form) {
  std::array<char, sizeof(T)> stored{};
  takeBytes(bytes, stored.size()).copy(stored.data(), stored.size());
  if (form == Form::kBigEndian) std::ranges::reverse(stored);
  return std::bit_cast<T>(stored);
}

struct Value {
  /// The type of whatever text holds outside quotes.
  static constexpr char kWord = 'W';

  std::string_view bytes;
  char type = 0;  ///< The letter of the binary form; 0 past a record's last value.
  Form form = Form::kText;

  explicit operator bool() const { return type != 0; }
  [[nodiscard]] bool isText() const { return type == 'S' || type == 'R'; }
  [[nodiscard]] bool isArray() const { return type >= 'a' && type <= 'z'; }
  /// Empty unless it is text.
  [[nodiscard]] std::string_view text() const { return isText() ? bytes : ""; }
  /// A lone letter gives its code. Fails if it is no number.
  [[nodiscard]] double number() const;
  /// With all its 64 bits.
  [[nodiscard]] std::int64_t integer() const;
};

struct Record {
  std::string_view name;
  std::string_view data;  ///< Its values.
  Form form = Form::kText;
  std::vector<Record> children;

  explicit operator bool() const { return !name.empty(); }
  /// The first child of that name, or an empty record.
  [[nodiscard]] const Record& child(std::string_view child_name) const;
  [[nodiscard]] Value value(std::size_t index) const;
  [[nodiscard]] std::string_view text() const { return value(0).text(); }
  /// Its first value, if that is not text.
  [[nodiscard]] double number(double fallback) const;
};

/// Reads a record's values in turn.
class Values {
 public:
  explicit Values(const Record& record) : rest_(record.data), form_(record.form) {}

  Value next() { return form_ == Form::kText ? nextOfText() : nextOfBinary(); }

 private:
  Value nextOfText();
  Value nextOfBinary();

  std::string_view rest_;
  Form form_;
};

}  // namespace myr::import::fbx
