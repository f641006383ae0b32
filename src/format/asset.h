#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/file.h"
#include "core/scene_description.h"
#include "format/hierarchy.h"
#include "format/page.h"

namespace myr::format {

/// An open .myr: its tables, validated, in memory, and its pages on disk. Safe to use from many threads.
/// Every error names the file.
class Asset {
 public:
  explicit Asset(const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::uint64_t fileSize() const { return file_.size(); }
  [[nodiscard]] const std::vector<Hierarchy>& meshes() const { return meshes_; }
  [[nodiscard]] const SceneDescription& scene() const { return scene_; }

  [[nodiscard]] Page readPage(std::uint32_t mesh, std::uint32_t group) const;

 private:
  std::string path_;
  InputFile file_;
  std::uint64_t pages_offset_ = 0;
  std::vector<Hierarchy> meshes_;
  SceneDescription scene_;
};

}  // namespace myr::format
