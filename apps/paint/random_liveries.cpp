#include "paint/random_liveries.h"

#include <array>

#include "common/materials.h"
#include "common/random.h"

namespace app {
namespace {

constexpr std::size_t kAccents = 2;
constexpr std::size_t kDecals = 8;
constexpr std::size_t kNumberDecals = 2;
constexpr std::array kNumbers{"1", "3", "7", "9", "04", "12", "27", "38", "42", "56", "66", "85"};

/// `hue` is in turns. The result is one that a file can give in hexadecimal.
glm::vec3 colorOf(float hue, float saturation, float value) {
  const glm::vec3 phase = glm::fract(hue + (glm::vec3(3.0F, 2.0F, 1.0F) / 3.0F));
  const glm::vec3 pure = glm::clamp(glm::abs((6.0F * phase) - 3.0F) - 1.0F, 0.0F, 1.0F);
  return srgbToLinear(glm::round(255.0F * value * glm::mix(glm::vec3(1.0F), pure, saturation)));
}

struct Palette {
  glm::vec3 coat;
  glm::vec3 dark;
  glm::vec3 light;
  glm::vec3 accent;
};

Palette makePalette(Random& random) {
  const float hue = random.between(0.0F, 1.0F);
  const float saturation = random.between(0.25F, 0.9F);
  const float value = random.between(0.45F, 0.85F);
  const float contrast = random.between(0.35F, 0.65F);
  return {.coat = colorOf(hue, saturation, value),
          .dark = colorOf(hue + 0.04F, saturation, 0.35F * value),
          .light = colorOf(hue - 0.04F, 0.3F * saturation, 0.9F),
          .accent = colorOf(hue + contrast, 0.85F, 0.95F)};
}

// Each draw from `random` is a statement or an item in braces, because the order of a call's arguments is not fixed.
Zone makeCoat(Random& random, const Palette& palette, float span) {
  constexpr std::array kKinds{MYR_PATTERN_CAMOUFLAGE, MYR_PATTERN_DIGITAL, MYR_PATTERN_STRIPES, MYR_PATTERN_CHECKS};
  return {.color = palette.coat,
          .metallic = random.below(4) == 0 ? 0.9F : 0.0F,
          .roughness = random.between(0.25F, 0.7F),
          .wear = random.between(0.02F, 0.2F),
          .wear_size = span * random.between(0.02F, 0.05F),
          .seed = random.below(1000),
          .pattern = {.kind = kKinds.at(random.below(kKinds.size())),
                      .colors = {palette.dark, palette.light},
                      .size = span * random.between(0.1F, 0.3F),
                      .direction = {random.between(-1.0F, 1.0F), 1.0F, random.between(-1.0F, 1.0F)}}};
}

/// One livery in three gets one, on all its zones.
void chooseFinish(Random& random, float span, Livery& livery) {
  constexpr std::array kFinishes{MYR_FINISH_GLOSS, MYR_FINISH_MATT, MYR_FINISH_FLAKE, MYR_FINISH_PEARL,
                                 MYR_FINISH_BRUSHED};
  if (random.below(3) != 0) return;
  const MyrFinish finish = kFinishes.at(random.below(kFinishes.size()));
  for (Zone& zone : livery.zones) {
    zone.finish = finish;
    if (finish == MYR_FINISH_FLAKE) zone.flake_size = 0.002F * span;
  }
}

/// On one side of the wearer's box, and deep enough to reach its middle.
Decal placeDecal(Random& random, const Wearer& wearer, std::size_t side) {
  const auto axis = static_cast<int>(side % 3);
  const glm::vec3 half_size = (wearer.max - wearer.min) / 2.0F;
  Decal decal{.normal = glm::vec3(0.0F),
              .size = {0.0F, wearer.span() * random.between(0.14F, 0.3F)},
              .depth = std::max(1.1F * half_size[axis], 0.01F * wearer.span())};
  decal.normal[axis] = side % 6 < 3 ? 1.0F : -1.0F;
  glm::vec3 offset{random.between(-0.5F, 0.5F), random.between(-0.5F, 0.5F), random.between(-0.5F, 0.5F)};
  offset[axis] = 0.5F * decal.normal[axis];
  decal.position = wearer.min + (half_size * (offset + 1.0F));
  return decal;
}

}  // namespace

RandomLiveries::RandomLiveries(const Contents& contents) {
  for (std::uint32_t i = 0; i < contents.materials.size(); ++i) {
    if (!isSeeThrough(contents.materials[i])) materials_.push_back(zoneNameOf(contents, i));
  }
  for (const std::string& name : shapeNames()) shapes_.push_back(makeShape(name));
  for (const char* number : kNumbers) numbers_.push_back(makeShape(number));
}

Livery RandomLiveries::make(std::uint32_t seed, const Wearer& wearer) const {
  Random random(seed);
  const Palette palette = makePalette(random);
  Livery livery{.zones = {makeCoat(random, palette, wearer.span())}};
  // Some material is always left to show the coat.
  for (std::size_t i = 0; i < kAccents && i + 1 < materials_.size(); ++i) {
    Zone accent = livery.zones.front();
    accent.material = materials_[random.below(materials_.size())];
    accent.color = i == 0 ? palette.dark : palette.accent;
    accent.pattern = {};
    livery.zones.push_back(accent);
  }

  const SharedArt& number = numbers_[random.below(numbers_.size())];
  for (std::size_t i = 0; i < kDecals; ++i) {
    Decal decal = placeDecal(random, wearer, i);
    const bool is_number = i + kNumberDecals >= kDecals;
    decal.art = is_number ? number : shapes_[random.below(shapes_.size())];
    decal.color = is_number || i % 2 == 1 ? glm::vec3(1.0F) : palette.accent;
    livery.decals.push_back(decal);
  }
  chooseFinish(random, wearer.span(), livery);
  return livery;
}

std::vector<Livery> RandomLiveries::make(std::uint32_t count, const Wearers& wearers) const {
  std::vector<Livery> liveries;
  for (std::uint32_t i = 0; i < count && !wearers.all.empty(); ++i) {
    liveries.push_back(make(i, wearers.all[i % wearers.all.size()]));
  }
  return liveries;
}

}  // namespace app
