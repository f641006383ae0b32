#include "reference/reference_meshes.h"

#include <algorithm>
#include <utility>

#include "common/materials.h"
#include "common/parallel.h"

namespace app {
namespace {

/// A buffer takes no further mesh once it is this large. Drivers limit both the size and the number of allocations.
constexpr std::size_t kFullBufferBytes = 256U << 20U;
/// Of the scene's diagonal. The camera is never far from all of a mesh that large, so one level cannot suit it.
constexpr double kTerrainShare = 0.25;

/// Chunks overlap, so they cannot blend; and their boxes are at rest.
bool isTerrain(const MeshView& mesh, std::span<const MyrNode* const> nodes, const Contents& contents) {
  const auto blends = [&](std::uint32_t i) { return isSeeThrough(contents.materials[i]); };
  if (nodes.size() != 1 || mesh.influences > 0 || mesh.morph_count > 0 || std::ranges::any_of(mesh.materials, blends)) {
    return false;
  }
  Bounds box;
  for (const glm::vec3& position : mesh.positions) box.add(position);
  return maxScale(toMatrix(nodes.front()->world_from_node)) * glm::distance(box.min, box.max) >=
         kTerrainShare * glm::distance(contents.bounds_min, contents.bounds_max);
}

}  // namespace

ReferenceMeshes::ReferenceMeshes(const Device& device, const MyrSource* source, const Contents& contents,
                                 const MyrAsset* asset)
    : meshes(contents.mesh_count) {
  std::vector<std::vector<const MyrNode*>> nodes(contents.mesh_count);
  for (const MyrNode& node : contents.instances) nodes[node.mesh].push_back(&node);
  forEachInParallel(contents.mesh_count, [&](std::uint32_t i) {
    const MeshView from(get<MyrTriangleMesh>(myrGetSourceMesh, source, i));
    const bool in_chunks = asset != nullptr && isTerrain(from, nodes[i], contents);
    meshes[i] = std::make_unique<ReferenceMesh>(from, contents.materials, in_chunks);
    if (asset != nullptr) meshes[i]->addLevels(asset, i);
  });
  uploadGeometry(device);
  uploadMorphs(device);
}

void ReferenceMeshes::uploadGeometry(const Device& device) {
  std::string pending;
  for (std::size_t first = 0, end = 0; first < meshes.size(); first = end) {
    for (pending.clear(); end < meshes.size() && pending.size() < kFullBufferBytes; ++end) {
      meshes[end]->offset = pending.size();
      pending += meshes[end]->bytes;
      std::string().swap(meshes[end]->bytes);
    }
    buffers.push_back(device.makeFilledBuffer(std::as_bytes(std::span(pending)),
                                              VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT));
    for (std::size_t i = first; i < end; ++i) meshes[i]->buffer = buffers.back().handle.get();
    bytes += pending.size();
  }
}

void ReferenceMeshes::uploadMorphs(const Device& device) {
  std::vector<ReferenceMorph> all;
  for (const auto& mesh : meshes) {
    mesh->first_morph = static_cast<std::uint32_t>(all.size());
    std::ranges::copy(std::exchange(mesh->morphs, {}), std::back_inserter(all));
  }
  if (all.empty()) all.emplace_back();
  morphs = device.makeFilledBuffer(std::as_bytes(std::span(all)), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  bytes += std::span(all).size_bytes();
}

}  // namespace app
