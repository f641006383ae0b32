#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "streaming/paged_asset.h"

namespace myr::streaming {

struct PoolShape {
  std::uint32_t first_slot = 0;  ///< Past the table of meshes.
  std::uint32_t slot_count = 0;
  std::uint64_t upload_bytes = 0;  ///< Of pages, in one frame; a page that is larger goes alone.
  std::pmr::memory_resource* upload_memory = std::pmr::get_default_resource();
};

struct AssetLoad {
  std::shared_ptr<PagedAsset> asset;  ///< Only the pool may use it from now on.
  std::uint32_t serial = 0;
  std::uint32_t first_mesh = 0;  ///< Slot.
  bool may_blend = false;
};

/// A page to get, and then what came of that.
struct PageRead {
  GroupId id;
  PageFetch fetch;
  std::uint32_t earlier_failures = 0;
  std::optional<LoadedPage> page;
  std::string failure;  ///< The cause, if there is no page.
};

struct PoolStats {
  std::uint64_t used_bytes = 0;
  std::uint64_t pages_loaded = 0;
  std::uint64_t pages_evicted = 0;
  std::uint64_t failures = 0;  ///< Of pages and assets, each counted once.
};

/// An asset is ready once the root of each of its meshes is in an upload. It has failed if it found no room, or for as
/// long as a root that failed to load is missing.
enum class AssetState : std::uint8_t { kLoading, kReady, kFailed };

/// The CPU's picture of the GPU's pool: it turns assets, requests and finished reads into reads and uploads.
/// It keeps no page once that is uploaded. Not thread-safe.
class Pool {
 public:
  using ErrorSink = std::function<void(const std::string&)>;

  Pool(const PoolShape& shape, ErrorSink report);

  void load(AssetLoad load);
  void unload(std::uint32_t serial);
  void observeFrame(std::span<const layout::Request> requests, bool moved);

  std::vector<PageRead> startReads();
  void finishRead(PageRead read);

  /// What the GPU should do next; it may be nothing. Uploads must reach it in order, and in separate frames.
  Upload makeUpload();

  [[nodiscard]] bool isBusy() const;
  [[nodiscard]] bool isServingRays() const { return !waiting_.empty() || residency_.isServingRays(); }
  [[nodiscard]] std::uint64_t uploadForRays() const { return residency_.uploadForRays(); }
  /// Those that were not empty.
  [[nodiscard]] std::uint64_t uploadsMade() const { return uploads_made_; }
  [[nodiscard]] PoolStats stats() const;
  /// By serial, the assets whose state has changed since the last call.
  std::map<std::uint32_t, AssetState> takeStateChanges() { return std::exchange(state_changes_, {}); }

 private:
  struct Placed {
    AssetLoad load;
    std::uint32_t first_slot = 0;
    std::vector<std::uint32_t> roots;  ///< A slot for each mesh.
    std::size_t missing_roots = 0;
  };

  PagedAsset& ownerOf(GroupId id) { return *assets_.at(serialOf(id)).load.asset; }
  bool place(const AssetLoad& load, Upload& upload);
  /// Returns false if the page has to wait.
  bool install(PageRead& read, LoadedPage& page, Upload& upload);
  void fail(const PageRead& read, const std::string& cause);

  PoolShape shape_;
  ErrorSink report_;
  Residency residency_;
  std::vector<AssetLoad> waiting_;
  std::map<std::uint32_t, Placed> assets_;               ///< By serial.
  std::map<std::uint32_t, std::uint64_t> mesh_by_root_;  ///< From a slot to a key of the residency.
  std::map<std::uint32_t, layout::Mesh> mesh_changes_;   ///< By slot.
  std::map<std::uint32_t, AssetState> state_changes_;
  std::vector<PageRead> read_;  ///< Not installed yet.
  PoolStats stats_;
  std::uint64_t uploads_made_ = 0;
};

}  // namespace myr::streaming
