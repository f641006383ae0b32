#include "support/cuts.h"

#include <set>

#include "render/camera.h"
#include "support/shapes.h"

namespace test {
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
}  // namespace test
