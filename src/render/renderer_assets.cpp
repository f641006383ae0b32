// The part of the renderer that loads and unloads assets.
#include <algorithm>
#include <atomic>

#include "render/renderer.h"
#include "scene/materials.h"
#include "streaming/file_asset.h"
#include "streaming/generated_asset.h"

namespace myr::render {
namespace {

std::shared_ptr<const scene::Deformation> deformationOf(const format::Hierarchy& mesh) {
  if ((mesh.attributes & layout::kAttributeDeformation) == 0) return nullptr;
  const layout::Node& root = mesh.nodes.front();
  return std::make_shared<scene::Deformation>(
      mesh.bones, mesh.morph_reaches, Box{root.center - root.half_size, root.center + root.half_size}, mesh.has_pieces);
}

const format::Impostor* impostorOf(const format::Hierarchy& mesh) {
  return mesh.plant && mesh.plant->impostor ? &*mesh.plant->impostor : nullptr;
}

scene::MeshFacts factsOf(const format::Hierarchy& mesh, std::span<const std::uint32_t> textures) {
  scene::MeshFacts facts{.origin = mesh.origin,
                         .step = static_cast<float>(mesh.step),
                         .triangles = mesh.source_triangles,
                         .deformation = deformationOf(mesh)};
  if (mesh.plant) {
    const format::Impostor* impostor = impostorOf(mesh);
    facts.plant =
        std::make_shared<scene::PlantFacts>(*mesh.plant, impostor != nullptr ? textures[impostor->color_image] : 0,
                                            impostor != nullptr ? textures[impostor->shape_image] : 0);
  }
  return facts;
}

std::uint32_t featuresOf(std::span<const Material> materials) {
  std::uint32_t features = 0;
  for (const Material& material : materials) {
    if (material.alpha_mode != AlphaMode::kOpaque) features |= layout::kCutoutsFeature;
    if (material.alpha_mode == AlphaMode::kBlend) features |= layout::kBlendFeature;
    for (const Map& map : material.maps) {
      if (map.image != kNone) features |= layout::kTexturesFeature | (map.uv_set > 1 ? layout::kMoreUvsFeature : 0);
    }
  }
  return features;
}

std::vector<Textures::Request> texturesOf(const format::Asset& asset) {
  std::vector<Textures::Request> requests;
  for (const format::StoredImage& image : asset.images()) requests.push_back({image.size, image.kind, image.mean});
  for (const format::Hierarchy& mesh : asset.meshes()) {
    if (const format::Impostor* impostor = impostorOf(mesh)) {
      requests[impostor->color_image].is_atlas = requests[impostor->shape_image].is_atlas = true;
    }
  }
  return requests;
}

/// Calls `arrived` once the images have had the last of their pages.
void watch(std::span<streaming::ImageLoad> images, std::initializer_list<std::uint32_t> watched,
           const std::function<void()>& arrived) {
  const auto missing = std::make_shared<std::atomic<std::size_t>>(0);
  for (const std::uint32_t index : watched) {
    streaming::ImageLoad& image = images[index];
    *missing += image.asset->images()[index].pages.size();
    image.receive = [receive = std::move(image.receive), missing, arrived](auto pieces, auto texels) {
      receive(pieces, texels);
      if (--*missing == 0) arrived();
    };
  }
}

}  // namespace

std::uint64_t Renderer::loadAsset(std::shared_ptr<const format::Asset> asset) {
  std::vector<std::uint32_t> words;
  std::vector<streaming::ImageLoad> images;
  for (const scene::SharedTexture& texture :
       within(asset->path(), [&] { return textures_.allocate(texturesOf(*asset)); })) {
    const auto receive = [this, texture](auto pieces, auto texels) { textures_.write(texture, pieces, texels); };
    images.push_back({asset, static_cast<std::uint32_t>(words.size()), texture->first_level, receive});
    words.push_back(texture->word);
  }

  // No image is read before this has the asset's id.
  const auto id = std::make_shared<std::uint64_t>();
  std::uint32_t features = featuresOf(asset->scene().materials);
  for (const format::Hierarchy& mesh : asset->meshes()) {
    if (!mesh.bones.empty() && mesh.bones.front().is_dual) features |= layout::kDualBonesFeature;
  }
  std::vector<scene::MeshFacts> meshes;
  for (const format::Hierarchy& mesh : asset->meshes()) {
    if (const format::Impostor* impostor = impostorOf(mesh)) {
      features |= layout::kImpostorsFeature;
      watch(images, {impostor->color_image, impostor->shape_image},
            [this, id, index = static_cast<std::uint32_t>(meshes.size())] {
              editScene([&](scene::Scene& scene) { scene.allowImpostor(*id, index); });
            });
    }
    if (mesh.has_depth_bias) features |= layout::kDepthBiasFeature;
    meshes.push_back(factsOf(mesh, words));
  }
  addFeatures(features);

  std::vector<layout::Material> materials = scene::packMaterials(asset->scene().materials, words);
  auto paged = std::make_shared<streaming::FileAsset>(std::move(asset), std::move(materials));
  const std::scoped_lock lock(scene_mutex_);
  return *id = load(std::move(paged), meshes, std::move(images));
}

std::uint64_t Renderer::loadPageSource(std::shared_ptr<const format::PageSource> source) {
  addFeatures(featuresOf(source->materials) | layout::kFramesFeature);
  std::vector<layout::Material> materials = scene::packMaterials(source->materials);
  auto paged = std::make_shared<streaming::GeneratedAsset>(std::move(source), std::move(materials));
  const std::scoped_lock lock(scene_mutex_);
  return load(std::move(paged), std::array{scene::MeshFacts{}}, {});
}

std::uint64_t Renderer::load(std::shared_ptr<streaming::PagedAsset> asset, std::span<const scene::MeshFacts> meshes,
                             std::vector<streaming::ImageLoad> images) {
  const std::uint64_t slots = asset->slotCount();
  const std::uint64_t id = within(asset->name(), [&] {
    const std::uint64_t room = buffers_.plan.geometry_slots - asset_slots_;
    if (slots > room) {
      fail(ErrorCode::kOutOfMemory, "its trees and coarsest level need {} KiB, and the budget leaves {} KiB",
           slots * layout::kSlotBytes / 1024, room * layout::kSlotBytes / 1024);
    }
    return scene_.addAsset(meshes);
  });
  slots_by_asset_[id] = slots;
  asset_slots_ += slots;
  next_.tree_depth = std::max(next_.tree_depth, asset->treeDepth());
  const scene::AssetBinding binding = scene_.binding(id);
  streamer_.load({.asset = std::move(asset), .serial = binding.serial, .first_mesh = binding.first_mesh});
  images_.load(binding.serial, std::move(images));
  return id;
}

void Renderer::unloadAsset(std::uint64_t id) {
  const std::scoped_lock lock(scene_mutex_);
  streamer_.unload(scene_.binding(id).serial);
  images_.unload(scene_.binding(id).serial);
  scene_.removeAsset(id);
  asset_slots_ -= slots_by_asset_.extract(id).mapped();
}

streaming::AssetState Renderer::assetState(std::uint64_t id) {
  const std::scoped_lock lock(scene_mutex_);
  return streamer_.stateOf(scene_.binding(id).serial);
}

}  // namespace myr::render
