#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/file.h"
#include "core/scene_description.h"
#include "format/hierarchy.h"
#include "format/image_pages.h"
#include "format/page.h"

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

struct StoredImagePage {
  /// `levels` is the image's mip chain.
  StoredImagePage(std::span<const Image> levels, std::span<const ImagePiece> pieces);
  StoredImagePage() = default;

  Bytes bytes;
  std::uint32_t less_green = 0;
};

struct BuiltImage {
  std::string name;
  glm::uvec2 size{0};
  ImageKind kind = ImageKind::kColor;
  glm::u8vec4 mean{0};
  std::vector<StoredImagePage> pages;  ///< As planImagePages has them.
};

/// Replaces `path` with a whole file, or leaves it as it was.
void writeAsset(const std::string& path, std::span<const BuiltMesh> meshes, std::span<const BuiltImage> images,
                const SceneDescription& scene, std::span<const std::string> warnings = {});

}  // namespace myr::format
