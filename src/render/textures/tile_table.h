#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "core/range_allocator.h"
#include "scene/texture.h"
#include "streaming/textures/tile_pool.h"

namespace myr::render {

/// Lends runs of the table of tiles to textures. Any thread may use it.
class TileTable {
 public:
  /// What a new texture's run must start as: this header, and zeros.
  struct Header {
    std::uint32_t word = 0;
    std::uint32_t word_count = 0;
    glm::uvec2 words{0};
  };
  struct Lent {
    scene::SharedTexture texture;  ///< The texture ends with the last copy of this.
    streaming::TextureLoad load;
  };

  explicit TileTable(std::uint32_t capacity);

  /// Fails if the table has no room.
  Lent lend(streaming::TileSource source);
  /// Call once streaming has been given their loads. From then on, takeEnded tells of them.
  void watch(std::span<const scene::SharedTexture> textures);
  /// The words of the textures that have ended since the last call.
  std::vector<std::uint32_t> takeEnded();
  /// Of those that have been lent since the last call.
  std::vector<Header> takeHeaders();

  /// Words from the start to the end of the last run that is lent, or 0 if none is.
  std::uint32_t extent();
  /// Whether either of the two that take has anything to give.
  bool hasNews();

 private:
  /// Leases and textures may outlive the table.
  struct Shared {
    explicit Shared(std::uint32_t capacity) : runs(1, capacity - 1) {}

    std::mutex mutex;
    RangeAllocator runs;
    std::uint32_t extent = 0;
    std::size_t lent = 0;
    std::vector<std::pair<std::uint32_t, std::uint32_t>>
        returned;  ///< It has room for all, so that ending never allocates.
    std::atomic<bool> any_ended = false;
  };

  std::shared_ptr<Shared> shared_;
  std::vector<Header> headers_;                                                         ///< Under its mutex.
  std::vector<std::pair<std::weak_ptr<const scene::Texture>, std::uint32_t>> watched_;  ///< Under its mutex.
};

}  // namespace myr::render
