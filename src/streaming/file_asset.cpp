#include "streaming/file_asset.h"

#include <algorithm>
#include <cstddef>

namespace myr::streaming {

FileAsset::FileAsset(std::shared_ptr<const format::Asset> asset, std::vector<layout::Material> material_slots)
    : PagedAsset(std::move(material_slots)), asset_(std::move(asset)), slot_count_(materials().size()) {
  const auto take = [&](std::uint64_t slots) {
    return static_cast<std::uint32_t>(std::exchange(slot_count_, slot_count_ + slots));
  };
  for (const format::Hierarchy& mesh : asset_->meshes()) {
    places_.push_back({.root = take(mesh.nodes.size()),
                       .priorities = take(slotsFor(mesh.groups.size() * sizeof(float))),
                       .root_page = take(slotsFor(mesh.groups.front().record.page_size))});
  }
}

std::uint32_t FileAsset::treeDepth() const {
  std::uint32_t depth = 0;
  for (const format::Hierarchy& mesh : asset_->meshes()) depth = std::max(depth, mesh.treeDepth());
  return depth;
}

std::vector<layout::Mesh> FileAsset::moveIn(std::uint32_t serial, std::uint32_t first_slot, Residency& residency,
                                            Upload& upload) {
  first_slot_ = first_slot;
  upload.write(first_slot, materials());
  std::vector<layout::Mesh> entries;
  for (std::uint32_t i = 0; i < places_.size(); ++i) {
    const format::Hierarchy& mesh = asset_->meshes()[i];
    const std::uint32_t root = first_slot + places_[i].root;
    std::vector<layout::Node> nodes = mesh.nodes;
    for (layout::Node& node : nodes) {
      if (node.link != layout::kNoLink) {
        node.link = layout::makeLink(root + layout::linkFirst(node.link), layout::linkCount(node.link), false);
      }
    }
    nodes.resize(places_[i].root_page - places_[i].root, layout::Node{});  // the priorities start at zero
    upload.write<layout::Node>(root, nodes);

    residency.addMesh(meshKey(serial, i), mesh.groupCount(), first_slot + places_[i].root_page);
    for (std::uint32_t group = 0; group < mesh.groupCount(); ++group) {
      const auto& [record, parents] = mesh.groups[group];
      residency.defineGroup({meshKey(serial, i), group},
                            {parents, slotsFor(record.page_size), mesh.levels() - record.level});
    }
    entries.push_back({.serial = serial,
                       .root = root,
                       .first_material = first_slot,
                       .first_priority = (first_slot + places_[i].priorities) * layout::kSlotWords,
                       .group_count = mesh.groupCount(),
                       .tip_groups = mesh.tipGroups(),
                       .levels = mesh.levels()});
  }
  return entries;
}

PageFetch FileAsset::fetch(GroupId id) {
  const auto start = [asset = asset_, id](const PageFetch::Deliver& deliver) {
    asset->startRead(meshOf(id), id.group, [asset, id, deliver](ReadResult result) {
      deliver([asset, id, result = std::move(result)]() mutable {
        format::Page page = asset->unpack(meshOf(id), id.group, std::move(result).take());
        const std::uint32_t cluster_count = page.clusterCount();
        return LoadedPage{.words = std::move(page).takeWords(), .cluster_count = cluster_count};
      });
    });
  };
  return {.name = asset_->pageName(meshOf(id), id.group), .start = start};
}

void FileAsset::writeChanges(Upload& upload) {
  for (const auto& [leaf, link] : links_) upload.write(leaf, std::span(&link, 1), offsetof(layout::Node, link));
  links_.clear();
}

}  // namespace myr::streaming
