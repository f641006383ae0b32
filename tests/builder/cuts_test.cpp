#include "support/cuts.h"

#include <set>

#include "builder/builder.h"
#include "format/verify.h"
#include "render/camera.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;

/// Calls `check` with the cut at each error that the mesh has, then with cuts from random cameras.
void forManyCuts(const DecodedMesh& mesh, const std::function<void(const DecodedMesh::Cut&)>& check) {
  std::set<float> errors{0.0F};
  for (std::uint32_t group = 1; group < mesh.hierarchy.groupCount(); ++group) {
    errors.insert(mesh.hierarchy.leaf(group).error);
  }
  ASSERT_GT(errors.size(), 5U);
  for (const float error : errors) {
    SCOPED_TRACE(testing::Message() << "error " << error);
    check(mesh.cut([&](std::uint32_t group) { return mesh.hierarchy.leaf(group).error > error; }));
  }

  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    SCOPED_TRACE(testing::Message() << "camera " << trial);
    const glm::dmat3 linear{randomPoint(random), randomPoint(random), randomPoint(random)};
    const glm::dvec3 back = glm::normalize(randomPoint(random));
    const glm::dvec3 right = glm::normalize(glm::cross(randomPoint(random), back));
    const render::Camera camera{.position = randomPoint(random) * std::exp2(double{random.between(-1.0F, 4.0F)}),
                                .world_from_camera = {right, glm::cross(back, right), back},
                                .vertical_fov = random.between(0.3F, 2.0F),
                                .near_plane = 0.01};
    const layout::Instance instance = mesh.instanceAt(trial % 2 == 0 ? glm::dmat3(1.0) : linear);
    check(mesh.cutFor(instance, camera.eye({640, 360}), std::exp2(random.between(-2.0F, 4.0F))));
  }
}

void expectClosedCuts(Mesh source, const glm::dvec3& inside, double precision = 0.0) {
  const Built built(modelOf(std::move(source)), {.precision = precision});
  const DecodedMesh mesh(built.inside(), 0);
  forManyCuts(mesh, [&](const DecodedMesh::Cut& cut) { ASSERT_TRUE(isClosedAround(mesh, cut, inside)); });
}

TEST(Cuts, OfABallAreClosed) { expectClosedCuts(makeBall(48), {}); }

TEST(Cuts, OfATorusAreClosed) { expectClosedCuts(makeTorus(64), {1.0, 0.0, 0.0}); }

TEST(Cuts, AcrossCreasesAreClosed) { expectClosedCuts(makeCube(40), {}); }

TEST(Cuts, AcrossMaterialsAreClosed) { expectClosedCuts(withMaterials(makeBall(40)), {}); }

TEST(Cuts, OfTriangleSoupAreClosed) { expectClosedCuts(asSoup(makeBall(28)), {}); }

TEST(Cuts, AreClosedOnAGridThatCollapsesTriangles) { expectClosedCuts(makeBall(56), {}, 1.0 / 32.0); }

// It is soup, so that blocks share no vertex, only positions.
TEST(Cuts, OfAMeshThatIsBuiltInBlocksAreClosedAndNearTheSource) {
  const Mesh ball = makeBall(40, 0.0F);
  Source source{.meshes = {{.materials = ball.materials}}, .scene = {.materials = {Material{}}}};
  TriangleMesh& soup = source.meshes[0];
  for (const glm::uvec3& corners : ball.triangles) {
    soup.triangles.push_back(static_cast<std::uint32_t>(soup.positions.size()) + glm::uvec3(0, 1, 2));
    for (int i = 0; i < 3; ++i) soup.positions.push_back(ball.positions[corners[i]]);
  }
  soup.normals = soup.positions;
  source.scene.nodes.push_back({.mesh = 0});
  source.measureBounds();
  const Folder folder;
  builder::buildAsset(source, folder / "one.myr", {.threads = 1, .block_triangles = 3000});
  builder::buildAsset(source, folder / "all.myr", {.block_triangles = 3000});
  EXPECT_TRUE(readBytes(folder / "one.myr") == readBytes(folder / "all.myr"));

  const format::Asset asset(folder / "one.myr");
  format::verifyAsset(asset);
  const DecodedMesh mesh(asset, 0);
  forManyCuts(mesh, [&](const DecodedMesh::Cut& cut) { ASSERT_TRUE(isClosedAround(mesh, cut, {})); });
  const double source_sag = 1.0e-3;
  for (const DecodedMesh::Cluster& cluster : mesh.clusters) {
    if (cluster.record.refined == layout::kNoGroup) continue;
    const double error = mesh.hierarchy.leaf(cluster.record.refined).error * mesh.hierarchy.step;
    for (const GridTriangle& triangle : cluster.triangles) {
      glm::dvec3 middle = mesh.hierarchy.origin;
      for (const GridPoint& corner : triangle)
        middle += glm::dvec3(corner[0], corner[1], corner[2]) * mesh.hierarchy.step / 3.0;
      ASSERT_NEAR(glm::length(middle), 1.0, error + source_sag);
    }
  }
}

TEST(Cuts, OfAnOpenMeshOpenNoNewSeam) {
  const Built built(modelOf(withMaterials(makeSheet(112, 0.2F))));
  const DecodedMesh mesh(built.inside(), 0);
  std::set<GridPoint> border;
  for (const auto& edge : openEdges(mesh.cut([](std::uint32_t) { return true; }))) border.insert(edge[0]);
  ASSERT_EQ(border.size(), 4U * 112);

  forManyCuts(mesh, [&](const DecodedMesh::Cut& cut) {
    // What is open is one loop, through points of the source's border.
    const auto edges = openEdges(cut);
    std::map<GridPoint, GridPoint> next;
    for (const auto& [from, to] : edges) {
      ASSERT_TRUE(border.contains(from));
      next[from] = to;
    }
    ASSERT_GE(edges.size(), 3U);
    std::size_t length = 1;
    for (GridPoint at = edges[0][1]; at != edges[0][0] && length <= edges.size(); at = next.at(at)) ++length;
    ASSERT_EQ(length, edges.size());
  });
}

}  // namespace
}  // namespace test::this_file
