// Grows a plant from a description of its habit. It stands on the origin.
#pragma once

#include <array>

#include "demos/model.h"

namespace app::demos::forest {

/// The branches that grow from each branch of the tier before, or from the trunk.
struct Tier {
  float count = 0.0F;               ///< On a parent of full vigour; 0 if there is no such tier.
  float start = 0.2F;               ///< The share of the parent that stays bare.
  glm::vec2 degrees{55.0F, 35.0F};  ///< From the parent, for the first and the last.
  float length = 0.42F;             ///< In metres on the trunk; further out, a share of the parent's.
  float lift = 0.0F;                ///< About the radians by which it curves up, over its length.
  float crook = 0.2F;               ///< The same for each random kink.
  bool flat = false;                ///< They lie to the left and the right, as on a fir, and not in a spiral.
};

struct Leaves {
  float count = 0.0F;                 ///< On each branch of the last tier.
  glm::vec2 size{0.0F};               ///< Width and length.
  std::uint32_t ribs = 1;             ///< Each gives its outline two triangles. With none, it is a card with UVs.
  float disorder = 0.6F;              ///< How far they stray from facing the light.
  std::array<glm::vec3, 2> colors{};  ///< Linear. Each branch takes a mix of its own.
};

struct Habit {
  float height = 0.0F;  ///< Of the trunk.
  float radius = 0.0F;  ///< Of the trunk.
  float crook = 0.05F;  ///< Of the trunk.
  glm::vec3 bark{0.1F, 0.075F, 0.05F};
  float widest = 0.3F;  ///< How far up the crown the longest boughs are.
  float top = 0.5F;     ///< The length of the highest, as a share of theirs.
  std::array<Tier, 4> tiers{};
  Leaves leaves;
};

struct PlantMaterials {
  std::uint32_t bark = 0;
  std::uint32_t leaf = 0;
  std::uint32_t card = 0;
};

/// `density` scales the number of leaves, which grow or shrink to cover as much.
Mesh growTree(const Habit& habit, std::uint64_t seed, float density, const PlantMaterials& materials);

/// A tuft about a metre across. If `petals` is not black, some stalks flower.
Mesh growGrass(std::uint64_t seed, const glm::vec3& color, const glm::vec3& petals, std::uint32_t material);

/// The picture on a card: a spray of needles, from its stalk at the top. `uv` is from 0 to 1.
glm::u8vec4 sprayAt(glm::vec2 uv);

}  // namespace app::demos::forest
