#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "core/byte_source.h"
#include "format/records.h"

namespace myr::format {

/// The header and the list of sections of an open .myr, checked.
class Directory {
 public:
  /// `file` must outlive this.
  explicit Directory(const ByteSource& file);

  [[nodiscard]] std::uint32_t version() const { return version_; }
  /// Where the pages start.
  [[nodiscard]] std::uint64_t end() const { return end_; }
  [[nodiscard]] std::uint64_t storedSize(const Tag& tag) const { return find(tag).stored_size; }

  /// A section's records. Fields that the file lacks are zero; fields that this reader lacks are dropped.
  template <typename Record>
  [[nodiscard]] std::vector<Record> read(const Tag& tag) const {
    const SectionRecord section = find(tag);
    if (section.tag != tag) return {};
    const Bytes bytes = unpack(section, sizeof(Record));
    std::vector<Record> records(section.record_count);
    for (std::size_t i = 0; i < records.size(); ++i) {
      std::memcpy(&records[i], &bytes[i * section.record_size],
                  std::min<std::size_t>(section.record_size, sizeof(Record)));
    }
    return records;
  }

  /// Call before taking memory for tables. Fails once the total is out of all proportion to the file.
  void claim(std::uint64_t bytes) const;

 private:
  /// All zero if it is optional and absent.
  [[nodiscard]] SectionRecord find(const Tag& tag) const;
  [[nodiscard]] Bytes unpack(const SectionRecord& section, std::size_t known_record_size) const;

  const ByteSource* file_;
  std::vector<SectionRecord> sections_;
  std::uint32_t version_ = 0;
  std::uint64_t end_ = 0;
  mutable std::uint64_t claimed_ = 0;
};

}  // namespace myr::format
