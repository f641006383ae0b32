#include <algorithm>
#include <filesystem>
#include <numbers>

#include "common/contents.h"
#include "common/failure.h"
#include "format/cut.h"
#include "format/verify.h"
#include "support/cuts.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;

TEST(Builder, WritesTheSameBytesOnAnyNumberOfThreads) {
  Model model = modelOf(withMaterials(makeBall(90)));
  model.place(model.addMesh(makeConfetti(3000)), glm::dmat4(1.0));
  const std::string alone = readBytes(Built(model, {.threads = 1}).path);
  EXPECT_GT(alone.size(), 100'000U);
  for (const std::uint32_t threads : {2U, 7U}) EXPECT_TRUE(readBytes(Built(model, {.threads = threads}).path) == alone);
}

TEST(Builder, FillsClustersAndHalvesEachLevel) {
  const DecodedMesh mesh(Built(modelOf(makeBall(64))).inside(), 0);
  std::vector<double> triangles(mesh.hierarchy.levels());
  std::vector<double> clusters(mesh.hierarchy.levels());
  for (const DecodedMesh::Cluster& cluster : mesh.clusters) {
    triangles[layout::clusterLevel(cluster.record)] += static_cast<double>(cluster.triangles.size());
    ++clusters[layout::clusterLevel(cluster.record)];
  }
  EXPECT_EQ(triangles[0], 12 * 64 * 64);
  EXPECT_GT(triangles[0] / clusters[0], 115.0);
  EXPECT_EQ(clusters.back(), 1.0);
  for (std::size_t level = 1; level < triangles.size(); ++level) {
    const bool is_fine_step = level > 7 && clusters[level - 1] > 1.0;
    EXPECT_NEAR(triangles[level] / triangles[level - 1], is_fine_step ? 0.7 : 0.5, 0.07);
  }
}

TEST(Builder, ReachesOneRootOnAwkwardMeshes) {
  Mesh stack;  // one triangle many times, and a book of many pages on one edge
  for (std::uint32_t i = 0; i < 1500; ++i) {
    const float angle = i < 700 ? 0.0F : static_cast<float>(i);
    stack.addTriangle({stack.addPoint({{0, 0, 0}}), stack.addPoint({{0, 1, 0}}),
                       stack.addPoint({{std::cos(angle), 0, std::sin(angle)}})},
                      0);
  }
  for (const Mesh& mesh : {makeConfetti(1), makeConfetti(129), makeConfetti(20'000), stack}) {
    const format::Asset asset = Built(modelOf(mesh)).inside();
    format::verifyAsset(asset);
    EXPECT_EQ(asset.meshes()[0].groups[0].record.cluster_count, 1);
    EXPECT_EQ(format::measureCut(asset.meshes()[0], 0.0).triangles, mesh.triangles.size());
  }
}

// On a sphere, the distance from any point to the source is known without searching.
TEST(Builder, StatesAnErrorThatIsTrueAndNotWasteful) {
  const format::Asset asset = Built(modelOf(makeBall(96, 0.0F))).inside();
  const double source_sag = 1.5e-4;
  for (const double max_error : {0.002, 0.01, 0.05}) {
    const TriangleMesh cut = format::extractCut(asset, 0, max_error);
    double furthest = 0.0;
    Random random(1);
    for (int i = 0; i < 100'000; ++i) {
      const glm::uvec3 corners = cut.triangles[random.below(cut.triangles.size())];
      const glm::dvec3 weights = glm::abs(randomPoint(random));
      const glm::dmat3 triangle(cut.positions[corners.x], cut.positions[corners.y], cut.positions[corners.z]);
      furthest = std::max(
          furthest,
          std::abs(glm::length(cut.origin + (triangle * weights / (weights.x + weights.y + weights.z))) - 1.0));
    }
    const format::CutSize size = format::measureCut(asset.meshes()[0], max_error);
    EXPECT_EQ(size.triangles, cut.triangles.size());
    EXPECT_LE(size.error, max_error);
    EXPECT_LE(furthest, size.error + source_sag);
    EXPECT_GE(furthest, size.error / 4.0);
  }
}

// If the speck went, the error would be its distance from the ball, and no cut but the finest would be of use.
TEST(Builder, KeepsASpeckThatIsFarFromTheRest) {
  Mesh mesh = makeBall(32, 0.0F);
  mesh.addClosedShape(1, 0, [](const glm::vec3& on_cube) {
    return app::demos::Point{(0.001F * on_cube) + glm::vec3(2.0F, 0.0F, 0.0F)};
  });
  const TriangleMesh cut = format::extractCut(Built(modelOf(mesh)).inside(), 0, 0.05);
  EXPECT_LT(cut.triangles.size(), 500U);
  EXPECT_TRUE(
      std::ranges::any_of(cut.positions, [&](const glm::vec3& position) { return cut.origin.x + position.x > 1.9; }));
}

TEST(Builder, KeepsTheDefaultPrecision) {
  Random random(3);
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i < 900; ++i) {
    positions.emplace_back(randomPoint(random));
    normals.emplace_back(glm::normalize(randomPoint(random)));
    uvs.emplace_back(5.0 * randomPoint(random));
    indices.push_back(i);
  }
  const MyrTriangleMesh mesh{.struct_size = sizeof mesh,
                             .vertex_count = 900,
                             .triangle_count = 300,
                             .origin = {4.0e6, 0.0, -5.0e6},
                             .positions = &positions[0].x,
                             .normals = &normals[0].x,
                             .uvs = &uvs[0].x,
                             .indices = indices.data()};
  const MyrSourceDesc desc{.struct_size = sizeof desc, .mesh_count = 1, .meshes = &mesh};
  const format::Asset asset = Built(myriad::Source(app::get<MyrSource*>(myrCreateSource, &desc))).inside();
  const double step = asset.meshes()[0].step;
  EXPECT_LE(step, 2.0 * std::numbers::sqrt3 / 16384.0);
  EXPECT_EQ(step, std::exp2(std::round(std::log2(step))));

  const TriangleMesh cut = format::extractCut(asset, 0, 0.0);
  ASSERT_EQ(cut.positions.size(), positions.size());
  for (std::size_t i = 0; i < cut.positions.size(); ++i) {
    const glm::vec3 position = cut.origin - glm::dvec3(4.0e6, 0.0, -5.0e6) + glm::dvec3(cut.positions[i]);
    const auto nearest = static_cast<std::size_t>(
        std::ranges::min_element(positions, {},
                                 [&](const glm::vec3& other) { return glm::distance(other, position); }) -
        positions.begin());
    EXPECT_LE(glm::distance(positions[nearest], position), step);
    EXPECT_GE(glm::dot(normals[nearest], cut.normals[i]), std::cos(glm::radians(1.0F)));
    EXPECT_LE(glm::distance(uvs[nearest], cut.uvs[i]), 1.0F / 16384.0F);
  }
}

TEST(Builder, TakesPrecisionInMetresOfTheScene) {
  Model model = emptyModel();
  model.place(model.addMesh(makeBall(8)), glm::vec3(0.0F), 0.0F, glm::vec3(100.0F));
  EXPECT_EQ(Built(model, {.precision = 0.5}).inside().meshes()[0].step, 1.0 / 256.0);
}

TEST(Builder, ReportsProgressAndLeavesTheOldFileWhenCancelled) {
  std::vector<float> fractions;
  MyrBuildDesc desc{.progress =
                        [](void* user, float fraction) {
                          static_cast<std::vector<float>*>(user)->push_back(fraction);
                          return true;
                        },
                    .progress_user = &fractions};
  const Built built(modelOf(makeBall(32)), desc);
  ASSERT_GT(fractions.size(), 5U);
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_EQ(fractions.back(), 1.0F);

  const std::string before = readBytes(built.path);
  desc = {.struct_size = sizeof desc, .path = built.path.c_str(), .precision = 0.01, .progress = [](void*, float done) {
            return done < 0.5F;
          }};
  EXPECT_EQ(myrBuildAsset(built.source.get(), &desc, nullptr), MYR_ERROR_CANCELLED);
  EXPECT_TRUE(readBytes(built.path) == before);
  EXPECT_EQ(built.folder.names(), std::vector<std::string>{"built.myr"});
}

// The thread that is not told sees only that its parallel loops do nothing.
TEST(Builder, EndsOnEveryThreadWhenCancelledAmongSeveralMeshes) {
  Model model = emptyModel();
  for (int i = 0; i < 4; ++i) model.place(model.addMesh(makeBall(24)), glm::dmat4(1.0));
  const myriad::Source source = model.toSource();
  const Folder folder;
  const std::string path = folder / "cancelled.myr";
  for (float limit : {0.02F, 0.1F, 0.2F, 0.3F, 0.4F, 0.6F}) {
    const MyrBuildDesc desc{.struct_size = sizeof desc,
                            .path = path.c_str(),
                            .progress = [](void* user, float done) { return done < *static_cast<float*>(user); },
                            .progress_user = &limit};
    EXPECT_EQ(myrBuildAsset(source.get(), &desc, nullptr), MYR_ERROR_CANCELLED) << limit;
  }
  EXPECT_TRUE(folder.names().empty());
}

class RealModels : public SharedModels, public testing::WithParamInterface<const char*> {};

myriad::Source import(const std::string& path) {
  const MyrImportDesc desc{.struct_size = sizeof desc, .path = path.c_str()};
  return myriad::Source(app::get<MyrSource*>(myrImportSource, &desc));
}

TEST_P(RealModels, EndInOneRootWithTheirBordersKept) {
  const std::vector<std::string> models = modelsIn(GetParam());
  ASSERT_FALSE(models.empty());
  for (const std::string& path : models) {
    SCOPED_TRACE(path);
    myriad::Source source;
    const std::string error = errorOf([&] { source = import(path); });
    if (error.find("has no faces") != std::string::npos) continue;
    ASSERT_EQ(error, "");
    const MyrLog log{.write = [](void*, const char* message) { EXPECT_FALSE(mentions(message, {"cracks"})); }};
    const format::Asset asset = Built(std::move(source), {.warnings = log}).inside();
    format::verifyAsset(asset);
    for (const format::Hierarchy& mesh : asset.meshes()) EXPECT_EQ(mesh.groups[0].record.cluster_count, 1);
    if (path.find("/formats/") != std::string::npos) continue;
    EXPECT_EQ(std::ranges::any_of(asset.meshes(), [](const format::Hierarchy& mesh) { return mesh.plant.has_value(); }),
              path.find("/vegetation/") != std::string::npos);
  }
}

INSTANTIATE_TEST_SUITE_P(, RealModels, testing::Values("scans", "hard_surface", "skinned", "vegetation", "formats"),
                         [](const auto& folder) { return std::string(folder.param); });

TEST_F(SharedModels, ScansTakeAtMostTenBytesATriangle) {
  for (const char* name : {"scans/dragon_202k.ply", "scans/three_graces_425k.glb"}) {
    const format::Asset asset = Built(import(pathOf(name))).inside();
    EXPECT_LE(asset.fileSize() - asset.imageBytes(), 10U * asset.meshes()[0].source_triangles) << name;
  }
}

}  // namespace
}  // namespace test::this_file
