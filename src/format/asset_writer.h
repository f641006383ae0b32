#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/file.h"
#include "core/image.h"
#include "core/scene_description.h"
#include "format/hierarchy.h"
#include "format/page.h"
#include "format/tiles.h"

namespace myr::format {

/// A page as it lies on disk.
struct StoredPage {
  explicit StoredPage(const Page& page);
  StoredPage() = default;

  [[nodiscard]] std::vector<std::uint32_t> words(std::uint32_t cluster_count) const;

  Bytes bytes;
  std::uint32_t page_size = 0;
  std::uint32_t planes_size = 0;  ///< As in GroupRecord.
};

struct BuiltMesh {
  Hierarchy hierarchy;            ///< The writer fills in each group's offset, checksum, sizes and parent count.
  std::vector<StoredPage> pages;  ///< One a group.
};

struct BuiltImage {
  std::string name;
  glm::uvec2 size{0};
  ImageKind kind = ImageKind::kColor;
  glm::u8vec4 mean{0};
  bool is_exact = false;
  std::vector<Bytes> tiles;     ///< As listTiles has them.
  std::vector<TileForm> forms;  ///< Of each tile.
};

/// Replaces `path` with a whole file, or leaves it as it was.
void writeAsset(const std::string& path, std::span<const BuiltMesh> meshes, std::span<const BuiltImage> images,
                const SceneDescription& scene, std::span<const std::string> warnings = {});

}  // namespace myr::format
