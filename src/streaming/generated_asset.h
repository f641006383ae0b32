#pragma once

#include <map>
#include <memory>
#include <set>

#include "streaming/paged_asset.h"

namespace myr::streaming {

/// One mesh from a page source. Its tree has a fixed number of leaves, which are lent to the groups that are known now:
/// those that are resident or being read, their children, and the ancestors of all these.
///
/// Its run holds its materials, its tree, a frame for each leaf, the leaves' priorities and its root page.
class GeneratedAsset : public PagedAsset {
 public:
  GeneratedAsset(std::shared_ptr<const format::PageSource> source, std::vector<layout::Material> material_slots);

  [[nodiscard]] const std::string& name() const override { return source_->name; }
  [[nodiscard]] std::uint64_t slotCount() const override;
  [[nodiscard]] std::uint32_t treeDepth() const override { return static_cast<std::uint32_t>(row_sizes_.size()); }

  std::vector<layout::Mesh> moveIn(std::uint32_t serial, std::uint32_t first_slot, Residency& residency,
                                   Upload& upload) override;
  void makeRoom() override;
  [[nodiscard]] bool hasGroup(GroupId id) const override {
    return id.group < leaves_.size() && leaves_[id.group].holds > 0;
  }

  PageFetch fetch(GroupId id) override;
  void link(GroupId id, LoadedPage& page, std::uint32_t link) override;
  void drop(GroupId id) override;
  void writeChanges(Upload& upload) override;

 private:
  struct Leaf {
    format::GroupKey key{};
    format::GroupOutline outline;
    std::vector<std::uint32_t> parents;
    std::vector<std::uint32_t> children;  ///< That its resident page names.
    std::uint32_t holds = 0;              ///< From its fetches, its known children, and its parents' pages.
    std::uint32_t depth = 0;
    std::uint32_t link = layout::kNoLink;
  };

  /// Returns the group's leaf with one more hold on it, lending it one if need be.
  std::uint32_t hold(const format::GroupKey& key, std::uint32_t steps_up);
  void release(std::uint32_t index);
  void nestInParents(Leaf& leaf) const;
  void writeInnerNodes(Upload& upload) const;

  [[nodiscard]] std::uint32_t leafCount() const { return row_sizes_.front(); }
  [[nodiscard]] std::uint32_t nodeCount() const;
  [[nodiscard]] std::uint32_t frameSlot(std::uint32_t leaf) const { return root_slot_ + nodeCount() + leaf; }

  std::shared_ptr<const format::PageSource> source_;
  std::vector<std::uint32_t> row_sizes_;  ///< Of the tree, from the leaves up to the root's children.
  std::vector<Leaf> leaves_;              ///< As many as have ever been lent.
  std::map<format::GroupKey, std::uint32_t> leaf_by_key_;
  std::set<std::uint32_t> free_;     ///< Of `leaves_`. The lowest goes first, so the rest of the tree stays empty.
  std::set<std::uint32_t> changed_;  ///< Since they were last written.
  Residency* residency_ = nullptr;
  std::uint64_t mesh_key_ = 0;
  std::uint32_t root_slot_ = 0;
};

}  // namespace myr::streaming
