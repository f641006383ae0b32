#include "commands/summary.h"

#include <array>

#include "common/cameras.h"

namespace app {

Json toJson(const Summary& summary, const Rigs& rigs) {
  std::vector<std::string> clips(rigs.clips.size());
  std::ranges::transform(rigs.clips, clips.begin(), &MyrClip::name);
  const auto point = [](const glm::dvec3& p) { return std::array{p.x, p.y, p.z}; };
  Json lights = Json::array();
  for (const auto& [light, model_from_light] : summary.lights) {
    lights.push_back({{"name", light.name},
                      {"type", kLightKindNames.at(light.kind)},
                      {"color", light.color},
                      {"intensity", light.intensity},
                      {"range", light.range},
                      {"position", point(model_from_light[3])}});
  }
  return {{"format_version", summary.file.format_version},
          {"source_triangles", summary.source_triangles},
          {"scene_triangles", summary.scene_triangles},
          {"stored_triangles", summary.stored_triangles},
          {"meshes", summary.meshes.size()},
          {"instances", summary.contents.instances.size()},
          {"materials", summary.contents.materials.size()},
          {"images", summary.image_count},
          {"foliage_meshes", summary.foliage_meshes},
          {"impostors", summary.impostors},
          {"pieces", summary.pieces},
          {"levels", summary.levels},
          {"pages", summary.pages},
          {"clusters", summary.clusters},
          {"root_clusters", summary.root_clusters},
          {"geometry_bytes", summary.file.geometry_bytes},
          {"image_bytes", summary.file.image_bytes},
          {"file_bytes", summary.file.file_bytes},
          {"bounds", {{"min", point(summary.contents.bounds_min)}, {"max", point(summary.contents.bounds_max)}}},
          {"cameras", cameraNames(summary.contents)},
          {"skins", rigs.skins},
          {"joints", rigs.joints.size()},
          {"clips", clips},
          {"variants", summary.variants},
          {"lights", lights}};
}

}  // namespace app
