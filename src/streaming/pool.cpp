#include "streaming/pool.h"

#include <algorithm>

#include "core/error.h"

namespace myr::streaming {

Pool::Pool(const PoolShape& shape, ErrorSink report)
    : shape_(shape), report_(std::move(report)), residency_(shape.first_slot, shape.slot_count) {}

void Pool::load(AssetLoad load) { waiting_.push_back(std::move(load)); }

void Pool::unload(std::uint32_t serial) {
  std::erase_if(waiting_, [&](const AssetLoad& load) { return load.serial == serial; });
  const auto found = assets_.find(serial);
  if (found == assets_.end()) return;

  const Placed& placed = found->second;
  for (std::uint32_t i = 0; i < placed.roots.size(); ++i) {
    residency_.removeMesh(meshKey(serial, i));
    mesh_by_root_.erase(placed.roots[i]);
    mesh_changes_[placed.load.first_mesh + i] = {};
  }
  residency_.release(placed.first_slot, static_cast<std::uint32_t>(placed.load.asset->slotCount()));
  std::erase_if(read_, [&](const PageRead& read) { return serialOf(read.id) == serial; });
  assets_.erase(found);
}

void Pool::observeFrame(std::span<const layout::Request> requests, bool moved) {
  std::vector<Want> wants;
  wants.reserve(requests.size());
  for (const layout::Request& request : requests) {
    // The frame may be older than an unload, so a request may name a slot that is no longer a leaf.
    const auto next = mesh_by_root_.lower_bound(request.leaf);
    if (next == mesh_by_root_.begin()) continue;
    const auto [root, key] = *std::prev(next);
    const GroupId id{.mesh = key, .group = request.leaf - layout::groupSlot(root, 0)};
    if (ownerOf(id).hasGroup(id) && std::abs(request.priority) > 0.0F) {
      wants.push_back({.id = id, .priority = std::abs(request.priority), .is_prefetch = request.priority < 0.0F});
    }
  }
  residency_.observeFrame(wants, moved);
}

std::vector<PageRead> Pool::startReads() {
  std::vector<PageRead> reads;
  if (!waiting_.empty()) return reads;  // reads pin their slots, and an asset may need them
  // Two frames' worth keeps the workers busy while one upload waits for its frame.
  for (const GroupId id : residency_.startReads(slotsFor(2 * shape_.upload_bytes))) {
    reads.push_back({.id = id, .fetch = ownerOf(id).fetch(id), .earlier_failures = residency_.failuresOf(id)});
  }
  return reads;
}

void Pool::finishRead(PageRead read) {
  if (!assets_.contains(serialOf(read.id))) return;
  if (read.page) {
    read_.push_back(std::move(read));
  } else {
    fail(read, read.failure);
  }
}

void Pool::fail(const PageRead& read, const std::string& cause) {
  residency_.failRead(read.id);
  ownerOf(read.id).drop(read.id);
  if (read.earlier_failures > 0) return;
  ++stats_.failures;
  if (read.id.group == 0) state_changes_[serialOf(read.id)] = AssetState::kFailed;
  report_(formatted("{}: {}", read.fetch.name, cause));
}

Upload Pool::makeUpload() {
  Upload upload(shape_.upload_memory);
  // Pages are installed after assets are placed, because placing may evict, and so overwrite, any resident page.
  std::erase_if(waiting_, [&](const AssetLoad& load) { return place(load, upload); });
  for (const auto& [serial, placed] : assets_) placed.load.asset->makeRoom();
  for (const GroupId id : residency_.takeEvictions()) {
    ownerOf(id).drop(id);
    ++stats_.pages_evicted;
  }

  std::ranges::stable_sort(read_, {}, [&](const PageRead& read) { return residency_.depthOf(read.id); });
  // The cap leaves room for the links, so that the whole upload fits a buffer of that size.
  const std::size_t start = upload.words.size();
  const std::size_t limit = start + (shape_.upload_bytes / 4 * 31 / 32);
  std::size_t waiting = start;
  for (const PageRead& read : read_) waiting += read.page ? read.page->words.size() : 0;
  upload.words.reserve(std::min(waiting, limit) / 31 * 32);
  for (PageRead& read : std::exchange(read_, {})) {
    const bool fits =
        read.page && (upload.words.size() == start || upload.words.size() + read.page->words.size() <= limit);
    if (!fits || !install(read, *read.page, upload)) {
      read_.push_back(std::move(read));
    }
  }

  for (const auto& [serial, placed] : assets_) placed.load.asset->writeChanges(upload);
  for (const auto& [slot, mesh] : mesh_changes_) upload.write(slot, std::span(&mesh, 1));
  mesh_changes_.clear();
  if (!upload.writes.empty()) ++uploads_made_;
  return upload;
}

/// Returns false if the asset has to wait for reads to finish.
bool Pool::place(const AssetLoad& load, Upload& upload) {
  const std::optional<std::uint32_t> first = residency_.reserve(static_cast<std::uint32_t>(load.asset->slotCount()));
  if (!first) {
    if (residency_.isReading()) return false;
    ++stats_.failures;
    state_changes_[load.serial] = AssetState::kFailed;
    report_(formatted("{}: other assets leave no gap in the pool that is large enough; raise the budget",
                      load.asset->name()));
    return true;
  }

  Placed& placed = assets_[load.serial] = {.load = load, .first_slot = *first};
  for (layout::Mesh& mesh : load.asset->moveIn(load.serial, *first, residency_, upload)) {
    if (load.may_blend) mesh.traits |= layout::kMeshMayBlend;
    const auto index = static_cast<std::uint32_t>(placed.missing_roots++);
    placed.roots.push_back(mesh.root);
    mesh_by_root_[mesh.root] = meshKey(load.serial, index);
    mesh_changes_[load.first_mesh + index] = mesh;
  }
  return true;
}

bool Pool::install(PageRead& read, LoadedPage& page, Upload& upload) {
  const Residency::Readiness readiness = residency_.readiness(read.id);
  if (readiness == Residency::Readiness::kWaitingForParents) return false;
  if (readiness == Residency::Readiness::kOrphaned) {
    residency_.abandon(read.id);
    ownerOf(read.id).drop(read.id);
    return true;
  }

  const std::uint32_t slot = residency_.slotOf(read.id);
  try {
    ownerOf(read.id).link(read.id, page, layout::makeLink(slot + page.first_cluster, page.cluster_count, true));
  } catch (const Error& error) {
    fail(read, error.what());
    return true;
  }
  residency_.install(read.id, uploads_made_ + 1);
  upload.write<std::uint32_t>(slot, page.words);
  ++stats_.pages_loaded;
  if (read.id.group == 0 && --assets_.at(serialOf(read.id)).missing_roots == 0) {
    state_changes_[serialOf(read.id)] = AssetState::kReady;
  }
  return true;
}

bool Pool::isBusy() const { return !waiting_.empty() || !mesh_changes_.empty() || residency_.isReading(); }

PoolStats Pool::stats() const {
  PoolStats stats = stats_;
  stats.used_bytes = std::uint64_t{residency_.usedSlots()} * layout::kSlotBytes;
  return stats;
}

}  // namespace myr::streaming
