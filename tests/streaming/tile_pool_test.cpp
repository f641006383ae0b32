// The pool of tiles against a model of the GPU, which obeys its uploads.
#include "streaming/textures/tile_pool.h"

#include <gtest/gtest.h>

#include <bit>

#include "core/error.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;
using namespace myr::streaming;

class TileWorld {
 public:
  TileWorld(std::uint64_t room, std::uint64_t seed)
      : room_(room),
        random_(seed),
        pool_({.room = room, .max_side = 4096, .measure = bytesOf, .upload_bytes = 1U << 18U},
              [this](const std::string&) { ++reports; }) {}

  /// Every texel of a tile holds the index of its entry. Its finest `needless` levels are marked so.
  void addTexture(glm::uvec2 size, ImageKind kind, std::uint32_t needless = 0) {
    const TileEntries entries(next_word_, size);
    next_word_ += TileEntries::wordsFor(size);
    textures_.emplace_back(entries, format::listTiles(size));
    const auto start = [this, entries](const format::TileKey& tile, const TileSource::Done& done) {
      done([this, entries, tile] {
        checkData(entries.indexOf(tile) != unreadable, "it cannot be read");
        return std::vector(texelCount(entries.spanOf(tile).size), std::bit_cast<glm::u8vec4>(entries.indexOf(tile)));
      });
    };
    const auto form = [needless](const format::TileKey& tile) {
      return tile.level < needless ? format::TileForm::kNeedless : format::TileForm::kCompressed;
    };
    pool_.load(
        {.word = entries.word(),
         .source = {
             .size = size, .kind = kind, .form = form, .name = [](const auto&) { return "a tile"; }, .start = start}});
  }

  void removeAnyTexture() {
    std::swap(textures_[random_.below(textures_.size())], textures_.back());
    pool_.unload(textures_.back().first.word());
    textures_.pop_back();
  }

  /// The view moves, and wants tiles at random.
  void look(std::size_t count) {
    ++epoch_;
    wanted.clear();
    while (wanted.size() < count) {
      const auto& [entries, tiles] = textures_[random_.below(textures_.size())];
      wanted.push_back(entries.indexOf(tiles[random_.below(tiles.size())]));
    }
  }

  /// Reads end late, and out of order.
  void frame() {
    pool_.observeFrame({.requests = wanted, .epoch = epoch_, .is_epoch_still = true, .uploads_seen = uploads_});
    std::ranges::move(pool_.startReads(), std::back_inserter(reading_));
    for (PageRead& read : std::exchange(reading_, {})) {
      if (random_.below(3) == 0) {
        reading_.push_back(std::move(read));
        continue;
      }
      read.fetch.start([&](const auto& finish) { read.failure = errorOf([&] { read.page = finish(); }); });
      pool_.finishRead(std::move(read));
    }
    if (const std::optional<TileUpload> upload = pool_.makeUpload()) obey(*upload);
  }

  bool settle() {
    for (int i = 0; i < 400 && (i < 2 || !pool_.isSettled()); ++i) frame();
    return pool_.isSettled();
  }

  [[nodiscard]] bool hasAllWanted() const {
    return std::ranges::all_of(wanted, [&](std::uint32_t index) { return table_.contains(index); });
  }
  [[nodiscard]] bool isMarked(std::uint32_t index) const {
    return table_.contains(index) && table_.at(index) == layout::kNeedlessTile;
  }
  TileStats stats() { return pool_.stats(); }

  std::vector<std::uint32_t> wanted;
  std::uint32_t unreadable = 0;
  int reports = 0;

 private:
  /// A chunk, and a column and row of layout::kChunkUnit texels in it.
  using Unit = std::array<std::uint32_t, 3>;

  static std::uint64_t bytesOf(const ChunkShape& chunk) { return chunk.format.bytesOf(chunk.size); }

  void obey(const TileUpload& upload) {
    ++uploads_;
    std::uint64_t bytes = 0;
    for (std::uint32_t i = 0; i < chunks_.size(); ++i) {
      const bool is_kept = chunks_[i].id == upload.chunks[i].id;
      bytes +=
          bytesOf(upload.chunks[i]) + (is_kept && chunks_[i].size == upload.chunks[i].size ? 0 : bytesOf(chunks_[i]));
      if (!is_kept) std::erase_if(units_, [&](const auto& unit) { return unit.first[0] == i; });
    }
    EXPECT_LE(bytes, room_);
    chunks_ = upload.chunks;
    for (const TileUpload::Copy& copy : upload.copies) write(copy, upload.texels[copy.first_word]);
    for (const auto& [from, index, count, spare] : upload.entries.writes) {
      table_[index] = upload.entries.words[from];
      if (layout::isMissingTile(table_[index])) table_.erase(index);
    }
    for (const auto& [index, entry] : table_) {
      if (entry == layout::kNeedlessTile) continue;
      const glm::uvec2 unit = layout::cornerOfTile(entry) / layout::kChunkUnit;
      ASSERT_EQ((units_[{layout::chunkOfTile(entry), unit.x, unit.y}]), index);
    }
  }

  void write(const TileUpload::Copy& copy, std::uint32_t texel) {
    const glm::uvec2 end = copy.corner + copy.size;
    EXPECT_EQ(glm::min(end, chunks_[copy.chunk].size), end);
    for (std::uint32_t y = copy.corner.y; y < end.y; y += layout::kChunkUnit) {
      for (std::uint32_t x = copy.corner.x; x < end.x; x += layout::kChunkUnit) {
        units_[{copy.chunk, x / layout::kChunkUnit, y / layout::kChunkUnit}] = texel;
      }
    }
  }

  std::uint64_t room_;
  Random random_;
  TilePool pool_;
  std::vector<std::pair<TileEntries, std::vector<format::TileKey>>> textures_;
  std::uint32_t next_word_ = 1;
  std::uint64_t epoch_ = 1;
  std::uint64_t uploads_ = 0;
  std::vector<PageRead> reading_;
  std::array<ChunkShape, layout::kTextureChunks> chunks_;
  std::map<std::uint32_t, std::uint32_t> table_;
  std::map<Unit, std::uint32_t> units_;
};

TEST(TilePools, KeepToTheirRoomAndComeToRest) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    TileWorld world(std::uint64_t{4 + random.below(8)} << 20U, seed);
    const auto add = [&] {
      world.addTexture({2 + random.below(1500), 1 + random.below(random.below(2) == 0 ? 40 : 1500)},
                       random.below(2) == 0 ? ImageKind::kColor : ImageKind::kData, random.below(3));
    };
    for (int i = 0; i < 8; ++i) add();
    for (int move = 0; move < 10; ++move) {
      world.removeAnyTexture();
      add();
      world.look(1 + random.below(150));
      for (std::uint32_t frames = random.below(6); frames > 0; --frames) world.frame();
    }
    world.look(300);
    ASSERT_TRUE(world.settle());
    EXPECT_EQ(world.hasAllWanted(), world.stats().levels_short == 0);
    world.look(3);
    ASSERT_TRUE(world.settle());
    EXPECT_TRUE(world.hasAllWanted());
  }
}

TEST(TilePools, LoadWhatLiesBehindANeedlessTileAndForgetItsMark) {
  TileWorld world(8U << 20U, 1);
  world.addTexture({1024, 1024}, ImageKind::kColor, 2);
  const std::uint32_t finest = TileEntries(1, {1024, 1024}).indexOf({0, {5, 2}});
  world.wanted = {finest};
  ASSERT_TRUE(world.settle());
  EXPECT_TRUE(world.isMarked(finest));
  EXPECT_EQ(world.stats().levels_short, 0U);
  EXPECT_EQ(world.stats().tiles_loaded, 8U);  // one of each level from 256 texels down to 2

  for (std::uint64_t epoch = 0; epoch < TilePool::kEpochsOfAMark; ++epoch) {
    world.look(0);
    world.frame();
  }
  EXPECT_FALSE(world.isMarked(finest));
}

TEST(TilePools, ReportABadTileOnceAndTryItAgain) {
  TileWorld world(8U << 20U, 1);
  world.addTexture({512, 512}, ImageKind::kColor);
  world.look(4);
  world.unreadable = world.wanted.front();
  for (int i = 0; i < 100; ++i) world.frame();
  EXPECT_FALSE(world.hasAllWanted());
  world.unreadable = 0;
  for (int i = 0; i < 600; ++i) world.frame();
  EXPECT_TRUE(world.hasAllWanted());
  EXPECT_EQ(world.reports, 1);
}

}  // namespace
}  // namespace test::this_file
