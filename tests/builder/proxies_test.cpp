#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

#include "builder/nearest_triangle.h"
#include "builder/raster.h"
#include "format/cut.h"
#include "format/verify.h"
#include "support/exhibits.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;

/// Of a machine.
constexpr std::uint32_t kHull = 0;
constexpr std::uint32_t kWorks = 1;
constexpr std::uint32_t kFittings = 2;
constexpr float kDiagonal = 3.0F;
/// The builder measures distances on a grid.
constexpr float kStep = 1.0e-4F;

void addLump(Mesh& mesh, std::uint32_t cells, std::uint32_t material, const glm::vec3& middle, const glm::vec3& half) {
  mesh.addClosedShape(cells, material, [&](const glm::vec3& on_cube) {
    return app::demos::Point{middle + (half * glm::normalize(on_cube))};
  });
}

/// A closed hull, with works that it hides, and fittings and legs that stand out of it.
Mesh makeMachine() {
  const glm::vec3 half(1.0F, 0.6F, 0.7F);
  Mesh mesh;
  addLump(mesh, 8, kHull, {}, half);
  Random random(1);
  const auto anyWay = [&] { return glm::vec3(glm::normalize(randomPoint(random))); };
  for (int i = 0; i < 40; ++i)
    addLump(mesh, 2, kWorks, 0.4F * half * anyWay(), glm::vec3(random.between(0.15F, 0.25F)));
  for (int i = 0; i < 40; ++i) addLump(mesh, 2, kFittings, half * anyWay(), glm::vec3(random.between(0.03F, 0.15F)));
  for (const float x : {-0.5F, 0.5F}) addLump(mesh, 2, kFittings, {x, -0.7F, 0.0F}, {0.06F, 0.5F, 0.06F});
  return mesh;
}

Model modelOfMachine(Mesh mesh, MyrAlphaMode hull = MYR_ALPHA_OPAQUE, float alpha = 1.0F) {
  Model model;
  model.addMaterial({.alpha_mode = hull, .base_color = {0.8F, 0.8F, 0.8F, alpha}});
  model.addMaterial({.base_color = {1, 0, 0, 1}});
  model.addMaterial({.base_color = {0, 0, 0.5F, 1}});
  model.place(model.addMesh(std::move(mesh)), glm::dmat4(1.0));
  return model;
}

/// In the mesh's units, from its origin.
TriangleMesh cutOf(const format::Asset& asset, double error) {
  TriangleMesh cut = format::extractCut(asset, 0, error);
  for (glm::vec3& position : cut.positions) position += glm::vec3(cut.origin);
  return cut;
}

builder::Patch patchOf(const TriangleMesh& mesh) {
  builder::Patch patch;
  for (const glm::vec3& position : mesh.positions) patch.vertices.push_back({.position = position / kStep});
  for (const glm::uvec3& each : mesh.triangles) patch.indices.insert(patch.indices.end(), {each.x, each.y, each.z});
  return patch;
}

struct Texel {
  glm::vec3 point{0.0F};
  std::uint32_t material = kNone;
};

constexpr int kSamplesAcross = 96;
constexpr int kViews = 12;

/// The fronts of a mesh from random sides, each in a square as wide as kDiagonal.
std::vector<Texel> picturesOf(const TriangleMesh& mesh) {
  std::vector<Texel> texels;
  Random random(2);
  for (int view = 0; view < kViews; ++view) {
    const glm::vec3 toward = glm::normalize(randomPoint(random));
    const glm::vec3 right = glm::normalize(glm::cross(glm::vec3(randomPoint(random)), toward));
    const glm::mat2x3 axes(right, glm::cross(right, toward));
    const auto project = [&](const glm::vec3& point) {
      return ((point * axes / kDiagonal) + 0.5F) * float{kSamplesAcross};
    };
    const std::size_t first = texels.size();
    texels.resize(first + (std::size_t{kSamplesAcross} * kSamplesAcross));
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const glm::uvec3 index = mesh.triangles[i];
      const glm::mat3 corners(mesh.positions[index.x], mesh.positions[index.y], mesh.positions[index.z]);
      const builder::ScreenTriangle triangle{project(corners[0]), project(corners[1]), project(corners[2])};
      if (builder::facing(triangle) <= 0.0F) continue;
      builder::rasterize(triangle, kSamplesAcross, [&](std::size_t sample, const glm::vec3& shares) {
        Texel& texel = texels[first + sample];
        if (texel.material == kNone || glm::dot((corners * shares) - texel.point, toward) > 0.0F)
          texel = {corners * shares, mesh.materials[i]};
      });
    }
  }
  return texels;
}

double countOf(std::span<const Texel> texels, std::uint32_t material) {
  return static_cast<double>(std::ranges::count(texels, material, &Texel::material));
}

double coveredOf(std::span<const Texel> texels) { return static_cast<double>(texels.size()) - countOf(texels, kNone); }

/// Of what the pictures show.
float furthestFrom(std::span<const Texel> texels, const TriangleMesh& mesh) {
  const builder::Patch patch = patchOf(mesh);
  const builder::NearestTriangle nearest(patch);
  float furthest = 0.0F;
  for (const auto& [point, material] : texels) {
    if (material != kNone)
      furthest = std::max(furthest, builder::distanceTo(point / kStep, patch.triangle(nearest.to(point / kStep))));
  }
  return furthest * kStep;
}

bool hasWorks(const TriangleMesh& cut) { return std::ranges::count(cut.materials, kWorks) > 0; }

TEST(Proxies, CostFewTrianglesAPixelAndLookLikeTheirSource) {
  const format::Asset asset = Built(modelOfMachine(makeMachine())).inside();
  format::verifyAsset(asset);
  const TriangleMesh source = cutOf(asset, 0.0);
  const std::vector<Texel> truth = picturesOf(source);
  ASSERT_EQ(countOf(truth, kWorks), 0.0);
  for (const double across : {40.0, 20.0, 10.0}) {
    SCOPED_TRACE(testing::Message() << across << " pixels across");
    const TriangleMesh cut = cutOf(asset, kDiagonal / across);
    const std::vector<Texel> seen = picturesOf(cut);
    const double pixels = coveredOf(truth) / kViews * std::pow(across / kSamplesAcross, 2.0);
    EXPECT_LE(static_cast<double>(cut.triangles.size()), 3.0 * pixels);
    EXPECT_NEAR(coveredOf(seen) / coveredOf(truth), 1.0, 0.08);
    // Their outlines may move by a part of a pixel.
    EXPECT_NEAR(countOf(seen, kFittings) / coveredOf(seen), countOf(truth, kFittings) / coveredOf(truth), 1.5 / across);
    EXPECT_FALSE(hasWorks(cut));
    // The builder measures at sample points, between which a surface may stray a little further.
    const double error = format::measureCut(asset.meshes()[0], kDiagonal / across).error;
    EXPECT_LE(furthestFrom(truth, cut), 1.25 * error);
    EXPECT_LE(furthestFrom(seen, source), 1.25 * error);
  }
  EXPECT_TRUE(hasWorks(cutOf(asset, kDiagonal / 80.0)));
}

/// Each is of parts that are thinner than a pixel long before the whole is small.
Mesh makePile() {
  Mesh mesh;
  Random random(3);
  for (int i = 0; i < 250; ++i) {
    const glm::vec3 middle = glm::vec3(randomPoint(random)) * glm::vec3(0.9F, 0.3F, 0.9F);
    addLump(mesh, 2, kFittings, middle, 0.03F + (0.06F * glm::abs(glm::vec3(randomPoint(random)))));
  }
  return mesh;
}

/// One piece, since its bars share the points at their ends.
Mesh makeWeldedFrame() {
  constexpr int kBays = 4;
  Mesh mesh;
  for (int i = 0; i < 3 * kBays * (kBays + 1) * (kBays + 1); ++i) {
    const int axis = i % 3;
    glm::vec3 from(0.0F);
    from[axis] = static_cast<float>(i / 3 % kBays);
    from[(axis + 1) % 3] = static_cast<float>(i / 3 / kBays % (kBays + 1));
    const int layer = i / 3 / kBays / (kBays + 1);
    from[(axis + 2) % 3] = static_cast<float>(layer);
    mesh.addClosedShape(2, kFittings, [&](const glm::vec3& on_cube) {
      glm::vec3 offset = 0.04F * on_cube;
      offset[axis] = 0.5F + (on_cube[axis] * (glm::length(on_cube) > 1.0F ? 0.4F : 0.5F));
      return app::demos::Point{((from + offset) * 0.4F) - 0.8F};
    });
  }
  return mesh;
}

struct Crowd {
  const char* name;
  Mesh (*make)();
};

class ProxiesOfCrowds : public testing::TestWithParam<Crowd> {};

TEST_P(ProxiesOfCrowds, CostFewTrianglesAPixelAndKeepTheirCoverage) {
  const format::Asset asset = Built(modelOfMachine(GetParam().make())).inside();
  format::verifyAsset(asset);
  const TriangleMesh source = cutOf(asset, 0.0);
  const std::vector<Texel> truth = picturesOf(source);
  for (const double across : {40.0, 20.0, 10.0}) {
    SCOPED_TRACE(testing::Message() << across << " pixels across");
    const TriangleMesh cut = cutOf(asset, kDiagonal / across);
    const std::vector<Texel> seen = picturesOf(cut);
    const double pixels = coveredOf(truth) / kViews * std::pow(across / kSamplesAcross, 2.0);
    EXPECT_LE(static_cast<double>(cut.triangles.size()), 6.0 * pixels);
    EXPECT_NEAR(coveredOf(seen) / coveredOf(truth), 1.0, 0.2);
    const double error = format::measureCut(asset.meshes()[0], kDiagonal / across).error;
    EXPECT_LE(furthestFrom(truth, cut), 1.5 * error);
    EXPECT_LE(furthestFrom(seen, source), 1.25 * error);
  }
}

INSTANTIATE_TEST_SUITE_P(, ProxiesOfCrowds,
                         testing::Values(Crowd{"Pile", makePile}, Crowd{"WeldedFrame", makeWeldedFrame}),
                         [](const auto& tested) { return tested.param.name; });

TEST(LoosePieces, OfAWallMergeAndKeepItClosed) {
  constexpr std::uint16_t kColumns = 20;
  constexpr std::uint16_t kBricks = 800;
  const glm::vec3 half(0.05F, 0.025F, 0.025F);
  Model model;
  model.addMaterial({.base_color = {1, 1, 1, 1}});
  Mesh wall;
  for (std::uint16_t i = 0; i < kBricks; ++i) {
    const glm::vec2 cell = glm::ivec2((2 * (i % kColumns)) + (i / kColumns % 2), 2 * (i / kColumns));
    wall.addClosedShape(1, 0, [&](const glm::vec3& on_cube) {
      return app::demos::Point{((glm::vec3(cell, 0.0F) + on_cube) * half) - glm::vec3(1.0F, 1.0F, 0.0F)};
    });
    wall.joints.resize(wall.positions.size(), {i, 0});
    model.addJoint("brick", MYR_NONE, {});
  }
  wall.weights.resize(wall.positions.size(), {1.0F, 0.0F});
  model.attach(model.addMesh(std::move(wall)), MYR_NONE);
  const format::Asset asset = Built(model).inside();
  ASSERT_TRUE(asset.meshes()[0].has_pieces);
  format::verifyAsset(asset);

  const std::vector<Texel> truth = picturesOf(cutOf(asset, 0.0));
  for (const double across : {40.0, 20.0, 10.0}) {
    SCOPED_TRACE(testing::Message() << across << " pixels across");
    const TriangleMesh cut = cutOf(asset, kDiagonal / across);
    const double pixels = coveredOf(truth) / kViews * std::pow(across / kSamplesAcross, 2.0);
    EXPECT_LE(static_cast<double>(cut.triangles.size()), 6.0 * pixels);
    const std::vector<Texel> seen = picturesOf(cut);
    const auto reach = static_cast<std::size_t>(std::ceil(kSamplesAcross / across));
    std::size_t inner = 0;
    std::size_t holes = 0;
    for (std::size_t i = reach * kSamplesAcross; i + (reach * kSamplesAcross) < seen.size(); ++i) {
      const std::array around{i - reach, i + reach, i - (reach * kSamplesAcross), i + (reach * kSamplesAcross), i};
      if (std::ranges::any_of(around, [&](std::size_t other) { return truth[other].material == kNone; })) continue;
      ++inner;
      if (seen[i].material == kNone) ++holes;
    }
    EXPECT_LT(200 * holes, inner);
  }
}

TEST(Proxies, KeepWhatShowsThroughGlassAndAreTheSameOnAnyNumberOfThreads) {
  const Model model = modelOfMachine(makeMachine(), MYR_ALPHA_BLEND, 0.3F);
  const Built built(model, {.threads = 1});
  EXPECT_TRUE(readBytes(built.path) == readBytes(Built(model, {.threads = 2}).path));
  const auto worksOf = [&](double error) {
    TriangleMesh cut = cutOf(built.inside(), error);
    for (std::size_t i = 0; i < cut.triangles.size(); ++i) {
      if (cut.materials[i] == kHull) cut.triangles[i] = glm::uvec3(0);
    }
    return countOf(picturesOf(cut), kWorks);
  };
  EXPECT_NEAR(worksOf(kDiagonal / 20.0) / worksOf(0.0), 1.0, 0.15);
}

// Only a proxy would drop the works.
TEST(Proxies, AreNotMadeOfATileHoweverMuchStandsOnIt) {
  Mesh mesh = makeMachine();
  addSheet(mesh, {8, 8}, kHull, [](glm::vec2 at) {
    return glm::vec3((2.4F * at.y) - 1.2F, (0.05F * std::sin(9.0F * at.x)) - 1.0F, (2.4F * at.x) - 1.2F);
  });
  EXPECT_TRUE(hasWorks(cutOf(Built(modelOfMachine(std::move(mesh))).inside(), kDiagonal / 20.0)));
}

}  // namespace
}  // namespace test::this_file
