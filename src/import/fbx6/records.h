// The tree of records in an FBX 6 file, binary or text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/file.h"

namespace myr::import::fbx6 {

struct Record {
  std::string name;
  std::vector<std::string> strings;  ///< An object's name is "Class::Name", as in the text form.
  std::vector<double> numbers;
  std::vector<Record> children;

  /// The first child of that name, or an empty record.
  [[nodiscard]] const Record& child(std::string_view child_name) const;
  /// Empty if there are too few.
  [[nodiscard]] std::string_view text(std::size_t index) const {
    return index < strings.size() ? std::string_view(strings[index]) : "";
  }
};

/// True if the file says that it is older than FBX 7.
bool isOld(ByteSpan bytes);

Record parse(ByteSpan bytes);

}  // namespace myr::import::fbx6
