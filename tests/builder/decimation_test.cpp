#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

#include "builder/nearest_triangle.h"
#include "format/cut.h"
#include "support/cuts.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;

/// The builder measures distances on a grid.
constexpr float kStep = 1.0e-4F;

/// A slab, with knobs, plates and posts of every size standing on it, no two alike.
Mesh makeClutter(std::uint32_t parts) {
  Mesh mesh;
  mesh.addClosedShape(1, 0, [](const glm::vec3& on_cube) {
    return app::demos::Point{glm::vec3(glm::rotate(glm::mat4(1.0F), 0.02F, {1, 0, 1}) *
                                       glm::vec4(on_cube * glm::vec3(1.0F, 0.05F, 1.0F), 1.0F))};
  });
  Random random(1);
  for (std::uint32_t i = 0; i < parts; ++i) {
    const auto size = [&] { return std::exp2(random.between(-8.0F, -4.0F)); };
    const glm::vec3 half{size(), 2.0F * size(), size()};
    const glm::vec3 middle{random.between(-0.9F, 0.9F), 0.05F + half.y, random.between(-0.9F, 0.9F)};
    const glm::mat3 turn = glm::rotate(glm::mat4(1.0F), random.between(0.0F, 1.0F), glm::vec3(randomPoint(random)));
    mesh.addClosedShape(1 + random.below(2), 0, [&](const glm::vec3& on_cube) {
      return app::demos::Point{middle + (turn * (half * (i % 2 == 0 ? on_cube : glm::normalize(on_cube))))};
    });
  }
  return mesh;
}

builder::Patch patchOf(std::span<const glm::vec3> positions, const glm::dvec3& origin,
                       std::span<const glm::uvec3> triangles) {
  builder::Patch patch;
  for (const glm::vec3& position : positions)
    patch.vertices.push_back({.position = (position + glm::vec3(origin)) / kStep});
  for (const glm::uvec3& each : triangles) patch.indices.insert(patch.indices.end(), {each.x, each.y, each.z});
  return patch;
}

/// From the corners and the middles of its triangles.
float furthestFrom(const builder::Patch& from, const builder::Patch& to) {
  const builder::NearestTriangle nearest(to);
  float furthest = 0.0F;
  for (std::size_t i = 0; i < from.triangleCount(); ++i) {
    const builder::Triangle each = from.triangle(i);
    for (const glm::vec3& point : {each[0], each[1], each[2], builder::centroid(each)})
      furthest = std::max(furthest, builder::distanceTo(point, to.triangle(nearest.to(point))));
  }
  return furthest * kStep;
}

// At one pixel of error, the slab covers 4 / error^2 pixels from above.
TEST(Decimation, MakesTheCostOfClutterFollowItsPixels) {
  const Mesh mesh = makeClutter(300);
  const builder::Patch source = patchOf(mesh.positions, {}, mesh.triangles);
  const format::Asset asset = Built(modelOf(mesh)).inside();
  for (const double error : {0.03, 0.06, 0.12}) {
    SCOPED_TRACE(testing::Message() << "error " << error);
    const TriangleMesh cut = format::extractCut(asset, 0, error);
    EXPECT_LE(static_cast<double>(cut.triangles.size()), 4.0 / (error * error));
    const builder::Patch coarse = patchOf(cut.positions, cut.origin, cut.triangles);
    EXPECT_LE(furthestFrom(source, coarse), 1.25 * error);
    EXPECT_LE(furthestFrom(coarse, source), 1.25 * error);
  }
}

TEST(Decimation, LeavesClosedPartsClosed) {
  const DecodedMesh mesh(Built(modelOf(makeClutter(100))).inside(), 0);
  for (std::uint32_t chosen = 1; chosen < mesh.hierarchy.groupCount(); ++chosen) {
    const float error = mesh.hierarchy.leaf(chosen).error;
    const DecodedMesh::Cut cut =
        mesh.cut([&](std::uint32_t group) { return mesh.hierarchy.leaf(group).error > error; });
    EXPECT_TRUE(openEdges(cut).empty()) << chosen;
  }
}

}  // namespace
}  // namespace test::this_file
