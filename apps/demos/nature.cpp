#include "demos/nature.h"

#include <numbers>

#include "demos/noise.h"

namespace app::demos {

Mesh makeConifer(std::uint64_t seed, const glm::vec3& color, std::uint32_t material) {
  constexpr glm::uvec2 kCells{56, 128};
  constexpr glm::vec3 kBark{0.07F, 0.045F, 0.03F};
  constexpr float kTrunk = 0.1F;
  Random random(seed);
  const float tiers = std::floor(random.between(9.0F, 14.0F));
  const float spread = random.between(0.17F, 0.23F);
  const float offset = random.between(0.0F, 100.0F);

  Mesh mesh{.name = "conifer"};
  mesh.addGrid(kCells, material, [&](std::uint32_t column, std::uint32_t row) {
    const float angle = 2.0F * std::numbers::pi_v<float> * static_cast<float>(column % kCells.x) / kCells.x;
    const glm::vec3 out(std::cos(angle), 0.0F, -std::sin(angle));
    const float height = static_cast<float>(row) / kCells.y;
    if (height < kTrunk) return Point{(out * 0.014F) + glm::vec3(0.0F, (2.0F * height) - kTrunk, 0.0F), kBark};

    // Each tier flares out at once and tapers to the next, and noise around it makes its boughs.
    const float crown = (height - kTrunk) / (1.0F - kTrunk);
    const float within = glm::fract(crown * tiers);
    const float flare = glm::min(within / 0.25F, (1.0F - within) / 0.75F);
    const float boughs = fractalNoise((out * 2.6F) + glm::vec3(offset, std::floor(crown * tiers) * 3.1F, 0.0F), 2);
    const float reach = 0.42F + (flare * (0.58F + (0.5F * boughs)));
    const float radius = spread * std::pow(1.0F - crown, 0.85F) * reach;
    return Point{(out * radius) + glm::vec3(0.0F, height - (0.16F * radius * flare), 0.0F),
                 color * (0.3F + (0.8F * reach * reach)) * (0.7F + (0.5F * crown))};
  });
  return mesh;
}

Mesh makeBoulder(std::uint64_t seed, std::uint32_t cells, const glm::vec3& color, std::uint32_t material) {
  constexpr int kFacets = 22;
  Random random(seed);
  std::vector<glm::vec3> facets;  // each plane's normal, over its distance from the centre
  for (int i = 0; i < kFacets; ++i) {
    const glm::vec3 normal{random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F)};
    facets.push_back(glm::normalize(normal) / random.between(0.65F, 1.0F));
  }

  Mesh mesh{.name = "boulder"};
  mesh.addClosedShape(cells, material, [&](const glm::vec3& on_cube) {
    const glm::vec3 out = glm::normalize(on_cube);
    float nearness = 0.8F;
    for (const glm::vec3& facet : facets) nearness = glm::max(nearness, glm::dot(facet, out));
    const glm::vec3 smooth = out / nearness;
    const float rough = fractalNoise((smooth * 2.5F) + facets.front(), 6);
    return Point{smooth * (1.0F + (0.06F * rough)), color * (1.0F + (0.5F * rough)) * (0.75F + (0.25F * out.y))};
  });
  return mesh;
}

}  // namespace app::demos
