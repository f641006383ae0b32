#include <algorithm>
#include <numbers>

#include "builder/builder.h"
#include "builder/triangle_tree.h"
#include "format/cut.h"
#include "format/verify.h"
#include "import/import.h"
#include "support/shapes.h"
#include "support/skinning.h"

namespace test::this_file {
namespace {

using namespace myr;

constexpr double kHalfTurn = std::numbers::pi;

format::Asset build(const Source& source, const Folder& folder) {
  builder::buildAsset(source, folder / "rig.myr", {});
  format::Asset asset(folder / "rig.myr");
  format::verifyAsset(asset);
  return asset;
}

double diagonalOf(const format::Hierarchy& mesh) { return 2.0 * glm::length(mesh.nodes[0].half_size) * mesh.step; }

/// Appends a shape that follows one joint.
void addRigid(TriangleMesh& mesh, const Mesh& shape, const glm::vec3& center, float scale, std::uint32_t joint) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const glm::vec3& position : shape.positions) mesh.positions.push_back(center + (scale * position));
  for (const glm::uvec3& triangle : shape.triangles) mesh.triangles.push_back(triangle + first);
  mesh.deformation.rows = mesh.positions.size();
  mesh.deformation.influences = 1;
  mesh.deformation.joints.resize(mesh.positions.size(), static_cast<std::uint16_t>(joint));
  mesh.deformation.weights.resize(mesh.positions.size(), 1.0F);
}

/// A closed bar with flat sides, so nothing at rest keeps its rings. It bends at four joints, and each target raises a
/// bump.
Source makeLimb(std::uint32_t cells, std::uint32_t targets) {
  const Mesh cube = makeCube(cells);
  TriangleMesh mesh{.triangles = cube.triangles,
                    .deformation = {.rows = cube.positions.size(), .influences = 2, .morph_count = targets}};
  for (const glm::vec3& position : cube.positions) {
    mesh.positions.push_back(position * glm::vec3(0.25F, 2.5F, 0.25F));
    const float joint = std::clamp(std::floor(mesh.positions.back().y + 3.0F), 1.0F, 4.0F);
    const float weight = glm::smoothstep(joint - 2.8F, joint - 2.2F, mesh.positions.back().y);
    for (const auto& [place, share] : {std::pair(joint - 1.0F, 1.0F - weight), std::pair(joint, weight)}) {
      mesh.deformation.joints.push_back(static_cast<std::uint16_t>(place));
      mesh.deformation.weights.push_back(share);
    }
  }
  Random random(3);
  for (std::uint32_t target = 0; target < targets; ++target) {
    const glm::vec3 center(0.25F, random.between(-2.0F, 2.0F), 0.0F);
    for (const glm::vec3& position : mesh.positions) {
      mesh.deformation.morph_positions.emplace_back(glm::smoothstep(0.0F, 2.0F, 0.8F - glm::distance(position, center)),
                                                    0, 0);
    }
  }
  return onChain(std::move(mesh), {{0, -2.5, 0}, {0, -1.5, 0}, {0, -0.5, 0}, {0, 0.5, 0}, {0, 1.5, 0}});
}

bool isClosed(const TriangleMesh& mesh, std::span<const glm::dvec3> positions) {
  std::vector<std::array<double, 6>> forward;
  std::vector<std::array<double, 6>> backward;
  for (const glm::uvec3& triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const glm::dvec3& a = positions[triangle[corner]];
      const glm::dvec3& b = positions[triangle[(corner + 1) % 3]];
      forward.push_back({a.x, a.y, a.z, b.x, b.y, b.z});
      backward.push_back({b.x, b.y, b.z, a.x, a.y, a.z});
    }
  }
  std::ranges::sort(forward);
  std::ranges::sort(backward);
  return forward == backward;
}

void expectClosedCuts(const Source& source) {
  const Folder folder;
  const format::Asset asset = build(source, folder);
  const format::Hierarchy& mesh = asset.meshes()[0];
  ASSERT_GT(mesh.groupCount(), 10U);
  EXPECT_EQ(format::measureCut(mesh, 0.0).triangles, source.meshes[0].triangles.size());
  Random random(1);
  for (std::uint32_t group = 0; group < mesh.groupCount(); ++group) {
    const TriangleMesh cut = format::extractCut(asset, 0, group == 0 ? 0.0 : mesh.leaf(group).error * mesh.step);
    const SceneDescription posed = posedAtRandom(asset.scene(), random, kHalfTurn);
    ASSERT_TRUE(isClosed(cut, posedPositions(cut, posed, 0))) << "at the error of group " << group;
  }
}

/// A posed mesh on a fine grid.
struct PosedSurface {
  PosedSurface(const TriangleMesh& mesh, const SceneDescription& scene, std::uint32_t node, double step) {
    const std::vector<glm::dvec3> positions = posedPositions(mesh, scene, node);
    for (const glm::uvec3& triangle : mesh.triangles) {
      if (clusters.empty() || clusters.back().triangles.size() == 64) clusters.emplace_back();
      format::Cluster& cluster = clusters.back();
      cluster.triangles.emplace_back(glm::uvec3(0, 1, 2) + static_cast<std::uint32_t>(cluster.vertices.size()));
      for (int i = 0; i < 3; ++i) cluster.vertices.push_back({.position = glm::round(positions[triangle[i]] / step)});
    }
  }

  /// In steps, from the corners and a random point of each triangle, and more points if there are few.
  [[nodiscard]] float furthestFrom(const PosedSurface& other, Random& random) const {
    const builder::TriangleTree tree(other.clusters);
    const std::size_t samples = 1 + (100 / clusters.size());
    float furthest = 0.0F;
    builder::TriangleTree::Hit hit;
    const auto measure = [&](const glm::vec3& point) {
      hit = tree.nearest(point, hit.triangle, furthest);
      furthest = std::max(furthest, hit.distance);
    };
    for (const format::Cluster& cluster : clusters) {
      for (std::size_t i = 0; i < cluster.triangles.size(); ++i) {
        const builder::Triangle t = builder::triangleOf(cluster, i);
        std::ranges::for_each(t, measure);
        for (std::size_t sample = 0; sample < samples; ++sample) {
          const glm::vec3 shares = glm::abs(randomPoint(random));
          measure(glm::mat3(t[0], t[1], t[2]) * (shares / (shares.x + shares.y + shares.z)));
        }
      }
    }
    return furthest;
  }

  std::vector<format::Cluster> clusters;
};

/// For mesh 0, which `node` shows. Returns the triangles of its cut at 1% of its size.
std::uint64_t expectPosedCutsWithinTwiceTheirError(const Source& source, std::uint32_t node) {
  const Folder folder;
  const format::Asset asset = build(source, folder);
  const format::Hierarchy& mesh = asset.meshes()[0];
  Random random(1);
  double worst = 0.0;
  for (const double share : {0.001, 0.003, 0.01, 0.03, 0.1}) {
    const format::CutSize size = format::measureCut(mesh, share * diagonalOf(mesh));
    const TriangleMesh cut = format::extractCut(asset, 0, share * diagonalOf(mesh));
    for (const double angle : {kHalfTurn / 3.0, kHalfTurn}) {
      const SceneDescription scene = posedAtRandom(source.scene, random, angle);
      double stretch = 0.0;
      for (const glm::dmat4& bone : scene.placements(node, scene.worldTransforms())) {
        stretch = std::max(stretch, maxScale(bone));
      }
      constexpr double kStepsAnError = 256.0;
      const double step = share * diagonalOf(mesh) * stretch / kStepsAnError;
      const PosedSurface truth(source.meshes[0], scene, node, step);
      const PosedSurface drawn(cut, scene, node, step);
      const double errors =
          std::max(truth.furthestFrom(drawn, random), drawn.furthestFrom(truth, random)) / kStepsAnError;
      EXPECT_LE(errors, 2.0) << "at " << share << " of its size, with " << size.triangles << " triangles";
      worst = std::max(worst, errors);
    }
  }
  testing::Test::RecordProperty("worst_distance_in_errors", std::to_string(worst));
  return format::measureCut(mesh, 0.01 * diagonalOf(mesh)).triangles;
}

TEST(PosedCuts, OfALimbAreClosed) { expectClosedCuts(makeLimb(28, 2)); }

TEST(PosedCuts, OfRigidPiecesThatTouchAreClosed) {
  TriangleMesh mesh;
  for (std::uint32_t i = 0; i < 3; ++i) addRigid(mesh, makeCube(16), {0, 2 * i, 0}, 1.0F, i);
  expectClosedCuts(onChain(std::move(mesh), {{0, 0, 0}, {0, 1, 0}, {0, 3, 0}}));
}

TEST(PosedCuts, AreClosedWhereOnlyAPoseOpensTriangles) {
  TriangleMesh mesh;
  addRigid(mesh, makeCube(32), {0, 0, 0}, 1.0F, 0);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    float& height = mesh.positions[i].y;
    if (height <= 0.0F) continue;
    height -= 2.0F / 32.0F;  // the lowest ring of the top half lies on the highest of the bottom
    mesh.deformation.joints[i] = 1;
  }
  expectClosedCuts(onChain(std::move(mesh), {{0, 0, 0}, {0, 0, 0}}));
}

TEST(PosedCuts, OfAStraightLimbKeepItsJointsAndBumps) {
  EXPECT_LT(expectPosedCutsWithinTwiceTheirError(makeLimb(40, 0), 0), 1000U);
  EXPECT_LT(expectPosedCutsWithinTwiceTheirError(makeLimb(40, 3), 0), 1500U);
}

TEST(PosedCuts, OfRigidPiecesGetAboutAsSmallAsStaticOnes) {
  Random random(2);
  TriangleMesh mesh;
  std::vector<glm::dvec3> pivots;
  const Mesh piece = makeBall(4);
  for (std::uint32_t joint = 0; joint < 16; ++joint) {
    pivots.push_back(2.0 * randomPoint(random));
    for (int i = 0; i < 10; ++i) {
      addRigid(mesh, piece, pivots.back() + (0.3 * randomPoint(random)), random.between(0.02F, 0.25F), joint);
    }
  }
  Source source = onChain(std::move(mesh), pivots);
  const std::uint64_t rigged = expectPosedCutsWithinTwiceTheirError(source, 0);
  source.meshes[0].deformation = {};
  source.scene.nodes[0].skin = kNone;
  EXPECT_LE(rigged, 3 * expectPosedCutsWithinTwiceTheirError(source, 0) / 2);
}

// Two open sheets lie almost on each other, far from the joint that turns one of them. So the nearest edge to a piece
// of either's border is often the other's.
TEST(PosedCuts, HaveShortSkirtsWhereBordersMoveApart) {
  TriangleMesh mesh;
  addRigid(mesh, makeSheet(24, 0.2F), {0, 0, 0}, 1.0F, 0);
  addRigid(mesh, makeSheet(31, 0.2F), {0, 0.001F, 0}, 1.0F, 1);
  const Folder folder;
  const format::Asset asset = build(onChain(std::move(mesh), {{0, 0, 0}, {0, 20, 0}}), folder);
  const format::Hierarchy& hierarchy = asset.meshes()[0];
  std::size_t skirts = 0;
  for (std::uint32_t group = 0; group < hierarchy.groupCount(); ++group) {
    const format::Page page = asset.readPage(0, group);
    for (std::uint32_t i = 0; i < page.clusterCount(); ++i) {
      for (const format::Vertex& vertex : page.decode(i).vertices) {
        if (!format::isSkirt(vertex)) continue;
        ++skirts;
        const glm::dvec3 position = glm::abs(hierarchy.origin + (glm::dvec3(vertex.position) * hierarchy.step));
        const double error = hierarchy.leaf(page.record(i).refined).error * hierarchy.step;
        ASSERT_LT(std::max({position.x - 1.0, position.y - 0.2, position.z - 1.0}), 5.0 * error)
            << "in group " << group;
      }
    }
  }
  EXPECT_GT(skirts, 100U);
}

TEST(Builder, FitsManyDenseMorphTargetsInItsPages) {
  Source source = makeLimb(16, 0);
  MeshDeformation& deformation = source.meshes[0].deformation;
  deformation.morph_count = 200;
  source.scene.nodes[0].morph_weights.resize(deformation.morph_count);
  Random random(1);
  for (std::uint32_t target = 0; target < deformation.morph_count; ++target) {
    const glm::mat3 shear(randomPoint(random), randomPoint(random), randomPoint(random));
    for (const glm::vec3& position : source.meshes[0].positions)
      deformation.morph_positions.push_back(shear * position);
  }
  const Folder folder;
  EXPECT_EQ(build(source, folder).meshes()[0].morph_reaches.size(), deformation.morph_count);
}

class DenseRigs : public SharedModels, public testing::WithParamInterface<const char*> {};

TEST_P(DenseRigs, StayWithinTwiceTheirErrorInUnseenPoses) {
  Source source = import::importModel(pathOf(std::string("skinned/") + GetParam()), {});
  const auto trianglesOf = [&](const SceneNode& node) {
    return node.skin == kNone ? 0 : source.meshes[node.mesh].triangles.size();
  };
  std::vector<SceneNode>& nodes = source.scene.nodes;
  const auto node = static_cast<std::uint32_t>(std::ranges::max_element(nodes, {}, trianglesOf) - nodes.begin());
  TriangleMesh mesh = source.meshes.at(nodes[node].mesh);
  while (mesh.triangles.size() < 15'000) mesh = subdivided(mesh);

  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    nodes[i].mesh = i == node ? 0 : kNone;
    if (i != node) nodes[i].morph_weights.clear();
  }
  const Source dense{.meshes = {mesh},
                     .scene = {.materials = {Material{}}, .nodes = nodes, .skins = source.scene.skins}};
  EXPECT_LT(expectPosedCutsWithinTwiceTheirError(dense, node), mesh.triangles.size() / 4);
}

INSTANTIATE_TEST_SUITE_P(, DenseRigs, testing::Values("Fox.glb", "CesiumMan.glb", "mech_stan.glb", "skeleton.fbx"),
                         [](const auto& each) {
                           const std::string name = each.param;
                           return name.substr(0, name.find('.'));
                         });

}  // namespace
}  // namespace test::this_file
