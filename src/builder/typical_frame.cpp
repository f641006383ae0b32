#include "builder/typical_frame.h"

#include <algorithm>
#include <numbers>

#include "builder/patch.h"

namespace myr::builder {
namespace {

/// Light evens out differences of colour and normal, but not of coverage.
constexpr float kCoverageWeight = 4.0F;
/// Beside the sun's. It makes a miss in deep shade count for less.
constexpr float kSkyLight = 0.2F;
/// A miss of about a hundredth in each light.
constexpr float kNearEnough = 0.001F;
/// A swap must leave no more than this share of the miss, so that there are few.
constexpr float kLeastGain = 0.97F;
/// A prime, so that steps of it visit every texel.
constexpr std::size_t kScatter = 7919;
/// The corners of a cube, each of which stands for the opposite one too.
constexpr glm::mat4x3 kLights{{1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}};

/// Sums over the texels of a frame, which decide how it looks from afar in any light.
struct Look {
  void add(const FrameTexel& texel, float times) {
    if (!texel.is_covered) return;
    const glm::vec4 facing = texel.normal * kLights * (glm::length(texel.color) * std::numbers::inv_sqrt3_v<float>);
    covered += times;
    color += times * texel.color;
    lit += times * glm::mat2x4(glm::max(facing, 0.0F), glm::max(-facing, 0.0F));
  }

  /// How far this is from `wanted`, as a sum of squared shares.
  [[nodiscard]] float missOf(const Look& wanted) const {
    const float whole = std::max(glm::length(wanted.color), 1.0e-3F);
    const float in_cover = (covered - wanted.covered) / std::max(wanted.covered, 1.0F);
    float miss = (kCoverageWeight * in_cover * in_cover) + (squaredDistance(color, wanted.color) / (whole * whole));
    for (int side = 0; side < 2; ++side) {
      const glm::vec4 in_light = (lit[side] - wanted.lit[side]) / (wanted.lit[side] + (kSkyLight * whole));
      miss += glm::dot(in_light, in_light);
    }
    return miss;
  }

  float covered = 0.0F;
  glm::vec3 color{0.0F};
  glm::mat2x4 lit{0.0F};  ///< By each of the lights.
};

}  // namespace

// Starts from the trial that is nearest to the mean, and swaps in texels of others until it is near enough.
std::vector<std::size_t> chooseTypicalTexels(std::span<const std::vector<FrameTexel>> trials) {
  Look mean;
  std::vector<Look> looks(trials.size());
  for (std::size_t i = 0; i < trials.size(); ++i) {
    for (const FrameTexel& texel : trials[i]) {
      looks[i].add(texel, 1.0F);
      mean.add(texel, 1.0F / static_cast<float>(trials.size()));
    }
  }
  const auto nearest = std::ranges::min_element(looks, {}, [&](const Look& each) { return each.missOf(mean); });
  std::vector<std::size_t> chosen(trials.front().size(), static_cast<std::size_t>(nearest - looks.begin()));
  Look look = *nearest;
  float miss = look.missOf(mean);
  for (std::size_t turn = 0; turn < trials.size() * chosen.size() && miss > kNearEnough; ++turn) {
    const std::size_t texel = (turn * kScatter) % chosen.size();
    const std::size_t other = turn / chosen.size();
    Look swapped = look;
    swapped.add(trials[chosen[texel]][texel], -1.0F);
    swapped.add(trials[other][texel], 1.0F);
    if (swapped.missOf(mean) >= kLeastGain * miss) continue;
    chosen[texel] = other;
    look = swapped;
    miss = look.missOf(mean);
  }
  return chosen;
}

}  // namespace myr::builder
