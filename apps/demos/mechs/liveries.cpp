#include "demos/mechs/liveries.h"

#include <algorithm>
#include <array>

#include "demos/noise.h"

namespace app::demos::mechs {
namespace {

constexpr std::size_t kMostLiveries = 500;
constexpr std::array kNumbers{"01", "07", "13", "24", "38", "42", "56", "69", "85", "90"};

/// In sRGB.
struct Scheme {
  glm::u8vec3 armour;
  glm::u8vec3 trim;
  MyrPattern pattern = MYR_PATTERN_NONE;
};

constexpr auto kSchemes = std::to_array<Scheme>({{{222, 224, 228}, {36, 84, 186}},
                                                 {{176, 36, 34}, {232, 222, 204}},
                                                 {{98, 112, 70}, {226, 160, 40}, MYR_PATTERN_CAMOUFLAGE},
                                                 {{236, 176, 30}, {52, 54, 60}},
                                                 {{44, 72, 132}, {236, 190, 70}},
                                                 {{216, 216, 210}, {206, 44, 36}},
                                                 {{66, 68, 78}, {240, 110, 24}},
                                                 {{150, 164, 180}, {40, 52, 76}, MYR_PATTERN_DIGITAL},
                                                 {{30, 134, 138}, {232, 228, 214}},
                                                 {{92, 58, 146}, {140, 214, 60}},
                                                 {{226, 104, 30}, {226, 226, 222}},
                                                 {{200, 180, 136}, {120, 48, 36}, MYR_PATTERN_CAMOUFLAGE}});

}  // namespace

std::vector<Livery> makeLiveries(std::size_t mech_count) {
  std::array<SharedArt, kNumbers.size()> numbers;
  std::ranges::transform(kNumbers, numbers.begin(), [](const char* number) { return makeShape(number); });

  Random random(11);
  std::vector<Livery> liveries(std::min(mech_count, kMostLiveries));
  for (Livery& livery : liveries) {
    const Scheme& scheme = kSchemes.at(&livery == liveries.data() ? 0 : random.below(kSchemes.size()));
    const glm::vec3 coat = srgbToLinear(scheme.armour) * random.between(0.7F, 1.0F);
    Zone armour{
        .material = "armour", .color = coat, .roughness = random.between(0.3F, 0.55F), .seed = random.below(1000)};
    const Zone trim{.material = "trim", .color = srgbToLinear(scheme.trim), .roughness = armour.roughness};
    if (scheme.pattern != MYR_PATTERN_NONE) {
      armour.pattern = {
          .kind = scheme.pattern, .colors = {0.4F * coat, 1.5F * coat}, .size = random.between(0.6F, 1.2F)};
    }
    livery.zones = {armour, trim};
    livery.decals = {{.art = numbers.at(random.below(numbers.size())),
                      .position = {0.85F, 3.15F, 0.65F},
                      .size = {0.0F, 0.36F},
                      .depth = 0.5F,
                      .color = trim.color}};
  }
  return liveries;
}

}  // namespace app::demos::mechs
