#include "import/ply_header.h"

#include <array>

#include "core/error.h"
#include "import/text.h"

namespace myr::import::ply {
namespace {

Type parseType(std::string_view word) {
  constexpr std::array kNames{"char", "uchar", "short", "ushort", "int", "uint", "float", "double"};
  constexpr std::array kSizedNames{"int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"};
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    if (word == kNames[i] || word == kSizedNames[i]) return static_cast<Type>(i);
  }
  fail(ErrorCode::kBadData, "{} is not a PLY type", quote(word));
}

Encoding parseEncoding(std::string_view word) {
  if (word == "ascii") return Encoding::kText;
  if (word == "binary_little_endian") return Encoding::kLittleEndian;
  if (word == "binary_big_endian") return Encoding::kBigEndian;
  fail(ErrorCode::kBadData, "{} is not a PLY format", quote(word));
}

Property parseProperty(Scanner& words) {
  Property property;
  std::string_view type = words.word();
  if (type == "list") {
    property.count_type = parseType(words.word());
    type = words.word();
  }
  property.type = parseType(type);
  property.name = toLower(words.word());
  return property;
}

}  // namespace

Header parseHeader(ByteSpan file) {
  Scanner lines(asText(file));
  checkData(toLower(lines.line()) == "ply", "not a PLY file");
  Header header;
  for (;;) {
    checkData(!lines.rest().empty(), "the file is truncated: its header does not end");
    Scanner words(lines.line());
    const std::string_view keyword = words.word();
    if (keyword == "end_header") break;
    if (keyword == "format") {
      header.encoding = parseEncoding(words.word());
    } else if (keyword == "element") {
      Element& element = header.elements.emplace_back();
      element.name = toLower(words.word());
      const std::int64_t count = parseInteger(words.word());
      checkData(count >= 0, "element {} has a negative count", quote(element.name));
      element.count = static_cast<std::uint64_t>(count);
    } else if (keyword == "property") {
      checkData(!header.elements.empty(), "a property comes before any element");
      header.elements.back().properties.push_back(parseProperty(words));
    }
  }
  header.body = file.last(lines.rest().size());
  return header;
}

}  // namespace myr::import::ply
