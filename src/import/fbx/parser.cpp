// The binary layout is as in "FBX binary file format specification" (Blender Developers Blog, 2013). Version 7500
// widened its offsets, and the byte before the version is 1 in a big-endian file.
#include "import/fbx/parser.h"

#include <utility>

#include "import/limits.h"
#include "import/text.h"

namespace myr::import::fbx {
namespace {

constexpr std::string_view kBinaryMagic{"Kaydara FBX Binary  \0\x1A", 22};
constexpr std::uint32_t kFirstWithLongOffsets = 7500;

void checkVersion(double version) {
  if (!(version >= 6000.0)) {
    fail(ErrorCode::kUnsupported, "FBX version {} is too old: save it as FBX 2006 or later", version);
  }
  if (version >= 8000.0) {
    fail(ErrorCode::kUnsupported, "FBX version {} is too new: save it as FBX 2020 or earlier", version);
  }
}

Record& addRecord(ImportJob& job, Record& parent, std::string_view name, std::size_t depth) {
  checkData(depth < kMaxFbxRecordDepth, "its records are nested too deeply");
  job.unpack(2, sizeof(Record));  // its list may be half empty
  return parent.children.emplace_back(Record{.name = name});
}

class BinaryParser {
 public:
  BinaryParser(ImportJob& job, std::string_view file)
      : job_(&job),
        size_(file.size()),
        rest_(file.substr(kBinaryMagic.size())),
        form_(takeBytes(rest_, 1)[0] == 0 ? Form::kLittleEndian : Form::kBigEndian),
        version_(takeBinary<std::uint32_t>(rest_, form_)) {}

  ParsedFile parse() && {
    checkVersion(version_);
    Record root;
    while (readRecord(root, 0)) {
    }
    return {.root = std::move(root), .version = version_};
  }

 private:
  [[nodiscard]] std::uint64_t position() const { return size_ - rest_.size(); }

  std::uint64_t readOffset() {
    return version_ < kFirstWithLongOffsets ? takeBinary<std::uint32_t>(rest_, form_)
                                            : takeBinary<std::uint64_t>(rest_, form_);
  }

  /// Returns false at the empty record that ends a list.
  bool readRecord(Record& parent, std::size_t depth) {  // NOLINT(misc-no-recursion): addRecord limits the depth
    const std::uint64_t end = readOffset();
    readOffset();  // how many values it has
    const std::uint64_t data_size = readOffset();
    const std::string_view name = takeBytes(rest_, takeBinary<std::uint8_t>(rest_, form_));
    if (end == 0 && name.empty()) return false;
    Record& record = addRecord(*job_, parent, name, depth);
    record.data = takeBytes(rest_, data_size);
    record.form = form_;
    while (position() < end && readRecord(record, depth + 1)) {
    }
    // Maya has been seen to leave out the end of a record that has no children.
    checkData(position() == end || end == 0, "record {} has the wrong length", quote(name));
    return true;
  }

  ImportJob* job_;
  std::uint64_t size_;
  std::string_view rest_;
  Form form_;
  std::uint32_t version_;
};

/// A record is `Name: values`, and then perhaps its children in braces. Its values run up to the next name or brace.
class TextParser {
 public:
  TextParser(ImportJob& job, std::string_view text) : job_(&job), text_(text) {}

  ParsedFile parse() && {
    for (std::size_t at = 0; at < text_.size(); ++at) {
      // Most of a large file is digits, and what parts them.
      if (text_[at] < ',' || text_[at] > '9') at = readMark(at);
    }
    checkData(open_.size() == 1, "the file is truncated");
    endValues(text_.size());
    checkData(!root_.children.empty(), "not an FBX file: it has no records");
    const double version =
        root_.child("FBXHeaderExtension").child("FBXVersion").number(text_.starts_with("; FBX 6.") ? 6100 : 7400);
    checkVersion(version);
    return {.root = std::move(root_), .version = static_cast<std::uint32_t>(version)};
  }

 private:
  /// Returns the place of the last character that belongs to the mark.
  std::size_t readMark(std::size_t at) {
    switch (text_[at]) {
      case ';':
        at = std::min(text_.find_first_of("\r\n", at), text_.size());
        break;
      case '"':
        at = text_.find('"', at + 1);
        checkData(at != std::string_view::npos, "the file is truncated");
        break;
      case ':':
        beginRecord(at);
        break;
      case '{':
        checkData(latest_ != nullptr, "not an FBX file: a brace comes before any record");
        open_.push_back(latest_);
        endValues(at);
        break;
      case '}':
        checkData(open_.size() > 1, "its braces do not match");
        endValues(at);
        open_.pop_back();
        break;
      default:
        return at;
    }
    after_mark_ = at + 1;
    return at;
  }

  void beginRecord(std::size_t colon) {
    std::size_t begin = colon;
    while (begin > after_mark_ && !isSpace(text_[begin - 1]) && text_[begin - 1] != ',') --begin;
    endValues(begin);
    latest_ = &addRecord(*job_, *open_.back(), text_.substr(begin, colon - begin), open_.size() - 1);
    values_begin_ = colon + 1;
  }

  void endValues(std::size_t end) {
    if (latest_ != nullptr) std::exchange(latest_, nullptr)->data = text_.substr(values_begin_, end - values_begin_);
  }

  ImportJob* job_;
  std::string_view text_;
  Record root_;
  std::vector<Record*> open_{&root_};  ///< The root, and each record whose braces are open.
  Record* latest_ = nullptr;           ///< The record whose values are being passed.
  std::size_t values_begin_ = 0;
  std::size_t after_mark_ = 0;
};

}  // namespace

ParsedFile parseFile(ImportJob& job, ByteSpan bytes) {
  const std::string_view text = asText(bytes);
  return text.starts_with(kBinaryMagic) ? BinaryParser(job, text).parse() : TextParser(job, text).parse();
}

}  // namespace myr::import::fbx
