#include "demos/forest/masonry.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <map>

#include "demos/noise.h"

namespace app::demos::forest {
namespace {

constexpr glm::vec3 kUp{0.0F, 1.0F, 0.0F};
constexpr float kCourse = 0.45F;
constexpr std::uint32_t kCoursesOfFloor = 7;
/// The courses of a floor at which its windows start and end.
constexpr std::uint32_t kSill = 2;
constexpr std::uint32_t kLintel = 5;
constexpr float kStone = 0.95F;
constexpr float kThickness = 0.5F;
constexpr float kBay = 3.0F;
constexpr float kWindow = 0.9F;
constexpr float kDoor = 1.3F;
constexpr glm::vec3 kGlass{0.02F, 0.03F, 0.045F};
constexpr glm::vec3 kWood{0.13F, 0.06F, 0.025F};
constexpr float kPitch = 0.9F;  ///< A roof's rise over its run.
constexpr float kPiece = 1.4F;  ///< Blocks whose middles share a cube of this side are one piece.

/// A front has a door. A gable goes on above the floors, up to a point.
enum class Wall : std::uint8_t { kPlain, kFront, kGable };

class Mason {
 public:
  Mason(const char* name, std::uint32_t material) : mesh_{.name = name}, material_(material) {}

  /// From the outside, `from` is on the left.
  void addWall(glm::vec2 from, glm::vec2 to, std::uint32_t floors, Wall kind) {
    const float length = glm::distance(from, to);
    const float bays = std::max(std::floor(length / kBay), 1.0F);
    const std::uint32_t courses = floors * kCoursesOfFloor;
    for (std::uint32_t course = 0; course < courses; ++course) {
      const std::uint32_t within = course % kCoursesOfFloor;
      float start = 0.0F;
      for (int bay = 0; within < kLintel && bay < static_cast<int>(bays); ++bay) {
        const bool door = kind == Wall::kFront && course < kLintel && bay == static_cast<int>(bays) / 2;
        if (!door && within < kSill) continue;
        const float width = door ? kDoor : kWindow;
        const float opening = (length * (static_cast<float>(bay) + 0.5F) / bays) - (width / 2.0F);
        addStones(from, to, course, {start, opening});
        start = opening + width;
        addInWall(from, to, course, {opening, start}, 0.1F, door ? kWood : kGlass);
      }
      addStones(from, to, course, {start, length});
    }
    for (std::uint32_t course = 0; kind == Wall::kGable; ++course) {
      const float inset = (static_cast<float>(course) + 0.5F) * kCourse / kPitch;
      if (inset > length / 2.0F) break;
      addStones(from, to, courses + course, {inset, length - inset});
    }
  }

  void addBattlement(glm::vec2 from, glm::vec2 to, std::uint32_t course) {
    const float length = glm::distance(from, to);
    addStones(from, to, course, {0.0F, length});
    for (const std::uint32_t above : {1U, 2U}) {
      addStones(from, to, course + above, {0.0F, 0.3F * length});
      addStones(from, to, course + above, {0.7F * length, length});
    }
  }

  /// One slope, on the `side` of the ridge along Z.
  void addRoof(glm::vec2 half_size, float eaves, float side) {
    constexpr glm::vec2 kTile{0.62F, 0.6F};
    const glm::vec3 down = glm::normalize(glm::vec3(0.0F, -kPitch, side));
    const glm::vec3 across(side, 0.0F, 0.0F);
    const glm::vec3 tilted = glm::normalize(down + (0.16F * kUp));  // so that each row laps the next
    const glm::vec3 ridge = kUp * (eaves + (kPitch * half_size.y) + 0.42F);
    const glm::ivec2 tiles = glm::vec2(2.0F * half_size.x, half_size.y / std::abs(down.z)) / kTile + 2.0F;
    for (int i = 0; i < tiles.x * tiles.y; ++i) {
      const glm::vec2 place = (glm::vec2(glm::ivec2(i % tiles.x, i / tiles.x)) + 0.5F) * kTile;
      const glm::vec3 middle =
          ridge + (across * (place.x - (static_cast<float>(tiles.x) * kTile.x / 2.0F))) + (down * place.y);
      addBlock(middle, {across, glm::cross(tilted, across), tilted}, {kTile.x / 2.0F, 0.05F, 0.6F * kTile.y},
               glm::mix(glm::vec3(0.24F, 0.075F, 0.045F), {0.38F, 0.15F, 0.075F}, random_.between(0.0F, 1.0F)));
    }
  }

  [[nodiscard]] Mesh finish() && { return std::move(mesh_); }

 private:
  /// Fills a span of one course, in metres along the wall.
  void addStones(glm::vec2 from, glm::vec2 to, std::uint32_t course, glm::vec2 span) {
    while (span.x < span.y) {
      float end = span.x + (kStone * random_.between(0.6F, 1.3F));
      if (end > span.y - (0.35F * kStone)) end = span.y;
      const float damp = 0.7F + (0.3F * glm::smoothstep(0.0F, 4.0F, static_cast<float>(course)));
      const glm::vec3 color =
          glm::mix(glm::vec3(0.27F, 0.26F, 0.24F), {0.46F, 0.4F, 0.31F}, random_.between(0.0F, 1.0F));
      addInWall(from, to, course, {span.x, end}, kThickness * random_.between(0.9F, 1.1F), color * damp);
      span.x = end;
    }
  }

  void addInWall(glm::vec2 from, glm::vec2 to, std::uint32_t course, glm::vec2 span, float thickness,
                 const glm::vec3& color) {
    const glm::vec3 along = glm::normalize(glm::vec3(to.x - from.x, 0.0F, to.y - from.y));
    const glm::vec3 out = glm::cross(along, kUp);
    const glm::vec3 start(from.x, (static_cast<float>(course) + 0.5F) * kCourse, from.y);
    addBlock(start + (along * (span.x + span.y) / 2.0F) - (out * kThickness / 2.0F), {along, kUp, out},
             glm::vec3(span.y - span.x, kCourse, thickness) / 2.0F, color);
  }

  void addBlock(const glm::vec3& middle, const glm::mat3& axes, const glm::vec3& half_size, const glm::vec3& color) {
    const glm::vec3 joint = glm::min(0.25F * half_size, 0.028F);
    mesh_.addClosedShape(1, material_, [&](const glm::vec3& corner) {
      // It narrows unevenly toward its face, and is dark behind, so that its joints are grooves in shade.
      const glm::vec3 square = middle + (axes * (corner * half_size));
      if (corner.z < 0.0F) return Point{square, 0.5F * color};
      const float rough = noise((7.0F * square) + middle);
      return Point{square - (axes * (corner * joint * (1.0F + rough))), color * (1.0F + (0.3F * rough))};
    });
    const glm::ivec3 cell = glm::floor(middle / kPiece);
    const std::uint16_t piece =
        pieces_.try_emplace({cell.x, cell.y, cell.z}, static_cast<std::uint16_t>(pieces_.size())).first->second;
    mesh_.joints.resize(mesh_.positions.size(), {piece, piece});
    mesh_.weights.resize(mesh_.positions.size(), {1.0F, 0.0F});
  }

  Mesh mesh_;
  std::uint32_t material_;
  Random random_{3};
  std::map<std::array<int, 3>, std::uint16_t> pieces_;
};

}  // namespace

Mesh makeHouse(glm::vec2 half_size, std::uint32_t floors, std::uint32_t material) {
  Mason mason("house", material);
  for (const float side : {1.0F, -1.0F}) {
    const glm::vec2 corner = side * half_size;
    const float inner = corner.x - (side * kThickness);
    mason.addWall({-inner, corner.y}, {inner, corner.y}, floors, Wall::kFront);
    mason.addWall(corner, {corner.x, -corner.y}, floors, Wall::kGable);
    mason.addRoof(half_size, static_cast<float>(floors * kCoursesOfFloor) * kCourse, side);
  }
  return std::move(mason).finish();
}

Mesh makeTower(float radius, std::uint32_t floors, std::uint32_t material) {
  constexpr int kSides = 8;
  Mason mason("tower", material);
  const auto corner = [&](int number) {
    const float angle = glm::two_pi<float>() * static_cast<float>(number) / kSides;
    return radius * glm::vec2(std::sin(angle), std::cos(angle));
  };
  for (int side = 0; side < kSides; ++side) {
    mason.addWall(corner(side), corner(side + 1), floors, side == kSides - 1 ? Wall::kFront : Wall::kPlain);
    mason.addBattlement(1.08F * corner(side), 1.08F * corner(side + 1), floors * kCoursesOfFloor);
  }
  return std::move(mason).finish();
}

}  // namespace app::demos::forest
