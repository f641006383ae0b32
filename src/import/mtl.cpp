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

void parseLibrary(ImportJob& job, std::string_view text, MaterialLibrary& library) {
  Material unnamed;
  Material* material = &unnamed;
  for (Scanner lines(text); !lines.done();) {
    Scanner words(lines.line());
    const std::string keyword = toLower(words.word());
    if (keyword == "newmtl") material = &library[std::string(words.line())];
    if (keyword == "kd") material->base_color = {readColor(words), material->base_color.a};
    if (keyword == "ke") material->emissive = readColor(words);
    if (keyword == "d") material->base_color.a = readFactor(words);
    if (keyword == "ns") material->roughness = roughnessFromShininess(readFactor(words));
    if (keyword == "pr") material->roughness = readFactor(words);
    if (keyword == "pm") material->metallic = readFactor(words);
    if (keyword.starts_with("map_")) job.skip("textures", 1);
  }
}

}  // namespace

void readMaterialLibraries(ImportJob& job, std::string_view names, MaterialLibrary& library) {
  // Names may hold spaces, so only an extension followed by a space ends one.
  while (!names.empty()) {
    const std::size_t extension = toLower(names).find(".mtl ");
    std::string name(names.substr(0, extension == std::string::npos ? extension : extension + 4));
    names = Scanner(names.substr(name.size())).line();
    std::ranges::replace(name, '\\', '/');
    try {
      const Bytes bytes = job.readSibling(name);
      within(name, [&] { parseLibrary(job, asText(bytes), library); });
    } catch (const Error& error) {
      job.warn(formatted("{}; using plain materials", error.what()));
    }
  }
}

float roughnessFromShininess(float exponent) { return std::pow(2.0F / (std::max(exponent, 0.0F) + 2.0F), 0.25F); }

}  // namespace myr::import
