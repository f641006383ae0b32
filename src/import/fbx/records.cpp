#include "import/fbx/records.h"

#include "import/text.h"

namespace myr::import::fbx {
namespace {

constexpr bool isGap(char c) { return c == ',' || isSpace(c); }

}  // namespace

double Value::number() const {
  std::string_view rest = bytes;
  switch (type) {
    case kWord:
      return bytes.size() == 1 && bytes[0] >= 'A' ? static_cast<unsigned char>(bytes[0]) : parseNumber(bytes);
    case 'B':
    case 'C':
    case 'Z':
      return takeBinary<std::uint8_t>(rest, form);
    case 'Y':
      return takeBinary<std::int16_t>(rest, form);
    case 'I':
      return takeBinary<std::int32_t>(rest, form);
    case 'L':
      return static_cast<double>(takeBinary<std::int64_t>(rest, form));
    case 'F':
      return takeBinary<float>(rest, form);
    case 'D':
      return takeBinary<double>(rest, form);
    default:
      fail(ErrorCode::kBadData, "a number is missing");
  }
}

std::int64_t Value::integer() const {
  std::string_view rest = bytes;
  if (type == kWord) return parseInteger(bytes);
  if (type == 'I') return takeBinary<std::int32_t>(rest, form);
  checkData(type == 'L', "a whole number is missing");
  return takeBinary<std::int64_t>(rest, form);
}

const Record& Record::child(std::string_view child_name) const {
  static const Record none;
  const auto found = std::ranges::find(children, child_name, &Record::name);
  return found == children.end() ? none : *found;
}

Value Record::value(std::size_t index) const {
  Values values(*this);
  for (; index > 0; --index) values.next();
  return values.next();
}

double Record::number(double fallback) const {
  const Value first = value(0);
  return first && !first.isText() ? first.number() : fallback;
}

Value Values::nextOfText() {
  while (!rest_.empty() && (isGap(rest_[0]) || rest_[0] == ';')) {
    rest_.remove_prefix(rest_[0] == ';' ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
  }
  if (rest_.empty()) return {};
  if (rest_[0] == '"') {
    const std::string_view quoted = takeBytes(rest_, std::min(rest_.find('"', 1), rest_.size()) + 1);
    return {.bytes = quoted.substr(1, quoted.size() - 2), .type = 'S'};
  }
  std::size_t length = 1;
  while (length < rest_.size() && !isGap(rest_[length]) && rest_[length] != ';' && rest_[length] != '"') ++length;
  return {.bytes = takeBytes(rest_, length), .type = Value::kWord};
}

Value Values::nextOfBinary() {
  if (rest_.empty()) return {};
  const char type = takeBinary<char>(rest_, form_);
  const auto isOneOf = [&](std::string_view types) { return types.find(type) != std::string_view::npos; };
  std::uint64_t size = 1;
  if (isOneOf("DL")) {
    size = 8;
  } else if (isOneOf("FI")) {
    size = 4;
  } else if (type == 'Y') {
    size = 2;
  } else if (isOneOf("RS")) {
    size = takeBinary<std::uint32_t>(rest_, form_);
  } else if (isOneOf("bcdfil")) {
    // Its count and its encoding come before its length, and stay with it.
    std::string_view header = rest_;
    takeBytes(header, 2 * sizeof(std::uint32_t));
    size = (3 * sizeof(std::uint32_t)) + takeBinary<std::uint32_t>(header, form_);
  } else {
    checkData(isOneOf("BCZ"), "a value is of an unknown type");
  }
  checkData(size <= rest_.size(), "a value is longer than its record");
  return {.bytes = takeBytes(rest_, size), .type = type, .form = form_};
}

}  // namespace myr::import::fbx
