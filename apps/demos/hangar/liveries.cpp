#include <array>

#include "common/formatted.h"
#include "demos/hangar/hangar.h"

namespace app::demos::hangar {
namespace {

struct Coat {
  glm::u8vec3 color;  ///< In sRGB.
  MyrFinish finish;
};

struct Scheme {
  Coat armour;
  Coat trim;
  glm::u8vec3 steel;
  glm::u8vec3 lamps;
  MyrPattern pattern = MYR_PATTERN_NONE;
};

constexpr glm::u8vec3 kGold{240, 196, 120};
constexpr glm::u8vec3 kSilver{210, 214, 220};
constexpr glm::u8vec3 kIce{0, 176, 225};
constexpr glm::u8vec3 kEmber{235, 105, 10};
constexpr glm::u8vec3 kLime{40, 215, 90};
constexpr Coat kPearlWhite{{236, 234, 230}, MYR_FINISH_PEARL};
constexpr Coat kGlossWhite{{204, 206, 208}, MYR_FINISH_GLOSS};
constexpr Coat kMattBlack{{44, 46, 52}, MYR_FINISH_MATT};

constexpr std::array<Scheme, kMechs> kSchemes{{
    {{{176, 12, 22}, MYR_FINISH_FLAKE}, kGlossWhite, kGold, kIce},
    {{{240, 170, 20}, MYR_FINISH_GLOSS}, kMattBlack, kSilver, kIce},
    {kPearlWhite, {{30, 90, 220}, MYR_FINISH_FLAKE}, kGold, kEmber},
    {{{20, 160, 150}, MYR_FINISH_FLAKE}, kGlossWhite, kSilver, kEmber},
    {{{235, 100, 20}, MYR_FINISH_GLOSS}, kPearlWhite, kSilver, kIce},
    {{kSilver, MYR_FINISH_BRUSHED}, {{190, 24, 30}, MYR_FINISH_GLOSS}, kGold, kLime},
    {{{130, 80, 210}, MYR_FINISH_PEARL}, {kGold, MYR_FINISH_BRUSHED}, kSilver, kLime},
    {{{108, 122, 80}, MYR_FINISH_MATT}, {{230, 160, 40}, MYR_FINISH_MATT}, kSilver, kEmber, MYR_PATTERN_CAMOUFLAGE},
    {{kGold, MYR_FINISH_BRUSHED}, {{20, 20, 26}, MYR_FINISH_GLOSS}, kSilver, kIce},
    {{{24, 24, 30}, MYR_FINISH_GLOSS}, {kEmber, MYR_FINISH_GLOW}, kGold, kEmber},
    {{{150, 164, 180}, MYR_FINISH_MATT}, {{40, 60, 110}, MYR_FINISH_GLOSS}, kSilver, kIce, MYR_PATTERN_DIGITAL},
    {{{30, 80, 210}, MYR_FINISH_FLAKE}, kGlossWhite, kGold, kEmber},
}};

Zone zoneOf(const char* material, const Coat& coat) {
  return {.material = material, .color = srgbToLinear(coat.color), .roughness = 0.34F, .finish = coat.finish};
}

/// Its number on a shoulder and a skirt, badges on the others, and stripes down the shins.
std::vector<Decal> decalsOf(const Scheme& scheme, std::size_t number) {
  static const std::array shapes{makeShape("chevron"), makeShape("star"), makeShape("bolt"), makeShape("triangle")};
  const SharedArt digits = makeShape(formatted("{:02}", number));
  const glm::vec3 ink = srgbToLinear(scheme.trim.color);
  const auto stuck = [&](const SharedArt& art, const glm::vec3& position, glm::vec2 size, bool mirrored = false) {
    return Decal{.art = art,
                 .position = position,
                 .size = size,
                 .depth = 0.4F,
                 .color = ink,
                 .roughness = 0.35F,
                 .mirrored = mirrored};
  };
  std::vector decals{stuck(digits, {2.02F, 6.3F, 0.68F}, {0.0F, 0.36F}),
                     stuck(shapes.at(1 + (number % 2)), {-2.02F, 6.3F, 0.68F}, {0.0F, 0.44F}),
                     stuck(digits, {-0.83F, 3.88F, 0.78F}, {0.0F, 0.28F}),
                     stuck(shapes[0], {0.83F, 3.88F, 0.78F}, {0.0F, 0.32F}),
                     stuck(nullptr, {0.72F, 1.35F, 0.62F}, {0.07F, 0.8F}, true),
                     stuck(nullptr, {0.82F, 1.35F, 0.62F}, {0.03F, 0.8F}, true),
                     stuck(shapes[3], {0.85F, 2.92F, 0.62F}, {0.0F, 0.16F}, true)};
  decals.back().color = srgbToLinear(scheme.lamps);
  decals.back().finish = MYR_FINISH_GLOW;
  return decals;
}

}  // namespace

std::vector<Livery> makeLiveries() {
  std::vector<Livery> liveries;
  liveries.reserve(kSchemes.size());
  for (const Scheme& scheme : kSchemes) {
    Zone armour = zoneOf("armour", scheme.armour);
    if (scheme.pattern != MYR_PATTERN_NONE)
      armour.pattern = {.kind = scheme.pattern, .colors = {0.4F * armour.color, 1.5F * armour.color}, .size = 0.8F};
    liveries.push_back(
        {.zones = {armour, zoneOf("trim", scheme.trim), zoneOf("steel", {scheme.steel, MYR_FINISH_BRUSHED}),
                   zoneOf("visor", {scheme.lamps, MYR_FINISH_GLOW})},
         .decals = decalsOf(scheme, liveries.size() + 1)});
  }
  return liveries;
}

}  // namespace app::demos::hangar
