#include "paint/livery.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <set>

#include "common/formatted.h"
#include "common/terminal.h"

namespace app {

glm::vec2 Decal::fullSize() const {
  const float aspect = art ? static_cast<float>(art->size.x) / static_cast<float>(art->size.y) : 1.0F;
  return {size.x > 0.0F ? size.x : size.y * aspect, size.y};
}

std::vector<std::string> Livery::imageFiles() const {
  std::vector<std::string> files;
  const auto add = [&](const SharedArt& art) {
    if (art && !art->path.empty()) files.push_back(art->path);
  };
  add(mask);
  for (const Zone& zone : zones) add(zone.pattern.image);
  for (const Decal& decal : decals) add(decal.art);
  return files;
}

glm::vec3 srgbToLinear(glm::u8vec3 color) { return glm::convertSRGBToLinear(glm::dvec3(color) / 255.0); }

glm::u8vec3 linearToSrgb(const glm::vec3& color) { return glm::round(glm::convertLinearToSRGB(color) * 255.0F); }

std::string zoneNameOf(const Contents& contents, std::uint32_t material) {
  const char* name = contents.materials[material].name;
  return name != nullptr && *name != '\0' ? name : std::to_string(material);
}

std::vector<std::string> zoneNamesOf(const Contents& contents) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (std::uint32_t i = 0; i < contents.materials.size(); ++i) {
    std::string name = zoneNameOf(contents, i);
    if (seen.insert(name).second) names.push_back(std::move(name));
  }
  return names;
}

void warnOfMissingMaterials(const Livery& livery, const Contents& contents, const MyrLog& log) {
  const std::vector<std::string> names = zoneNamesOf(contents);
  for (std::size_t i = 0; i < livery.zones.size(); ++i) {
    const std::string& material = livery.zones[i].material;
    if (material.empty() || std::ranges::find(names, material) != names.end()) continue;
    log.write(log.user, formatted("{}: zones[{}].material: the model has no material \"{}\"; it has {}", livery.path, i,
                                  material, listed(names))
                            .c_str());
  }
}

}  // namespace app
