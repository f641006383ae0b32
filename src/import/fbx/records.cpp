#include "import/fbx/records.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/error.h"
#include "import/text.h"

namespace myr::import::fbx {
namespace {

constexpr std::string_view kBinaryMagic{"Kaydara FBX Binary  \0\x1A\0", 23};
constexpr std::size_t kMaxDepth = 32;
constexpr std::int64_t kLongestArray = 0xFFFFFFFF;

constexpr std::uint32_t kFirstOfVersion7 = 7000;
constexpr std::uint32_t kFirstWithLongOffsets = 7500;

/// A double would not hold every id.
bool holdsIds(const Record& record) {
  return record.name == "C" || record.name == "Model" || record.name == "Deformer";
}
bool outlineKeepsNumbers(const Record& record) { return record.name == "DeformPercent"; }

class BinaryParser {
 public:
  explicit BinaryParser(std::string_view file) : file_(file), version_(read<std::uint32_t>()) {}

  [[nodiscard]] std::uint32_t version() const { return version_; }

  Record readRoot() && {
    Record root;
    readChildren(root, 0);
    root.array_values = array_values_;
    return root;
  }

 private:
  template <typename T>
  T read() {
    std::array<char, sizeof(T)> bytes{};
    take(bytes.size()).copy(bytes.data(), bytes.size());
    return std::bit_cast<T>(bytes);
  }

  /// Reads records up to the empty one that ends a list.
  void readChildren(Record& parent, std::size_t depth) {  // NOLINT(misc-no-recursion): limited by kMaxDepth
    checkData(depth < kMaxDepth, "its records are nested too deeply");
    for (;;) {
      const std::uint64_t end = readOffset();
      const std::uint64_t count = readOffset();
      readOffset();
      const std::string_view name = take(read<std::uint8_t>());
      if (end == 0) return;
      Record& record = parent.children.emplace_back(Record{.name = std::string(name)});
      for (std::uint64_t i = 0; i < count; ++i) readValue(record);
      if (at_ < end) readChildren(record, depth + 1);
      checkData(at_ == end, "record {} has the wrong length", quote(name));
    }
  }

  std::uint64_t readOffset() {
    return version_ < kFirstWithLongOffsets ? read<std::uint32_t>() : read<std::uint64_t>();
  }

  std::string_view take(std::size_t count) {
    checkData(count <= file_.size() - at_, "the file is truncated");
    at_ += count;
    return file_.substr(at_ - count, count);
  }

  void readValue(Record& record) {
    const char type = read<char>();
    if (type == 'R' || type == 'S') {
      record.strings.push_back(classFirst(take(read<std::uint32_t>())));
    } else if (version_ < kFirstOfVersion7 || outlineKeepsNumbers(record)) {
      record.numbers.push_back(readNumber(type, record.name));
    } else if (type == 'L' && holdsIds(record)) {
      record.strings.push_back(std::to_string(read<std::int64_t>()));
    } else if (std::string_view("bcdfil").find(type) != std::string_view::npos) {
      array_values_ += read<std::uint32_t>();
      take(sizeof(std::uint32_t));  // whether it is compressed
      take(read<std::uint32_t>());
    } else {
      readNumber(type, record.name);
    }
  }

  double readNumber(char type, std::string_view record) {
    switch (type) {
      case 'B':
      case 'C':
        return read<std::uint8_t>();
      case 'Y':
        return read<std::int16_t>();
      case 'I':
        return read<std::int32_t>();
      case 'L':
        return static_cast<double>(read<std::int64_t>());
      case 'F':
        return read<float>();
      case 'D':
        return read<double>();
      default:
        fail(ErrorCode::kBadData, "record {} has a value of an unknown type", quote(record));
    }
  }

  static std::string classFirst(std::string_view text) {
    const std::size_t split = text.find(std::string_view("\0\1", 2));
    if (split == std::string_view::npos) return std::string(text);
    return formatted("{}::{}", text.substr(split + 2), text.substr(0, split));
  }

  std::string_view file_;
  std::size_t at_ = kBinaryMagic.size();
  std::uint32_t version_;
  std::uint64_t array_values_ = 0;
};

void addWord(Record& record, std::string_view word, bool is_old) {
  if (word.find_first_not_of("0123456789+-.eE") != std::string_view::npos || word == "e" || word == "E") {
    record.strings.emplace_back(word);
  } else if (is_old || outlineKeepsNumbers(record)) {
    record.numbers.push_back(parseNumber(word));
  } else if (holdsIds(record)) {
    record.strings.push_back(std::to_string(parseInteger(word)));
  }
}

Record parseText(std::string_view text, bool is_old) {
  std::vector<Record> open(1);
  const auto latest = [&]() -> Record& {
    checkData(!open.back().children.empty(), "not an FBX file: a value comes before any record");
    return open.back().children.back();
  };
  const auto take = [&](std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
  };
  for (take(text.find_first_not_of(" \t\r\n,")); !text.empty(); take(text.find_first_not_of(" \t\r\n,"))) {
    const std::string_view token = take(std::max<std::size_t>(text.find_first_of(" \t\r\n,{}\";"), 1));
    if (token == ";") {
      take(text.find_first_of("\r\n"));
    } else if (token == "\"") {
      latest().strings.emplace_back(take(text.find('"')));
      take(1);
    } else if (token == "{") {
      checkData(open.size() < kMaxDepth, "its records are nested too deeply");
      open.emplace_back();
    } else if (token == "}") {
      checkData(open.size() > 1, "its braces do not match");
      std::vector<Record> children = std::move(open.back().children);
      open.pop_back();
      latest().children = std::move(children);
    } else if (token.ends_with(':')) {
      open.back().children.push_back({.name = std::string(token.substr(0, token.size() - 1))});
    } else if (token.starts_with('*') && !is_old) {
      open.front().array_values +=
          static_cast<std::uint64_t>(std::clamp<std::int64_t>(parseInteger(token.substr(1)), 0, kLongestArray));
    } else {
      addWord(latest(), token, is_old);
    }
  }
  checkData(open.size() == 1, "the file is truncated");
  return std::move(open.front());
}

}  // namespace

const Record& Record::child(std::string_view child_name) const {
  static const Record none;
  const auto found = std::ranges::find(children, child_name, &Record::name);
  return found == children.end() ? none : *found;
}

std::string plainName(std::string_view name) {
  const std::size_t split = name.find("::");
  return std::string(split == std::string_view::npos ? name : name.substr(split + 2));
}

bool isOld(ByteSpan bytes) {
  const std::string_view text = asText(bytes);
  return text.starts_with(kBinaryMagic) ? BinaryParser(text).version() < kFirstOfVersion7
                                        : text.starts_with("; FBX 6.");
}

Record parse(ByteSpan bytes) {
  const std::string_view text = asText(bytes);
  if (!text.starts_with(kBinaryMagic)) return parseText(text, isOld(bytes));
  BinaryParser parser(text);
  if (parser.version() < 6000) {
    fail(ErrorCode::kUnsupported, "FBX version {} is too old: save it as FBX 2006 or later", parser.version());
  }
  return std::move(parser).readRoot();
}

}  // namespace myr::import::fbx
