// Outlines against the shoelace formula: triangles on their corners that all face forward, and add up to their area,
// fill them exactly.
#include <numbers>
#include <numeric>

#include "core/formatted.h"
#include "demos/noise.h"
#include "import/imported.h"
#include "import/outline.h"

namespace test::this_file {
namespace {

using namespace myr;
using app::Random;
using Points = std::vector<glm::dvec2>;

glm::dvec2 polar(double radius, double turns) {
  return radius * glm::dvec2(std::cos(2.0 * std::numbers::pi * turns), std::sin(2.0 * std::numbers::pi * turns));
}

Points makeStar(int corners, Random& random) {
  Points points;
  for (int i = 0; i < corners; ++i) points.push_back(polar(random.between(0.2F, 1.0F), 1.0 * i / corners));
  return points;
}

/// On whole numbers, so that many corners are level with each other, or in line.
Points makeComb(int corners, Random& random) {
  Points points;
  for (const double side : {-1.0, 1.0}) {
    for (int i = 0; i < corners / 4; ++i) {
      const double height = side * (1 + random.below(4));
      const int x = side < 0.0 ? i : (corners / 4) - i;
      points.insert(points.end(), {{x, height}, {x - side, height}});
    }
  }
  return points;
}

Points makeSpiral(int corners, Random& /*random*/) {
  Points points(static_cast<std::size_t>(corners / 2 * 2));
  for (std::size_t i = 0; i < points.size() / 2; ++i) {
    const double turns = static_cast<double>(i) / (10.0 + std::sqrt(corners));
    points[i] = polar(1.5 + turns, turns);
    points[points.size() - 1 - i] = polar(1.0 + turns, turns);
  }
  return points;
}

/// A plate with holes, each on a bridge to its edge, as CAD tools save one.
Points makePlate(int corners, Random& random) {
  const int holes = corners / 7;
  Points points{{0, 0}};
  for (int i = 0; i < holes; ++i) {
    const double x = 2 + (3 * i);
    const double y = 1 + random.below(3);
    points.insert(points.end(), {{x, 0}, {x, y}, {x - 1, y + 1}, {x, y + 2}, {x + 1, y + 1}, {x, y}, {x, 0}});
  }
  points.insert(points.end(), {{2 + (3 * holes), 0}, {2 + (3 * holes), 6}, {0, 6}});
  return points;
}

constexpr std::array kShapes{makeStar, makeComb, makeSpiral, makePlate};

double areaOf(const Points& points) {
  double sum = 0.0;
  for (std::size_t i = 0; i < points.size(); ++i)
    sum += import::turnOf({0, 0}, points[i], points[(i + 1) % points.size()]);
  return sum / 2.0;
}

double areaOf(const TriangleMesh& mesh) {
  double sum = 0.0;
  for (const glm::uvec3& t : mesh.triangles) {
    const glm::dvec3 first = mesh.positions[t.x];
    sum += glm::length(glm::cross(glm::dvec3(mesh.positions[t.y]) - first, glm::dvec3(mesh.positions[t.z]) - first));
  }
  return sum / 2.0;
}

TEST(Outlines, AreFilledBySweepingWhicheverWayTheyLie) {
  Random random(1);
  for (std::size_t trial = 0; trial < 800; ++trial) {
    import::Outline outline{.points = kShapes.at(trial % 4)(8 + static_cast<int>(random.below(300)), random)};
    const glm::dvec2 turn = std::array<glm::dvec2, 5>{{{1, 0}, {0, 1}, {-1, 0}, {1, -1}, {-3, 7}}}.at(trial % 5);
    for (glm::dvec2& point : outline.points) point = glm::dmat2(turn, {-turn.y, turn.x}) * point;
    outline.ring.resize(outline.points.size());
    std::iota(outline.ring.begin(), outline.ring.end(), 0U);
    double area = 0.0;
    for (const glm::uvec3& triangle : import::sweep(outline)) area += std::abs(outline.turn(triangle)) / 2.0;
    ASSERT_NEAR(area / areaOf(outline.points), 1.0, 1.0e-9) << trial;
  }
}

class Polygons : public Import {
 protected:
  TriangleMesh fill(const Points& points) {
    std::string obj;
    std::string face = "f";
    for (std::size_t i = 0; i < points.size(); ++i) {
      obj += formatted("v {} 0 {}\n", points[i].y, points[i].x);
      face += formatted(" {}", i + 1);
    }
    return load("polygon.obj", obj + face).meshes.at(0);
  }
};

// The largest star is too intricate for ears alone.
TEST_F(Polygons, AreFilledExactlyHoweverIntricate) {
  Random random(1);
  for (const auto& shape : kShapes) {
    for (const int corners : {9, 40, 700, 60'000}) {
      const Points points = shape(corners, random);
      EXPECT_NEAR(areaOf(fill(points)) / areaOf(points), 1.0, 1.0e-5) << points.size();
      EXPECT_FALSE(mentions(warnings, {"cross"})) << points.size();
    }
  }
}

TEST_F(Polygons, ThatCrossThemselvesAreNamedIfPartFacesBackward) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    Points points(30 + random.below(200));
    for (glm::dvec2& point : points)
      point = glm::dvec2{random.below(9), random.below(9)} * (trial % 2 == 0 ? 1.0 : random.between(1.0F, 2.0F));
    if (areaOf(points) == 0.0) continue;
    const TriangleMesh mesh = fill(points);
    EXPECT_LE(mesh.triangles.size(), points.size() - 2);
    EXPECT_EQ(bool{mentions(warnings, {"cross themselves"})}, areaOf(mesh) > 1.00001 * std::abs(areaOf(points)))
        << trial;
  }
}

}  // namespace
}  // namespace test::this_file
