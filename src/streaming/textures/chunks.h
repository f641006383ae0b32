#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "streaming/textures/tile_upload.h"

namespace myr::streaming {

/// Bytes for each format of tile.
using ByFormat = std::array<std::uint64_t, TileFormat::kCount>;

/// The memory that tiles lie in. A chunk is a grid of **slabs**, each as large as a whole tile; smaller tiles of one
/// shape share a slab. Chunks grow as they fill, and with those that the GPU has yet to free, they never pass the room.
class Chunks {
 public:
  static constexpr std::uint32_t kSlabSide = layout::kTileSide + (2 * layout::kTileBorder);
  static constexpr std::uint32_t kFree = 0;

  /// The bytes that the GPU needs for an image.
  using Measure = std::function<std::uint64_t(const ChunkShape&)>;

  struct SlabId {
    std::uint32_t chunk = 0;
    std::uint32_t slab = 0;

    auto operator<=>(const SlabId&) const = default;
  };
  struct Place {
    SlabId slab;
    std::uint32_t cell = 0;
  };

  Chunks(std::uint64_t room, std::uint32_t max_side, Measure measure);

  /// Of the cell that a tile of this size takes.
  static glm::uvec2 cellFor(glm::uvec2 size);

  /// A free cell for `owner`, which is not kFree; or none without growing.
  std::optional<Place> allocate(TileFormat format, glm::uvec2 cell, std::uint32_t owner);
  void release(const Place& place);
  [[nodiscard]] glm::uvec2 cornerOf(const Place& place) const;

  /// Tries to add slabs: enough for `lacking` bytes, but none that another format needs to meet its demand.
  bool grow(TileFormat format, std::uint64_t lacking, const ByFormat& demand);
  /// Frees the chunks that hold nothing.
  void dropEmpty();
  /// Whether a format has far less than its demand.
  [[nodiscard]] bool isShort(TileFormat format, const ByFormat& demand) const;
  /// The chunks of the format that has the most to spare, if that is worth moving.
  [[nodiscard]] std::vector<std::uint32_t> spareChunks(const ByFormat& demand) const;

  /// Those that are in use: of one chunk, or of all of a format.
  [[nodiscard]] std::vector<SlabId> slabsOf(std::uint32_t chunk) const;
  [[nodiscard]] std::vector<SlabId> slabsOf(TileFormat format) const;
  /// For each of its cells.
  [[nodiscard]] std::span<const std::uint32_t> ownersOf(SlabId id) const {
    return chunks_[id.chunk].slabs[id.slab].owners;
  }

  /// Whether the next upload has new shapes to give.
  [[nodiscard]] bool hasChanged() const { return has_changed_; }
  /// For the upload with this number. What they replace is freed once the GPU has finished that.
  std::array<ChunkShape, layout::kTextureChunks> takeShapes(std::uint64_t upload);
  void noteFinished(std::uint64_t upload);
  [[nodiscard]] bool awaitsFreeing() const { return retiring_bytes_ > 0; }
  [[nodiscard]] std::uint64_t room() const { return room_; }

 private:
  struct Slab {
    glm::uvec2 cell{0};
    std::vector<std::uint32_t> owners;  ///< Empty while it is unused.
  };
  struct Chunk {
    ChunkShape shape;
    std::uint64_t bytes = 0;
    std::vector<Slab> slabs;
  };
  /// A format, and the sides of a cell; 0 by 0 for slabs that are unused.
  using Shelf = std::array<std::uint32_t, 3>;

  static Shelf shelfOf(TileFormat format, glm::uvec2 cell) {
    return {static_cast<std::uint32_t>(format.index()), cell.x, cell.y};
  }
  static std::uint64_t slabBytes(TileFormat format) { return format.bytesOf(glm::uvec2(kSlabSide)); }
  [[nodiscard]] std::uint32_t columnsOf(TileFormat format) const;
  [[nodiscard]] std::uint32_t mostSlabsOf(TileFormat format) const;
  [[nodiscard]] ByFormat capacity() const;
  [[nodiscard]] std::uint64_t bytes() const;
  /// Adds up to `more` slabs to a chunk, which may be new, for up to `allowed` bytes.
  bool enlarge(std::uint32_t index, TileFormat format, std::uint64_t more, std::uint64_t allowed);
  void retire(Chunk& chunk);

  std::uint64_t room_;
  std::uint32_t most_columns_;
  Measure measure_;
  std::array<Chunk, layout::kTextureChunks> chunks_;
  std::map<Shelf, std::set<SlabId>> with_room_;
  std::uint64_t latest_id_ = 0;
  bool has_changed_ = false;
  std::uint64_t retiring_bytes_ = 0;
  std::uint64_t unsent_bytes_ = 0;  ///< Of those, the ones that no upload has told of yet.
  std::deque<std::pair<std::uint64_t, std::uint64_t>> retiring_;  ///< The rest: an upload's number, and bytes.
};

}  // namespace myr::streaming
