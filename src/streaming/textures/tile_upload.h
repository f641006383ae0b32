#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <vector>

#include "blocks/block_encoder.h"
#include "core/image.h"
#include "layout/textures.h"
#include "streaming/upload.h"

namespace myr::streaming {

/// How a chunk holds its texels.
struct TileFormat {
  ImageKind kind = ImageKind::kColor;
  blocks::BlockFormat blocks = blocks::BlockFormat::kNone;

  /// Of those that one device has: colour and data, each compressed or not; and grey data.
  static constexpr std::size_t kCount = 5;
  [[nodiscard]] std::size_t index() const {
    if (blocks == blocks::BlockFormat::kBc4) return kCount - 1;
    return (blocks == blocks::BlockFormat::kNone ? 0U : 2U) + static_cast<std::size_t>(kind);
  }
  /// Each side is a multiple of 4.
  [[nodiscard]] std::uint64_t bytesOf(glm::uvec2 size) const {
    return texelCount(size / 4U) * blocks::blockBytes(blocks);
  }
};

struct ChunkShape {
  std::uint64_t id = 0;  ///< 0 if there is none. While it stays, a larger image starts as a copy of the last.
  TileFormat format;
  glm::uvec2 size{0};
};

/// One frame's changes to the textures, in the order that they must be made.
struct TileUpload {
  struct Copy {
    std::uint32_t chunk = 0;
    std::size_t first_word = 0;  ///< Of `texels`.
    glm::uvec2 corner{0};
    glm::uvec2 size{0};
  };

  explicit TileUpload(std::pmr::memory_resource* memory) : texels(memory), entries(memory) {}

  std::array<ChunkShape, layout::kTextureChunks> chunks;
  std::pmr::vector<std::uint32_t> texels;
  std::vector<Copy> copies;
  Upload entries;                                   ///< Writes to the table.
  std::vector<std::function<void()>> arrivals;      ///< To call once those are recorded.
  std::vector<std::shared_ptr<const void>> leases;  ///< Of textures that are gone, whose entries nothing later writes.
};

}  // namespace myr::streaming
