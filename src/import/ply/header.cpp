#include "import/ply/header.h"

#include <array>

#include "core/error.h"
#include "import/text.h"

namespace myr::import::ply {
namespace {

Type parseType(std::string_view word) {
  constexpr std::array kNames{"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"};
  constexpr std::array kSizedNames{"int8",   "uint8", "int16",  "uint16",  "int32",
                                   "uint32", "int64", "uint64", "float32", "float64"};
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

Element parseElement(Scanner& words) {
  const std::string name = toLower(words.word());
  const std::int64_t count = parseInteger(words.word());
  checkData(count >= 0, "element {} has a negative count", quote(name));
  return {.name = name, .count = static_cast<std::uint64_t>(count)};
}

std::size_t sizeOf(Type type) {
  constexpr std::array<std::size_t, 10> kSizes{1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
  return kSizes[static_cast<std::size_t>(type)];
}

void checkCounts(const Header& header, std::uint64_t body_bytes) {
  // In text, a value takes a digit and a space; the very last needs no space.
  const bool is_text = header.encoding == Encoding::kText;
  std::uint64_t left = body_bytes + (is_text ? 1 : 0);
  for (const Element& element : header.elements) {
    std::uint64_t row_bytes = 0;
    for (const Property& each : element.properties)
      row_bytes += is_text ? 2 : sizeOf(each.count_type.value_or(each.type));
    if (row_bytes == 0) continue;
    checkData(element.count <= left / row_bytes, "the file is truncated: it is too short for the {} of element {}",
              element.count, quote(element.name));
    left -= element.count * row_bytes;
  }
}

}  // namespace

Header readHeader(FileStream& stream) {
  stream.skipByteOrderMark();
  checkData(toLower(stream.peek(3)) == "ply" && stream.line().size() == 3, "not a PLY file");
  Header header;
  for (;;) {
    Scanner words(stream.line());
    const std::string_view keyword = words.word();
    if (keyword == "end_header") break;
    checkData(stream.remaining() > 0, "the file is truncated: its header does not end");
    if (keyword == "format") header.encoding = parseEncoding(words.word());
    if (keyword == "element") header.elements.push_back(parseElement(words));
    if (keyword == "comment" && toLower(words.word()) == "texturefile")
      header.textures.emplace_back(unquoted(words.line()));
    if (keyword == "property") {
      checkData(!header.elements.empty(), "a property comes before any element");
      header.elements.back().properties.push_back(parseProperty(words));
    }
  }
  checkCounts(header, stream.remaining());
  return header;
}

}  // namespace myr::import::ply
