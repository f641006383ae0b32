// Liveries as JSON text. docs/paint.md gives the format.
#pragma once

#include <myriad/paint.h>

#include <glm/gtc/color_space.hpp>

#include <array>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "livery/art_set.h"

namespace myr::livery {

/// A MyrLiveryDesc that owns its arrays. Its textures and the names of its materials are an art set's.
struct Livery {
  MyrTextureId mask{};
  std::uint32_t mask_uv_set = 0;
  std::vector<MyrZone> zones;
  std::vector<MyrDecal> decals;
};

/// In the order of their enumerations.
constexpr std::array kPatternNames{"none", "camouflage", "digital", "stripes", "checks", "image"};
constexpr std::array kFinishNames{"none", "gloss", "matt", "flake", "pearl", "brushed", "glow"};
constexpr std::array kChannelNames{"none", "red", "green", "blue", "alpha"};

/// What the keys that a text leaves out stand for.
constexpr MyrZone kUsualZone{.struct_size = sizeof(MyrZone),
                             .roughness = 0.5F,
                             .wear_size = 0.1F,
                             .pattern_size = 1.0F,
                             .pattern_direction = {0.0F, 1.0F, 0.0F}};
constexpr MyrDecal kUsualDecal{.struct_size = sizeof(MyrDecal),
                               .normal = {0.0F, 0.0F, 1.0F},
                               .color = {1.0F, 1.0F, 1.0F, 1.0F},
                               .roughness = 0.5F};

/// An opacity of zero, in a MyrDecal: there, clear black would mean the default, which is opaque white.
constexpr float kClear = std::numeric_limits<float>::min();

inline glm::vec3 srgbToLinear(glm::uvec3 color) { return glm::convertSRGBToLinear(glm::dvec3(color) / 255.0); }

/// Fails for a text that is too long to be a livery, so that a file of that size need not be read.
void checkSize(std::uint64_t bytes);

/// Adds the art that it names to `art`. An error names the key and the cause.
Livery readLivery(std::string_view text, ArtSet& art);

/// Leaves out what is at its default, and fails if the text would not be read back. Enumerations and counts of colours
/// must be within their ranges.
std::string writeLivery(const Livery& livery, const ArtSet& art);

}  // namespace myr::livery
