// The tree of records in an FBX file, binary or text, of version 6 or 7.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/file.h"
#include "import/fbx/array.h"

namespace myr::import::fbx {

struct Record {
  std::string name;
  /// An object's name is "Class::Name", as in the text form. Ids are here too: a double would not hold every one.
  std::vector<std::string> strings;
  std::vector<double> numbers;
  std::optional<Array> array;
  std::vector<Record> children;

  /// The first child of that name, or an empty record.
  [[nodiscard]] const Record& child(std::string_view child_name) const;
  /// Empty if there are too few.
  [[nodiscard]] std::string_view text(std::size_t index) const {
    return index < strings.size() ? std::string_view(strings[index]) : "";
  }
  /// Its array, or else its numbers.
  [[nodiscard]] std::vector<double> values() const { return array ? array->decode() : numbers; }
};

struct File {
  Record root;
  bool is_text = false;
  bool is_old = false;             ///< Of version 6.
  std::uint64_t array_values = 0;  ///< How many its arrays declare.
};

/// Without its class.
std::string plainName(std::string_view name);

/// `bytes` must outlive the result.
File parse(ByteSpan bytes);

}  // namespace myr::import::fbx
