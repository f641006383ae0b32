#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/file.h"
#include "core/scene_description.h"
#include "format/hierarchy.h"

namespace myr::format {

/// A page as it lies on disk.
struct StoredPage {
  explicit StoredPage(std::span<const std::uint32_t> words);
  StoredPage() = default;

  Bytes bytes;
  std::uint32_t page_size = 0;
};

struct BuiltMesh {
  Hierarchy hierarchy;            ///< The writer fills in each group's offset, checksum, sizes and parent count.
  std::vector<StoredPage> pages;  ///< One a group.
};

/// Replaces `path` with a whole file, or leaves it as it was.
void writeAsset(const std::string& path, std::span<const BuiltMesh> meshes, const SceneDescription& scene);

}  // namespace myr::format
