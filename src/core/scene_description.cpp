#include "core/scene_description.h"

#include <numbers>

#include <algorithm>

#include "core/error.h"

namespace myr {
namespace {

void validateMaps(const Material& material, std::size_t index, std::span<const ImageKind> images) {
  constexpr std::array<const char*, kMapRoles> kRoles{"base colour",
                                                      "normal",
                                                      "metallic-roughness",
                                                      "occlusion",
                                                      "emissive",
                                                      "clear coat",
                                                      "clear coat roughness",
                                                      "clear coat normal",
                                                      "sheen colour",
                                                      "sheen roughness",
                                                      "specular",
                                                      "specular colour",
                                                      "anisotropy",
                                                      "iridescence",
                                                      "film thickness",
                                                      "transmission",
                                                      "thickness"};
  for (std::size_t role = 0; role < kMapRoles; ++role) {
    const Map& map = material.maps[role];
    if (map.image == kNone) continue;
    within(formatted("the {} map of material {}", kRoles[role], index), [&] {
      checkData(map.image < images.size(), "it names an image that does not exist");
      checkData(images[map.image] == imageKindFor(role), "it needs an image of {}",
                imageKindFor(role) == ImageKind::kColor ? "colour" : "data");
      checkData(isFinite(glm::vec4(map.transform[0], map.transform[1])) &&
                    isFinite(glm::vec3(map.transform[2], map.strength)),
                "it has a number that is not finite");
      checkData(map.uv_set < kMaxUvSets && map.wrap[0] <= Wrap::kMirror && map.wrap[1] <= Wrap::kMirror,
                "it has an unknown set of UVs or wrap mode");
    });
  }
}

void validateLight(const Light& light, std::size_t index, std::size_t node_count) {
  checkData(light.node < node_count, "light {} names a node that does not exist", index);
  if (const char* fault = light.fault()) fail(ErrorCode::kBadData, "light {} {}", index, fault);
}

bool isValid(const Lobes& lobes) {
  constexpr float kMost = 1.0e6F;
  const auto areWithin = [](std::initializer_list<float> values, float least, float most) {
    return std::ranges::all_of(values, [&](float value) { return value >= least && value <= most; });
  };
  return areWithin(
             {lobes.clearcoat, lobes.clearcoat_roughness, lobes.sheen_color.r, lobes.sheen_color.g, lobes.sheen_color.b,
              lobes.sheen_roughness, lobes.specular, lobes.anisotropy, lobes.iridescence, lobes.transmission,
              lobes.attenuation_color.r, lobes.attenuation_color.g, lobes.attenuation_color.b},
             0.0F, 1.0F) &&
         areWithin({lobes.specular_color.r, lobes.specular_color.g, lobes.specular_color.b, lobes.film_thickness.x,
                    lobes.film_thickness.y, lobes.ior, lobes.dispersion, std::abs(lobes.anisotropy_rotation)},
                   0.0F, kMost) &&
         areWithin({lobes.film_ior}, 1.0F, kMost) &&
         areWithin({lobes.thickness, lobes.attenuation_distance}, 0.0F, std::numeric_limits<float>::max());
}

SurfaceNeeds ownNeedsOf(const Material& material) {
  SurfaceNeeds needs{material.transmits() ? AlphaMode::kBlend : material.alpha_mode, material.double_sided};
  for (const Map& map : material.maps) {
    if (map.image != kNone && map.uv_set < kMaxUvSets) needs.uv_sets |= static_cast<std::uint8_t>(1U << map.uv_set);
  }
  if (material.lobes.anisotropy > 0.0F) needs.tangent_set = 0;
  for (const MapRole role : {kAnisotropyMap, kClearcoatNormalMap, kNormalMap}) {
    if (material.maps[role].image != kNone) needs.tangent_set = material.maps[role].uv_set;
  }
  return needs;
}

}  // namespace

void SurfaceNeeds::add(const SurfaceNeeds& more) {
  alpha_mode = std::max(alpha_mode, more.alpha_mode);
  double_sided |= more.double_sided;
  uv_sets |= more.uv_sets;
  if (!tangent_set) tangent_set = more.tangent_set;
}

bool Material::hasLobes() const {
  return lobes != Lobes{} ||
         std::ranges::any_of(std::span(maps).subspan(kClearcoatMap), [](const Map& map) { return map.image != kNone; });
}

bool Material::transmits() const {
  return lobes.transmission > 0.0F && !unlit && (metallic < 1.0F || maps[kMetallicRoughnessMap].image != kNone);
}

SurfaceNeeds Material::needs() const {
  SurfaceNeeds all = ownNeedsOf(*this);
  all.add(needs_of_variants);
  return all;
}

std::vector<bool> findNormalImages(std::span<const Material> materials, std::size_t image_count) {
  std::vector<bool> are_normals(image_count);
  for (const bool of_normals : {true, false}) {
    for (const Material& material : materials) {
      for (std::size_t role = 0; role < kMapRoles; ++role) {
        const std::uint32_t image = material.maps[role].image;
        if (image != kNone && (role == kNormalMap || role == kClearcoatNormalMap) == of_normals)
          are_normals[image] = of_normals;
      }
    }
  }
  return are_normals;
}

const char* Light::fault() const {
  if (kind > LightKind::kSpot) return "is of an unknown kind";
  const glm::vec4 power(color, intensity);
  const glm::vec4 lengths(range, radius, 0.0F, 0.0F);
  if (!isFinite(power) || power != glm::abs(power) || !isFinite(lengths) || lengths != glm::abs(lengths))
    return "has a colour, intensity, range or radius that is negative or not finite";
  const bool has_cone = inner_cone_angle >= 0.0F && inner_cone_angle < outer_cone_angle &&
                        outer_cone_angle <= std::numbers::pi_v<float> / 2.0F;
  return kind == LightKind::kSpot && !has_cone ? "has no valid cone" : nullptr;
}

void SceneDescription::addVariant(Variant variant) {
  if ((variants.size() + 1) * std::max<std::size_t>(materials.size(), 1) > kMaxVariedMaterials)
    fail(ErrorCode::kUnsupported, "its variants times its materials are past the limit of {}", kMaxVariedMaterials);
  for (const auto [from, to] : variant.swaps) {
    checkData(std::max(from, to) < materials.size(), "variant {} names a material that does not exist",
              variants.size());
    materials[from].needs_of_variants.add(ownNeedsOf(materials[to]));
  }
  variants.push_back(std::move(variant));
}

void SceneDescription::validate(std::size_t mesh_count, std::span<const ImageKind> images) const {
  checkData(isFinite(bounds.size()) && !bounds.empty(), "its bounds are not valid");
  if (materials.size() > kMaxMaterials) {
    fail(ErrorCode::kUnsupported, "it has {} materials; the limit is {}", materials.size(), kMaxMaterials);
  }
  for (std::size_t i = 0; i < materials.size(); ++i) {
    const Material& material = materials[i];
    checkData(isFinite(material.base_color) && isFinite(material.emissive) &&
                  isFinite(glm::vec3(material.metallic, material.roughness, material.alpha_cutoff)),
              "material {} has a factor that is not finite", i);
    checkData(material.alpha_mode <= AlphaMode::kBlend, "material {} has an unknown alpha mode", i);
    checkData(isValid(material.lobes), "material {} has a lobe with a factor that is out of range", i);
    validateMaps(material, i, images);
  }
  for (std::size_t i = 0; i < cameras.size(); ++i) {
    const Camera& camera = cameras[i];
    const bool perspective = camera.vertical_fov > 0.0F && camera.vertical_fov < std::numbers::pi_v<float>;
    checkData((perspective || camera.orthographic_height > 0.0F) &&
                  isFinite(glm::vec3(camera.orthographic_height, camera.near_plane, camera.far_plane)),
              "camera {} has no valid field of view", i);
  }
  for (std::size_t i = 0; i < lights.size(); ++i) validateLight(lights[i], i, nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const SceneNode& node = nodes[i];
    checkData(node.parent == kNone || node.parent < i, "node {} comes before its parent", i);
    checkData(node.mesh == kNone || node.mesh < mesh_count, "node {} names a mesh that does not exist", i);
    checkData(node.camera == kNone || node.camera < cameras.size(), "node {} names a camera that does not exist", i);
    checkData(isFinite(node.parent_from_node), "node {} has a transform that is not finite", i);
  }
}

std::vector<glm::dmat4> SceneDescription::worldTransforms() const {
  std::vector<glm::dmat4> world;
  world.reserve(nodes.size());
  for (const SceneNode& node : nodes) {
    world.push_back(node.parent == kNone ? node.parent_from_node : world[node.parent] * node.parent_from_node);
  }
  return world;
}

}  // namespace myr
