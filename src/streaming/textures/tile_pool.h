#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "streaming/pool.h"
#include "streaming/textures/chunks.h"
#include "streaming/textures/tile_entries.h"
#include "streaming/textures/tile_source.h"

namespace myr::streaming {

struct TilePoolShape {
  std::uint64_t room = 0;      ///< Bytes for all chunks.
  std::uint32_t max_side = 0;  ///< Of an image on the device.
  blocks::BlockFormat blocks = blocks::BlockFormat::kNone;
  Chunks::Measure measure;
  std::uint64_t upload_bytes = 0;  ///< In one frame.
  std::pmr::memory_resource* upload_memory = std::pmr::get_default_resource();
};

struct TextureLoad {
  std::uint32_t word = 0;
  TileSource source;
  std::shared_ptr<const void> lease;  ///< Keeps its run of the table from any other texture.
  /// If there is one, all of its finest level is kept resident, and this is called once that has arrived.
  std::function<void()> on_pinned;
  bool is_eager = false;  ///< Its levels load before any view asks, as far as there is room to spare.
};

/// The tiles that one frame asked for.
struct TileFeedback {
  std::vector<std::uint32_t> requests;  ///< As in layout/textures.h.
  std::uint64_t epoch = 0;              ///< Wants add up until this changes.
  bool is_epoch_still = false;          ///< Nothing has moved since it began, so it has no wants that are out of date.
  std::uint64_t uploads_seen = 0;
};

struct TileStats {
  std::uint64_t used_bytes = 0;
  std::uint64_t tiles_loaded = 0;
  std::uint64_t tiles_evicted = 0;
  std::uint64_t failures = 0;
  std::uint32_t levels_short = 0;  ///< The most by which any surface is blurrier than it wants.
};

/// The CPU's picture of the GPU's tiles: it turns textures, requests and finished reads into reads and uploads.
///
/// Tiles rank as pages do. What views need now comes first, by how much blurrier the picture would be without it; so a
/// tile's parents come before it, and a budget that is too small blurs everything alike. Then comes one small level of
/// every texture, for what comes into view next; and then the rest, by age. Not thread-safe.
class TilePool {
 public:
  /// A needless tile's entry is cleared once it has not been asked for in so many epochs: before its stamp can come
  /// round again, and keep a shader from asking for the levels behind it.
  static constexpr std::uint64_t kEpochsOfAMark = 64;

  TilePool(const TilePoolShape& shape, Pool::ErrorSink report);

  /// Whether a read is one of a tile. No asset has its serial.
  static bool owns(const PageRead& read) { return serialOf(read.id) == 0; }

  void load(TextureLoad load);
  void unload(std::uint32_t word);
  void observeFrame(const TileFeedback& feedback);

  std::vector<PageRead> startReads();
  void finishRead(PageRead read);
  /// Uploads must reach the GPU in order.
  std::optional<TileUpload> makeUpload();

  /// Whether the GPU has finished a frame with all that it wanted and could get.
  [[nodiscard]] bool isSettled();
  [[nodiscard]] TileStats stats();

 private:
  enum class Tier : std::uint8_t { kStale, kStandIn, kNeeded, kPinned, kBusy };
  struct Rank {
    Tier tier = Tier::kStale;
    std::uint64_t amount = 0;
    std::uint32_t tie = 0;

    auto operator<=>(const Rank&) const = default;
  };

  struct Texture {
    TextureLoad load;
    TileEntries entries;
    std::uint32_t reading = 0;
    std::uint32_t pins_missing = 0;
    bool is_removed = false;  ///< It stays until its reads have ended.
  };
  struct Tile {
    Texture* texture = nullptr;
    format::TileKey key;
    TileFormat format;
    glm::uvec2 cell{0};
    bool is_needless = false;   ///< It never has a place, and only hands its wants on.
    Tier floor = Tier::kStale;  ///< The least that it ranks as.
    std::uint64_t epoch = 0;    ///< In which it was last needed.
    std::uint32_t height = 0;   ///< Levels above the finest tile below it that was needed then.
    std::optional<Chunks::Place> place;
    bool is_resident = false;  ///< If not, and it has a place, it is on its way.
    std::uint32_t failures = 0;
    std::uint64_t retry_frame = 0;

    [[nodiscard]] std::uint64_t bytes() const { return format.bytesOf(cell); }
  };
  /// What may be evicted from one format, with the best last. It is made when first needed in each plan.
  struct Victims {
    std::vector<std::pair<Rank, Chunks::SlabId>> slabs;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> stale_by_cell;
  };

  [[nodiscard]] Tile describe(Texture& texture, const format::TileKey& key) const;
  Tile& tileOf(Texture& texture, const format::TileKey& key);
  bool keepLevel(Texture& texture, std::uint32_t level, Tier floor, std::uint64_t share);
  void want(Texture& texture, const format::TileKey& key, std::uint32_t height);
  void beginEpoch(std::uint64_t epoch);
  [[nodiscard]] Rank rankOf(std::uint32_t index, const Tile& tile) const;
  [[nodiscard]] Rank rankOf(Chunks::SlabId slab) const;

  void plan();
  std::optional<Chunks::Place> findPlace(std::uint32_t index, const Tile& tile);
  Victims& victimsOf(TileFormat format);
  bool evictFor(const Tile& tile, const Rank& rank);
  void freeSpareChunk();
  void evict(std::uint32_t index);
  void evict(Chunks::SlabId slab);
  static PageFetch fetchOf(const Tile& tile);
  void install(std::uint32_t index, const LoadedPage& page, TileUpload& upload);
  void dropIfDone(Texture& texture);

  TilePoolShape shape_;
  Pool::ErrorSink report_;
  Chunks chunks_;
  std::map<std::uint32_t, Texture> textures_;  ///< By word.
  std::map<std::uint32_t, Tile> tiles_;        ///< By entry: those that are wanted, have a place, or have failed.
  std::uint64_t kept_bytes_ = 0;               ///< Of pinned tiles and stand-ins.
  std::uint64_t epoch_ = 1;
  bool is_epoch_still_ = false;
  std::uint64_t frame_ = 0;
  bool has_new_frame_ = false;

  bool needs_plan_ = false;
  bool is_waiting_ = false;           ///< For memory that the GPU has yet to free.
  std::vector<std::uint32_t> queue_;  ///< Tiles to read, with the first last.
  ByFormat demand_{};                 ///< Of the best tiles that fit the room together.
  ByFormat lacking_{};                ///< Of those that are in the queue.
  std::array<std::optional<Victims>, TileFormat::kCount> victims_;
  std::uint32_t moves_left_ = 0;  ///< Of chunks between formats, until the wants change.
  std::uint64_t next_retry_ = 0;  ///< A frame; 0 for none.

  std::uint32_t reading_ = 0;
  std::deque<PageRead> read_;  ///< Not installed yet.
  std::map<std::uint32_t, std::uint32_t> entry_changes_;
  std::vector<std::shared_ptr<const void>> ended_leases_;
  std::uint64_t uploads_made_ = 0;
  std::uint64_t uploads_seen_ = 0;
  TileStats stats_;
  bool is_blur_known_ = true;
};

}  // namespace myr::streaming
