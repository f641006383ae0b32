#include <numbers>
#include <set>

#include "builder/builder.h"
#include "builder/maps.h"
#include "common/failure.h"
#include "format/cut.h"
#include "format/verify.h"
#include "layout/impostors.h"
#include "support/samples.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;

/// A trunk of radius 0.1 from the origin, and a ball of leaves of radius 1 that ends at a height of 4.
Model makeTree(std::uint32_t leaves, const glm::vec3& color) {
  Model model = emptyModel();
  const std::uint32_t leaf = model.addMaterial(color, 0.8F, 0.0F, true);
  Mesh mesh;
  mesh.addGrid({8, 6}, 0, [](std::uint32_t column, std::uint32_t row) {
    const float angle = static_cast<float>(column % 8) * std::numbers::pi_v<float> / 4.0F;
    return app::demos::Point{{0.1F * std::sin(angle), 0.5F * static_cast<float>(row), 0.1F * std::cos(angle)}};
  });
  Random random(1);
  while (leaves > 0) {
    const glm::vec3 middle = randomPoint(random);
    if (glm::length(middle) > 0.96F) continue;
    const glm::vec3 along = 0.04F * glm::normalize(glm::vec3(randomPoint(random)));
    const glm::vec3 across = 0.02F * glm::normalize(glm::cross(along, glm::vec3(randomPoint(random))));
    const auto at = [&](const glm::vec3& offset) { return mesh.addPoint({middle + offset + glm::vec3(0, 3, 0)}); };
    mesh.addQuad(glm::uvec4{at(along), at(across), at(-along), at(-across)}, leaf);
    --leaves;
  }
  model.place(model.addMesh(std::move(mesh)), glm::dmat4(1.0));
  return model;
}

constexpr glm::vec3 kGreen{0.1F, 0.3F, 0.05F};

MyrMeshInfo infoOf(const Built& built) { return app::get<MyrMeshInfo>(myrGetMeshInfo, built.asset.get(), 0U); }

/// The square metres that a mesh covers, on a grid of points along two of its axes.
double coverage(const TriangleMesh& mesh, int across, int down) {
  constexpr float kPitch = 1.0F / 128.0F;
  std::set<std::pair<int, int>> covered;
  for (const glm::uvec3& corners : mesh.triangles) {
    const auto at = [&](int i) {
      return (glm::vec2(mesh.positions[corners[i]][across], mesh.positions[corners[i]][down]) / kPitch) + 0.37F;
    };
    const glm::mat2 to_shares = glm::inverse(glm::mat2(at(1) - at(0), at(2) - at(0)));
    const glm::ivec2 low = glm::ceil(glm::min(at(0), glm::min(at(1), at(2))));
    const glm::ivec2 high = glm::floor(glm::max(at(0), glm::max(at(1), at(2))));
    for (int x = low.x; x <= high.x; ++x) {
      for (int y = low.y; y <= high.y; ++y) {
        const glm::vec2 shares = to_shares * (glm::vec2(x, y) - at(0));
        if (shares.x >= 0.0F && shares.y >= 0.0F && shares.x + shares.y <= 1.0F) covered.emplace(x, y);
      }
    }
  }
  return static_cast<double>(covered.size()) * kPitch * kPitch;
}

TEST(Plants, StayFullWithFewTriangles) {
  const format::Asset asset = Built(makeTree(6000, kGreen)).inside();
  format::verifyAsset(asset);
  const format::Hierarchy& mesh = asset.meshes()[0];
  const TriangleMesh full = format::extractCut(asset, 0, 0.0);
  const glm::dvec2 truth(coverage(full, 0, 1), coverage(full, 0, 2));
  for (const double pixels : {128.0, 64.0, 32.0, 16.0}) {
    SCOPED_TRACE(pixels);
    const double pixel = 4.0 / pixels;
    const TriangleMesh cut = format::extractCut(asset, 0, pixel);
    EXPECT_NEAR(coverage(cut, 0, 1) / truth.x, 1.0, 0.1);
    EXPECT_NEAR(coverage(cut, 0, 2) / truth.y, 1.0, 0.1);
    if (pixels > 16.0) {
      EXPECT_LT(static_cast<double>(cut.triangles.size()), 3.0 * truth.x / (pixel * pixel));
    }
    for (const glm::vec3& position : cut.positions) {
      const glm::vec3 offset = (position / static_cast<float>(mesh.step)) - mesh.plant.value_or(format::Plant{}).root;
      ASSERT_LE(std::hypot(offset.x, offset.z), mesh.plant.value_or(format::Plant{}).crown_radius);
    }
  }
}

// Plain averaging would leave every texel of the coarser levels below the cutoff.
TEST(Masks, LetAsMuchThroughAtCoarserLevels) {
  Source source{.meshes = {makeMappedSquare(1, [](glm::vec2 point, glm::vec2) { return point; })},
                .images = {{"", makeNoise(glm::uvec2(128))}}};
  for (glm::u8vec4& texel : source.images[0].image.texels) texel.a = texel.b;
  Material& material =
      source.scene.materials.emplace_back(Material{.alpha_cutoff = 0.7F, .alpha_mode = AlphaMode::kMask});
  material.maps[kBaseColorMap].image = 0;
  const auto passing = [](const Image& level) {
    Random random(1);
    double count = 0.0;
    for (int i = 0; i < 10'000; ++i)
      count += builder::sampleImage(level, glm::abs(randomPoint(random))).a >= 0.7F ? 1.0 : 0.0;
    return count;
  };
  const std::vector<Image> levels = builder::makeLevels(source, 0);
  for (std::size_t i = 1; i <= 4; ++i) EXPECT_NEAR(passing(levels[i]) / passing(levels[0]), 1.0, 0.15) << i;
}

TEST(Plants, AreDetectedAndMeasured) {
  const Built built(makeTree(500, kGreen));
  EXPECT_TRUE(infoOf(built).foliage && infoOf(built).has_impostor);
  EXPECT_EQ(app::get<MyrContentsInfo>(myrGetContentsInfo, myrGetAssetContents(built.asset.get())).image_count, 0U);
  const format::Hierarchy mesh = built.inside().meshes()[0];
  const format::Plant plant = mesh.plant.value_or(format::Plant{});
  EXPECT_LT(glm::length(mesh.origin + (glm::dvec3(plant.root) * mesh.step)), 0.02);
  EXPECT_EQ(plant.up, glm::vec3(0.0F, 1.0F, 0.0F));
  EXPECT_NEAR(plant.height * mesh.step, 4.0, 0.15);
  EXPECT_NEAR(plant.crown_radius * mesh.step, 1.1, 0.2);
  EXPECT_NEAR(plant.trunk_radius * mesh.step, 0.1, 0.01);

  EXPECT_FALSE(infoOf(Built(makeTree(500, kGreen), {.foliage = MYR_FOLIAGE_NONE})).foliage);
  EXPECT_FALSE(infoOf(Built(makeTree(500, {0.3F, 0.3F, 0.3F}))).foliage);
}

TEST(Plants, AreCheckedByTheReader) {
  const format::Hierarchy good = Built(makeTree(50, kGreen), {.foliage = MYR_FOLIAGE_ALL}).inside().meshes()[0];
  const auto errorWith = [&](const format::Plant& plant) {
    format::Hierarchy mesh = good;
    mesh.plant = plant;
    return errorOf([&] { mesh.validate(); });
  };
  format::Plant plant{.height = 1.0F, .crown_radius = 1.0F, .trunk_radius = 1.0F};
  EXPECT_EQ(errorWith(plant), "");
  plant.impostor = format::Impostor{.sphere = glm::vec4(1.0F), .error = 1.0F, .views = 1};
  EXPECT_TRUE(mentions(errorWith(plant), {"impostor"}));
  plant.height = NAN;
  EXPECT_TRUE(mentions(errorWith(plant), {"plant", "shape"}));
}

// Every frame of a ball is a disc, on which the height and the normal are known.
TEST(Impostors, OfABallAreDiscs) {
  const format::Asset asset = Built(modelOf(makeBall(16, 0.0F)), {.foliage = MYR_FOLIAGE_ALL}).inside();
  const format::Impostor impostor =
      asset.meshes()[0].plant.value_or(format::Plant{}).impostor.value_or(format::Impostor{});
  ASSERT_EQ(impostor.views, 15U);
  const std::vector<glm::u8vec4> colors = asset.imageReader(impostor.color_image).readLevel(0).texels;
  const std::vector<glm::u8vec4> shapes = asset.imageReader(impostor.shape_image).readLevel(0).texels;
  ASSERT_EQ(shapes.size(), 512U * 512U);
  const auto radius = static_cast<float>(impostor.sphere.w * asset.meshes()[0].step);
  double covered = 0.0;
  double miss = 0.0;
  double agreement = 0.0;
  for (std::uint32_t i = 0; i < shapes.size(); ++i) {
    if (shapes[i].z == 0) continue;
    const glm::uvec2 texel(i % 512, i / 512);
    const glm::vec3 toward = layout::frameDirection(texel / 34U, 15);
    const glm::vec3 right = layout::frameRight(toward);
    const glm::vec3 place(((glm::vec2(texel % 34U) + 0.5F) / 17.0F) - 1.0F,
                          static_cast<float>(shapes[i].z - 128) / 127.0F);
    const glm::vec3 point = glm::mat3(right, glm::cross(right, toward), toward) * place * radius;
    ++covered;
    miss += std::abs(glm::length(point) - 1.0F);
    agreement += glm::dot(glm::normalize(point), glm::normalize(layout::unfoldNormal(glm::vec2(shapes[i]) - 128.0F)));
    ASSERT_NEAR(decodeTexel(colors[i], ImageKind::kColor).g, 0.6F, 0.01F);
  }
  EXPECT_NEAR(covered / (510.0 * 510.0) * 4.0 * radius * radius / std::numbers::pi, 1.0, 0.08);
  EXPECT_LT(miss / covered, 0.04);
  EXPECT_GT(agreement / covered, 0.98);
}

TEST(Impostors, OfUprightBladesCoverLittleFromStraightAbove) {
  const Folder folder;
  builder::buildAsset(makeSample("plants"), folder / "tuft.myr", {.foliage = {builder::Foliage::kAll}});
  const format::Asset asset(folder / "tuft.myr");
  const format::Impostor impostor =
      asset.meshes()[0].plant.value_or(format::Plant{}).impostor.value_or(format::Impostor{});
  const std::vector<glm::u8vec4> shapes = asset.imageReader(impostor.shape_image).readLevel(0).texels;
  const glm::uvec2 top(7, 14);
  ASSERT_GT(layout::frameDirection(top, impostor.views).y, 0.9999F);
  double covered = 0.0;
  for (std::uint32_t i = 0; i < shapes.size(); ++i) {
    if (shapes[i].z != 0 && glm::uvec2(i % 512, i / 512) / 34U == top) ++covered;
  }
  const double texel = impostor.sphere.w * asset.meshes()[0].step / 17.0;
  // Seven blades, each 0.12 wide, lean out by 0.2.
  EXPECT_NEAR(covered * texel * texel / (7 * 0.12 * 0.2), 1.0, 0.05);
}

/// Of cubes that touch, each a piece with this many cells along a side.
Model makeWall(glm::ivec2 bricks, float side, std::uint32_t cells) {
  Model model = emptyModel();
  Mesh wall;
  for (std::uint16_t brick = 0; std::cmp_less(brick, bricks.x * bricks.y); ++brick) {
    const glm::vec3 middle = side * glm::vec3(brick % bricks.x, brick / bricks.x, 0);
    model.addJoint("", MYR_NONE, middle);
    wall.addClosedShape(cells, 0,
                        [&](const glm::vec3& on_cube) { return app::demos::Point{middle + (0.5F * side * on_cube)}; });
    wall.joints.resize(wall.positions.size(), {brick, 0});
    wall.weights.resize(wall.positions.size(), {1.0F, 0.0F});
  }
  model.attach(model.addMesh(std::move(wall)), MYR_NONE);
  return model;
}

TEST(Pieces, KeepAWallClosedUntilItIsSmall) {
  const format::Asset asset = Built(makeWall({24, 24}, 0.125F, 1)).inside();
  for (const double pixels : {48.0, 24.0, 16.0}) {
    EXPECT_GT(coverage(format::extractCut(asset, 0, 3.0 / pixels), 0, 1), 0.95 * 9.0) << pixels;
  }
  EXPECT_LT(format::extractCut(asset, 0, 3.0).triangles.size(), 12U * 24 * 24 / 10);
}

TEST(Pieces, StayApartAtEveryLevelThoughTheyTouch) {
  const Built built(makeWall({10, 6}, 2.0F, 3));
  EXPECT_EQ(infoOf(built).piece_count, 60U);

  const format::Asset asset = built.inside();
  format::verifyAsset(asset);
  for (std::uint32_t group = 0; group < asset.meshes()[0].groupCount(); ++group) {
    const format::Page page = asset.readPage(0, group);
    for (std::uint32_t i = 0; i < page.clusterCount(); ++i) {
      const format::Cluster cluster = page.decode(i);
      for (const glm::u8vec3 corners : cluster.triangles) {
        ASSERT_TRUE(cluster.deformations[corners.x] == cluster.deformations[corners.y] &&
                    cluster.deformations[corners.x] == cluster.deformations[corners.z]);
      }
    }
  }
}

}  // namespace
}  // namespace test::this_file
