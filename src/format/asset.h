#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/byte_source.h"
#include "core/scene_description.h"
#include "format/hierarchy.h"
#include "format/image_reader.h"
#include "format/page.h"

namespace myr::format {

/// An open .myr: its tables, validated, in memory, and its pages on disk. Safe to use from many threads.
class Asset {
 public:
  /// These, and the functions that read, name the file in their errors.
  explicit Asset(const std::string& path);
  Asset(std::string name, std::unique_ptr<ByteSource> file);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Of the format, as the file states it. Nothing else about an open asset depends on it.
  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] std::uint64_t fileSize() const { return file_->size(); }
  [[nodiscard]] const std::vector<Hierarchy>& meshes() const { return meshes_; }
  /// The model's own, and then the atlases of impostors.
  [[nodiscard]] const std::vector<StoredImage>& images() const { return images_; }
  [[nodiscard]] std::span<const StoredImage> modelImages() const { return std::span(images_).first(model_images_); }
  /// What the pages of all images take of the file.
  [[nodiscard]] std::uint64_t imageBytes() const { return image_bytes_; }
  /// What the sections of clips take of the file.
  [[nodiscard]] std::uint64_t clipBytes() const { return clip_bytes_; }
  [[nodiscard]] const SceneDescription& scene() const { return scene_; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  [[nodiscard]] Page readPage(std::uint32_t mesh, std::uint32_t group) const;

  /// The same in two steps, whose errors give only the cause.
  void startRead(std::uint32_t mesh, std::uint32_t group, ByteSource::Done done) const;
  [[nodiscard]] Page unpack(std::uint32_t mesh, std::uint32_t group, ByteSpan stored) const;
  [[nodiscard]] std::string pageName(std::uint32_t mesh, std::uint32_t group) const;

  /// It needs this asset.
  [[nodiscard]] ImageReader imageReader(std::uint32_t image) const;

 private:
  [[nodiscard]] std::uint64_t offsetInFile(std::uint64_t page_offset) const;

  std::string path_;
  std::unique_ptr<ByteSource> file_;
  std::uint32_t version_ = 0;
  std::uint64_t pages_offset_ = 0;
  std::vector<Hierarchy> meshes_;
  std::vector<StoredImage> images_;
  std::size_t model_images_ = 0;
  std::uint64_t image_bytes_ = 0;
  std::uint64_t clip_bytes_ = 0;
  SceneDescription scene_;
  std::vector<std::string> warnings_;
};

}  // namespace myr::format
