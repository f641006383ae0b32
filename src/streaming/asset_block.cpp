#include "streaming/asset_block.h"

#include <utility>

#include "streaming/residency.h"

namespace myr::streaming {

AssetBlock::AssetBlock(const format::Asset& asset, std::uint32_t first)
    : first_slot(first), slot_count(asset.scene().materials.size()) {
  const auto take = [&](std::uint64_t slots) {
    return static_cast<std::uint32_t>(first_slot + std::exchange(slot_count, slot_count + slots));
  };
  for (const format::Hierarchy& mesh : asset.meshes()) {
    meshes.push_back({.root = take(mesh.nodes.size()),
                      .priorities = take(slotsFor(mesh.groups.size() * sizeof(float))),
                      .root_page = take(slotsFor(mesh.groups.front().record.page_size))});
  }
}

void AssetBlock::write(const format::Asset& asset, Upload& upload) const {
  std::vector<layout::Material> materials;
  for (const Material& material : asset.scene().materials) {
    materials.push_back({.base_color = material.base_color,
                         .emissive = material.emissive,
                         .metallic = material.metallic,
                         .roughness = material.roughness});
  }
  upload.write<layout::Material>(first_slot, materials);

  for (std::size_t i = 0; i < meshes.size(); ++i) {
    std::vector<layout::Node> nodes = asset.meshes()[i].nodes;
    for (layout::Node& node : nodes) {
      if (node.link == layout::kNoLink) continue;
      node.link = layout::makeLink(meshes[i].root + layout::linkFirst(node.link), layout::linkCount(node.link), false);
    }
    nodes.resize(meshes[i].root_page - meshes[i].root, layout::Node{});  // the priorities start at zero
    upload.write<layout::Node>(meshes[i].root, nodes);
  }
}

}  // namespace myr::streaming
