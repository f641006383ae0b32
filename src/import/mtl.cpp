#include "import/mtl.h"

#include <algorithm>

#include "core/error.h"
#include "import/text.h"

namespace myr::import {
namespace {

float readFactor(Scanner& words) {
  const auto factor = static_cast<float>(words.number());
  checkData(std::isfinite(factor), "a factor is not finite");
  return factor;
}

glm::vec3 readColor(Scanner& words) {
  const float first = readFactor(words);
  return words.done() ? glm::vec3(first) : glm::vec3{first, readFactor(words), readFactor(words)};
}

/// Up to three numbers, of which the third is of no use to a flat image.
glm::vec2 readPair(Scanner& words, float fallback) {
  glm::vec3 values(fallback);
  for (int i = 0; i < 3; ++i) {
    const std::string_view next = Scanner(words.rest()).word();
    if (next.empty() || next.find_first_not_of("+-.0123456789eE") != std::string_view::npos) break;
    values[i] = readFactor(words);
  }
  return values;
}

/// Options, then a path that may hold spaces. `folder` is empty, or ends with a slash.
ClassicMap readMap(Scanner& words, const std::string& folder) {
  ClassicMap map;
  glm::vec2 scale(1.0F);
  glm::vec2 offset(0.0F);
  while (Scanner(words.rest()).word().starts_with('-')) {
    const std::string option = toLower(words.word());
    if (option == "-s") {
      scale = readPair(words, 1.0F);
    } else if (option == "-o") {
      offset = readPair(words, 0.0F);
    } else if (option == "-t" || option == "-mm") {
      readPair(words, 0.0F);
    } else if (option == "-bm") {
      map.placement.strength = readFactor(words);
    } else if (const std::string_view value = words.word(); option == "-clamp" && value == "on") {
      map.placement.wrap.fill(Wrap::kClamp);
    }
  }
  map.placement.transform = fromUpwardUvs(scale, offset);
  map.path = unquoted(words.line());
  if (!map.path.empty() && !map.path.starts_with('/')) map.path.insert(0, folder);
  return map;
}

/// Null if `keyword` names no map that is read.
ClassicMap* findMap(ClassicMaps& maps, std::string_view keyword) {
  if (keyword == "map_kd") return &maps.color;
  if (keyword == "map_d") return &maps.opacity;
  if (keyword == "norm" || keyword == "map_kn") return &maps.normal;
  if (keyword == "bump" || keyword == "map_bump") return &maps.bump;
  if (keyword == "map_ke") return &maps.emissive;
  if (keyword == "map_pr") return &maps.roughness;
  return keyword == "map_pm" ? &maps.metallic : nullptr;
}

void readFactors(std::string_view keyword, Scanner words, Material& material) {
  if (keyword == "kd") material.base_color = {readColor(words), material.base_color.a};
  if (keyword == "ke") material.emissive = readColor(words);
  if (keyword == "ns") material.roughness = roughnessFromShininess(readFactor(words));
  if (keyword == "pr") material.roughness = readFactor(words);
  if (keyword == "pm") material.metallic = readFactor(words);
  // Some exporters write a dissolve of 0 for a surface that is solid.
  if (const float alpha = keyword == "d" ? readFactor(words) : 1.0F; alpha > 0.0F && alpha < 1.0F) {
    material.base_color.a = alpha;
    material.alpha_mode = AlphaMode::kBlend;
  }
}

void parseLibrary(ImportJob& job, std::string_view text, const std::string& folder, MaterialLibrary& library) {
  MtlMaterial unnamed;
  MtlMaterial* current = &unnamed;
  for (Scanner lines(text); !lines.done();) {
    Scanner words(lines.line());
    const std::string keyword = toLower(words.word());
    if (keyword == "newmtl") current = &library[std::string(words.line())];
    if (keyword == "kd") current->has_color = true;
    if (keyword == "map_kd" && !current->has_color) {
      current->material.base_color = {glm::vec3(1.0F), current->material.base_color.a};
    }
    readFactors(keyword, Scanner(withoutComment(words.rest())), current->material);
    if (ClassicMap* map = findMap(current->maps, keyword)) {
      *map = readMap(words, folder);
    } else if (keyword.starts_with("map_")) {
      job.skip("maps of other kinds", 1);
    }
  }
}

}  // namespace

void readMaterialLibraries(ImportJob& job, std::string_view names, MaterialLibrary& library) {
  // Names may hold spaces, so only an extension followed by a space ends one.
  const std::string lower = toLower(names);
  while (!names.empty()) {
    const std::size_t extension = std::string_view(lower).substr(lower.size() - names.size()).find(".mtl ");
    std::string name(names.substr(0, extension == std::string::npos ? extension : extension + 4));
    names = trimmed(names.substr(name.size()));
    name = std::string(unquoted(name));
    std::ranges::replace(name, '\\', '/');
    try {
      const Bytes bytes = job.readSiblingOrNamesake(name);
      within(name, [&] { parseLibrary(job, asText(bytes), name.substr(0, name.rfind('/') + 1), library); });
    } catch (const Error& error) {
      job.warn(formatted("{}; using plain materials", error.what()));
    }
  }
}

}  // namespace myr::import
