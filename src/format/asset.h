#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/byte_source.h"
#include "core/scene_description.h"
#include "format/hierarchy.h"
#include "format/page.h"

namespace myr::format {

/// An open .myr: its tables, validated, in memory, and its pages on disk. Safe to use from many threads.
class Asset {
 public:
  /// These, and readPage, name the file in their errors.
  explicit Asset(const std::string& path);
  Asset(std::string name, std::unique_ptr<ByteSource> file);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::uint64_t fileSize() const { return file_->size(); }
  [[nodiscard]] const std::vector<Hierarchy>& meshes() const { return meshes_; }
  [[nodiscard]] const SceneDescription& scene() const { return scene_; }

  [[nodiscard]] Page readPage(std::uint32_t mesh, std::uint32_t group) const;

  /// The same in two steps, whose errors give only the cause.
  void startRead(std::uint32_t mesh, std::uint32_t group, ByteSource::Done done) const;
  [[nodiscard]] Page unpack(std::uint32_t mesh, std::uint32_t group, ByteSpan stored) const;
  [[nodiscard]] std::string pageName(std::uint32_t mesh, std::uint32_t group) const;

 private:
  [[nodiscard]] std::uint64_t offsetOf(const GroupRecord& record) const;

  std::string path_;
  std::unique_ptr<ByteSource> file_;
  std::uint64_t pages_offset_ = 0;
  std::vector<Hierarchy> meshes_;
  SceneDescription scene_;
};

}  // namespace myr::format
