#pragma once

#include <map>
#include <memory>

#include "format/asset.h"
#include "streaming/min_errors.h"
#include "streaming/paged_asset.h"

namespace myr::streaming {

/// A .myr. Its run holds its materials, then for each mesh its whole tree, its groups' priorities, its nodes' minimum
/// errors and its root page.
class FileAsset : public PagedAsset {
 public:
  FileAsset(std::shared_ptr<const format::Asset> asset, std::vector<layout::Material> material_slots);

  [[nodiscard]] const std::string& name() const override { return asset_->path(); }
  [[nodiscard]] std::uint64_t slotCount() const override { return slot_count_; }
  [[nodiscard]] std::uint32_t treeDepth() const override;

  std::vector<layout::Mesh> moveIn(std::uint32_t serial, std::uint32_t first_slot, Residency& residency,
                                   Upload& upload) override;
  [[nodiscard]] bool hasGroup(GroupId id) const override {
    return id.group < asset_->meshes()[meshOf(id)].groupCount();
  }

  PageFetch fetch(GroupId id) override;
  void link(GroupId id, LoadedPage& page, std::uint32_t link) override;
  void drop(GroupId id) override { setLink(id, layout::kNoLink); }
  void writeChanges(Upload& upload) override;

 private:
  /// Slots from the start of the run.
  struct MeshPlaces {
    std::uint32_t root = 0;
    std::uint32_t priorities = 0;
    std::uint32_t min_errors = 0;
    std::uint32_t root_page = 0;
  };

  void setLink(GroupId id, std::uint32_t link);

  std::shared_ptr<const format::Asset> asset_;
  std::uint64_t slot_count_;
  std::uint32_t first_slot_ = 0;
  std::vector<MeshPlaces> places_;
  std::vector<MinErrors> min_errors_;
  std::map<std::uint32_t, std::uint32_t> changes_;  ///< Words that are not written yet, by their place in the pool.
};

}  // namespace myr::streaming
