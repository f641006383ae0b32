#include "import/pieces.h"

#include <utility>

#include "core/error.h"
#include "import/mesh_parts.h"
#include "import/text.h"

namespace myr::import {
namespace {

/// Joints are numbered in 16 bits.
constexpr std::size_t kMaxPieces = 0xFFFF;
/// A few instances of a mesh in a small file can stand for any number of triangles.
constexpr std::size_t kMaxJoinedTriangles = std::size_t{1} << 25U;

/// A copy of `mesh`, moved by `transform`, and relative to `origin`.
TriangleMesh placed(TriangleMesh mesh, const glm::dmat4& transform, const glm::dvec3& origin) {
  const glm::dmat3 linear(transform);
  const bool mirrors = glm::determinant(linear) < 0.0;
  const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
  const glm::dvec3 offset = glm::dvec3(transform * glm::dvec4(mesh.origin, 1.0)) - origin;
  for (glm::vec3& position : mesh.positions) position = (linear * glm::dvec3(position)) + offset;
  for (glm::vec3& normal : mesh.normals) normal = glm::normalize(cofactors * glm::dvec3(mirrors ? -normal : normal));
  for (glm::vec4& tangent : mesh.tangents) {
    tangent = glm::vec4(glm::normalize(linear * glm::dvec3(tangent)), mirrors ? -tangent.w : tangent.w);
  }
  if (mirrors) {
    for (glm::uvec3& triangle : mesh.triangles) std::swap(triangle.y, triangle.z);
  }
  return mesh;
}

void checkJoinable(const Source& source) {
  std::size_t pieces = 0;
  std::size_t triangles = 0;
  for (const SceneNode& node : source.scene.nodes) {
    if (node.mesh == kNone) continue;
    const TriangleMesh& mesh = source.meshes[node.mesh];
    if (node.skin != kNone || mesh.deformation.morph_count > 0) {
      fail(ErrorCode::kUnsupported, "it cannot be made into pieces, which are rigid: node {} has {}", quote(node.name),
           node.skin != kNone ? "a skin" : "morph targets");
    }
    ++pieces;
    triangles += mesh.triangles.size();
  }
  checkData(pieces > 0, "its scene shows no mesh, so it has no pieces");
  if (pieces > kMaxPieces || triangles > kMaxJoinedTriangles) {
    fail(ErrorCode::kUnsupported, "it would have {} pieces and {} triangles; the limits are {} and {}", pieces,
         triangles, kMaxPieces, kMaxJoinedTriangles);
  }
}

}  // namespace

void joinAsPieces(ImportJob& job) {
  Source& source = job.source();
  checkJoinable(source);
  source.measureBounds();
  SceneDescription& scene = source.scene;
  const std::vector<glm::dmat4> world = scene.worldTransforms();

  TriangleMesh whole{.name = job.name(), .origin = originNear(scene.bounds.center())};
  std::vector<std::uint16_t> piece_of_vertex;
  std::vector<SceneNode> nodes{{.name = whole.name, .mesh = 0}};
  Skin pieces{.name = "pieces"};
  for (std::size_t i = 0; i < world.size(); ++i) {
    const SceneNode& node = scene.nodes[i];
    if (node.mesh == kNone) continue;
    appendMesh(whole, placed(source.meshes[node.mesh], world[i], whole.origin));
    piece_of_vertex.resize(whole.positions.size(), static_cast<std::uint16_t>(pieces.joints.size()));
    pieces.joints.push_back(static_cast<std::uint32_t>(nodes.size()));
    pieces.inverse_binds.emplace_back(1.0F);
    nodes.push_back({.name = node.name.empty() ? source.meshes[node.mesh].name : node.name, .parent = 0});
  }
  for (std::size_t i = 0; i < world.size(); ++i) {
    const SceneNode& node = scene.nodes[i];
    if (node.camera != kNone) nodes.push_back({.name = node.name, .parent_from_node = world[i], .camera = node.camera});
  }
  for (Light& light : scene.lights) {
    nodes.push_back({.name = scene.nodes[light.node].name, .parent_from_node = world[light.node]});
    light.node = static_cast<std::uint32_t>(nodes.size() - 1);
  }
  whole.deformation = {.rows = piece_of_vertex.size(),
                       .influences = 1,
                       .joints = std::move(piece_of_vertex),
                       .weights = std::vector(whole.positions.size(), 1.0F)};

  job.skip("clips, which pieces do not follow", std::exchange(scene.clips, {}).size());
  scene.nodes = std::move(nodes);
  scene.skins = {std::move(pieces)};
  source.meshes.clear();
  source.meshes.push_back(std::move(whole));
}

}  // namespace myr::import
