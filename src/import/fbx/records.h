// The tree of records in an FBX file, binary or text. Of version 7, which Assimp reads, it is only an outline: its
// only numbers are the weights of blend shapes, and the ids of models, deformers and connections are among its strings.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/file.h"

namespace myr::import::fbx {

struct Record {
  std::string name;
  std::vector<std::string> strings;  ///< An object's name is "Class::Name", as in the text form.
  std::vector<double> numbers;
  std::vector<Record> children;
  std::uint64_t array_values = 0;  ///< At the root: how many the arrays of the whole file declare.

  /// The first child of that name, or an empty record.
  [[nodiscard]] const Record& child(std::string_view child_name) const;
  /// Empty if there are too few.
  [[nodiscard]] std::string_view text(std::size_t index) const {
    return index < strings.size() ? std::string_view(strings[index]) : "";
  }
};

/// Without its class.
std::string plainName(std::string_view name);

/// True if the file says that it is older than FBX 7.
bool isOld(ByteSpan bytes);

Record parse(ByteSpan bytes);

}  // namespace myr::import::fbx
