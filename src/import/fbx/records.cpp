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

constexpr std::uint32_t kFirstOfVersion6 = 6000;
constexpr std::uint32_t kFirstOfVersion7 = 7000;
constexpr std::uint32_t kFirstWithLongOffsets = 7500;

class BinaryParser {
 public:
  explicit BinaryParser(std::string_view file) : file_(file), version_(read<std::uint32_t>()) {}

  File parse() && {
    if (version_ < kFirstOfVersion6) {
      fail(ErrorCode::kUnsupported, "FBX version {} is too old: save it as FBX 2006 or later", version_);
    }
    Record root;
    readChildren(root, 0);
    return {.root = std::move(root), .is_old = version_ < kFirstOfVersion7, .array_values = array_values_};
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
      const std::string_view text = take(read<std::uint32_t>());
      record.strings.push_back(type == 'S' ? classFirst(text) : std::string(text));
    } else if (type == 'L' && version_ >= kFirstOfVersion7) {
      record.strings.push_back(std::to_string(read<std::int64_t>()));
    } else if (std::string_view("bcdfil").find(type) != std::string_view::npos) {
      Array& array = record.array.emplace(Array{.count = read<std::uint32_t>(), .type = type});
      array.deflated = read<std::uint32_t>() != 0;
      array.data = take(read<std::uint32_t>());
      array_values_ += array.count;
    } else {
      record.numbers.push_back(readNumber(type, record.name));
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

class TextParser {
 public:
  explicit TextParser(std::string_view text) : rest_(text), is_old_(text.starts_with("; FBX 6.")) {}

  File parse() && {
    constexpr std::string_view kGaps = " \t\r\n,";
    for (take(rest_.find_first_not_of(kGaps)); !rest_.empty(); take(rest_.find_first_not_of(kGaps))) {
      readToken(take(std::max<std::size_t>(rest_.find_first_of(" \t\r\n,{}\";"), 1)));
    }
    checkData(open_.size() == 1, "the file is truncated");
    return {.root = std::move(open_.front()), .is_text = true, .is_old = is_old_, .array_values = array_values_};
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// Takes `mark` too, and leaves it out of the result.
  std::string_view takeUpTo(char mark) {
    const std::string_view taken = take(rest_.find(mark));
    checkData(!take(1).empty(), "the file is truncated");
    return taken;
  }

  Record& latest() {
    checkData(!open_.back().children.empty(), "not an FBX file: a value comes before any record");
    return open_.back().children.back();
  }

  void readToken(std::string_view token) {
    if (token == ";") {
      take(rest_.find_first_of("\r\n"));
    } else if (token == "\"") {
      latest().strings.emplace_back(takeUpTo('"'));
    } else if (token == "{") {
      checkData(open_.size() < kMaxDepth, "its records are nested too deeply");
      open_.push_back({.name = latest().name});
    } else if (token == "}") {
      checkData(open_.size() > 1, "its braces do not match");
      std::vector<Record> children = std::move(open_.back().children);
      open_.pop_back();
      latest().children = std::move(children);
    } else if (token.ends_with(':')) {
      open_.back().children.push_back({.name = std::string(token.substr(0, token.size() - 1))});
    } else if (token.starts_with('*') && !is_old_) {
      readArray(parseInteger(token.substr(1)));
    } else {
      readWord(token);
    }
  }

  void readArray(std::int64_t count) {
    checkData(count >= 0 && count <= kLongestArray, "an array declares {} numbers", count);
    const std::string_view data = takeUpTo('}');
    // Assimp would recurse into whatever this hid from the checks.
    checkData(trimmed(data).starts_with('{') && data.find('{') == data.rfind('{') &&
                  data.find_first_of("\";") == std::string_view::npos,
              "an array holds more than numbers");
    latest().array = {.data = data, .count = static_cast<std::uint32_t>(count)};
    array_values_ += static_cast<std::uint64_t>(count);
  }

  void readWord(std::string_view word) {
    Record& record = latest();
    if (word.find_first_not_of("0123456789+-.eE") != std::string_view::npos || word == "e" || word == "E") {
      record.strings.emplace_back(word);
    } else if (!is_old_ && (open_.back().name == "Objects" || open_.back().name == "Connections")) {
      record.strings.push_back(std::to_string(parseInteger(word)));
    } else {
      record.numbers.push_back(parseNumber(word));
    }
  }

  std::string_view rest_;
  bool is_old_;
  std::vector<Record> open_ = std::vector<Record>(1);  ///< The root, and each record whose braces are open.
  std::uint64_t array_values_ = 0;
};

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

File parse(ByteSpan bytes) {
  const std::string_view text = asText(bytes);
  return text.starts_with(kBinaryMagic) ? BinaryParser(text).parse() : TextParser(text).parse();
}

}  // namespace myr::import::fbx
