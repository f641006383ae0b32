#include "streaming/pool.h"

#include <algorithm>
#include <cstddef>

#include "core/formatted.h"

namespace myr::streaming {
namespace {

std::uint64_t meshKey(std::uint32_t serial, std::uint32_t mesh) { return std::uint64_t{serial} << 32U | mesh; }
std::uint32_t serialOf(std::uint64_t key) { return static_cast<std::uint32_t>(key >> 32U); }
std::uint32_t meshOf(std::uint64_t key) { return static_cast<std::uint32_t>(key); }

}  // namespace

void PageRead::run() noexcept {
  try {
    page = asset->readPage(meshOf(id.mesh), id.group);
  } catch (const std::exception& failure) {
    error = failure.what();
  }
}

Pool::Pool(const PoolShape& shape, ErrorSink report)
    : shape_(shape), report_(std::move(report)), residency_(shape.first_slot, shape.slot_count) {}

void Pool::unload(std::uint32_t serial) {
  std::erase_if(waiting_, [&](const AssetLoad& load) { return load.serial == serial; });
  const auto found = assets_.find(serial);
  if (found == assets_.end()) return;

  const auto& [load, block] = found->second;
  for (std::uint32_t i = 0; i < block.meshes.size(); ++i) {
    residency_.removeMesh(meshKey(serial, i));
    mesh_by_root_.erase(block.meshes[i].root);
    mesh_changes_[load.first_mesh + i] = {};
  }
  residency_.release(block.first_slot, static_cast<std::uint32_t>(block.slot_count));
  std::erase_if(read_, [&](const PageRead& read) { return serialOf(read.id.mesh) == serial; });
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
    const std::uint32_t group = request.leaf - layout::groupSlot(root, 0);
    if (group < assets_.at(serialOf(key)).load.asset->meshes()[meshOf(key)].groupCount() && request.priority > 0.0F) {
      wants.push_back({.id = {.mesh = key, .group = group}, .priority = request.priority});
    }
  }
  residency_.observeFrame(wants, moved);
}

std::vector<PageRead> Pool::startReads() {
  std::vector<PageRead> reads;
  if (!waiting_.empty()) return reads;  // reads pin their slots, and an asset may need them
  // Two frames' worth keeps the workers busy while one upload waits for its frame.
  for (const GroupId id : residency_.startReads(slotsFor(2 * shape_.upload_bytes))) {
    reads.push_back({.asset = assets_.at(serialOf(id.mesh)).load.asset, .id = id});
  }
  return reads;
}

void Pool::finishRead(PageRead read) {
  if (!assets_.contains(serialOf(read.id.mesh))) return;
  if (read.page) {
    read_.push_back(std::move(read));
  } else if (residency_.failRead(read.id)) {
    ++stats_.failures;
    report_(read.error);
  }
}

Upload Pool::makeUpload() {
  Upload upload;
  // Pages are installed after assets are placed, because placing may evict, and so overwrite, any resident page.
  std::erase_if(waiting_, [&](const AssetLoad& load) { return place(load, upload); });
  std::map<std::uint32_t, std::uint32_t> links;
  for (const GroupId id : residency_.takeEvictions()) {
    links[leafOf(id)] = layout::kNoLink;
    ++stats_.pages_evicted;
  }
  installPages(upload, links);

  for (const auto& [leaf, link] : links) upload.write(leaf, std::span(&link, 1), offsetof(layout::Node, link));
  for (const auto& [slot, mesh] : mesh_changes_) upload.write(slot, std::span(&mesh, 1));
  mesh_changes_.clear();
  return upload;
}

/// Returns false if the asset has to wait for reads to finish.
bool Pool::place(const AssetLoad& load, Upload& upload) {
  const format::Asset& asset = *load.asset;
  const std::optional<std::uint32_t> first =
      residency_.reserve(static_cast<std::uint32_t>(AssetBlock(asset, 0).slot_count));
  if (!first) {
    if (residency_.isReading()) return false;
    ++stats_.failures;
    report_(
        formatted("{}: other assets leave no gap in the pool that is large enough; raise the budget", asset.path()));
    return true;
  }

  const AssetBlock& block = assets_.emplace(load.serial, Placed{load, AssetBlock(asset, *first)}).first->second.block;
  block.write(asset, upload);
  for (std::uint32_t i = 0; i < block.meshes.size(); ++i) {
    const AssetBlock::Mesh& mesh = block.meshes[i];
    residency_.addMesh(meshKey(load.serial, i), asset.meshes()[i], mesh.root_page);
    mesh_by_root_[mesh.root] = meshKey(load.serial, i);
    mesh_changes_[load.first_mesh + i] = {.serial = load.serial,
                                          .root = mesh.root,
                                          .first_material = block.first_slot,
                                          .first_priority = mesh.priorities * layout::kSlotWords,
                                          .levels = asset.meshes()[i].levels()};
  }
  return true;
}

void Pool::installPages(Upload& upload, std::map<std::uint32_t, std::uint32_t>& links) {
  std::ranges::stable_sort(read_, {}, [](const PageRead& read) { return read.id.group; });  // parents first
  const std::size_t limit = upload.bytes.size() + shape_.upload_bytes;
  std::erase_if(read_, [&](const PageRead& read) {
    if (upload.bytes.size() >= limit || !read.page) return false;
    const Residency::Outcome outcome = residency_.install(read.id);
    if (outcome == Residency::Outcome::kInstalled) {
      const std::uint32_t slot = residency_.slotOf(read.id);
      upload.write(slot, read.page->words());
      links[leafOf(read.id)] = layout::makeLink(slot, read.page->clusterCount(), true);
      ++stats_.pages_loaded;
    }
    return outcome != Residency::Outcome::kWaitingForParents;
  });
}

std::uint32_t Pool::leafOf(GroupId id) const {
  return layout::groupSlot(assets_.at(serialOf(id.mesh)).block.meshes[meshOf(id.mesh)].root, id.group);
}

bool Pool::isBusy() const { return !waiting_.empty() || !mesh_changes_.empty() || residency_.isReading(); }

PoolStats Pool::stats() const {
  PoolStats stats = stats_;
  stats.used_bytes = std::uint64_t{residency_.usedSlots()} * layout::kSlotBytes;
  return stats;
}

}  // namespace myr::streaming
