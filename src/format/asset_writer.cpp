#include "format/asset_writer.h"

#include <cstring>
#include <utility>

#include "core/error.h"
#include "format/compression.h"
#include "format/page_planes.h"

namespace myr::format {
namespace {

/// The sections of a file, as the records that go in them.
struct Tables {
  std::vector<MeshRecord> meshes;
  std::vector<layout::Node> tree;
  std::vector<GroupRecord> groups;
  std::vector<std::uint32_t> parents;
  std::vector<SceneRecord> scenes;
  std::vector<SceneNodeRecord> scene_nodes;
  std::vector<MaterialRecord> materials;
  std::vector<MapRecord> maps;
  std::vector<ImageRecord> images;
  std::vector<ImagePageRecord> image_pages;
  std::vector<CameraRecord> cameras;
  std::vector<LightRecord> lights;
  std::vector<LobesRecord> lobes;
  std::vector<VariantRecord> variants;
  std::vector<MaterialSwap> swaps;
  std::vector<BoneRecord> bones;
  std::vector<float> morph_reaches;
  std::vector<NodePartsRecord> node_parts;
  std::vector<float> morph_weights;
  std::vector<SkinRecord> skins;
  std::vector<JointRecord> joints;
  std::vector<ClipRecord> clips;
  std::vector<TrackRecord> tracks;
  std::vector<float> keys;
  std::vector<PlantRecord> plants;
  std::vector<std::uint32_t> warnings;
  std::vector<char> names{'\0'};
  std::vector<ByteSpan> pages;
  std::uint64_t page_bytes = 0;

  std::uint32_t addName(const std::string& name) {
    if (name.empty()) return 0;
    const auto offset = static_cast<std::uint32_t>(names.size());
    names.insert(names.end(), name.begin(), name.end());
    names.push_back('\0');
    return offset;
  }

  /// Returns its offset.
  std::uint64_t addPage(ByteSpan stored) {
    pages.push_back(stored);
    return std::exchange(page_bytes, page_bytes + stored.size());
  }

  /// Of the next mesh.
  void addPlant(const Plant& plant) {
    const Impostor impostor = plant.impostor.value_or(Impostor{});
    plants.push_back({.mesh = static_cast<std::uint32_t>(meshes.size()),
                      .root = plant.root,
                      .up = plant.up,
                      .height = plant.height,
                      .crown_radius = plant.crown_radius,
                      .trunk_radius = plant.trunk_radius,
                      .sphere = impostor.sphere,
                      .error = impostor.error,
                      .views = impostor.views,
                      .color_image = impostor.color_image,
                      .shape_image = impostor.shape_image,
                      .material = impostor.material,
                      .metallic = impostor.metallic});
  }

  void addMesh(const BuiltMesh& built) {
    const Hierarchy& mesh = built.hierarchy;
    if (mesh.plant) addPlant(*mesh.plant);
    meshes.push_back(
        {.origin = {mesh.origin.x, mesh.origin.y, mesh.origin.z},
         .step = mesh.step,
         .snap_error = mesh.snap_error,
         .name = addName(mesh.name),
         .source_triangles = mesh.source_triangles,
         .attributes = mesh.attributes,
         .node_count = static_cast<std::uint32_t>(mesh.nodes.size()),
         .group_count = mesh.groupCount(),
         .bone_count = static_cast<std::uint32_t>(mesh.bones.size()),
         .morph_count = static_cast<std::uint32_t>(mesh.morph_reaches.size()),
         .flags = (mesh.has_pieces ? kMeshHasPieces : 0) | (mesh.has_depth_bias ? kMeshHasDepthBias : 0) |
                  (mesh.lifts ? kMeshLifts : 0) | (mesh.has_proxies ? kMeshHasProxies : 0),
         .impostor_materials = mesh.plant && mesh.plant->impostor ? mesh.plant->impostor->material_count : 0});
    for (const Bone& bone : mesh.bones)
      bones.push_back(
          {.min = bone.box.min, .max = bone.box.max, .joint = bone.joint | (bone.is_dual ? kBoneIsDual : 0)});
    morph_reaches.insert(morph_reaches.end(), mesh.morph_reaches.begin(), mesh.morph_reaches.end());
    tree.insert(tree.end(), mesh.nodes.begin(), mesh.nodes.end());
    for (std::uint32_t i = 0; i < mesh.groupCount(); ++i) {
      const StoredPage& page = built.pages[i];
      GroupRecord& record = groups.emplace_back(mesh.groups[i].record);
      record.page_offset = addPage(page.bytes);
      record.page_checksum = checksum(page.bytes);
      record.stored_size = static_cast<std::uint32_t>(page.bytes.size());
      record.page_size = page.page_size;
      record.planes_size = page.planes_size;
      record.parent_count = static_cast<std::uint16_t>(mesh.groups[i].parents.size());
      parents.insert(parents.end(), mesh.groups[i].parents.begin(), mesh.groups[i].parents.end());
    }
  }

  void addImage(const BuiltImage& image) {
    images.push_back({.size = image.size,
                      .mean = {image.mean.r, image.mean.g, image.mean.b, image.mean.a},
                      .name = addName(image.name),
                      .kind = static_cast<std::uint16_t>(image.kind),
                      .coding = image.is_exact ? kExactTilesCoding : kLossyTilesCoding});
    for (std::size_t i = 0; i < image.tiles.size(); ++i) {
      const Bytes& tile = image.tiles[i];
      image_pages.push_back({.offset = addPage(tile),
                             .checksum = checksum(tile),
                             .stored_size = static_cast<std::uint32_t>(tile.size()),
                             .form = static_cast<std::uint16_t>(image.forms[i])});
    }
  }

  void addMaterial(const Material& material) {
    for (std::uint8_t role = 0; role < kMapRoles; ++role) {
      const Map& map = material.maps[role];
      if (map.image == kNone) continue;
      maps.push_back({.transform = {map.transform[0], map.transform[1], map.transform[2]},
                      .strength = map.strength,
                      .material = static_cast<std::uint32_t>(materials.size()),
                      .image = map.image,
                      .role = role,
                      .uv_set = map.uv_set,
                      .wrap = {static_cast<std::uint8_t>(map.wrap[0]), static_cast<std::uint8_t>(map.wrap[1])},
                      .flags = map.nearest ? kMapNearest : 0});
    }
    if (material.lobes != Lobes{}) lobes.push_back({material.lobes, static_cast<std::uint32_t>(materials.size())});
    materials.push_back({.base_color = material.base_color,
                         .emissive = material.emissive,
                         .metallic = material.metallic,
                         .roughness = material.roughness,
                         .alpha_cutoff = material.alpha_cutoff,
                         .name = addName(material.name),
                         .alpha_mode = static_cast<std::uint8_t>(material.alpha_mode),
                         .double_sided = static_cast<std::uint8_t>(material.double_sided),
                         .unlit = static_cast<std::uint8_t>(material.unlit)});
  }

  void addNode(const SceneNode& node) {
    if (node.parts) {
      node_parts.push_back({.translation = node.parts->translation,
                            .rotation = node.parts->rotation,
                            .scale = node.parts->scale,
                            .node = static_cast<std::uint32_t>(scene_nodes.size())});
    }
    SceneNodeRecord record{.name = addName(node.name),
                           .parent = node.parent,
                           .mesh = node.mesh,
                           .camera = node.camera,
                           .skin_plus_one = node.skin + 1,
                           .morph_count = static_cast<std::uint32_t>(node.morph_weights.size())};
    const glm::dmat4 rows = glm::transpose(node.parent_from_node);
    std::memcpy(record.parent_from_node.data(), &rows, sizeof record.parent_from_node);
    scene_nodes.push_back(record);
    morph_weights.insert(morph_weights.end(), node.morph_weights.begin(), node.morph_weights.end());
  }

  void addSkin(const Skin& skin) {
    skins.push_back({.name = addName(skin.name), .joint_count = static_cast<std::uint32_t>(skin.joints.size())});
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      const glm::mat3x4& rows = skin.inverse_binds[i];
      joints.push_back({.inverse_bind = {rows[0], rows[1], rows[2]}, .node = skin.joints[i]});
    }
  }

  void addClip(const Clip& clip) {
    clips.push_back({.name = addName(clip.name), .track_count = static_cast<std::uint32_t>(clip.tracks.size())});
    for (const Track& track : clip.tracks) {
      tracks.push_back({.node = track.node,
                        .key_count = static_cast<std::uint32_t>(track.times.size()),
                        .value_count = static_cast<std::uint32_t>(track.values.size()),
                        .property = static_cast<std::uint8_t>(track.property),
                        .interpolation = static_cast<std::uint8_t>(track.interpolation)});
      keys.insert(keys.end(), track.times.begin(), track.times.end());
      keys.insert(keys.end(), track.values.begin(), track.values.end());
    }
  }

  void addScene(const SceneDescription& scene) {
    scenes.push_back({.bounds_min = scene.bounds.min, .bounds_max = scene.bounds.max});
    for (const SceneNode& node : scene.nodes) addNode(node);
    for (const Skin& skin : scene.skins) addSkin(skin);
    for (const Clip& clip : scene.clips) addClip(clip);
    for (const Material& material : scene.materials) addMaterial(material);
    for (const Variant& variant : scene.variants) {
      variants.push_back({addName(variant.name), static_cast<std::uint32_t>(variant.swaps.size())});
      swaps.insert(swaps.end(), variant.swaps.begin(), variant.swaps.end());
    }
    for (const Light& light : scene.lights) {
      lights.push_back({.color = light.color,
                        .intensity = light.intensity,
                        .range = light.range,
                        .inner_cone_angle = light.inner_cone_angle,
                        .outer_cone_angle = light.outer_cone_angle,
                        .name = addName(light.name),
                        .node = light.node,
                        .kind = static_cast<std::uint8_t>(light.kind),
                        .no_shadow = static_cast<std::uint8_t>(light.no_shadow),
                        .radius = light.radius});
    }
    for (const Camera& camera : scene.cameras) {
      cameras.push_back({.vertical_fov = camera.vertical_fov,
                         .orthographic_height = camera.orthographic_height,
                         .near_plane = camera.near_plane,
                         .far_plane = camera.far_plane,
                         .name = addName(camera.name)});
    }
  }
};

struct Section {
  template <typename Record>
  Section(const Tag& tag, const std::vector<Record>& records) {
    const ByteSpan bytes = std::as_bytes(std::span(records));
    if (bytes.size() > kMaxSectionBytes) fail(ErrorCode::kUnsupported, "section {} is too large", toString(tag));
    stored = compress(bytes);
    record = {.tag = tag,
              .flags = kSectionRequired,
              .record_size = sizeof(Record),
              .record_count = static_cast<std::uint32_t>(records.size()),
              .stored_size = stored.size(),
              .checksum = checksum(stored)};
  }

  SectionRecord record{};
  Bytes stored;
};

/// The header and the directory.
Bytes encodeFront(std::span<const Section> sections, std::uint64_t page_bytes) {
  Bytes front(sizeof(FileHeader) + (sections.size() * sizeof(SectionRecord)));
  std::uint64_t end = front.size();
  for (std::size_t i = 0; i < sections.size(); ++i) {
    SectionRecord record = sections[i].record;
    record.offset = std::exchange(end, end + record.stored_size);
    std::memcpy(&front[sizeof(FileHeader) + (i * sizeof record)], &record, sizeof record);
  }
  FileHeader header{.magic = kMagic,
                    .version = kVersion,
                    .section_count = static_cast<std::uint32_t>(sections.size()),
                    .file_size = end + page_bytes};
  std::memcpy(front.data(), &header, sizeof header);
  header.checksum = checksum(front);
  std::memcpy(front.data(), &header, sizeof header);
  return front;
}

}  // namespace

StoredPage::StoredPage(const Page& page) : page_size(static_cast<std::uint32_t>(page.words().size_bytes())) {
  const std::vector<Bytes> planes = splitIntoPlanes(page);
  std::size_t size = 0;
  for (const Bytes& plane : planes) size += plane.size();
  // Each plane costs a header, so a small page may do better without them.
  constexpr std::size_t kSmallPage = 2048;
  if (page_size < kSmallPage || size > kMaxPageBytes) bytes = compress(std::as_bytes(page.words()));
  if (size > kMaxPageBytes) return;
  if (Bytes other = compressApart(planes); bytes.empty() || other.size() < bytes.size()) {
    bytes = std::move(other);
    planes_size = static_cast<std::uint32_t>(size);
  }
}

std::vector<std::uint32_t> StoredPage::words(std::uint32_t cluster_count) const {
  return unpackPage(
      bytes,
      {.page_size = page_size, .cluster_count = static_cast<std::uint16_t>(cluster_count), .planes_size = planes_size});
}

void writeAsset(const std::string& path, std::span<const BuiltMesh> meshes, std::span<const BuiltImage> images,
                const SceneDescription& scene, std::span<const std::string> warnings) {
  within(path, [&] {
    Tables tables;
    for (const BuiltMesh& mesh : meshes) tables.addMesh(mesh);
    for (const BuiltImage& image : images) tables.addImage(image);
    tables.addScene(scene);
    for (const std::string& warning : warnings) tables.warnings.push_back(tables.addName(warning));

    std::vector<Section> sections{
        {kMeshesTag, tables.meshes},
        {kTreeTag, tables.tree},
        {kGroupsTag, tables.groups},
        {kParentsTag, tables.parents},
        {kSceneTag, tables.scenes},
        {kSceneNodesTag, tables.scene_nodes},
        {kMaterialsTag, tables.materials},
        {kMapsTag, tables.maps},
        {kImagesTag, tables.images},
        {kImagePagesTag, tables.image_pages},
        {kCamerasTag, tables.cameras},
        {kNamesTag, tables.names},
        {kLightsTag, tables.lights},
        {kLobesTag, tables.lobes},
        {kVariantsTag, tables.variants},
        {kSwapsTag, tables.swaps},
        {kBonesTag, tables.bones},
        {kMorphReachesTag, tables.morph_reaches},
        {kNodePartsTag, tables.node_parts},
        {kMorphWeightsTag, tables.morph_weights},
        {kSkinsTag, tables.skins},
        {kJointsTag, tables.joints},
        {kClipsTag, tables.clips},
        {kTracksTag, tables.tracks},
        {kKeysTag, tables.keys},
        {kPlantsTag, tables.plants},
        {kWarningsTag, tables.warnings},
    };
    std::erase_if(sections,
                  [](const Section& each) { return each.record.record_count == 0 && isOptional(each.record.tag); });
    const Bytes front = encodeFront(sections, tables.page_bytes);
    std::vector<ByteSpan> pieces{front};
    for (const Section& section : sections) pieces.emplace_back(section.stored);
    pieces.insert(pieces.end(), tables.pages.begin(), tables.pages.end());
    writeFileAtomically(path, pieces);
  });
}

}  // namespace myr::format
