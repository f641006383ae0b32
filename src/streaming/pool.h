#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "format/asset.h"
#include "streaming/asset_block.h"
#include "streaming/residency.h"
#include "streaming/upload.h"

namespace myr::streaming {

struct PoolShape {
  std::uint32_t first_slot = 0;  ///< Past the table of meshes.
  std::uint32_t slot_count = 0;
  std::uint64_t upload_bytes = 0;  ///< Of pages, in one frame; it is passed by at most one page.
};

struct AssetLoad {
  std::shared_ptr<const format::Asset> asset;
  std::uint32_t serial = 0;
  std::uint32_t first_mesh = 0;  ///< Slot.
};

/// A page to read, and then what came of that.
struct PageRead {
  std::shared_ptr<const format::Asset> asset;
  GroupId id;
  std::optional<format::Page> page;
  std::string error;

  /// Any thread may call this.
  void run() noexcept;
};

struct PoolStats {
  std::uint64_t used_bytes = 0;
  std::uint64_t pages_loaded = 0;
  std::uint64_t pages_evicted = 0;
  std::uint64_t failures = 0;  ///< Of pages and assets, each counted once.
};

/// The CPU's picture of the GPU's pool: it turns assets, requests and finished reads into reads and uploads.
/// It keeps no page once that is uploaded. Not thread-safe.
class Pool {
 public:
  using ErrorSink = std::function<void(const std::string&)>;

  Pool(const PoolShape& shape, ErrorSink report);

  void load(AssetLoad load) { waiting_.push_back(std::move(load)); }
  void unload(std::uint32_t serial);
  void observeFrame(std::span<const layout::Request> requests, bool moved);

  std::vector<PageRead> startReads();
  void finishRead(PageRead read);

  /// What the GPU should do next; it may be nothing. Uploads must reach it in order, and in separate frames.
  Upload makeUpload();

  [[nodiscard]] bool isBusy() const;
  [[nodiscard]] PoolStats stats() const;

 private:
  struct Placed {
    AssetLoad load;
    AssetBlock block;
  };

  bool place(const AssetLoad& load, Upload& upload);
  void installPages(Upload& upload, std::map<std::uint32_t, std::uint32_t>& links);
  [[nodiscard]] std::uint32_t leafOf(GroupId id) const;

  PoolShape shape_;
  ErrorSink report_;
  Residency residency_;
  std::vector<AssetLoad> waiting_;
  std::map<std::uint32_t, Placed> assets_;               ///< By serial.
  std::map<std::uint32_t, std::uint64_t> mesh_by_root_;  ///< From a slot to a key of the residency.
  std::map<std::uint32_t, layout::Mesh> mesh_changes_;   ///< By slot.
  std::vector<PageRead> read_;                           ///< Not installed yet.
  PoolStats stats_;
};

}  // namespace myr::streaming
