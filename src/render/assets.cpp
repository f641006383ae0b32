#include "render/assets.h"

#include <algorithm>
#include <atomic>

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

layout::SceneFeatures featuresOfMaterials(std::span<const Material> materials) {
  layout::SceneFeatures features{};
  for (const Material& material : materials) {
    if (material.alpha_mode != AlphaMode::kOpaque) features |= layout::kSceneCutouts;
    if (material.alpha_mode == AlphaMode::kBlend) features |= layout::kSceneBlend;
    for (const Map& map : material.maps) {
      if (map.image != kNone) features |= layout::kSceneTextures | onlyIf(map.uv_set > 1, layout::kSceneMoreUvs);
    }
  }
  return features;
}

std::vector<TextureArrays::Request> texturesOf(const format::Asset& asset) {
  std::vector<TextureArrays::Request> requests;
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

layout::SceneFeatures featuresOf(const format::Asset& asset) {
  layout::SceneFeatures features = featuresOfMaterials(asset.scene().materials);
  for (const format::Hierarchy& mesh : asset.meshes()) {
    features |= onlyIf(!mesh.bones.empty() && mesh.bones.front().is_dual, layout::kSceneDualBones) |
                onlyIf(impostorOf(mesh) != nullptr, layout::kSceneImpostors) |
                onlyIf(mesh.has_depth_bias, layout::kSceneDepthBias);
  }
  return features;
}

layout::SceneFeatures featuresOf(const format::PageSource& source) {
  return featuresOfMaterials(source.materials) | layout::kSceneClusterGrids;
}

Assets::Assets(Context& context, const MemoryPlan& plan, SharedScene& shared, TextureArrays& textures,
               const StreamingOptions& options)
    : shared_(&shared),
      textures_(&textures),
      geometry_slots_(plan.geometry_slots),
      streamer_({.pool = {.first_slot = plan.firstGeometrySlot(),
                          .slot_count = plan.geometry_slots,
                          .upload_bytes = options.upload_bytes,
                          .upload_memory = &context.staging},
                 .reading = options.reading,
                 .report = options.report}),
      images_(options.reading, [this](const std::string& message) { streamer_.report(message); }) {}

std::uint64_t Assets::load(std::shared_ptr<const format::Asset> asset) {
  std::vector<std::uint32_t> words;
  std::vector<streaming::ImageLoad> images;
  for (const scene::SharedTexture& texture :
       within(asset->path(), [&] { return textures_->allocate(texturesOf(*asset)); })) {
    const auto receive = [this, texture](auto pieces, auto texels) { textures_->write(texture, pieces, texels); };
    images.push_back({asset, static_cast<std::uint32_t>(words.size()), texture->first_level, receive});
    words.push_back(texture->word);
  }

  // No image is read before this has the asset's id.
  const auto id = std::make_shared<std::uint64_t>();
  std::vector<scene::MeshFacts> meshes;
  for (const format::Hierarchy& mesh : asset->meshes()) {
    if (const format::Impostor* impostor = impostorOf(mesh)) {
      watch(images, {impostor->color_image, impostor->shape_image},
            [this, id, index = static_cast<std::uint32_t>(meshes.size())] {
              const std::scoped_lock lock(shared_->mutex);
              shared_->scene.allowImpostor(*id, index);
            });
    }
    meshes.push_back(factsOf(mesh, words));
  }

  std::vector<layout::Material> materials = scene::packMaterials(asset->scene().materials, words);
  auto paged = std::make_shared<streaming::FileAsset>(std::move(asset), std::move(materials));
  const std::scoped_lock lock(shared_->mutex);
  return *id = add(std::move(paged), meshes, std::move(images));
}

std::uint64_t Assets::load(std::shared_ptr<const format::PageSource> source) {
  std::vector<layout::Material> materials = scene::packMaterials(source->materials);
  auto paged = std::make_shared<streaming::GeneratedAsset>(std::move(source), std::move(materials));
  const std::scoped_lock lock(shared_->mutex);
  return add(std::move(paged), std::array{scene::MeshFacts{}}, {});
}

std::uint64_t Assets::add(std::shared_ptr<streaming::PagedAsset> asset, std::span<const scene::MeshFacts> meshes,
                          std::vector<streaming::ImageLoad> images) {
  const std::uint64_t slots = asset->slotCount();
  const std::uint64_t id = within(asset->name(), [&] {
    const std::uint64_t room = geometry_slots_ - asset_slots_;
    if (slots > room) {
      fail(ErrorCode::kOutOfMemory, "its trees and coarsest level need {} KiB, and the budget leaves {} KiB",
           slots * layout::kSlotBytes / 1024, room * layout::kSlotBytes / 1024);
    }
    return shared_->scene.addAsset(meshes);
  });
  slots_by_asset_[id] = slots;
  asset_slots_ += slots;
  shared_->tree_depth = std::max(shared_->tree_depth, asset->treeDepth());
  const scene::AssetBinding binding = shared_->scene.binding(id);
  streamer_.load({.asset = std::move(asset), .serial = binding.serial, .first_mesh = binding.first_mesh});
  images_.load(binding.serial, std::move(images));
  return id;
}

void Assets::unload(std::uint64_t id) {
  const std::scoped_lock lock(shared_->mutex);
  streamer_.unload(shared_->scene.binding(id).serial);
  images_.unload(shared_->scene.binding(id).serial);
  shared_->scene.removeAsset(id);
  asset_slots_ -= slots_by_asset_.extract(id).mapped();
}

streaming::AssetState Assets::stateOf(std::uint64_t id) {
  const std::scoped_lock lock(shared_->mutex);
  return streamer_.stateOf(shared_->scene.binding(id).serial);
}

}  // namespace myr::render
