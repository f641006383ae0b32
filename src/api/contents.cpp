#include <myriad/contents.h>

#include <glm/gtc/type_ptr.hpp>

#include "api/boundary.h"
#include "api/objects.h"

using namespace myr;
using namespace myr::api;

static_assert(kNone == MYR_NONE && static_cast<int>(AlphaMode::kBlend) == MYR_ALPHA_BLEND);
static_assert(static_cast<int>(Wrap::kMirror) == MYR_WRAP_MIRROR &&
              static_cast<int>(ImageKind::kData) == MYR_IMAGE_DATA);
static_assert(static_cast<int>(Property::kMorphWeights) == MYR_PROPERTY_MORPH_WEIGHTS &&
              static_cast<int>(Interpolation::kCubic) == MYR_INTERPOLATION_CUBIC);
static_assert(static_cast<int>(LightKind::kSpot) == MYR_LIGHT_SPOT && sizeof(MaterialSwap) == sizeof(MyrMaterialSwap));
static_assert(sizeof(glm::mat3x4) == sizeof(MyrAffine) && kMaxUvSets == MYR_MAX_UV_SETS);

namespace {

/// In the order of MapRole.
auto mapsOf(auto& material) {
  auto& lobes = material.lobes;
  return std::array{&material.base_color_map,       &material.normal_map,        &material.metallic_roughness_map,
                    &material.occlusion_map,        &material.emissive_map,      &lobes.clearcoat_map,
                    &lobes.clearcoat_roughness_map, &lobes.clearcoat_normal_map, &lobes.sheen_color_map,
                    &lobes.sheen_roughness_map,     &lobes.specular_map,         &lobes.specular_color_map,
                    &lobes.anisotropy_map,          &lobes.iridescence_map,      &lobes.film_thickness_map,
                    &lobes.transmission_map,        &lobes.thickness_map};
}

Lobes copyLobes(const MyrLobes& lobes) {
  if (!lobes.present) return {};
  checkReserved(lobes, "a material's lobes");
  return {.clearcoat = lobes.clearcoat,
          .clearcoat_roughness = lobes.clearcoat_roughness,
          .sheen_color = glm::make_vec3(lobes.sheen_color),
          .sheen_roughness = lobes.sheen_roughness,
          .specular = lobes.specular,
          .specular_color = glm::make_vec3(lobes.specular_color),
          .ior = lobes.ior,
          .anisotropy = lobes.anisotropy,
          .anisotropy_rotation = lobes.anisotropy_rotation,
          .iridescence = lobes.iridescence,
          .film_ior = lobes.film_ior,
          .film_thickness = glm::make_vec2(lobes.film_thickness),
          .transmission = lobes.transmission,
          .thickness = lobes.thickness,
          .attenuation_color = glm::make_vec3(lobes.attenuation_color),
          .attenuation_distance = lobes.attenuation_distance,
          .dispersion = lobes.dispersion};
}

/// Without their maps.
MyrLobes describeLobes(const Lobes& lobes, bool present) {
  return {.present = present,
          .clearcoat = lobes.clearcoat,
          .clearcoat_roughness = lobes.clearcoat_roughness,
          .sheen_color = {lobes.sheen_color.r, lobes.sheen_color.g, lobes.sheen_color.b},
          .sheen_roughness = lobes.sheen_roughness,
          .specular = lobes.specular,
          .specular_color = {lobes.specular_color.r, lobes.specular_color.g, lobes.specular_color.b},
          .ior = lobes.ior,
          .anisotropy = lobes.anisotropy,
          .anisotropy_rotation = lobes.anisotropy_rotation,
          .iridescence = lobes.iridescence,
          .film_ior = lobes.film_ior,
          .film_thickness = {lobes.film_thickness.x, lobes.film_thickness.y},
          .transmission = lobes.transmission,
          .thickness = lobes.thickness,
          .attenuation_color = {lobes.attenuation_color.r, lobes.attenuation_color.g, lobes.attenuation_color.b},
          .attenuation_distance = lobes.attenuation_distance,
          .dispersion = lobes.dispersion};
}

Map copyMap(const MyrMap& map) {
  if (!map.present) return {};
  checkArgument(map.image != MYR_NONE, "a map is present, but has no image");
  checkArgument(map.uv_set < kMaxUvSets, "a map has an unknown set of UVs");
  checkReserved(map, "a map");
  const auto wrap = [](MyrWrap mode) { return static_cast<Wrap>(knownValue(mode, MYR_WRAP_MIRROR, "a map's wrap")); };
  const glm::mat3x2 transform = glm::make_mat3x2(&map.transform[0][0]);
  return {.image = map.image,
          .transform = transform == glm::mat3x2(0.0F) ? glm::mat3x2(1.0F) : transform,
          .strength = orDefault(map.strength, 1.0F),
          .uv_set = static_cast<std::uint8_t>(map.uv_set),
          .wrap = {wrap(map.wrap[0]), wrap(map.wrap[1])},
          .nearest = map.nearest};
}

MyrMap describeMap(const Map& map) {
  if (map.image == kNone) return {};
  MyrMap result{.present = true,
                .nearest = map.nearest,
                .image = map.image,
                .uv_set = map.uv_set,
                .wrap = {static_cast<MyrWrap>(map.wrap[0]), static_cast<MyrWrap>(map.wrap[1])},
                .strength = map.strength};
  std::memcpy(result.transform, &map.transform, sizeof result.transform);
  return result;
}

template <typename T>
const T* dataOrNull(const std::vector<T>& values) {
  return values.empty() ? nullptr : values.data();
}

}  // namespace

MyrContents::MyrContents(const Source& source)
    : scene(&source.scene),
      mesh_count(source.meshes.size()),
      world_from_node(scene->worldTransforms()),
      source_(&source) {
  for (const auto& [name, image, make] : source.images) {
    images.push_back({.kind = static_cast<MyrImageKind>(image.kind),
                      .width = image.size.x,
                      .height = image.size.y,
                      .name = name.c_str()});
  }
}

const std::uint8_t* MyrContents::texelsOf(std::uint32_t image) const {
  if (source_ == nullptr) return nullptr;
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const Image>& loaded = loaded_[image];
  if (!loaded) loaded = source_->images[image].load();
  return &loaded->texels.front().r;
}

MyrContents::MyrContents(const format::Asset& asset)
    : scene(&asset.scene()), mesh_count(asset.meshes().size()), world_from_node(scene->worldTransforms()) {
  for (const format::StoredImage& image : asset.modelImages()) {
    images.push_back({.kind = static_cast<MyrImageKind>(image.kind),
                      .width = image.size.x,
                      .height = image.size.y,
                      .name = image.name.c_str()});
  }
}

MyrTriangleMesh api::describe(const TriangleMesh& mesh) {
  const auto first = [](const auto& vectors) { return vectors.empty() ? nullptr : &vectors.front().x; };
  MyrTriangleMesh result{.vertex_count = static_cast<std::uint32_t>(mesh.positions.size()),
                         .triangle_count = static_cast<std::uint32_t>(mesh.triangles.size()),
                         .name = mesh.name.c_str(),
                         .origin = {mesh.origin.x, mesh.origin.y, mesh.origin.z},
                         .positions = first(mesh.positions),
                         .normals = first(mesh.normals),
                         .uvs = first(mesh.uvs),
                         .colors = first(mesh.colors),
                         .indices = first(mesh.triangles),
                         .materials = mesh.materials.data(),
                         .second_uvs = first(mesh.second_uvs),
                         .tangents = first(mesh.tangents),
                         .influences = mesh.deformation.influences,
                         .morph_count = mesh.deformation.morph_count,
                         .joints = dataOrNull(mesh.deformation.joints),
                         .weights = dataOrNull(mesh.deformation.weights),
                         .morph_positions = first(mesh.deformation.morph_positions),
                         .morph_normals = first(mesh.deformation.morph_normals)};
  std::ranges::transform(mesh.more_uvs, std::begin(result.more_uvs), first);
  result.dual_quaternion_joints = mesh.deformation.dual_joints;
  return result;
}

Image api::copyImageShape(const MyrImage& from) {
  const glm::uvec2 size(from.width, from.height);
  checkArgument(std::min(size.x, size.y) >= 1 && std::max(size.x, size.y) <= kMaxImageSide,
                "it cannot have {} by {} texels; a side has from 1 to {}", size.x, size.y, kMaxImageSide);
  return {.size = size, .kind = static_cast<ImageKind>(knownValue(from.kind, MYR_IMAGE_DATA, "its kind"))};
}

Image api::copyImage(const MyrImage& from) {
  Image image = copyImageShape(from);
  const auto* texels = reinterpret_cast<const glm::u8vec4*>(&required(from.texels, "texels"));
  image.texels.assign(texels, texels + texelCount(image.size));
  return image;
}

Light api::copyLight(const MyrLight& light) {
  return {.name = toString(light.name),
          .node = light.node,
          .kind = static_cast<LightKind>(knownValue(light.kind, MYR_LIGHT_SPOT, "a light's kind")),
          .color = glm::make_vec3(light.color),
          .intensity = light.intensity,
          .range = light.range,
          .inner_cone_angle = light.inner_cone_angle,
          .outer_cone_angle = light.outer_cone_angle,
          .radius = light.radius,
          .no_shadow = light.no_shadow};
}

std::vector<Material> api::copyMaterials(const MyrMaterial* materials, std::uint32_t count,
                                         std::span<const ImageKind> images) {
  SceneDescription scene;
  for (const MyrMaterial& material : readStructs(materials, count, "materials")) {
    const MyrAlphaMode alpha_mode = knownValue(material.alpha_mode, MYR_ALPHA_BLEND, "a material's alpha mode");
    scene.materials.push_back({.name = toString(material.name),
                               .base_color = glm::make_vec4(material.base_color),
                               .emissive = glm::make_vec3(material.emissive),
                               .metallic = material.metallic,
                               .roughness = material.roughness,
                               .alpha_cutoff = material.alpha_cutoff,
                               .alpha_mode = static_cast<AlphaMode>(alpha_mode),
                               .double_sided = material.double_sided,
                               .unlit = material.unlit,
                               .lobes = copyLobes(material.lobes)});
    for (std::size_t role = 0; role < (material.lobes.present ? kMapRoles : kClearcoatMap); ++role) {
      scene.materials.back().maps[role] = copyMap(*mapsOf(material)[role]);
    }
  }
  if (scene.materials.empty()) scene.materials.emplace_back();
  scene.validate(0, images);
  return std::move(scene.materials);
}

MyrResult myrGetContentsInfo(const MyrContents* contents, MyrContentsInfo* info, MyrError* error) {
  return guard(error, [&] {
    const SceneDescription& scene = *required(contents, "contents").scene;
    const auto& [min, max] = scene.bounds;
    writeStruct(info,
                {.mesh_count = static_cast<std::uint32_t>(contents->mesh_count),
                 .node_count = static_cast<std::uint32_t>(scene.nodes.size()),
                 .material_count = static_cast<std::uint32_t>(scene.materials.size()),
                 .lens_count = static_cast<std::uint32_t>(scene.cameras.size()),
                 .image_count = static_cast<std::uint32_t>(contents->images.size()),
                 .skin_count = static_cast<std::uint32_t>(scene.skins.size()),
                 .clip_count = static_cast<std::uint32_t>(scene.clips.size()),
                 .bounds_min = {min.x, min.y, min.z},
                 .bounds_max = {max.x, max.y, max.z},
                 .light_count = static_cast<std::uint32_t>(scene.lights.size()),
                 .variant_count = static_cast<std::uint32_t>(scene.variants.size())},
                "info");
  });
}

MyrResult myrGetNode(const MyrContents* contents, std::uint32_t index, MyrNode* node, MyrError* error) {
  return guard(error, [&] {
    const SceneNode& found = elementAt(required(contents, "contents").scene->nodes, index, "node");
    const auto [translation, rotation, scale] = found.parts ? *found.parts : decompose(found.parent_from_node);
    MyrNode result{.parent = found.parent,
                   .mesh = found.mesh,
                   .lens = found.camera,
                   .skin = found.skin,
                   .name = found.name.c_str(),
                   .world_from_node = describe(contents->world_from_node[index]),
                   .translation = {translation.x, translation.y, translation.z},
                   .rotation = {rotation.x, rotation.y, rotation.z, rotation.w},
                   .scale = {scale.x, scale.y, scale.z},
                   .morph_count = static_cast<std::uint32_t>(found.morph_weights.size()),
                   .morph_weights = dataOrNull(found.morph_weights)};
    std::memcpy(result.parent_from_node, &found.parent_from_node, sizeof result.parent_from_node);
    writeStruct(node, result, "node");
  });
}

MyrResult myrGetMaterial(const MyrContents* contents, std::uint32_t index, MyrMaterial* material, MyrError* error) {
  return guard(error, [&] {
    const Material& found = elementAt(required(contents, "contents").scene->materials, index, "material");
    MyrMaterial result{.alpha_mode = static_cast<MyrAlphaMode>(found.alpha_mode),
                       .name = found.name.c_str(),
                       .base_color = {found.base_color.r, found.base_color.g, found.base_color.b, found.base_color.a},
                       .emissive = {found.emissive.r, found.emissive.g, found.emissive.b},
                       .metallic = found.metallic,
                       .roughness = found.roughness,
                       .alpha_cutoff = found.alpha_cutoff,
                       .double_sided = found.double_sided,
                       .unlit = found.unlit,
                       .lobes = describeLobes(found.lobes, found.hasLobes())};
    for (std::size_t role = 0; role < kMapRoles; ++role) *mapsOf(result)[role] = describeMap(found.maps[role]);
    writeStruct(material, result, "material");
  });
}

MyrResult myrGetDefaultLobes(MyrLobes* lobes, MyrError* error) {
  return guard(error, [&] { required(lobes, "lobes") = describeLobes({}, true); });
}

MyrResult myrGetImage(const MyrContents* contents, std::uint32_t index, MyrImage* image, MyrError* error) {
  return guard(error, [&] {
    MyrImage found = elementAt(required(contents, "contents").images, index, "image");
    found.texels = contents->texelsOf(index);
    writeStruct(image, found, "image");
  });
}

MyrResult myrGetLens(const MyrContents* contents, std::uint32_t index, MyrLens* lens, MyrError* error) {
  return guard(error, [&] {
    const Camera& found = elementAt(required(contents, "contents").scene->cameras, index, "lens");
    writeStruct(lens,
                {.vertical_fov = found.vertical_fov,
                 .orthographic_height = found.orthographic_height,
                 .near_plane = found.near_plane,
                 .far_plane = found.far_plane,
                 .name = found.name.c_str()},
                "lens");
  });
}

MyrResult myrGetLight(const MyrContents* contents, std::uint32_t index, MyrLight* light, MyrError* error) {
  return guard(error, [&] {
    const Light& found = elementAt(required(contents, "contents").scene->lights, index, "light");
    writeStruct(light,
                {.kind = static_cast<MyrLightKind>(found.kind),
                 .name = found.name.c_str(),
                 .node = found.node,
                 .color = {found.color.r, found.color.g, found.color.b},
                 .intensity = found.intensity,
                 .range = found.range,
                 .inner_cone_angle = found.inner_cone_angle,
                 .outer_cone_angle = found.outer_cone_angle,
                 .radius = found.radius,
                 .no_shadow = found.no_shadow},
                "light");
  });
}

MyrResult myrGetVariant(const MyrContents* contents, std::uint32_t index, MyrVariant* variant, MyrError* error) {
  return guard(error, [&] {
    const Variant& found = elementAt(required(contents, "contents").scene->variants, index, "variant");
    writeStruct(variant,
                {.swap_count = static_cast<std::uint32_t>(found.swaps.size()),
                 .name = found.name.c_str(),
                 .swaps = reinterpret_cast<const MyrMaterialSwap*>(dataOrNull(found.swaps))},
                "variant");
  });
}

MyrResult myrGetSkin(const MyrContents* contents, std::uint32_t index, MyrSkin* skin, MyrError* error) {
  return guard(error, [&] {
    const Skin& found = elementAt(required(contents, "contents").scene->skins, index, "skin");
    writeStruct(skin,
                {.joint_count = static_cast<std::uint32_t>(found.joints.size()),
                 .name = found.name.c_str(),
                 .joints = found.joints.data(),
                 .inverse_binds = reinterpret_cast<const MyrAffine*>(found.inverse_binds.data())},
                "skin");
  });
}

MyrResult myrGetClip(const MyrContents* contents, std::uint32_t index, MyrClip* clip, MyrError* error) {
  return guard(error, [&] {
    const Clip& found = elementAt(required(contents, "contents").scene->clips, index, "clip");
    MyrClip result{.track_count = static_cast<std::uint32_t>(found.tracks.size()), .name = found.name.c_str()};
    for (const Track& track : found.tracks) result.duration = std::max(result.duration, track.times.back());
    writeStruct(clip, result, "clip");
  });
}

MyrResult myrGetTrack(const MyrContents* contents, std::uint32_t clip, std::uint32_t index, MyrTrack* track,
                      MyrError* error) {
  return guard(error, [&] {
    const Clip& owner = elementAt(required(contents, "contents").scene->clips, clip, "clip");
    const Track& found = elementAt(owner.tracks, index, "track");
    writeStruct(track,
                {.node = found.node,
                 .property = static_cast<MyrProperty>(found.property),
                 .interpolation = static_cast<MyrInterpolation>(found.interpolation),
                 .key_count = static_cast<std::uint32_t>(found.times.size()),
                 .times = found.times.data(),
                 .values = found.values.data()},
                "track");
  });
}
