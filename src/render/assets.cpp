#include "render/assets.h"

#include <algorithm>

#include "scene/materials.h"
#include "streaming/file_asset.h"
#include "streaming/generated_asset.h"

namespace myr::render {
namespace {

/// From here up, the normals that a surface loses at a distance hardly change its highlights.
constexpr float kDullRoughness = 0.5F;

std::shared_ptr<const scene::Deformation> deformationOf(const format::Hierarchy& mesh) {
  if ((mesh.attributes & layout::kAttributeDeformation) == 0) return nullptr;
  const layout::Node& root = mesh.nodes.front();
  return std::make_shared<scene::Deformation>(
      mesh.bones, mesh.morph_reaches, Box{root.center - root.half_size, root.center + root.half_size}, mesh.has_pieces);
}

const format::Impostor* impostorOf(const format::Hierarchy& mesh) {
  return mesh.plant && mesh.plant->impostor ? &*mesh.plant->impostor : nullptr;
}

scene::MeshFacts factsOf(const format::Hierarchy& mesh, const SceneDescription& scene,
                         std::span<const scene::MapTexture> textures) {
  scene::MeshFacts facts{.origin = mesh.origin,
                         .step = static_cast<float>(mesh.step),
                         .triangles = mesh.source_triangles,
                         .deformation = deformationOf(mesh),
                         .material_count = static_cast<std::uint32_t>(scene.materials.size()),
                         .variant_count = static_cast<std::uint32_t>(scene.variants.size())};
  if (mesh.plant) {
    const format::Impostor* impostor = impostorOf(mesh);
    facts.plant =
        std::make_shared<scene::PlantFacts>(*mesh.plant, impostor != nullptr ? textures[impostor->color_image].word : 0,
                                            impostor != nullptr ? textures[impostor->shape_image].word : 0);
  }
  return facts;
}

layout::SceneFeatures featuresOfMaterials(std::span<const Material> materials) {
  layout::SceneFeatures features{};
  for (const Material& material : materials) {
    const bool may_shine = material.roughness < kDullRoughness || material.hasLobes() ||
                           material.maps[kMetallicRoughnessMap].image != kNone;
    features |= onlyIf(material.builtAlphaMode() != AlphaMode::kOpaque, layout::kSceneCutouts) |
                onlyIf(material.builtAlphaMode() == AlphaMode::kBlend, layout::kSceneBlend) |
                onlyIf(material.transmits(), layout::kSceneTransmission) | onlyIf(may_shine, layout::kSceneShine);
    // The textured shader draws lobes, since it has the tangents.
    if (material.hasLobes()) features |= layout::kSceneLobes | layout::kSceneTextures;
    for (const Map& map : material.maps) {
      if (map.image != kNone) features |= layout::kSceneTextures | onlyIf(map.uv_set > 1, layout::kSceneMoreUvs);
    }
  }
  return features;
}

void premultiply(Image& image) {
  for (glm::u8vec4& texel : image.texels) {
    if (texel.a == 255) continue;
    const glm::vec4 linear = decodeTexel(texel, image.kind);
    texel = encodeTexel({glm::vec3(linear) * linear.a, linear.a}, image.kind);
  }
}

}  // namespace

layout::SceneFeatures featuresOf(const format::Asset& asset) {
  layout::SceneFeatures features =
      featuresOfMaterials(asset.scene().materials) | onlyIf(!asset.scene().variants.empty(), layout::kSceneVariants);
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

Assets::Assets(Context& context, const MemoryPlan& plan, SharedScene& shared, Textures& textures,
               const StreamingOptions& options)
    : shared_(&shared),
      table_(&textures.table()),
      max_texture_side_(options.max_texture_side),
      geometry_slots_(plan.geometry_slots),
      streamer_({.pool = {.first_slot = plan.firstGeometrySlot(),
                          .slot_count = plan.geometry_slots,
                          .upload_bytes = options.upload_bytes,
                          .upload_memory = &context.staging},
                 .tiles = textures.poolShape(options.upload_bytes),
                 .reading = options.reading,
                 .report = options.report}) {}

void Assets::stream(std::vector<streaming::TextureLoad> loads, std::span<const scene::SharedTexture> textures) {
  if (loads.empty()) return;
  streamer_.loadTextures(std::move(loads));
  table_->watch(textures);
}

scene::SharedTexture Assets::createTexture(Image image) {
  if (image.kind == ImageKind::kColor) premultiply(image);
  TileTable::Lent lent = table_->lend(limitSide(streaming::tilesOfImage(std::move(image)), max_texture_side_));
  lent.load.is_eager = true;
  stream({std::move(lent.load)}, {&lent.texture, 1});
  return lent.texture;
}

void Assets::releaseTextures() {
  if (std::vector<std::uint32_t> words = table_->takeEnded(); !words.empty())
    streamer_.unloadTextures(std::move(words));
}

std::uint64_t Assets::load(std::shared_ptr<const format::Asset> asset) {
  std::vector<scene::SharedTexture> textures;
  std::vector<streaming::TextureLoad> loads;
  std::vector<scene::MapTexture> words;
  const std::vector<bool> are_normals = findNormalImages(asset->scene().materials, asset->images().size());
  for (std::uint32_t image = 0; image < asset->images().size(); ++image) {
    // The atlas of an impostor needs its finest level, whatever the limit on sides.
    const std::uint32_t max_side = image < asset->modelImages().size() ? max_texture_side_ : kMaxImageSide;
    const bool has_lost_normals = are_normals[image] && !asset->images()[image].is_banded;
    streaming::TileSource tiles = streaming::tilesOfFile(asset, image, bands_);
    if (has_lost_normals) tiles = withOpaqueFinestLevel(std::move(tiles));  // that level has lost none
    TileTable::Lent lent = within(asset->path(), [&] { return table_->lend(limitSide(std::move(tiles), max_side)); });
    words.push_back({lent.texture->word, has_lost_normals});
    textures.push_back(std::move(lent.texture));
    loads.push_back(std::move(lent.load));
  }

  // The scene stays locked from before any tile can arrive until this has the asset's id.
  const auto id = std::make_shared<std::uint64_t>();
  std::vector<scene::MeshFacts> meshes;
  for (const format::Hierarchy& mesh : asset->meshes()) {
    if (const format::Impostor* impostor = impostorOf(mesh)) {
      loads[impostor->color_image].on_pinned = loads[impostor->shape_image].on_pinned =
          [this, id, index = static_cast<std::uint32_t>(meshes.size()), missing = std::make_shared<int>(2)] {
            const std::scoped_lock lock(shared_->mutex);
            if (--*missing == 0) shared_->scene.allowImpostor(*id, index);
          };
    }
    meshes.push_back(factsOf(mesh, asset->scene(), words));
  }

  std::vector<layout::Material> materials =
      scene::packMaterials(asset->scene().materials, asset->scene().variants, words);
  const layout::SceneFeatures features = featuresOf(*asset);
  const std::weak_ptr<const format::Asset> file = asset;
  auto paged = std::make_shared<streaming::FileAsset>(std::move(asset), std::move(materials));
  const std::scoped_lock lock(shared_->mutex);
  stream(std::move(loads), textures);
  *id = add(std::move(paged), meshes, std::move(textures), features);
  loaded_.at(*id).file = file;
  return *id;
}

std::uint64_t Assets::load(std::shared_ptr<const format::PageSource> source) {
  std::vector<layout::Material> materials = scene::packMaterials(source->materials);
  const layout::SceneFeatures features = featuresOf(*source);
  auto paged = std::make_shared<streaming::GeneratedAsset>(std::move(source), std::move(materials));
  const std::scoped_lock lock(shared_->mutex);
  return add(std::move(paged), std::array{scene::MeshFacts{.has_one_grid = false}}, {}, features);
}

std::uint64_t Assets::add(std::shared_ptr<streaming::PagedAsset> asset, std::span<const scene::MeshFacts> meshes,
                          std::vector<scene::SharedTexture> textures, layout::SceneFeatures features) {
  const std::uint64_t slots = asset->slotCount();
  const std::uint64_t id = within(asset->name(), [&] {
    const std::uint64_t room = geometry_slots_ - asset_slots_;
    if (slots > room) {
      fail(ErrorCode::kOutOfMemory, "its trees and coarsest level need {} KiB, and the budget leaves {} KiB",
           slots * layout::kSlotBytes / 1024, room * layout::kSlotBytes / 1024);
    }
    return shared_->scene.addAsset(meshes, std::move(textures));
  });
  loaded_[id] = {.slots = slots};
  asset_slots_ += slots;
  shared_->tree_depth = std::max(shared_->tree_depth, asset->treeDepth());
  const scene::AssetBinding binding = shared_->scene.binding(id);
  streamer_.load({.asset = std::move(asset),
                  .serial = binding.serial,
                  .first_mesh = binding.first_mesh,
                  .may_blend = hasAny(features, layout::kSceneBlend)});
  return id;
}

void Assets::unload(std::uint64_t id) {
  const std::scoped_lock lock(shared_->mutex);
  streamer_.unload(shared_->scene.binding(id).serial);
  shared_->scene.removeAsset(id);
  asset_slots_ -= loaded_.extract(id).mapped().slots;
}

bool Assets::isLoadedFrom(std::uint64_t id, const format::Asset& file) {
  const std::scoped_lock lock(shared_->mutex);
  shared_->scene.binding(id);  // refuses a stale id
  return loaded_.at(id).file.lock().get() == &file;
}

streaming::AssetState Assets::stateOf(std::uint64_t id) {
  const std::scoped_lock lock(shared_->mutex);
  return streamer_.stateOf(shared_->scene.binding(id).serial);
}

}  // namespace myr::render
