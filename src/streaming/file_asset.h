#pragma once

#include <map>
#include <memory>

#include "format/asset.h"
#include "streaming/paged_asset.h"

namespace myr::streaming {

/// A .myr. Its run holds its materials, then for each mesh its whole tree, its groups' priorities and its root page.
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
  void link(GroupId id, LoadedPage& /*page*/, std::uint32_t link) override { links_[leafOf(id)] = link; }
  void drop(GroupId id) override { links_[leafOf(id)] = layout::kNoLink; }
  void writeChanges(Upload& upload) override;

 private:
  /// Slots from the start of the run.
  struct MeshPlaces {
    std::uint32_t root = 0;
    std::uint32_t priorities = 0;
    std::uint32_t root_page = 0;
  };

  [[nodiscard]] std::uint32_t leafOf(GroupId id) const {
    return layout::groupSlot(first_slot_ + places_[meshOf(id)].root, id.group);
  }

  std::shared_ptr<const format::Asset> asset_;
  std::uint64_t slot_count_;
  std::uint32_t first_slot_ = 0;
  std::vector<MeshPlaces> places_;
  std::map<std::uint32_t, std::uint32_t> links_;  ///< Not written yet, by the slot of their leaf.
};

}  // namespace myr::streaming
