#include "format/asset.h"

#include <bit>
#include <cstring>
#include <utility>

#include "core/error.h"
#include "format/compression.h"
#include "format/directory.h"
#include "format/image_pages.h"
#include "format/page_planes.h"

namespace myr::format {
namespace {

class Names {
 public:
  explicit Names(const Directory& directory) : directory_(&directory), text_(directory.read<char>(kNamesTag)) {
    checkData(!text_.empty() && text_.back() == '\0', "the names are not terminated");
  }

  [[nodiscard]] std::string at(std::uint32_t offset) const {
    checkData(offset < text_.size(), "a name is out of range");
    const std::string_view name = &text_[offset];
    directory_->claim(name.size());  // any number of records may share a long one
    return std::string(name);
  }

 private:
  const Directory* directory_;
  std::vector<char> text_;
};

/// A section whose records belong, run after run, to the records of another.
template <typename Record>
class Runs {
 public:
  Runs(const Directory& directory, const Tag& tag) : records_(directory.read<Record>(tag)), tag_(tag) {}

  std::vector<Record> take(std::size_t count) {
    checkData(count <= records_.size() - next_, "section {} is too short", toString(tag_));
    const auto run = std::span(records_).subspan(std::exchange(next_, next_ + count), count);
    return {run.begin(), run.end()};
  }

 private:
  std::vector<Record> records_;
  Tag tag_;
  std::size_t next_ = 0;
};

Plant toPlant(const PlantRecord& record, std::uint32_t impostor_materials) {
  Plant plant{.root = record.root,
              .up = record.up,
              .height = record.height,
              .crown_radius = record.crown_radius,
              .trunk_radius = record.trunk_radius};
  if (record.views != 0) {
    plant.impostor = {.sphere = record.sphere,
                      .error = record.error,
                      .views = record.views,
                      .color_image = record.color_image,
                      .shape_image = record.shape_image,
                      .material = record.material,
                      .material_count = impostor_materials,
                      .metallic = record.metallic};
  }
  return plant;
}

std::vector<Hierarchy> readMeshes(const Directory& directory, const Names& names) {
  const std::vector<PlantRecord> plants = directory.read<PlantRecord>(kPlantsTag);
  auto plant = plants.begin();
  Runs<layout::Node> tree(directory, kTreeTag);
  Runs<GroupRecord> groups(directory, kGroupsTag);
  Runs<std::uint32_t> parents(directory, kParentsTag);
  Runs<BoneRecord> bones(directory, kBonesTag);
  Runs<float> morph_reaches(directory, kMorphReachesTag);
  std::vector<Hierarchy> meshes;
  for (const MeshRecord& record : directory.read<MeshRecord>(kMeshesTag)) {
    Hierarchy mesh{.name = names.at(record.name),
                   .origin = {record.origin[0], record.origin[1], record.origin[2]},
                   .step = record.step,
                   .snap_error = record.snap_error,
                   .source_triangles = record.source_triangles,
                   .attributes = record.attributes,
                   .morph_reaches = morph_reaches.take(record.morph_count),
                   .nodes = tree.take(record.node_count),
                   .has_pieces = (record.flags & kMeshHasPieces) != 0,
                   .has_depth_bias = (record.flags & kMeshHasDepthBias) != 0,
                   .has_proxies = (record.flags & kMeshHasProxies) != 0,
                   .lifts = (record.flags & kMeshLifts) != 0};
    if (plant != plants.end() && plant->mesh == meshes.size())
      mesh.plant = toPlant(*plant++, record.impostor_materials);
    for (const BoneRecord& bone : bones.take(record.bone_count)) {
      mesh.bones.push_back({.joint = bone.joint & ~kBoneIsDual,
                            .box = {.min = bone.min, .max = bone.max},
                            .is_dual = (bone.joint & kBoneIsDual) != 0});
    }
    for (const GroupRecord& group : groups.take(record.group_count)) {
      mesh.groups.push_back({.record = group, .parents = parents.take(group.parent_count)});
    }
    within(formatted("mesh {}", meshes.size()), [&] { mesh.validate(); });
    meshes.push_back(std::move(mesh));
  }
  checkData(plant == plants.end(), "section {} is out of order, or names a mesh that does not exist",
            toString(kPlantsTag));
  return meshes;
}

std::vector<StoredImage> readImages(const Directory& directory, const Names& names) {
  Runs<ImagePageRecord> pages(directory, kImagePagesTag);
  std::vector<StoredImage> images;
  for (const ImageRecord& record : directory.read<ImageRecord>(kImagesTag)) {
    if (record.coding > kLossyTilesCoding || record.kind > static_cast<std::uint16_t>(ImageKind::kData)) {
      fail(ErrorCode::kUnsupported, "image {} is of a kind that this Myriad does not know: update Myriad",
           images.size());
    }
    const bool is_banded = record.coding == kBandedCoding;
    const auto fits = [&](std::uint32_t side) {
      return is_banded ? std::has_single_bit(side) && side <= kMaxBandedSide : side >= 1 && side <= kMaxImageSide;
    };
    checkData(fits(record.size.x) && fits(record.size.y), "image {} cannot have {} by {} texels", images.size(),
              record.size.x, record.size.y);
    const auto own = pages.take(is_banded ? planImagePages(record.size).size() : listTiles(record.size).size());
    const auto hasForm = [&](const ImagePageRecord& tile) {
      return tile.form <= static_cast<std::uint16_t>(TileForm::kNeedless) &&
             (tile.form != static_cast<std::uint16_t>(TileForm::kGrey) ||
              record.kind == static_cast<std::uint16_t>(ImageKind::kData));
    };
    checkData(is_banded || std::ranges::all_of(own, hasForm), "image {} has a tile of a form that it cannot have",
              images.size());
    images.push_back({.name = names.at(record.name),
                      .size = record.size,
                      .kind = static_cast<ImageKind>(record.kind),
                      .mean = {record.mean[0], record.mean[1], record.mean[2], record.mean[3]},
                      .is_exact = is_banded ? isSmallImage(record.size) : record.coding == kExactTilesCoding,
                      .is_banded = is_banded,
                      .pages = {own.begin(), own.end()}});
  }
  return images;
}

/// Format 1 does not say which images must stay exact: besides the small ones, atlases and what is filtered as nearest.
void keepExact(std::span<StoredImage> images, std::size_t model_images, std::span<const Material> materials) {
  for (StoredImage& atlas : images.subspan(model_images)) atlas.is_exact = true;
  for (const Material& material : materials) {
    for (const Map& map : material.maps) {
      if (map.nearest && map.image < images.size()) images[map.image].is_exact = true;
    }
  }
}

/// Checks the impostors against the rest of the file. Returns how many images come before their atlases.
std::size_t validateImpostors(std::span<const Hierarchy> meshes, std::span<const StoredImage> images,
                              std::size_t material_count) {
  std::size_t end = images.size();
  for (std::size_t i = meshes.size(); i-- > 0;) {
    const std::optional<Plant>& plant = meshes[i].plant;
    if (!plant || !plant->impostor) continue;
    const Impostor& impostor = *plant->impostor;
    checkData(end >= 2 && impostor.color_image == end - 2 && impostor.shape_image == end - 1,
              "mesh {}: its impostor names the wrong images", i);
    end -= 2;
    const StoredImage& color = images[impostor.color_image];
    const StoredImage& shape = images[impostor.shape_image];
    checkData(color.kind == ImageKind::kColor && shape.kind == ImageKind::kData && color.size == shape.size &&
                  color.size.x == color.size.y && impostor.views <= color.size.x,
              "mesh {}: its impostor's images are of the wrong kind or size", i);
    checkData(impostor.material < material_count && impostor.material_count <= material_count - impostor.material,
              "mesh {}: its impostor names a material that does not exist", i);
  }
  return end;
}

std::vector<Material> readMaterials(const Directory& directory, const Names& names) {
  std::vector<Material> materials;
  for (const MaterialRecord& record : directory.read<MaterialRecord>(kMaterialsTag)) {
    materials.push_back({.name = names.at(record.name),
                         .base_color = record.base_color,
                         .emissive = record.emissive,
                         .metallic = record.metallic,
                         .roughness = record.roughness,
                         .alpha_cutoff = record.alpha_cutoff,
                         .alpha_mode = static_cast<AlphaMode>(record.alpha_mode),
                         .double_sided = record.double_sided != 0,
                         .unlit = record.unlit != 0});
  }
  for (const LobesRecord& record : directory.read<LobesRecord>(kLobesTag)) {
    checkData(record.material < materials.size(), "lobes name a material that does not exist");
    materials[record.material].lobes = record.lobes;
  }
  for (const MapRecord& record : directory.read<MapRecord>(kMapsTag)) {
    checkData(record.material < materials.size(), "a map names a material that does not exist");
    if (record.role >= kMapRoles) continue;
    materials[record.material].maps[record.role] = {
        .image = record.image,
        .transform = {record.transform[0], record.transform[1], record.transform[2]},
        .strength = record.strength,
        .uv_set = record.uv_set,
        .wrap = {static_cast<Wrap>(record.wrap[0]), static_cast<Wrap>(record.wrap[1])},
        .nearest = (record.flags & kMapNearest) != 0};
  }
  return materials;
}

std::vector<SceneNode> readNodes(const Directory& directory, const Names& names) {
  const std::vector<SceneNodeRecord> records = directory.read<SceneNodeRecord>(kSceneNodesTag);
  Runs<float> morph_weights(directory, kMorphWeightsTag);
  std::vector<SceneNode> nodes;
  nodes.reserve(records.size());
  for (const SceneNodeRecord& record : records) {
    glm::dmat4 rows(1.0);
    std::memcpy(&rows[0].x, record.parent_from_node.data(), sizeof record.parent_from_node);
    nodes.push_back({.name = names.at(record.name),
                     .parent_from_node = glm::transpose(rows),
                     .parent = record.parent,
                     .mesh = record.mesh,
                     .camera = record.camera,
                     .skin = record.skin_plus_one - 1,
                     .morph_weights = morph_weights.take(record.morph_count)});
  }
  for (const NodePartsRecord& record : directory.read<NodePartsRecord>(kNodePartsTag)) {
    checkData(record.node < nodes.size(), "section {} names a node that does not exist", toString(kNodePartsTag));
    nodes[record.node].parts = {.translation = record.translation, .rotation = record.rotation, .scale = record.scale};
  }
  return nodes;
}

std::vector<Skin> readSkins(const Directory& directory, const Names& names) {
  Runs<JointRecord> joints(directory, kJointsTag);
  std::vector<Skin> skins;
  for (const SkinRecord& record : directory.read<SkinRecord>(kSkinsTag)) {
    Skin& skin = skins.emplace_back(Skin{.name = names.at(record.name)});
    for (const JointRecord& joint : joints.take(record.joint_count)) {
      skin.joints.push_back(joint.node);
      skin.inverse_binds.emplace_back(joint.inverse_bind[0], joint.inverse_bind[1], joint.inverse_bind[2]);
    }
  }
  return skins;
}

std::vector<Clip> readClips(const Directory& directory, const Names& names) {
  Runs<TrackRecord> tracks(directory, kTracksTag);
  Runs<float> keys(directory, kKeysTag);
  std::vector<Clip> clips;
  for (const ClipRecord& record : directory.read<ClipRecord>(kClipsTag)) {
    Clip& clip = clips.emplace_back(Clip{.name = names.at(record.name)});
    for (const TrackRecord& track : tracks.take(record.track_count)) {
      clip.tracks.push_back({.node = track.node,
                             .property = static_cast<Property>(track.property),
                             .interpolation = static_cast<Interpolation>(track.interpolation),
                             .times = keys.take(track.key_count),
                             .values = keys.take(track.value_count)});
    }
  }
  return clips;
}

std::vector<std::string> readWarnings(const Directory& directory, const Names& names) {
  const std::vector<std::uint32_t> offsets = directory.read<std::uint32_t>(kWarningsTag);
  directory.claim(offsets.size() * sizeof(std::string));
  std::vector<std::string> warnings;
  warnings.reserve(offsets.size());
  for (const std::uint32_t offset : offsets) warnings.push_back(names.at(offset));
  return warnings;
}

SceneDescription readScene(const Directory& directory, const Names& names) {
  const std::vector<SceneRecord> whole = directory.read<SceneRecord>(kSceneTag);
  checkData(whole.size() == 1, "section {} must have one record", toString(kSceneTag));
  SceneDescription scene{.materials = readMaterials(directory, names),
                         .nodes = readNodes(directory, names),
                         .skins = readSkins(directory, names),
                         .clips = readClips(directory, names),
                         .bounds = {.min = whole.front().bounds_min, .max = whole.front().bounds_max}};
  for (const CameraRecord& record : directory.read<CameraRecord>(kCamerasTag)) {
    scene.cameras.push_back({.name = names.at(record.name),
                             .vertical_fov = record.vertical_fov,
                             .orthographic_height = record.orthographic_height,
                             .near_plane = record.near_plane,
                             .far_plane = record.far_plane});
  }
  for (const LightRecord& record : directory.read<LightRecord>(kLightsTag)) {
    scene.lights.push_back({.name = names.at(record.name),
                            .node = record.node,
                            .kind = static_cast<LightKind>(record.kind),
                            .color = record.color,
                            .intensity = record.intensity,
                            .range = record.range,
                            .inner_cone_angle = record.inner_cone_angle,
                            .outer_cone_angle = record.outer_cone_angle,
                            .radius = record.radius,
                            .no_shadow = record.no_shadow != 0});
  }
  Runs<MaterialSwap> swaps(directory, kSwapsTag);
  for (const VariantRecord& record : directory.read<VariantRecord>(kVariantsTag))
    scene.addVariant({names.at(record.name), swaps.take(record.swap_count)});
  return scene;
}

}  // namespace

Asset::Asset(const std::string& path) : Asset(path, within(path, [&] { return openFileSource(path); })) {}

Asset::Asset(std::string name, std::unique_ptr<ByteSource> file) : path_(std::move(name)), file_(std::move(file)) {
  within(path_, [&] {
    const Directory directory(*file_);
    const Names names(directory);
    version_ = directory.version();
    pages_offset_ = directory.end();
    meshes_ = readMeshes(directory, names);
    images_ = readImages(directory, names);
    std::vector<ImageKind> kinds;
    for (const StoredImage& image : images_) {
      kinds.push_back(image.kind);
      for (const ImagePageRecord& page : image.pages) image_bytes_ += page.stored_size;
    }
    checkData(image_bytes_ <= file_->size() - pages_offset_, "its images are larger than the file");
    scene_ = readScene(directory, names);
    warnings_ = readWarnings(directory, names);
    model_images_ = validateImpostors(meshes_, images_, scene_.materials.size());
    keepExact(images_, model_images_, scene_.materials);
    scene_.validate(meshes_.size(), std::span(kinds).first(model_images_));
    std::vector<MeshNeeds> needs;
    needs.reserve(meshes_.size());
    for (const Hierarchy& mesh : meshes_) {
      needs.push_back({.joints = mesh.bones.empty() ? 0 : std::size_t{mesh.bones.back().joint} + 1,
                       .morph_weights = mesh.morph_reaches.size()});
    }
    scene_.validateAnimation(needs);
    for (const Tag& tag : {kClipsTag, kTracksTag, kKeysTag}) clip_bytes_ += directory.storedSize(tag);
  });
}

Page Asset::readPage(std::uint32_t mesh, std::uint32_t group) const {
  return within(pageName(mesh, group), [&] {
    const GroupRecord& record = meshes_[mesh].groups[group].record;
    return unpack(mesh, group, file_->read(offsetInFile(record.page_offset), record.stored_size));
  });
}

void Asset::startRead(std::uint32_t mesh, std::uint32_t group, ByteSource::Done done) const {
  const GroupRecord& record = meshes_[mesh].groups[group].record;
  file_->startRead(offsetInFile(record.page_offset), record.stored_size, std::move(done));
}

Page Asset::unpack(std::uint32_t mesh, std::uint32_t group, ByteSpan stored) const {
  const GroupRecord& record = meshes_[mesh].groups[group].record;
  checkStored(stored, record.page_checksum, record.planes_size != 0 ? record.planes_size : record.page_size);
  return {unpackPage(stored, record), meshes_[mesh], group, scene_.materials.size()};
}

std::string Asset::pageName(std::uint32_t mesh, std::uint32_t group) const {
  return formatted("{}: page {} of mesh {}", path_, group, mesh);
}

ImageReader Asset::imageReader(std::uint32_t image) const {
  return {*file_, pages_offset_, images_[image], formatted("{}: image {}", path_, image)};
}

std::uint64_t Asset::offsetInFile(std::uint64_t page_offset) const {
  checkData(page_offset < file_->size(), "it lies past the end of the file");
  return pages_offset_ + page_offset;
}

}  // namespace myr::format
