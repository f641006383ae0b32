#include "demos/shingle.h"

#include <glm/gtc/constants.hpp>

#include <array>
#include <optional>
#include <vector>

#include "demos/model.h"
#include "demos/noise.h"

namespace app::demos {
namespace {

/// Stones of one size. Each cell of a grid may have one, which reaches into the next cells but no further.
struct Grade {
  float cell;
  float share;  ///< Of the cells that have a stone.
};
constexpr std::array kGrades{Grade{0.9F, 0.3F}, Grade{0.16F, 0.55F}, Grade{0.05F, 0.9F}, Grade{0.016F, 1.0F}};

/// In sRGB: granite, slate, sandstone, quartz, basalt and jasper.
constexpr std::array<glm::vec3, 6> kRocks{
    {{168, 162, 154}, {112, 122, 132}, {186, 154, 114}, {222, 214, 200}, {82, 80, 82}, {152, 104, 84}}};
constexpr glm::vec3 kSand{112, 98, 78};

struct Stone {
  /// Its square is 1 at the rim.
  [[nodiscard]] glm::vec2 inside(glm::vec2 place) const { return to_unit * (place - centre); }

  glm::vec2 centre;
  float radius;
  glm::mat2 to_unit;
  float height;
  glm::vec3 color;
  float veins;  ///< How strong they are.
  float seed;
};

std::optional<Stone> stoneIn(std::size_t grade, glm::ivec2 cell) {
  const glm::u64vec2 bits = glm::uvec2(cell);
  Random random((((bits.x << 32U) | bits.y) * kGrades.size()) + grade);
  const float side = kGrades[grade].cell;
  const glm::vec2 centre = (glm::vec2(cell) + glm::vec2{random.between(0, 1), random.between(0, 1)}) * side;
  // The larger ones gather in drifts.
  const float drift = grade + 1 < kGrades.size() ? 1.0F + (1.6F * noise({centre * 0.2F, grade})) : 1.0F;
  if (random.between(0, 1) > kGrades[grade].share * drift) return std::nullopt;
  const float radius = side * random.between(0.3F, 0.62F);
  const float angle = random.between(0, glm::pi<float>());
  const glm::vec2 along = glm::vec2(std::cos(angle), std::sin(angle)) / radius;
  const glm::vec2 across = glm::vec2(-along.y, along.x) * random.between(1.0F, 1.6F);
  const glm::vec3 rock = kRocks[random.below(kRocks.size())];
  return Stone{.centre = centre,
               .radius = radius,
               .to_unit = glm::transpose(glm::mat2(along, across)),
               .height = radius * random.between(0.4F, 0.7F),
               .color = glm::mix(rock, kRocks.front(), random.between(0, 0.6F)) * random.between(0.8F, 1.1F),
               .veins = grade + 2 < kGrades.size() ? random.between(0.05F, 0.3F) : 0.0F,
               .seed = random.between(0, 100)};
}

/// A part of the square that is small enough to stay in the cache.
class Plot {
 public:
  static constexpr int kSide = 128;

  Plot(glm::ivec2 first, float metres) : first_(first), metres_(metres) {
    for (std::size_t grade = kGrades.size(); grade-- > 0;) {
      const glm::ivec2 low = glm::floor(placeOf({0, 0}) / kGrades[grade].cell) - 1.0F;
      const glm::ivec2 high = glm::floor(placeOf({kSide, kSide}) / kGrades[grade].cell) + 1.0F;
      for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
          if (const std::optional<Stone> stone = stoneIn(grade, {x, y})) lay(*stone);
        }
      }
    }
  }

  [[nodiscard]] glm::u8vec4 at(glm::ivec2 texel) const { return {glm::min(texels_[indexOf(texel)], 255.0F), 255}; }

 private:
  static std::size_t indexOf(glm::ivec2 texel) {
    return static_cast<std::size_t>(texel.x) + (kSide * static_cast<std::size_t>(texel.y));
  }
  [[nodiscard]] glm::vec2 placeOf(glm::ivec2 texel) const { return (glm::vec2(first_ + texel) + 0.5F) * metres_; }

  /// On top of all so far, which it shades a little way round.
  void lay(const Stone& stone) {
    constexpr float kShadeReach = 1.25F;
    const float reach = kShadeReach * stone.radius;
    const glm::ivec2 low = glm::max(glm::ivec2(glm::floor((stone.centre - reach) / metres_)) - first_, 0);
    const glm::ivec2 high = glm::min(glm::ivec2(glm::floor((stone.centre + reach) / metres_)) - first_, kSide - 1);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const glm::vec2 inside = stone.inside(placeOf({x, y}));
        const float out = glm::length(inside);
        if (out >= kShadeReach) continue;
        glm::vec3& texel = texels_[indexOf({x, y})];
        texel *= glm::mix(0.55F, 1.0F, glm::smoothstep(0.9F, kShadeReach, out));
        if (out < 1.0F)
          texel = glm::mix(texel, colorOf(stone, inside), std::min((1.0F - out) * stone.radius / metres_, 1.0F));
      }
    }
  }

  static glm::vec3 colorOf(const Stone& stone, glm::vec2 inside) {
    const float squared = glm::dot(inside, inside);
    const float light = 1.0F - (0.3F * squared * squared);
    if (stone.veins == 0.0F) return stone.color * light;
    const float wave = noise({inside * glm::vec2(1.5F, 5.0F), stone.seed});
    const float grain = noise({inside * (stone.radius * 220.0F), stone.seed});
    const float vein = 1.0F - glm::smoothstep(0.0F, 0.05F, std::abs(wave));
    return stone.color * (light + (stone.veins * ((0.6F * wave) + vein)) + (0.08F * grain));
  }

  glm::ivec2 first_;
  float metres_;
  std::vector<glm::vec3> texels_ = std::vector(std::size_t{kSide} * kSide, kSand);
};

}  // namespace

float shingleHeight(glm::vec2 place) {
  const glm::ivec2 home = glm::floor(place / kGrades.front().cell);
  float boulders = 0.0F;
  for (int i = 0; i < 9; ++i) {
    const std::optional<Stone> stone = stoneIn(0, home + glm::ivec2((i % 3) - 1, (i / 3) - 1));
    if (!stone) continue;
    const glm::vec2 inside = stone->inside(place);
    boulders = std::max(boulders, stone->height * (1.0F - glm::smoothstep(0.0F, 1.1F, glm::dot(inside, inside))));
  }
  return boulders + (0.7F * fractalNoise({place * 0.08F, 7.0F}, 6));
}

void paintShingle(glm::ivec2 first, int side, float metres, std::span<glm::u8vec4> texels) {
  const int plots = (side + Plot::kSide - 1) / Plot::kSide;
  forEachInParallel(static_cast<std::uint32_t>(plots * plots), [&](std::uint32_t number) {
    const glm::ivec2 corner =
        glm::ivec2(static_cast<int>(number) % plots, static_cast<int>(number) / plots) * Plot::kSide;
    const Plot plot(first + corner, metres);
    for (int y = corner.y; y < std::min(corner.y + Plot::kSide, side); ++y) {
      const std::span row = texels.subspan(static_cast<std::size_t>(y) * static_cast<std::size_t>(side));
      for (int x = corner.x; x < std::min(corner.x + Plot::kSide, side); ++x)
        row[static_cast<std::size_t>(x)] = plot.at(glm::ivec2(x, y) - corner);
    }
  });
}

}  // namespace app::demos
