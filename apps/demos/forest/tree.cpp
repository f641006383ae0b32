// Branches grow in tiers, each from the one before, after Weber and Penn, "Creation and Rendering of Realistic Trees"
// (1995). The shade that a crown casts on its own inside is baked into vertex colours.
#include "demos/forest/tree.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>

#include "demos/noise.h"

namespace app::demos::forest {
namespace {

constexpr glm::vec3 kSkyward{0.0F, 1.0F, 0.0F};
constexpr float kGoldenAngle = 2.399963F;

glm::vec3 jitter(Random& random) {
  return {random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F)};
}

/// A direction at right angles to `axis`, turned about it. At an angle of 0, it is level.
glm::vec3 around(const glm::vec3& axis, float angle) {
  const glm::vec3 side =
      glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9F ? kSkyward : glm::vec3(1.0F, 0.0F, 0.0F)));
  return (side * std::cos(angle)) + (glm::cross(axis, side) * std::sin(angle));
}

/// How much of the sky reaches each part of a plant, through the rest of it.
class Shade {
 public:
  explicit Shade(const Mesh& mesh) : low_(mesh.positions.front()) {
    glm::vec3 high = low_;
    for (const glm::vec3& position : mesh.positions) {
      low_ = glm::min(low_, position);
      high = glm::max(high, position);
    }
    cell_ = std::max({high.x - low_.x, high.y - low_.y, high.z - low_.z}) / (kCells - 2);
    std::vector<float> depths(sky_.size());
    for (const glm::uvec3& corners : mesh.triangles) {
      const glm::vec3& first = mesh.positions[corners.x];
      const float area = glm::length(glm::cross(mesh.positions[corners.y] - first, mesh.positions[corners.z] - first));
      // Seen from any side, a flat thing hides half its area on average.
      depths[indexOf(((first - low_) / cell_) + 0.5F)] += area / (4.0F * cell_ * cell_);
    }
    for (int i = 0; i < kCells * kCells * kCells; ++i) {
      const glm::ivec3 cell(i % kCells, i / kCells % kCells, i / (kCells * kCells));
      sky_[indexOf(cell)] = skyFrom(cell, depths);
    }
  }

  [[nodiscard]] float at(const glm::vec3& position) const {
    const glm::vec3 place = (position - low_) / cell_;
    float sum = 0.0F;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::ivec3 offset(corner % 2, corner / 2 % 2, corner / 4);
      const glm::vec3 weight = glm::abs(1.0F - glm::vec3(offset) - glm::fract(place));
      sum += weight.x * weight.y * weight.z * sky_[indexOf(glm::ivec3(place) + offset)];
    }
    return sum;
  }

 private:
  static constexpr int kCells = 24;

  static std::size_t indexOf(const glm::uvec3& cell) { return (((cell.z * kCells) + cell.y) * kCells) + cell.x; }

  static float skyFrom(const glm::ivec3& cell, const std::vector<float>& depths) {
    constexpr auto kWays = std::to_array<glm::ivec3>(
        {{0, 1, 0}, {1, 1, 0}, {-1, 1, 0}, {0, 1, 1}, {0, 1, -1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}});
    float sum = 0.0F;
    for (const glm::ivec3& way : kWays) {
      float depth = 0.0F;
      for (glm::ivec3 at = cell + way; glm::clamp(at, 0, kCells - 1) == at; at += way) depth += depths[indexOf(at)];
      sum += std::exp(-depth * glm::length(glm::vec3(way)));
    }
    return sum / kWays.size();
  }

  glm::vec3 low_;
  float cell_ = 0.0F;
  std::vector<float> sky_ = std::vector<float>(std::size_t{kCells} * kCells * kCells);
};

struct Branch {
  /// At a share of its length.
  [[nodiscard]] glm::vec3 pointAt(float along) const {
    const std::size_t joint = jointBefore(along);
    return glm::mix(path[joint], path[joint + 1], (along * segments()) - static_cast<float>(joint));
  }
  [[nodiscard]] glm::vec3 directionAt(float along) const {
    return glm::normalize(path[jointBefore(along) + 1] - path[jointBefore(along)]);
  }
  [[nodiscard]] float radiusAt(float along) const { return radius * (1.0F - (0.92F * along)); }
  [[nodiscard]] float segments() const { return static_cast<float>(path.size() - 1); }
  [[nodiscard]] std::size_t jointBefore(float along) const {
    return std::min(static_cast<std::size_t>(along * segments()), path.size() - 2);
  }

  std::uint32_t order = 0;  ///< 0 for the trunk.
  float length = 0.0F;
  float radius = 0.0F;
  float vigour = 1.0F;  ///< The share of a tier's count that it bears.
  float hue = 0.5F;
  std::vector<glm::vec3> path;
};

class Grower {
 public:
  Grower(const Habit& habit, std::uint64_t seed, float density, const PlantMaterials& materials)
      : habit_(&habit),
        materials_(materials),
        random_(seed),
        orders_(static_cast<std::uint32_t>(std::ranges::count_if(habit.tiers, &Tier::count))),
        thinning_(std::pow(density, 1.0F / static_cast<float>(orders_))),
        leaf_size_(habit.leaves.size / std::sqrt(density)) {}

  Mesh grow() && {
    std::vector<Branch> waiting{{.length = habit_->height, .radius = habit_->radius, .path = {glm::vec3(0.0F)}}};
    extend(waiting.back(), kSkyward, {.lift = 0.8F, .crook = habit_->crook});
    while (!waiting.empty()) {
      const Branch branch = std::move(waiting.back());
      waiting.pop_back();
      addWood(branch);
      if (branch.order == orders_) {
        addLeaves(branch);
      } else {
        sprout(branch, waiting);
      }
    }
    if (!mesh_.uvs.empty()) mesh_.uvs.resize(mesh_.positions.size());

    const Shade shade(mesh_);
    for (std::size_t i = 0; i < mesh_.colors.size(); ++i) {
      // These colours are sRGB, in which a factor counts about twice.
      const float light = std::sqrt(std::min(0.3F + (1.15F * shade.at(mesh_.positions[i])), 1.0F));
      mesh_.colors[i] = {glm::vec3(mesh_.colors[i]) * light, 255};
    }
    return std::move(mesh_);
  }

 private:
  /// Rounds up or down at random, so that many add up to what was asked.
  std::uint32_t about(float count) { return static_cast<std::uint32_t>(count + random_.between(0.0F, 1.0F)); }

  void extend(Branch& branch, glm::vec3 direction, const Tier& tier) {
    constexpr std::array kSegments{18, 7, 3, 2, 2};
    const int segments = kSegments.at(branch.order);
    for (int i = 0; i < segments; ++i) {
      branch.path.push_back(branch.path.back() + (direction * branch.length / static_cast<float>(segments)));
      direction = glm::normalize(direction + (kSkyward * tier.lift / static_cast<float>(segments)) +
                                 (jitter(random_) * tier.crook));
    }
  }

  /// The length of a bough, as a share of the longest, by how far up the crown it is.
  [[nodiscard]] float outlineAt(float up) const {
    if (up < habit_->widest) return glm::mix(0.7F, 1.0F, up / habit_->widest);
    return glm::mix(1.0F, habit_->top, (up - habit_->widest) / (1.0F - habit_->widest));
  }

  void sprout(const Branch& parent, std::vector<Branch>& waiting) {
    const Tier& tier = habit_->tiers.at(parent.order);
    const bool on_trunk = parent.order == 0;
    const std::uint32_t count = std::max(about(tier.count * parent.vigour * (on_trunk ? 1.0F : thinning_)), 1U);
    const float first_turn = random_.between(0.0F, glm::two_pi<float>());
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto number = static_cast<float>(i);
      const float rank = (number + random_.between(0.4F, 1.0F)) / static_cast<float>(count);
      const float along = glm::mix(tier.start, 1.0F, rank);
      const float turn = tier.flat ? number * glm::pi<float>() : first_turn + (number * kGoldenAngle);
      const float angle = glm::radians(glm::mix(tier.degrees.x, tier.degrees.y, rank) + random_.between(-8.0F, 8.0F));
      const float share = on_trunk ? outlineAt(rank) : parent.length * (1.15F - (0.55F * rank));
      const glm::vec3 axis = parent.directionAt(along);

      Branch child{.order = parent.order + 1,
                   .length = tier.length * share * random_.between(0.8F, 1.2F),
                   .vigour = on_trunk ? share : 1.0F,
                   .hue = parent.hue + random_.between(-0.25F, 0.25F),
                   .path = {parent.pointAt(along)}};
      child.radius = std::min(0.75F * parent.radiusAt(along), 0.022F * child.length);
      const glm::vec3 out = around(axis, turn + random_.between(-0.35F, 0.35F));
      extend(child, (axis * std::cos(angle)) + (out * std::sin(angle)), tier);
      waiting.push_back(std::move(child));
    }
  }

  void addWood(const Branch& branch) {
    const bool trunk = branch.order == 0;
    const auto sides = std::clamp(static_cast<std::uint32_t>(thinning_ * 55.0F * branch.radius), 3U, 48U);
    const auto rings = static_cast<std::uint32_t>(branch.segments()) * (trunk ? 1 + (sides / 6) : 1);
    glm::vec3 side = around(branch.directionAt(0.0F), 0.0F);
    mesh_.addGrid({sides, rings}, materials_.bark, [&](std::uint32_t column, std::uint32_t row) {
      const float along = static_cast<float>(row) / static_cast<float>(rings);
      const glm::vec3 axis = branch.directionAt(along);
      if (column == 0) side = glm::normalize(side - (axis * glm::dot(side, axis)));
      const float angle = glm::two_pi<float>() * static_cast<float>(column % sides) / static_cast<float>(sides);
      const glm::vec3 out = (side * std::cos(angle)) + (glm::cross(axis, side) * std::sin(angle));
      const glm::vec3 middle = branch.pointAt(along);
      if (row == rings) return Point{middle, habit_->bark};

      const float furrow = noise((out * 3.0F) + (middle * 0.9F));
      const float roots = trunk ? (0.6F + (0.5F * noise(out * 2.0F))) * std::exp(-28.0F * along) : 0.0F;
      return Point{middle + (out * branch.radiusAt(along) * (1.0F + roots + (0.1F * furrow))),
                   habit_->bark * (1.0F + (0.7F * furrow))};
    });
  }

  void addLeaves(const Branch& twig) {
    const Leaves& leaves = habit_->leaves;
    const std::uint32_t count = about(leaves.count * thinning_);
    for (std::uint32_t i = 0; i < count; ++i) {
      const float along = glm::mix(0.12F, 1.0F, static_cast<float>(i + 1) / static_cast<float>(count));
      const glm::vec3 stalk = twig.pointAt(along);
      const glm::vec3 outward = glm::normalize(stalk - (kSkyward * 0.4F * stalk.y));
      const glm::vec3 normal = glm::normalize((0.7F * kSkyward) + outward + (jitter(random_) * leaves.disorder));
      const glm::vec3 axis = twig.directionAt(along);
      const glm::vec3 wanted = (0.7F * axis) + (glm::cross(axis, normal) * (i % 2 == 0 ? 1.0F : -1.0F)) +
                               (jitter(random_) * 0.6F * leaves.disorder);
      const glm::vec3 across = glm::normalize(glm::cross(wanted, normal));
      const glm::vec2 size = leaf_size_ * random_.between(0.75F, 1.25F);
      const float hue = glm::clamp(twig.hue + random_.between(-0.15F, 0.15F), 0.0F, 1.0F);
      const glm::mat4x3 frame(across * size.x / 2.0F, glm::cross(normal, across) * size.y, normal * size.y, stalk);
      addLeaf(frame, glm::mix(leaves.colors[0], leaves.colors[1], hue));
    }
  }

  /// In its frame, a leaf spans -1 to 1 along X and 0 to 1 along Y, and faces +Z.
  void addLeaf(const glm::mat4x3& frame, const glm::vec3& color) {
    const auto add = [&](float x, float y) {
      return mesh_.addPoint({frame * glm::vec4(x, y, 0.45F * y * (0.8F - y), 1.0F), color});
    };
    const std::uint32_t ribs = habit_->leaves.ribs;
    if (ribs == 0) {
      mesh_.uvs.resize(mesh_.positions.size());
      mesh_.uvs.insert(mesh_.uvs.end(), {{0.0F, 0.0F}, {1.0F, 0.0F}, {1.0F, 1.0F}, {0.0F, 1.0F}});
      mesh_.addQuad(glm::uvec4{add(-1.0F, 0.0F), add(1.0F, 0.0F), add(1.0F, 1.0F), add(-1.0F, 1.0F)}, materials_.card);
      return;
    }
    glm::uvec2 last(add(0.0F, 0.0F));
    for (std::uint32_t rib = 0; rib < ribs; ++rib) {
      const float y = (static_cast<float>(rib) + 0.6F) / (static_cast<float>(ribs) + 0.5F);
      const float x = std::sqrt(std::sin(glm::pi<float>() * y));
      const glm::uvec2 next{add(-x, y), add(x, y)};
      if (rib > 0) mesh_.addTriangle({last.x, last.y, next.y}, materials_.leaf);
      mesh_.addTriangle({last.x, next.y, next.x}, materials_.leaf);
      last = next;
    }
    mesh_.addTriangle({last.x, last.y, add(0.0F, 1.0F)}, materials_.leaf);
  }

  const Habit* habit_;
  PlantMaterials materials_;
  Random random_;
  std::uint32_t orders_;
  float thinning_;  ///< Of the leaves, and of each tier but the first.
  glm::vec2 leaf_size_;
  Mesh mesh_;
};

void addFlower(Mesh& mesh, const glm::vec3& middle, const glm::vec3& facing, const glm::vec3& color,
               std::uint32_t material) {
  constexpr std::uint32_t kPetals = 5;
  const std::uint32_t heart = mesh.addPoint({middle, color * glm::vec3(1.0F, 0.8F, 0.3F)});
  for (std::uint32_t i = 0; i < kPetals; ++i) {
    mesh.addPoint({middle + (0.035F * around(facing, glm::two_pi<float>() * static_cast<float>(i) / kPetals)), color});
    mesh.addTriangle({heart, heart + 1 + i, heart + 1 + ((i + 1) % kPetals)}, material);
  }
}

}  // namespace

Mesh growTree(const Habit& habit, std::uint64_t seed, float density, const PlantMaterials& materials) {
  return Grower(habit, seed, density, materials).grow();
}

Mesh growGrass(std::uint64_t seed, const glm::vec3& color, const glm::vec3& petals, std::uint32_t material) {
  constexpr int kBladeCount = 130;
  Random random(seed);
  Mesh mesh;
  for (int blade = 0; blade < kBladeCount; ++blade) {
    const auto number = static_cast<float>(blade);
    const glm::vec3 foot = around(kSkyward, number * kGoldenAngle) * 0.6F * std::sqrt(number / kBladeCount);
    const glm::vec3 lean = around(kSkyward, random.between(0.0F, glm::two_pi<float>()));
    const glm::vec3 across = glm::cross(lean, kSkyward) * random.between(0.008F, 0.015F);
    const float height = random.between(0.2F, 0.5F);
    const float droop = random.between(0.2F, 1.0F);
    const glm::vec3 own = color * glm::mix(glm::vec3(0.75F), {1.45F, 1.2F, 1.1F}, random.between(0.0F, 1.0F));
    const auto add = [&](float along, float side) {
      const glm::vec3 spine = (kSkyward * along * (1.0F - (0.25F * droop * along))) + (lean * droop * along * along);
      return mesh.addPoint({foot + (spine * height) + (across * side), own * (0.6F + (0.7F * along))});
    };
    const glm::uvec4 lower{add(0.0F, -1.0F), add(0.0F, 1.0F), add(0.6F, 0.9F), add(0.6F, -0.9F)};
    const std::uint32_t tip = add(1.0F, 0.0F);
    mesh.addQuad(lower, material);
    mesh.addTriangle({lower.w, lower.z, tip}, material);
    if (petals != glm::vec3(0.0F) && height > 0.46F) {
      addFlower(mesh, glm::vec3(mesh.positions[tip]), glm::normalize(kSkyward + lean), petals, material);
    }
  }
  return mesh;
}

glm::u8vec4 sprayAt(glm::vec2 uv) {
  struct Shoot {
    float start;
    float angle;
    float length;
  };
  constexpr auto kShoots = std::to_array<Shoot>(
      {{0.0F, 0.0F, 0.9F}, {0.1F, 0.8F, 0.5F}, {0.16F, -0.8F, 0.5F}, {0.38F, 0.65F, 0.48F}, {0.44F, -0.65F, 0.45F}});
  constexpr float kNeedle = 0.095F;
  for (const Shoot& shoot : kShoots) {
    const glm::vec2 way(std::sin(shoot.angle), std::cos(shoot.angle));
    const glm::vec2 offset = uv - glm::vec2(0.5F, shoot.start);
    const float aside = std::abs((offset.x * way.y) - (offset.y * way.x));
    const float foot = glm::dot(offset, way) - (0.8F * aside);  // of the needle that would pass through here
    if (foot < 0.0F || foot > shoot.length || aside > kNeedle) continue;
    if (aside < 0.007F) return {190, 130, 110, 255};
    if (glm::fract(foot * 28.0F) < 1.0F - (0.6F * aside / kNeedle)) {
      return {glm::vec3(200.0F + (55.0F * aside / kNeedle)), 255};
    }
  }
  return {230, 230, 230, 0};
}

}  // namespace app::demos::forest
