#include "import/arrange.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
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

/// A turn and an even scale, which a node's translation, rotation and scale can each take up on their own.
struct Similarity {
  glm::dquat turn;
  double scale;

  [[nodiscard]] glm::dvec4 apply(Property property, const glm::dvec4& value) const {
    if (property == Property::kScale) return value * scale;
    if (property == Property::kTranslation) return {turn * glm::dvec3(value) * scale, 0.0};
    const glm::dquat turned = turn * glm::dquat::wxyz(value.w, value.x, value.y, value.z);
    return {turned.x, turned.y, turned.z, turned.w};
  }

  /// It is linear, so it holds for the slopes of cubic keys too.
  void apply(Track& track) const {
    const int width = track.property == Property::kRotation ? 4 : 3;
    for (std::span rest(track.values); !rest.empty(); rest = rest.subspan(static_cast<std::size_t>(width))) {
      glm::dvec4 value(0.0);
      for (int i = 0; i < width; ++i) value[i] = rest[static_cast<std::size_t>(i)];
      value = apply(track.property, value);
      for (int i = 0; i < width; ++i) rest[static_cast<std::size_t>(i)] = static_cast<float>(value[i]);
    }
  }
};

/// The shortest turn that takes `up` to +Y; a half turn about X if it points down.
glm::dquat turnUpright(const glm::dvec3& up) {
  if (up.y == -1.0) return glm::dquat::wxyz(0.0, 1.0, 0.0, 0.0);
  return glm::normalize(glm::dquat::wxyz(1.0 + up.y, -up.z, 0.0, up.x));
}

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

void reorient(SceneDescription& scene, double scale, const glm::dvec3& up) {
  const Similarity change{.turn = turnUpright(up), .scale = scale};
  glm::dmat3 linear = glm::mat3_cast(change.turn);
  for (int axis = 0; axis < 3; ++axis) {
    // A quarter turn is exact as a matrix, though not as a quaternion.
    constexpr double kRounding = 1.0e-12;
    if (glm::distance(linear[axis], glm::round(linear[axis])) < kRounding) linear[axis] = glm::round(linear[axis]);
  }
  for (SceneNode& node : scene.nodes) {
    if (node.parent != kNone) continue;
    node.parent_from_node = glm::dmat4(linear * scale) * node.parent_from_node;
    if (!node.parts) continue;
    node.parts = {.translation = node.parent_from_node[3],
                  .rotation = change.apply(Property::kRotation, node.parts->rotation),
                  .scale = glm::dvec3(node.parts->scale) * scale};
  }
  for (Clip& clip : scene.clips) {
    for (Track& track : clip.tracks) {
      if (scene.nodes[track.node].parent == kNone && track.property != Property::kMorphWeights) change.apply(track);
    }
  }
  for (Camera& lens : scene.cameras) {
    for (float* length : {&lens.orthographic_height, &lens.near_plane, &lens.far_plane}) {
      *length = static_cast<float>(*length * scale);
    }
  }
}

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
