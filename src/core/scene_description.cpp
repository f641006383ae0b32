#include "core/scene_description.h"

#include <numbers>

#include "core/error.h"

namespace myr {
namespace {

void validateMaps(const Material& material, std::size_t index, std::span<const ImageKind> images) {
  constexpr std::array<const char*, kMapRoles> kRoles{"base colour", "normal", "metallic-roughness", "occlusion",
                                                      "emissive"};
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
  checkData(light.kind <= LightKind::kSpot, "light {} is of an unknown kind", index);
  const glm::vec4 power(light.color, light.intensity);
  checkData(isFinite(power) && glm::all(glm::greaterThanEqual(power, glm::vec4(0.0F))) && std::isfinite(light.range) &&
                light.range >= 0.0F,
            "light {} has a colour, intensity or range that is negative or not finite", index);
  checkData(light.kind != LightKind::kSpot ||
                (light.inner_cone_angle >= 0.0F && light.inner_cone_angle < light.outer_cone_angle &&
                 light.outer_cone_angle <= std::numbers::pi_v<float> / 2.0F),
            "light {} has no valid cone", index);
}

}  // namespace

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
