#include "streaming/file_asset.h"

#include <algorithm>
#include <bit>
#include <cstddef>

namespace myr::streaming {

namespace {

/// Gives an entry its short cut past the root, where the first node below that has children.
void findCoarseNode(layout::Mesh& entry, std::span<const layout::Node> nodes) {
  const std::uint32_t link = nodes.front().link;
  const std::span children = nodes.subspan(layout::linkFirst(link) - entry.root, layout::linkCount(link));
  entry.coarse_link = children.front().link;
  for (const layout::Node& child : children.subspan(1)) entry.fine_error = std::max(entry.fine_error, child.error);
}

}  // namespace

FileAsset::FileAsset(std::shared_ptr<const format::Asset> asset, std::vector<layout::Material> material_slots)
    : PagedAsset(std::move(material_slots)), asset_(std::move(asset)), slot_count_(materials().size()) {
  const auto take = [&](std::uint64_t slots) {
    return static_cast<std::uint32_t>(std::exchange(slot_count_, slot_count_ + slots));
  };
  for (const format::Hierarchy& mesh : asset_->meshes()) {
    places_.push_back({.root = take(mesh.nodes.size()),
                       .priorities = take(slotsFor(mesh.groups.size() * sizeof(float))),
                       .min_errors = take(slotsFor(mesh.nodes.size() * sizeof(float))),
                       .root_page = take(slotsFor(mesh.groups.front().record.page_size))});
    min_errors_.emplace_back(mesh);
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
    nodes.resize(places_[i].root_page - places_[i].root,
                 layout::Node{});  // priorities and minimum errors start at zero
    upload.write<layout::Node>(root, nodes);

    residency.addMesh(meshKey(serial, i), mesh.groupCount(), first_slot + places_[i].root_page);
    for (std::uint32_t group = 0; group < mesh.groupCount(); ++group) {
      const auto& [record, parents] = mesh.groups[group];
      residency.defineGroup({meshKey(serial, i), group},
                            {parents, slotsFor(record.page_size), mesh.levels() - record.level});
    }
    entries.push_back(
        {.serial = serial,
         .root = root,
         .first_material = first_slot,
         .first_priority = (first_slot + places_[i].priorities) * layout::kSlotWords,
         .group_count = mesh.groupCount(),
         .tail_groups = mesh.tailGroups(),
         .levels = mesh.levels(),
         .traits = (mesh.lifts ? layout::kMeshLifts : 0) | (mesh.has_proxies ? layout::kMeshHasProxies : 0),
         .first_min_error = (first_slot + places_[i].min_errors) * layout::kSlotWords});
    findCoarseNode(entries.back(), nodes);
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

void FileAsset::link(GroupId id, LoadedPage& page, std::uint32_t link) {
  for (std::size_t cluster = 0; cluster < page.cluster_count; ++cluster) {
    const std::size_t word = (cluster * layout::kSlotWords) + (offsetof(layout::Cluster, refined) / sizeof link);
    if (page.words[word] == layout::kNoGroup) min_errors_[meshOf(id)].holdSource(id.group);
  }
  setLink(id, link);
}

void FileAsset::setLink(GroupId id, std::uint32_t link) {
  const MeshPlaces& places = places_[meshOf(id)];
  const std::uint32_t leaf = layout::groupSlot(first_slot_ + places.root, id.group);
  constexpr std::uint32_t kLinkWord = offsetof(layout::Node, link) / sizeof link;
  changes_[(leaf * layout::kSlotWords) + kLinkWord] = link;

  MinErrors& min_errors = min_errors_[meshOf(id)];
  std::vector<std::uint32_t> changed;
  min_errors.setResident(id.group, link != layout::kNoLink, changed);
  for (const std::uint32_t node : changed) {
    changes_[((first_slot_ + places.min_errors) * layout::kSlotWords) + node] =
        std::bit_cast<std::uint32_t>(min_errors.of(node));
  }
}

void FileAsset::writeChanges(Upload& upload) {
  for (const auto& [place, word] : changes_) {
    upload.write(place / layout::kSlotWords, std::span(&word, 1), place % layout::kSlotWords * sizeof word);
  }
  changes_.clear();
}

}  // namespace myr::streaming
