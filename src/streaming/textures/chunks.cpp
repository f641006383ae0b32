#include "streaming/textures/chunks.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/math.h"

namespace myr::streaming {
namespace {

/// A chunk takes at most one part in this many of the room, which leaves a few more for each format's last.
constexpr std::uint64_t kChunksInRoom = 10;
/// A format grows by at least one part in this many, so that copying costs a constant for each tile.
constexpr std::uint64_t kLeastGrowth = 16;
/// An entry has ten bits for a place.
constexpr std::uint32_t kMostChunkSide = 1022 * layout::kChunkUnit;

std::uint64_t excess(std::uint64_t a, std::uint64_t b) { return a - std::min(a, b); }

}  // namespace

Chunks::Chunks(std::uint64_t room, std::uint32_t max_side, Measure measure)
    : room_(room), most_columns_(std::min(max_side, kMostChunkSide) / kSlabSide), measure_(std::move(measure)) {}

glm::uvec2 Chunks::cellFor(glm::uvec2 size) {
  const auto fit = [](std::uint32_t side) {
    const std::uint32_t units = divideRoundingUp(side, layout::kChunkUnit);
    return 2 * units * layout::kChunkUnit <= kSlabSide ? units * layout::kChunkUnit : kSlabSide;
  };
  return {fit(size.x), fit(size.y)};
}

std::uint32_t Chunks::columnsOf(TileFormat format) const {
  const std::uint64_t slabs = room_ / kChunksInRoom / slabBytes(format);
  return std::clamp(static_cast<std::uint32_t>(std::sqrt(static_cast<double>(slabs))), 1U, most_columns_);
}

std::uint32_t Chunks::mostSlabsOf(TileFormat format) const {
  const std::uint64_t columns = columnsOf(format);
  const std::uint64_t rows = (room_ / kChunksInRoom / slabBytes(format) / columns) + 1;
  return static_cast<std::uint32_t>(columns * std::min<std::uint64_t>(rows, most_columns_));
}

std::optional<Chunks::Place> Chunks::allocate(TileFormat format, glm::uvec2 cell, std::uint32_t owner) {
  std::set<SlabId>& open = with_room_[shelfOf(format, cell)];
  if (open.empty()) {
    std::set<SlabId>& unused = with_room_[shelfOf(format, {})];
    if (unused.empty()) return std::nullopt;
    const SlabId id = *open.insert(unused.extract(unused.begin())).position;
    chunks_[id.chunk].slabs[id.slab] = {cell, std::vector(texelCount(kSlabSide / cell), kFree)};
  }
  const SlabId id = *open.begin();
  std::vector<std::uint32_t>& owners = chunks_[id.chunk].slabs[id.slab].owners;
  const auto taken = std::ranges::find(owners, kFree);
  *taken = owner;
  if (std::ranges::count(owners, kFree) == 0) open.erase(id);
  return Place{id, static_cast<std::uint32_t>(taken - owners.begin())};
}

void Chunks::release(const Place& place) {
  Chunk& chunk = chunks_[place.slab.chunk];
  Slab& slab = chunk.slabs[place.slab.slab];
  slab.owners[place.cell] = kFree;
  if (std::ranges::count(slab.owners, kFree) == std::ssize(slab.owners)) {
    with_room_[shelfOf(chunk.shape.format, slab.cell)].erase(place.slab);
    slab = {};
  }
  with_room_[shelfOf(chunk.shape.format, slab.cell)].insert(place.slab);
}

glm::uvec2 Chunks::cornerOf(const Place& place) const {
  const Chunk& chunk = chunks_[place.slab.chunk];
  const glm::uvec2 cell = chunk.slabs[place.slab.slab].cell;
  const auto inGrid = [](std::uint32_t number, std::uint32_t columns) {
    return glm::uvec2(number % columns, number / columns);
  };
  return (inGrid(place.slab.slab, columnsOf(chunk.shape.format)) * kSlabSide) +
         (inGrid(place.cell, kSlabSide / cell.x) * cell);
}

ByFormat Chunks::capacity() const {
  ByFormat sums{};
  for (const Chunk& chunk : chunks_)
    sums[chunk.shape.format.index()] += chunk.slabs.size() * slabBytes(chunk.shape.format);
  return sums;
}

std::uint64_t Chunks::bytes() const {
  std::uint64_t sum = 0;
  for (const Chunk& chunk : chunks_) sum += chunk.bytes;
  return sum;
}

bool Chunks::grow(TileFormat format, std::uint64_t lacking, const ByFormat& demand) {
  const ByFormat held = capacity();
  const std::uint64_t spare = excess(room_, bytes());
  std::uint64_t for_others = 0;
  std::size_t without_chunks = 0;
  for (std::size_t other = 0; other < held.size(); ++other) {
    for_others += other != format.index() ? excess(demand[other], held[other]) : 0;
    without_chunks += other != format.index() && held[other] == 0 ? 1U : 0U;
  }
  const std::uint64_t own = held[format.index()];
  // A format that has nothing may take one slab whatever that costs, so that none of its surfaces goes bare.
  const std::uint64_t due = own == 0 ? spare : std::min(spare, excess(demand[format.index()], own));
  const std::uint64_t allowed = std::max(excess(spare, for_others), due);
  const std::uint64_t more = (std::max(lacking, own / kLeastGrowth) + slabBytes(format) - 1) / slabBytes(format);

  std::vector<std::uint32_t> vacant;
  for (std::uint32_t i = 0; i < chunks_.size(); ++i) {
    const ChunkShape& shape = chunks_[i].shape;
    if (shape.id == 0) vacant.push_back(i);
    if (shape.id != 0 && shape.format.index() == format.index() && enlarge(i, format, more, allowed)) return true;
  }
  // What is being freed may yet let a chunk grow, and there are few chunks to spend.
  const bool should_wait = awaitsFreeing() && excess(spare, retiring_bytes_) < room_ / kChunksInRoom;
  return !should_wait && vacant.size() > without_chunks && enlarge(vacant.front(), format, more, allowed);
}

bool Chunks::enlarge(std::uint32_t index, TileFormat format, std::uint64_t more, std::uint64_t allowed) {
  Chunk& chunk = chunks_[index];
  const std::uint32_t columns = columnsOf(format);
  const auto before = static_cast<std::uint32_t>(chunk.slabs.size());
  auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(before + more, mostSlabsOf(format)));
  if (count > columns) count = divideRoundingUp(count, columns) * columns;
  for (; count > before; count -= count > columns ? columns : 1) {
    const glm::uvec2 size = glm::uvec2(std::min(count, columns), divideRoundingUp(count, columns)) * kSlabSide;
    const std::uint64_t needed = measure_({.format = format, .size = size});
    // Until it has been copied, the old image is there too.
    if (needed > chunk.bytes + allowed || bytes() + retiring_bytes_ + needed > room_) continue;

    retire(chunk);
    chunk.shape = {chunk.shape.id != 0 ? chunk.shape.id : ++latest_id_, format, size};
    chunk.bytes = needed;
    chunk.slabs.resize(count);
    for (std::uint32_t slab = before; slab < count; ++slab) with_room_[shelfOf(format, {})].insert({index, slab});
    return true;
  }
  return false;
}

void Chunks::retire(Chunk& chunk) {
  retiring_bytes_ += chunk.bytes;
  unsent_bytes_ += std::exchange(chunk.bytes, 0);
  has_changed_ = true;
}

void Chunks::dropEmpty() {
  for (std::uint32_t i = 0; i < chunks_.size(); ++i) {
    if (chunks_[i].shape.id == 0 || !slabsOf(i).empty()) continue;
    std::erase_if(with_room_[shelfOf(chunks_[i].shape.format, {})], [&](SlabId id) { return id.chunk == i; });
    retire(chunks_[i]);
    chunks_[i] = {};
  }
}

bool Chunks::isShort(TileFormat format, const ByFormat& demand) const {
  constexpr std::uint64_t kTolerated = 8;  // one part in this many
  return excess(demand[format.index()], capacity()[format.index()]) > demand[format.index()] / kTolerated;
}

std::vector<std::uint32_t> Chunks::spareChunks(const ByFormat& demand) const {
  constexpr std::uint64_t kWorthMoving = 32;  // one part in this many of the room
  ByFormat spare = capacity();
  std::ranges::transform(spare, demand, spare.begin(), excess);
  const auto* const most = std::ranges::max_element(spare);
  std::vector<std::uint32_t> found;
  for (std::uint32_t i = 0; i < chunks_.size() && *most > room_ / kWorthMoving; ++i) {
    if (chunks_[i].shape.id != 0 && &spare[chunks_[i].shape.format.index()] == most) found.push_back(i);
  }
  return found;
}

std::vector<Chunks::SlabId> Chunks::slabsOf(std::uint32_t chunk) const {
  std::vector<SlabId> used;
  for (std::uint32_t slab = 0; slab < chunks_[chunk].slabs.size(); ++slab) {
    if (!chunks_[chunk].slabs[slab].owners.empty()) used.push_back({chunk, slab});
  }
  return used;
}

std::vector<Chunks::SlabId> Chunks::slabsOf(TileFormat format) const {
  std::vector<SlabId> used;
  for (std::uint32_t i = 0; i < chunks_.size(); ++i) {
    if (chunks_[i].shape.format.index() == format.index()) std::ranges::copy(slabsOf(i), std::back_inserter(used));
  }
  return used;
}

std::array<ChunkShape, layout::kTextureChunks> Chunks::takeShapes(std::uint64_t upload) {
  if (unsent_bytes_ > 0) retiring_.emplace_back(upload, std::exchange(unsent_bytes_, 0));
  has_changed_ = false;
  std::array<ChunkShape, layout::kTextureChunks> shapes;
  std::ranges::transform(chunks_, shapes.begin(), &Chunk::shape);
  return shapes;
}

void Chunks::noteFinished(std::uint64_t upload) {
  for (; !retiring_.empty() && retiring_.front().first <= upload; retiring_.pop_front())
    retiring_bytes_ -= retiring_.front().second;
}

}  // namespace myr::streaming
