#include "format/directory.h"

#include <algorithm>
#include <cstddef>

#include "core/error.h"
#include "format/compression.h"

namespace myr::format {
namespace {

constexpr std::array kEssentialTags{kMeshesTag,    kTreeTag, kGroupsTag, kParentsTag,    kSceneTag,   kSceneNodesTag,
                                    kMaterialsTag, kMapsTag, kImagesTag, kImagePagesTag, kCamerasTag, kNamesTag};

FileHeader readHeader(const ByteSource& file) {
  checkData(file.size() > 0, "the file is empty");
  const Bytes bytes = file.read(0, std::min<std::uint64_t>(file.size(), sizeof(FileHeader)));
  checkData(std::memcmp(bytes.data(), kMagic.data(), std::min(bytes.size(), kMagic.size())) == 0, "not a .myr file");
  checkData(bytes.size() == sizeof(FileHeader), "the file is truncated");

  FileHeader header{};
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.version > kVersion) {
    fail(ErrorCode::kUnsupported, "it has format version {}, and this Myriad reads up to {}: update Myriad",
         header.version, kVersion);
  }
  checkData(header.version > 0 && header.section_count <= kMaxSections, "the header is corrupt");
  return header;
}

}  // namespace

Directory::Directory(const ByteSource& file) : file_(&file) {
  const FileHeader header = readHeader(file);
  Bytes front = file.read(0, sizeof header + (header.section_count * sizeof(SectionRecord)));
  std::memset(&front[offsetof(FileHeader, checksum)], 0, sizeof header.checksum);
  checkData(checksum(front) == header.checksum, "the header is corrupt: its checksum does not match");
  checkData(file.size() >= header.file_size, "the file is truncated: it has {} of {} bytes", file.size(),
            header.file_size);
  checkData(file.size() == header.file_size, "the file has {} stray bytes at its end", file.size() - header.file_size);

  version_ = header.version;
  end_ = front.size();
  sections_.resize(header.section_count);
  for (std::size_t i = 0; i < sections_.size(); ++i) {
    SectionRecord& section = sections_[i];
    std::memcpy(&section, &front[sizeof header + (i * sizeof section)], sizeof section);
    checkData(section.offset == end_ && section.stored_size <= file.size() - end_, "section {} is misplaced", i);
    end_ += section.stored_size;
    const bool is_known = isOptional(section.tag) || std::ranges::count(kEssentialTags, section.tag) > 0;
    if ((section.flags & kSectionRequired) != 0 && !is_known) {
      fail(ErrorCode::kUnsupported, "it needs section {}, which this Myriad does not know: update Myriad",
           toString(section.tag));
    }
  }
}

SectionRecord Directory::find(const Tag& tag) const {
  const auto found = std::ranges::find(sections_, tag, &SectionRecord::tag);
  if (found != sections_.end()) return *found;
  checkData(isOptional(tag), "section {} is missing", toString(tag));
  return {};
}

void Directory::claim(std::uint64_t bytes) const {
  const std::uint64_t limit = (std::uint64_t{1} << 27U) + (256 * file_->size());
  claimed_ += bytes;
  checkData(claimed_ <= limit, "its tables unpack to more than {} MiB, the limit for a file of its size", limit >> 20U);
}

Bytes Directory::unpack(const SectionRecord& section, std::size_t known_record_size) const {
  return within(formatted("section {}", toString(section.tag)), [&] {
    const std::uint64_t widest = std::max<std::uint64_t>(section.record_size, known_record_size);
    checkData(section.record_size > 0 && widest * section.record_count <= kMaxSectionBytes, "it is too large");
    claim(widest * section.record_count);
    const std::uint64_t size = std::uint64_t{section.record_size} * section.record_count;
    const Bytes stored = file_->read(section.offset, section.stored_size);
    checkStored(stored, section.checksum, size);
    Bytes bytes(size);
    decompress(stored, bytes);
    return bytes;
  });
}

}  // namespace myr::format
