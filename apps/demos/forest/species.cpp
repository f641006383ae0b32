#include "demos/forest/species.h"

namespace app::demos::forest {
namespace {

constexpr std::array<const char*, kSpeciesCount> kNames{"giant oak", "beech", "maple", "birch", "aspen", "spruce",
                                                        "larch",     "pine",  "hazel", "fern",  "grass", "daisies"};

constexpr glm::vec3 kPaleBark{0.52F, 0.5F, 0.45F};

/// In the order of Species, up to the grasses.
constexpr std::array<Habit, kGrass> kHabits{{
    {.height = 24.0F,
     .radius = 1.35F,
     .crook = 0.1F,
     .bark = {0.15F, 0.11F, 0.075F},
     .top = 0.6F,
     .tiers = {{{28.0F, 0.26F, {85.0F, 20.0F}, 14.5F, 0.35F, 0.3F}, {12.0F, 0.3F}, {10.0F}, {7.0F}}},
     .leaves = {24.5F, {0.09F, 0.16F}, 4, 0.7F, {{{0.07F, 0.16F, 0.025F}, {0.2F, 0.27F, 0.035F}}}}},
    {.height = 14.0F,
     .radius = 0.36F,
     .bark = {0.17F, 0.15F, 0.12F},
     .tiers = {{{24.0F, 0.2F, {80.0F, 20.0F}, 5.6F, 0.45F}, {9.0F, 0.25F}, {6.0F}}},
     .leaves = {17.0F, {0.16F, 0.25F}, 2, 0.6F, {{{0.055F, 0.14F, 0.025F}, {0.15F, 0.25F, 0.035F}}}}},
    {.height = 11.0F,
     .radius = 0.3F,
     .crook = 0.09F,
     .top = 0.65F,
     .tiers = {{{20.0F, 0.22F, {75.0F, 15.0F}, 4.8F, 0.5F}, {8.0F, 0.25F}, {6.0F}}},
     .leaves = {20.0F, {0.23F, 0.25F}, 1, 0.6F, {{{0.45F, 0.08F, 0.02F}, {0.58F, 0.28F, 0.03F}}}}},
    {.height = 15.0F,
     .radius = 0.18F,
     .crook = 0.07F,
     .bark = kPaleBark,
     .top = 0.35F,
     .tiers = {{{30.0F, 0.28F, {55.0F, 25.0F}, 3.9F, 0.1F}, {8.0F}, {5.0F, 0.2F, {60.0F, 30.0F}, 0.8F, -2.4F}}},
     .leaves = {20.0F, {0.15F, 0.19F}, 1, 0.8F, {{{0.12F, 0.23F, 0.03F}, {0.3F, 0.36F, 0.05F}}}}},
    {.height = 16.0F,
     .radius = 0.2F,
     .bark = kPaleBark,
     .top = 0.4F,
     .tiers = {{{34.0F, 0.3F, {65.0F, 25.0F}, 3.3F, 0.7F}, {8.0F}, {5.0F}}},
     .leaves = {17.0F, {0.18F, 0.2F}, 1, 0.8F, {{{0.36F, 0.33F, 0.035F}, {0.62F, 0.42F, 0.035F}}}}},
    {.height = 23.0F,
     .radius = 0.3F,
     .crook = 0.012F,
     .widest = 0.06F,
     .top = 0.07F,
     .tiers = {{{120.0F, 0.1F, {115.0F, 60.0F}, 4.3F, 0.45F, 0.05F},
                {24.0F, 0.15F, {60.0F, 35.0F}, 0.3F, -0.9F, 0.1F, true}}},
     .leaves = {18.0F, {0.085F, 0.36F}, 1, 0.45F, {{{0.03F, 0.08F, 0.035F}, {0.065F, 0.14F, 0.045F}}}}},
    {.height = 20.0F,
     .radius = 0.25F,
     .crook = 0.02F,
     .widest = 0.12F,
     .top = 0.1F,
     .tiers = {{{90.0F, 0.18F, {100.0F, 60.0F}, 3.8F, 0.5F, 0.08F},
                {22.0F, 0.15F, {60.0F, 35.0F}, 0.32F, -1.4F, 0.1F, true}}},
     .leaves = {18.0F, {0.08F, 0.32F}, 1, 0.6F, {{{0.07F, 0.15F, 0.04F}, {0.17F, 0.23F, 0.045F}}}}},
    {.height = 21.0F,
     .radius = 0.3F,
     .crook = 0.04F,
     .bark = {0.24F, 0.12F, 0.06F},
     .top = 0.35F,
     .tiers = {{{30.0F, 0.55F, {95.0F, 45.0F}, 4.2F, 0.4F}, {11.0F, 0.35F, {55.0F, 30.0F}, 0.36F, 0.6F}}},
     .leaves = {7.0F, {1.0F, 1.0F}, 0, 0.7F, {{{0.06F, 0.14F, 0.06F}, {0.12F, 0.21F, 0.07F}}}}},
    {.height = 0.7F,
     .radius = 0.05F,
     .top = 1.0F,
     .tiers = {{{14.0F, 0.1F, {80.0F, 10.0F}, 1.7F, 0.4F, 0.15F}, {10.0F, 0.25F}}},
     .leaves = {16.0F, {0.11F, 0.15F}, 1, 0.6F, {{{0.07F, 0.17F, 0.03F}, {0.22F, 0.29F, 0.04F}}}}},
    {.height = 0.15F,
     .radius = 0.03F,
     .top = 1.0F,
     .tiers = {{{14.0F, 0.3F, {45.0F, 12.0F}, 1.1F, -1.7F, 0.03F}}},
     .leaves = {30.0F, {0.05F, 0.18F}, 1, 0.1F, {{{0.08F, 0.19F, 0.03F}, {0.2F, 0.29F, 0.04F}}}}},
}};

/// Of the grass, and of the drier kind that flowers.
constexpr std::array<glm::vec3, 2> kBlades{{{0.15F, 0.25F, 0.05F}, {0.27F, 0.29F, 0.08F}}};

}  // namespace

Mesh growSpecies(Species species, double size, const PlantMaterials& materials) {
  // The giant has most of the triangles, so the rest need not change as quickly.
  const auto density = static_cast<float>(species == kGiantOak ? size : std::sqrt(size));
  Mesh mesh = species < kGrass ? growTree(kHabits.at(species), species, density, materials)
                               : growGrass(species, kBlades.at(species - kGrass),
                                           glm::vec3(species == kDaisies ? 0.8F : 0.0F), materials.leaf);
  mesh.name = kNames.at(species);
  return mesh;
}

}  // namespace app::demos::forest
