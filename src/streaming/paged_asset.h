#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "format/page_source.h"
#include "layout/materials.h"
#include "streaming/residency.h"
#include "streaming/upload.h"

namespace myr::streaming {

/// A page that has been checked, and is ready for the GPU.
struct LoadedPage {
  std::vector<std::uint32_t> words;
  std::uint32_t cluster_count = 0;
  std::uint32_t first_cluster = 0;  ///< Slots from its start.
  /// Only from a page source: for each cluster, the group to put in its record once that has a number.
  std::vector<std::optional<format::GroupKey>> refined;
};

/// Gets a page in two steps, each on a worker, so that none waits for a read in between. Either step may fail.
struct PageFetch {
  using Finish = std::function<LoadedPage()>;
  /// Must be called once, from any thread at any time, unless `start` fails.
  using Deliver = std::function<void(Finish)>;

  std::string name;  ///< For messages.
  std::function<void(const Deliver&)> start;
};

inline std::uint64_t meshKey(std::uint32_t serial, std::uint32_t mesh) { return std::uint64_t{serial} << 32U | mesh; }
inline std::uint32_t serialOf(GroupId id) { return static_cast<std::uint32_t>(id.mesh >> 32U); }
inline std::uint32_t meshOf(GroupId id) { return static_cast<std::uint32_t>(id.mesh); }

/// An asset as the pool sees it, whether its pages come from a file or are generated. For as long as it is loaded, it
/// keeps one run of slots for its materials, trees and root pages.
class PagedAsset {
 public:
  /// `materials` are the first slots of its run.
  explicit PagedAsset(std::vector<layout::Material> materials) : materials_(std::move(materials)) {}
  PagedAsset(PagedAsset&&) = delete;
  virtual ~PagedAsset() = default;

  [[nodiscard]] virtual const std::string& name() const = 0;
  [[nodiscard]] virtual std::uint64_t slotCount() const = 0;
  /// The most steps from the root of a tree to a group.
  [[nodiscard]] virtual std::uint32_t treeDepth() const = 0;

  /// Writes its run, adds its meshes to `residency`, and returns their entries for the table of meshes.
  virtual std::vector<layout::Mesh> moveIn(std::uint32_t serial, std::uint32_t first_slot, Residency& residency,
                                           Upload& upload) = 0;
  /// Called before each upload; it may evict groups of its own.
  virtual void makeRoom() {}
  /// False for a number that names no group now.
  [[nodiscard]] virtual bool hasGroup(GroupId id) const = 0;

  /// Each fetch is matched by one drop: when it fails or is abandoned, or when its page is evicted.
  virtual PageFetch fetch(GroupId id) = 0;
  /// Makes the tree lead to a page, which it may still change, or refuse by failing.
  virtual void link(GroupId id, LoadedPage& page, std::uint32_t link) = 0;
  virtual void drop(GroupId id) = 0;
  /// Writes what those have changed in its trees.
  virtual void writeChanges(Upload& upload) = 0;

 protected:
  [[nodiscard]] std::span<const layout::Material> materials() const { return materials_; }

 private:
  std::vector<layout::Material> materials_;
};

}  // namespace myr::streaming
