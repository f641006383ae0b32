#include "streaming/textures/tile_pool.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/formatted.h"
#include "streaming/retry.h"

namespace myr::streaming {
namespace {

/// Pages share the workers, and must not wait long behind tiles.
constexpr std::uint32_t kMostTileReads = 32;
/// The longer side of the level that stands in for a texture until it has been seen.
constexpr std::uint32_t kStandInSide = 56;
/// Tiles that no view has asked for are added up to one part in so many of the room.
constexpr std::uint64_t kEagerShare = 16;
constexpr std::uint64_t kStandInShare = 8;
constexpr std::uint64_t kPinnedShare = 2;

blocks::BlockFormat blocksFor(format::TileForm form, blocks::BlockFormat of_device) {
  if (form == format::TileForm::kGrey && of_device == blocks::BlockFormat::kBc7) return blocks::BlockFormat::kBc4;
  return form == format::TileForm::kUncompressed ? blocks::BlockFormat::kNone : of_device;
}

/// As the GPU holds it, and filled up so that whatever follows it in an upload starts on a block of its own format.
LoadedPage packTile(const format::TileSpan& span, TileFormat format, const std::vector<glm::u8vec4>& stored) {
  constexpr std::size_t kLongestBlock = 16;
  const std::vector<glm::u8vec4> texels = format::padTile(span, stored);
  const std::size_t bytes = (format.bytesOf(span.paddedSize()) + kLongestBlock - 1) / kLongestBlock * kLongestBlock;
  LoadedPage page{.words = std::vector<std::uint32_t>(bytes / sizeof(std::uint32_t))};
  if (format.blocks == blocks::BlockFormat::kNone) {
    std::memcpy(page.words.data(), texels.data(), std::span(texels).size_bytes());
  } else {
    blocks::encodeBlocks(format.blocks, texels, span.paddedSize(), std::as_writable_bytes(std::span(page.words)));
  }
  return page;
}

}  // namespace

TilePool::TilePool(const TilePoolShape& shape, Pool::ErrorSink report)
    : shape_(shape), report_(std::move(report)), chunks_(shape.room, shape.max_side, shape.measure) {}

TilePool::Tile TilePool::describe(Texture& texture, const format::TileKey& key) const {
  const TileSource& source = texture.load.source;
  // What is pinned is read texel by texel, with no coarser level behind it.
  const format::TileForm form = texture.load.on_pinned ? format::TileForm::kUncompressed : source.form(key);
  return {.texture = &texture,
          .key = key,
          .format = {source.kind, blocksFor(form, shape_.blocks)},
          .cell = Chunks::cellFor(texture.entries.spanOf(key).paddedSize()),
          .is_needless = form == format::TileForm::kNeedless};
}

TilePool::Tile& TilePool::tileOf(Texture& texture, const format::TileKey& key) {
  const std::uint32_t index = texture.entries.indexOf(key);
  const auto found = tiles_.find(index);
  return (found != tiles_.end() ? found : tiles_.emplace(index, describe(texture, key)).first)->second;
}

void TilePool::load(TextureLoad load) {
  const TileEntries entries(load.word, load.source.size);
  Texture& texture = textures_.emplace(entries.word(), Texture{std::move(load), entries}).first->second;
  if (entries.levels() == 0) return;
  if (texture.load.on_pinned) {
    if (keepLevel(texture, 0, Tier::kPinned, kPinnedShare))
      texture.pins_missing = entries.across(0).x * entries.across(0).y;
    return;
  }
  const glm::uvec2 size = texture.load.source.size;
  std::uint32_t stand_in = 0;
  while (std::max(size.x, size.y) >> stand_in > kStandInSide) ++stand_in;
  keepLevel(texture, stand_in, Tier::kStandIn, kStandInShare);
  for (std::uint32_t level = entries.levels(); texture.load.is_eager && level-- > 0;) {
    if (level != stand_in && !keepLevel(texture, level, Tier::kStandIn, kEagerShare)) break;
  }
}

/// Gives its tiles a least rank, unless all such tiles would then take more than one part in `share` of the room.
bool TilePool::keepLevel(Texture& texture, std::uint32_t level, Tier floor, std::uint64_t share) {
  const glm::uvec2 across = texture.entries.across(level);
  const Tile largest = describe(texture, {level, {}});
  if (kept_bytes_ + (texelCount(across) * largest.bytes()) > shape_.room / share) return false;
  for (std::uint32_t i = 0; i < across.x * across.y; ++i) {
    Tile& tile = tileOf(texture, {level, {i % across.x, i / across.x}});
    if (tile.is_needless) continue;
    tile.floor = floor;
    kept_bytes_ += tile.bytes();
  }
  moves_left_ = layout::kTextureChunks;
  needs_plan_ = true;
  return true;
}

void TilePool::unload(std::uint32_t word) {
  Texture& texture = textures_.at(word);
  const std::uint32_t end = word + TileEntries::wordsFor(texture.load.source.size);
  texture.is_removed = true;
  for (auto tile = tiles_.lower_bound(word); tile != tiles_.end() && tile->first < end;) {
    Tile& own = tile->second;
    if (own.floor != Tier::kStale) kept_bytes_ -= own.bytes();
    own.floor = Tier::kStale;
    own.epoch = 0;
    if (own.is_resident) evict(tile->first);
    tile = own.place ? std::next(tile) : tiles_.erase(tile);
  }
  dropIfDone(texture);
  needs_plan_ = true;
  is_blur_known_ = false;
}

void TilePool::dropIfDone(Texture& texture) {
  if (!texture.is_removed || texture.reading > 0) return;
  ended_leases_.push_back(std::move(texture.load.lease));
  textures_.erase(texture.entries.word());
}

void TilePool::observeFrame(const TileFeedback& feedback) {
  ++frame_;
  has_new_frame_ = true;
  uploads_seen_ = feedback.uploads_seen;
  chunks_.noteFinished(uploads_seen_);
  is_epoch_still_ = feedback.is_epoch_still;
  if (feedback.epoch != epoch_) beginEpoch(feedback.epoch);
  for (const std::uint32_t request : feedback.requests) {
    const std::uint32_t index = request & ~layout::kMissingTile;
    const auto after = textures_.upper_bound(index);
    if (after == textures_.begin() || std::prev(after)->second.is_removed) continue;
    Texture& texture = std::prev(after)->second;
    if (const std::optional<format::TileKey> key = texture.entries.tileAt(index)) want(texture, *key, 0);
  }
  needs_plan_ = needs_plan_ || is_waiting_ || (next_retry_ != 0 && next_retry_ <= frame_);
}

void TilePool::beginEpoch(std::uint64_t epoch) {
  epoch_ = epoch;
  std::erase_if(tiles_, [&](const auto& entry) {
    const auto& [index, tile] = entry;
    if (!tile.is_needless) return !tile.place && tile.floor == Tier::kStale && tile.failures == 0;
    if (tile.epoch + kEpochsOfAMark > epoch) return false;
    entry_changes_[index] = 0;
    return true;
  });
  needs_plan_ = true;
  is_blur_known_ = false;
}

// NOLINTNEXTLINE(misc-no-recursion): a texture has at most 14 levels
void TilePool::want(Texture& texture, const format::TileKey& key, std::uint32_t height) {
  Tile& tile = tileOf(texture, key);
  if (tile.epoch == epoch_ && tile.height >= height) return;
  if (tile.is_needless && tile.epoch == 0) entry_changes_[texture.entries.indexOf(key)] = layout::kNeedlessTile;
  tile.epoch = epoch_;
  tile.height = height;
  needs_plan_ = true;
  is_blur_known_ = false;
  moves_left_ = layout::kTextureChunks;
  for (const format::TileKey& parent : format::parentsOf(texture.load.source.size, key))
    want(texture, parent, tile.is_needless ? height : height + 1);
}

TilePool::Rank TilePool::rankOf(std::uint32_t index, const Tile& tile) const {
  if (tile.floor == Tier::kPinned) return {Tier::kPinned, 0, ~index};
  if (tile.epoch == epoch_) return {Tier::kNeeded, tile.height, ~index};
  return {tile.floor, tile.floor == Tier::kStale ? (tile.epoch << 4U) + tile.key.level : 0, ~index};
}

/// That of its best tile.
TilePool::Rank TilePool::rankOf(Chunks::SlabId slab) const {
  Rank best;
  for (const std::uint32_t index : chunks_.ownersOf(slab)) {
    if (index == Chunks::kFree) continue;
    const Tile& tile = tiles_.at(index);
    best = std::max(best, tile.is_resident ? rankOf(index, tile) : Rank{Tier::kBusy});
  }
  return best;
}

/// Picks the best tiles that fit the room together, and queues those that are not there.
void TilePool::plan() {
  std::vector<std::pair<Rank, const Tile*>> ranked;
  next_retry_ = 0;
  for (const auto& [index, tile] : tiles_) {
    const Rank rank = rankOf(index, tile);
    if (rank.tier == Tier::kStale || tile.is_needless) continue;
    if (tile.retry_frame <= frame_) ranked.emplace_back(rank, &tile);
    if (tile.retry_frame > frame_ && (next_retry_ == 0 || tile.retry_frame < next_retry_))
      next_retry_ = tile.retry_frame;
  }
  std::ranges::sort(ranked, std::greater{}, &std::pair<Rank, const Tile*>::first);

  needs_plan_ = is_waiting_ = false;
  queue_.clear();
  demand_ = lacking_ = {};
  victims_ = {};
  std::uint64_t taken = 0;
  for (const auto& [rank, tile] : ranked) {
    taken += tile->bytes();
    if (taken > shape_.room) break;
    demand_[tile->format.index()] += tile->bytes();
    if (tile->place) continue;
    lacking_[tile->format.index()] += tile->bytes();
    queue_.push_back(~rank.tie);
  }
  std::ranges::reverse(queue_);
}

std::vector<PageRead> TilePool::startReads() {
  if (needs_plan_) plan();
  std::vector<PageRead> reads;
  std::uint64_t waiting_bytes = 0;
  for (const PageRead& read : read_) waiting_bytes += read.page ? std::span(read.page->words).size_bytes() : 0;
  while (!queue_.empty() && reading_ < kMostTileReads && waiting_bytes < shape_.upload_bytes) {
    const std::uint32_t index = queue_.back();
    queue_.pop_back();
    Tile& tile = tiles_.at(index);
    tile.place = findPlace(index, tile);
    lacking_[tile.format.index()] -= tile.bytes();
    if (!tile.place) continue;
    ++reading_;
    ++tile.texture->reading;
    reads.push_back({.id = {0, index}, .fetch = fetchOf(tile), .earlier_failures = tile.failures});
  }
  return reads;
}

std::optional<Chunks::Place> TilePool::findPlace(std::uint32_t index, const Tile& tile) {
  const TileFormat format = tile.format;
  const auto allocate = [&] { return chunks_.allocate(format, tile.cell, index); };
  if (const std::optional<Chunks::Place> place = allocate()) return place;
  if (chunks_.grow(format, lacking_[format.index()], demand_) || evictFor(tile, rankOf(index, tile))) return allocate();
  if (!chunks_.awaitsFreeing() && moves_left_ > 0 && chunks_.isShort(format, demand_)) freeSpareChunk();
  // Tiles that are on their way cannot be evicted yet either.
  is_waiting_ = is_waiting_ || chunks_.awaitsFreeing() || reading_ > 0 || !read_.empty();
  return std::nullopt;
}

TilePool::Victims& TilePool::victimsOf(TileFormat format) {
  std::optional<Victims>& victims = victims_[format.index()];
  if (victims) return *victims;
  victims.emplace();
  for (const Chunks::SlabId slab : chunks_.slabsOf(format)) {
    victims->slabs.emplace_back(rankOf(slab), slab);
    if (victims->slabs.back().first.tier == Tier::kStale) continue;
    for (const std::uint32_t index : chunks_.ownersOf(slab)) {
      if (index == Chunks::kFree) continue;
      const Tile& tile = tiles_.at(index);
      if (rankOf(index, tile).tier == Tier::kStale) victims->stale_by_cell[{tile.cell.x, tile.cell.y}].push_back(index);
    }
  }
  std::ranges::sort(victims->slabs, std::greater{});
  return *victims;
}

/// Frees a cell of the tile's shape, or a whole slab. Only what ranks lower goes, so a still view comes to rest.
bool TilePool::evictFor(const Tile& tile, const Rank& rank) {
  Victims& victims = victimsOf(tile.format);
  for (std::vector<std::uint32_t>& alike = victims.stale_by_cell[{tile.cell.x, tile.cell.y}]; !alike.empty();) {
    const std::uint32_t index = alike.back();
    alike.pop_back();
    if (const auto found = tiles_.find(index); found == tiles_.end() || !found->second.is_resident) continue;
    evict(index);
    return true;
  }
  while (!victims.slabs.empty() && victims.slabs.back().first < rank) {
    const Chunks::SlabId slab = victims.slabs.back().second;
    victims.slabs.pop_back();
    if (rankOf(slab) >= rank) continue;  // it has had a tile since
    evict(slab);
    return true;
  }
  return false;
}

/// Frees the chunk that is least missed among those of a format that has more than it needs.
void TilePool::freeSpareChunk() {
  std::optional<std::pair<std::size_t, std::uint32_t>> best;
  for (const std::uint32_t chunk : chunks_.spareChunks(demand_)) {
    std::size_t wanted = 0;
    bool is_held = false;
    for (const Chunks::SlabId slab : chunks_.slabsOf(chunk)) {
      const Tier tier = rankOf(slab).tier;
      wanted += tier != Tier::kStale ? 1 : 0;
      is_held = is_held || tier >= Tier::kPinned;
    }
    if (!is_held && (!best || wanted < best->first)) best = {wanted, chunk};
  }
  if (!best) return;
  --moves_left_;
  for (const Chunks::SlabId slab : chunks_.slabsOf(best->second)) evict(slab);
  chunks_.dropEmpty();
  victims_ = {};
}

void TilePool::evict(Chunks::SlabId slab) {
  const std::span<const std::uint32_t> owners = chunks_.ownersOf(slab);
  for (const std::uint32_t index : std::vector(owners.begin(), owners.end())) {
    if (index != Chunks::kFree) evict(index);
  }
}

void TilePool::evict(std::uint32_t index) {
  Tile& tile = tiles_.at(index);
  if (tile.place) chunks_.release(*tile.place);
  tile.place.reset();
  tile.is_resident = false;
  entry_changes_[index] = 0;
  stats_.used_bytes -= tile.bytes();
  stats_.tiles_evicted += tile.texture->is_removed ? 0 : 1;
  is_blur_known_ = false;
  // It may fit elsewhere, in place of something worse.
  is_waiting_ = is_waiting_ || rankOf(index, tile).tier != Tier::kStale;
}

PageFetch TilePool::fetchOf(const Tile& tile) {
  const Texture& texture = *tile.texture;
  const auto finish = [span = texture.entries.spanOf(tile.key), format = tile.format](
                          const format::ImageReader::Decode& decode) { return packTile(span, format, decode()); };
  const auto start = [read = texture.load.source.start, key = tile.key, finish](const PageFetch::Deliver& deliver) {
    read(key, [deliver, finish](format::ImageReader::Decode decode) {
      deliver([finish, decode = std::move(decode)] { return finish(decode); });
    });
  };
  return {.name = texture.load.source.name(tile.key), .start = start};
}

void TilePool::finishRead(PageRead read) {
  --reading_;
  read_.push_back(std::move(read));
}

std::optional<TileUpload> TilePool::makeUpload() {
  const bool has_new_frame = std::exchange(has_new_frame_, false);
  const bool has_news = !read_.empty() || !entry_changes_.empty() || !ended_leases_.empty();
  if (!has_news && !chunks_.hasChanged()) return std::nullopt;
  // An upload waits for a frame to take it, and no tile can join it then. So while reads go on, it is made only as one
  // frame ends, in time for the next, and not just for chunks that have grown.
  if (reading_ > 0 && !(has_new_frame && has_news)) return std::nullopt;
  TileUpload upload(shape_.upload_memory);
  std::size_t words = 0;
  for (const PageRead& read : read_) words += read.page ? read.page->words.size() : 0;
  upload.texels.reserve(words);
  for (const PageRead& read : std::exchange(read_, {})) {
    Tile& tile = tiles_.at(read.id.group);
    Texture& texture = *tile.texture;
    --texture.reading;
    if (read.page && !texture.is_removed) {
      install(read.id.group, *read.page, upload);
      continue;
    }
    if (tile.place) chunks_.release(*tile.place);
    tile.place.reset();
    tile.retry_frame = frame_ + framesToRetry(tile.failures);
    needs_plan_ = true;
    if (texture.is_removed) {
      tiles_.erase(read.id.group);
      dropIfDone(texture);
    } else if (tile.failures++ == 0) {
      ++stats_.failures;
      report_(formatted("{}: {}", read.fetch.name, read.failure));
    }
  }
  if (!ended_leases_.empty()) {
    chunks_.dropEmpty();
    victims_ = {};
  }
  for (const auto& [index, entry] : std::exchange(entry_changes_, {})) {
    upload.entries.writes.push_back({static_cast<std::uint32_t>(upload.entries.words.size()), index, 1});
    upload.entries.words.push_back(entry);
  }
  upload.chunks = chunks_.takeShapes(++uploads_made_);
  upload.leases = std::exchange(ended_leases_, {});
  return upload;
}

void TilePool::install(std::uint32_t index, const LoadedPage& page, TileUpload& upload) {
  Tile& tile = tiles_.at(index);
  Texture& texture = *tile.texture;
  const Chunks::Place place = tile.place.value_or(Chunks::Place{});
  const glm::uvec2 corner = chunks_.cornerOf(place);
  upload.copies.push_back(
      {place.slab.chunk, upload.texels.size(), corner, texture.entries.spanOf(tile.key).paddedSize()});
  upload.texels.insert(upload.texels.end(), page.words.begin(), page.words.end());
  entry_changes_[index] = layout::packTileEntry(place.slab.chunk, corner / layout::kChunkUnit);
  tile.is_resident = true;
  tile.failures = 0;
  stats_.used_bytes += tile.bytes();
  ++stats_.tiles_loaded;
  is_blur_known_ = false;
  if (tile.floor == Tier::kPinned && --texture.pins_missing == 0) upload.arrivals.push_back(texture.load.on_pinned);
}

bool TilePool::isSettled() {
  const bool has_work = needs_plan_ || is_waiting_ || !queue_.empty() || reading_ > 0 || !read_.empty() ||
                        !entry_changes_.empty() || !ended_leases_.empty() || chunks_.hasChanged();
  // Wants that are out of date matter only if they may have crowded out others.
  return !has_work && uploads_seen_ == uploads_made_ && (is_epoch_still_ || stats().levels_short == 0);
}

TileStats TilePool::stats() {
  if (std::exchange(is_blur_known_, true)) return stats_;
  stats_.levels_short = 0;
  for (const auto& [index, tile] : tiles_) {
    if (tile.epoch == epoch_ && !tile.is_resident && !tile.is_needless)
      stats_.levels_short = std::max(stats_.levels_short, tile.height + 1);
  }
  return stats_;
}

}  // namespace myr::streaming
