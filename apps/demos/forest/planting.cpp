#include "demos/forest/planting.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>

#include "demos/forest/land.h"
#include "demos/noise.h"

namespace app::demos::forest {
namespace {

/// Calls `sow` for one place in each cell of a grid, within a circle. Each cell has random numbers of its own.
void scatter(glm::vec2 center, float radius, float spacing, const std::function<void(glm::vec2, Random&)>& sow) {
  const glm::ivec2 first = glm::floor((center - radius) / spacing);
  const glm::ivec2 last = (center + radius) / spacing;
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) {
      Random random(static_cast<std::uint64_t>((std::int64_t{x} * 100'003) + z + std::lround(spacing * 1.0e10F)));
      const glm::vec2 place =
          (glm::vec2(x, z) + glm::vec2{random.between(0.1F, 0.9F), random.between(0.1F, 0.9F)}) * spacing;
      if (glm::distance(place, center) < radius) sow(place, random);
    }
  }
}

bool isBuiltOn(glm::vec2 place, float margin) {
  return std::ranges::any_of(
      kHamlet, [&](const Plot& plot) { return glm::distance(place, plot.place) < plot.half_size.x + margin; });
}

void plant(Planting& planting, Species species, glm::vec2 place, float scale, Random& random) {
  // Far out, the ground's mesh cuts the corners of its hills.
  const float sunk = (species < kHazel ? 0.1F : 0.0F) + (3.0e-4F * glm::length(place));
  planting.plants.at(species).push_back(
      {{place.x, heightAt(place) - sunk, place.y}, random.between(0.0F, glm::two_pi<float>()), scale});
}

/// Species gather in stands, and conifers take the heights. Around the hamlet, all are mixed.
Species chooseTree(glm::vec2 place, Random& random) {
  const float sorted = glm::smoothstep(80.0F, 240.0F, glm::length(place));
  const float needles =
      (sorted * noise({place / 170.0F, 2.5F})) + (heightAt(place) / 170.0F) + random.between(-0.55F, 0.55F);
  const float stand = (sorted * noise({place / 75.0F, 5.5F})) + ((1.5F - sorted) * random.between(-0.55F, 0.55F));
  if (needles > 0.2F) {
    if (stand < -0.3F) return kPine;
    return stand > 0.35F ? kLarch : kSpruce;
  }
  if (stand < -0.42F) return kMaple;
  if (stand > 0.42F) return kAspen;
  return stand > 0.15F ? kBirch : kBeech;
}

void plantTrees(Planting& planting, float radius) {
  Random own(1);
  plant(planting, kGiantOak, kOldestOak, 1.1F, own);
  scatter({}, radius, 7.0F, [&](glm::vec2 place, Random& random) {
    const bool clear = isBuiltOn(place, 8.0F) || glm::distance(place, kOldestOak) < 19.0F ||
                       glm::distance(place, kEye) < 24.0F || heightAt(place) < -2.0F || trackAt(place) > 0.0F;
    if (clear) return;
    if (random.between(0.0F, 1.0F) < woodsAt(place)) {
      const bool giant = glm::length(place) > 150.0F && random.below(400) == 0;
      const Species species = giant ? kGiantOak : chooseTree(place, random);
      plant(planting, species, place, random.between(0.7F, 1.2F), random);
    } else if (random.below(12) == 0) {
      const Species lowland = random.below(2) == 0 ? kBirch : kAspen;
      const Species species = heightAt(place) > 100.0F ? kSpruce : lowland;
      plant(planting, species, place, random.between(0.4F, 0.7F), random);
    }
  });
}

/// Bushes crowd the edges of the woods, and ferns their floor.
void plantUndergrowth(Planting& planting, float radius) {
  scatter({}, radius, 3.2F, [&](glm::vec2 place, Random& random) {
    if (isBuiltOn(place, 3.0F) || glm::distance(place, kEye) < 8.0F || heightAt(place) < -2.5F || trackAt(place) > 0.0F)
      return;
    const float woods = woodsAt(place);
    const float luck = random.between(0.0F, 1.0F);
    const float scale = random.between(0.7F, 1.4F);
    if (luck < 0.02F + (0.06F * woods) + (2.0F * woods * (1.0F - woods))) {
      plant(planting, kHazel, place, scale, random);
    } else if (luck > 0.985F) {
      planting.boulders.push_back({{place.x, heightAt(place), place.y}, place.x, scale * scale});
    } else if (luck < 0.06F + (0.35F * woods)) {
      plant(planting, kFern, place, scale, random);
    }
  });
}

void plantGrass(Planting& planting, float radius) {
  scatter({0.0F, 50.0F}, radius, 0.62F, [&](glm::vec2 place, Random& random) {
    if (random.between(0.0F, 1.0F) < 0.93F * woodsAt(place) || isBuiltOn(place, 0.0F)) return;
    const float track = trackAt(place);
    if (track > random.between(0.4F, 0.9F)) {
      const float size = random.between(0.17F, 0.4F);
      planting.boulders.push_back({{place.x, heightAt(place), place.y}, 100.0F * size, size * size});
      return;
    }
    const bool flowers = noise({place / 6.0F, 3.5F}) > random.between(0.15F, 1.2F);
    const float lush = 1.1F + (0.4F * noise({place / 4.0F, 6.5F}));
    plant(planting, flowers ? kDaisies : kGrass, place, lush * (1.0F - (0.6F * track)) * random.between(0.8F, 1.2F),
          random);
  });
}

}  // namespace

Planting planPlanting(double size) {
  const auto reach = static_cast<float>(std::sqrt(std::min(size, 1.0)));
  Planting planting;
  plantTrees(planting, kWoodsRadius * reach);
  plantUndergrowth(planting, 380.0F * reach);
  plantGrass(planting, 130.0F * reach);
  return planting;
}

}  // namespace app::demos::forest
