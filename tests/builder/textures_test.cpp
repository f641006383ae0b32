#include <numbers>
#include <utility>

#include "format/cut.h"
#include "support/cuts.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;

constexpr MyrMaterial kMapped{.base_color_map = {.present = true}};

format::Asset build(const TriangleMesh& mesh, const MyrMaterial& material) {
  return Built(sourceOf(mesh, material, std::vector{makeNoise({4, 4}), makeNoise({4, 4}, ImageKind::kData)})).inside();
}

float warp(float x) { return x + (0.02F * std::sin(6.0F * std::numbers::pi_v<float> * x)); }

float unwarp(float u) {
  float x = u;
  for (int i = 0; i < 20; ++i) x += u - warp(x);
  return x;
}

/// Calls `visit` with the position and the UVs of random points of a cut.
void sample(const TriangleMesh& cut, const std::vector<glm::vec2>& uvs,
            const std::function<void(glm::vec2, glm::vec2)>& visit) {
  Random random(1);
  for (int i = 0; i < 20'000; ++i) {
    const glm::uvec3 t = cut.triangles[random.below(cut.triangles.size())];
    glm::vec3 weights = glm::abs(randomPoint(random));
    weights /= weights.x + weights.y + weights.z;
    visit(glm::vec3(cut.origin) + (glm::mat3(cut.positions[t.x], cut.positions[t.y], cut.positions[t.z]) * weights),
          glm::mat3x2(uvs[t.x], uvs[t.y], uvs[t.z]) * weights);
  }
}

// The square is flat, so all of its error is slide, and a formula says where each UV belongs.
TEST(Textures, SlideNoFurtherThanTheErrorOnAnySetOfUvs) {
  for (const std::uint32_t set : {0U, 1U, 6U}) {
    TriangleMesh square = makeMappedSquare(96, [](glm::vec2 p, glm::vec2) { return glm::vec2(warp(p.x), warp(p.y)); });
    if (set == 1) square.second_uvs = std::exchange(square.uvs, std::vector(square.uvs.size(), glm::vec2(0.0F)));
    MyrMaterial material{.emissive_map = {.present = true, .uv_set = set}};
    if (set == 6) {
      // Behind four other sets, none of which slides.
      square.more_uvs[set - 2] = square.uvs;
      std::ranges::copy(square.positions, square.uvs.begin());
      square.more_uvs[0] = square.more_uvs[1] = square.second_uvs = square.uvs;
      material.base_color_map = {.present = true};
      material.metallic_roughness_map = {.present = true, .image = 1, .uv_set = 1};
      material.normal_map = {.present = true, .image = 1, .uv_set = 2};
      material.occlusion_map = {.present = true, .image = 1, .uv_set = 3};
    }
    const format::Asset asset = build(square, material);
    for (const double max_error : {0.002, 0.005, 0.015}) {
      const TriangleMesh cut = format::extractCut(asset, 0, max_error);
      float furthest = 0.0F;
      sample(cut, cut.uvSet(set), [&](glm::vec2 point, glm::vec2 uv) {
        furthest = std::max(furthest, glm::distance(point, {unwarp(uv.x), unwarp(uv.y)}));
      });
      const double error = format::measureCut(asset.meshes()[0], max_error).error;
      EXPECT_LT(cut.triangles.size(), square.triangles.size() / 2);
      EXPECT_LE(furthest, 1.5 * error);
      EXPECT_GE(furthest, error / 4.0);
    }
  }
}

TEST(Textures, CostNothingWhereThereAreNone) {
  const TriangleMesh square = makeMappedSquare(64, [](glm::vec2 p, glm::vec2) { return glm::vec2(warp(p.x), p.y); });
  const auto plain = format::measureCut(build(square, {}).meshes()[0], 0.001).triangles;
  EXPECT_LE(plain, 128U);
  EXPECT_GT(format::measureCut(build(square, kMapped).meshes()[0], 0.001).triangles, 2 * plain);
}

// Each of 8 by 8 tiles is a chart, far from the others in the texture.
TEST(Textures, KeepTheirSeamsUntilTheyAreTooSmallToSee) {
  const auto uvAt = [](glm::vec2 point, glm::vec2 cell) { return point + (2.0F * glm::floor(8.0F * cell)); };
  const format::Asset asset = build(makeMappedSquare(96, uvAt), kMapped);
  const TriangleMesh cut = format::extractCut(asset, 0, 0.01);
  EXPECT_LT(cut.triangles.size(), 2000U);
  sample(cut, cut.uvs, [&](glm::vec2 point, glm::vec2 uv) {
    const glm::vec2 tile = glm::round((uv - point) / 2.0F);
    ASSERT_LT(glm::distance(uv, point + (2.0F * tile)), 0.01F);
    ASSERT_LT(glm::length(glm::max(glm::abs(point - ((tile + 0.5F) / 8.0F)) - (0.5F / 8.0F), 0.0F)), 0.015F);
  });
  EXPECT_LE(format::measureCut(asset.meshes()[0], 1.0).triangles, 32U);
}

TEST(Textures, LeaveEveryCutClosed) {
  const Mesh ball = makeBall(32);
  TriangleMesh mesh{.materials = ball.materials};
  for (const glm::uvec3& t : ball.triangles) {
    const glm::vec3 chart = glm::floor(2.0F * (ball.positions[t.x] + ball.positions[t.y] + ball.positions[t.z]) / 3.0F);
    mesh.triangles.push_back(static_cast<std::uint32_t>(mesh.positions.size()) + glm::uvec3(0, 1, 2));
    for (int corner = 0; corner < 3; ++corner) {
      mesh.positions.push_back(ball.positions[t[corner]]);
      mesh.uvs.push_back(glm::vec2(mesh.positions.back()) + (3.0F * glm::vec2(chart)) + (20.0F * chart.z));
    }
  }
  const DecodedMesh decoded(build(mesh, kMapped), 0);
  for (std::uint32_t limit = 1; limit < decoded.hierarchy.groupCount(); ++limit) {
    const auto errorOfGroup = [&](std::uint32_t group) { return decoded.hierarchy.leaf(group).error; };
    const auto cut = decoded.cut([&](std::uint32_t group) { return errorOfGroup(group) > errorOfGroup(limit); });
    ASSERT_TRUE(isClosedAround(decoded, cut, {})) << limit;
  }
}

}  // namespace
}  // namespace test::this_file
