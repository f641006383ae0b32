// A livery as plain data, apart from any renderer. myriad/paint.h says what the fields mean. Colours are linear.
#pragma once

#include <myriad/paint.h>

#include <glm/glm.hpp>

#include <array>
#include <string>
#include <vector>

#include "common/contents.h"
#include "paint/art.h"

namespace app {

/// In the order of their enumerations.
constexpr std::array kPatternNames{"none", "camouflage", "digital", "stripes", "checks", "image"};
constexpr std::array kChannelNames{"none", "red", "green", "blue", "alpha"};
constexpr std::array kFinishNames{"none", "gloss", "matt", "flake", "pearl", "brushed", "glow"};

struct Pattern {
  bool operator==(const Pattern&) const = default;

  MyrPattern kind = MYR_PATTERN_NONE;
  std::vector<glm::vec3> colors;
  float size = 1.0F;
  glm::vec3 direction{0.0F, 1.0F, 0.0F};
  SharedArt image;
};

struct Zone {
  bool operator==(const Zone&) const = default;

  std::string material;  ///< Empty for all but glass and what is blended.
  MyrChannel mask = MYR_CHANNEL_NONE;
  glm::vec3 color{1.0F};
  float metallic = 0.0F;
  float roughness = 0.5F;
  float wear = 0.0F;
  float wear_size = 0.1F;
  std::uint32_t seed = 0;
  Pattern pattern;
  MyrFinish finish = MYR_FINISH_NONE;
  float glow = 0.0F;  ///< Zero for the library's choice, like the size of flakes.
  float flake_size = 0.0F;
};

struct Decal {
  bool operator==(const Decal&) const = default;
  /// With the width worked out, if it follows the art.
  [[nodiscard]] glm::vec2 fullSize() const;

  SharedArt art;  ///< None for a plain rectangle.
  glm::vec3 position{0.0F};
  glm::vec3 normal{0.0F, 0.0F, 1.0F};
  glm::vec3 up{0.0F};          ///< Zero for the library's choice, like the depth.
  glm::vec2 size{0.0F, 1.0F};  ///< A width of zero keeps the art's proportions.
  float depth = 0.0F;
  glm::vec3 color{1.0F};
  float opacity = 1.0F;
  float metallic = 0.0F;
  float roughness = 0.5F;
  bool mirrored = false;
  MyrFinish finish = MYR_FINISH_NONE;
  float glow = 0.0F;  ///< Zero for the library's choice.
};

struct Livery {
  bool operator==(const Livery&) const = default;
  /// The paths of the images that it names.
  [[nodiscard]] std::vector<std::string> imageFiles() const;

  std::string path;  ///< Of the file that it was read from, if any.
  SharedArt mask;
  std::uint32_t mask_uv_set = 0;
  std::vector<Zone> zones;
  std::vector<Decal> decals;
};

glm::vec3 srgbToLinear(glm::u8vec3 color);
/// The nearest.
glm::u8vec3 linearToSrgb(const glm::vec3& color);

/// What a zone calls a material: its name, or else its index.
std::string zoneNameOf(const Contents& contents, std::uint32_t material);
/// Those of all materials, each once.
std::vector<std::string> zoneNamesOf(const Contents& contents);

/// Writes a line for each zone that names a material which the model lacks.
void warnOfMissingMaterials(const Livery& livery, const Contents& contents, const MyrLog& log);

}  // namespace app
