#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "import/file_stream.h"

namespace myr::import::ply {

enum class Encoding : std::uint8_t { kText, kLittleEndian, kBigEndian };
enum class Type : std::uint8_t { kInt8, kUint8, kInt16, kUint16, kInt32, kUint32, kInt64, kUint64, kFloat, kDouble };

struct Property {
  std::string name;
  Type type = Type::kFloat;
  std::optional<Type> count_type;  ///< Set for a list.
};

struct Element {
  std::string name;
  std::uint64_t count = 0;
  std::vector<Property> properties;
};

struct Header {
  Encoding encoding = Encoding::kText;
  std::vector<Element> elements;
  std::vector<std::string> textures;  ///< Paths, from its "TextureFile" comments.
};

/// Leaves `stream` at the body. Fails if that is too short for the header's counts.
Header readHeader(FileStream& stream);

}  // namespace myr::import::ply
