#include "support/skinning.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "import/clean.h"
#include "support/shapes.h"

namespace test {
namespace {

using namespace myr;

void clean(TriangleMesh& mesh) {
  import::Dropped dropped;
  mesh.materials.assign(mesh.triangles.size(), 0);
  import::cleanMesh(mesh, std::vector<Material>(1), dropped);
}

/// Shoemake and Duff's polar decomposition: the mean of a matrix and its inverse transpose, again and again.
glm::dquat turnOf(glm::dmat3 matrix) {
  if (glm::determinant(matrix) < 0.0) matrix = -matrix;
  for (int i = 0; i < 20; ++i) matrix = 0.5 * (matrix + glm::transpose(glm::inverse(matrix)));
  return glm::quat_cast(matrix);
}

}  // namespace

// The stretched point goes to each joint's place for it, and those are then averaged as dual quaternions would be.
glm::dvec3 skinPoint(const glm::dvec3& point, std::span<const glm::dmat4> matrices,
                     std::span<const std::uint16_t> joints, std::span<const float> weights, std::uint32_t dual_joints) {
  glm::dvec4 sum(0.0);
  glm::dvec4 stretched(0.0);
  std::vector<std::pair<std::size_t, glm::dquat>> turns;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    if (weights[i] == 0.0F) continue;
    const glm::dmat4& matrix = matrices[joints[i]];
    if (joints[i] >= dual_joints) {
      sum += double{weights[i]} * (matrix * glm::dvec4(point, 1.0));
      continue;
    }
    const glm::dquat turn = turns.emplace_back(i, turnOf(matrix)).second;
    stretched += double{weights[i]} * glm::dvec4(glm::inverse(turn) * (glm::dmat3(matrix) * point), 1.0);
  }
  if (turns.empty()) return sum / sum.w;

  const glm::dquat heaviest = std::ranges::max(turns, {}, [&](const auto& each) { return weights[each.first]; }).second;
  glm::dquat mean(0.0, 0.0, 0.0, 0.0);
  glm::dquat places = mean;
  for (const auto& [i, turn] : turns) {
    const glm::dquat weighted = turn * std::copysign(double{weights[i]}, glm::dot(turn, heaviest));
    mean += weighted;
    places +=
        glm::dquat(0.0, (turn * glm::dvec3(stretched / stretched.w)) + glm::dvec3(matrices[joints[i]][3])) * weighted;
  }
  const glm::dquat place = places * glm::inverse(mean);
  sum += stretched.w * glm::dvec4(place.x, place.y, place.z, 1.0);
  return sum / sum.w;
}

std::vector<glm::dvec3> posedPositions(const TriangleMesh& mesh, const SceneDescription& scene, std::uint32_t node) {
  const std::vector<glm::dmat4> world = scene.worldTransforms();
  const SceneNode& shown = scene.nodes[node];
  const MeshDeformation& deformation = mesh.deformation;
  std::vector<glm::dmat4> matrices;
  for (std::size_t i = 0; shown.skin != kNone && i < scene.skins[shown.skin].joints.size(); ++i) {
    const Skin& skin = scene.skins[shown.skin];
    matrices.push_back(world[skin.joints[i]] * glm::transpose(glm::dmat4(skin.inverse_binds[i])));
  }
  std::vector<glm::dvec3> posed(mesh.positions.size(), glm::dvec3(0.0));
  for (std::size_t vertex = 0; vertex < posed.size(); ++vertex) {
    glm::dvec4 point(mesh.origin + glm::dvec3(mesh.positions[vertex]), 1.0);
    for (std::size_t target = 0; target < deformation.morph_count; ++target) {
      point +=
          glm::dvec4(shown.morph_weights[target] * deformation.morph_positions[(target * posed.size()) + vertex], 0);
    }
    if (shown.skin == kNone) {
      posed[vertex] = world[node] * point;
      continue;
    }
    const std::size_t first = vertex * deformation.influences;
    posed[vertex] =
        skinPoint(point, matrices, std::span(deformation.joints).subspan(first, deformation.influences),
                  std::span(deformation.weights).subspan(first, deformation.influences), deformation.dual_joints);
  }
  return posed;
}

SceneDescription posedAtRandom(SceneDescription scene, Random& random, double most_angle) {
  for (SceneNode& node : scene.nodes) {
    const glm::dvec3 axis = glm::normalize(randomPoint(random));
    node.parent_from_node = glm::rotate(node.parent_from_node, most_angle * random.between(0.0F, 1.0F), axis);
    for (float& weight : node.morph_weights) weight = random.between(-1.0F, 1.0F);
  }
  return scene;
}

SceneDescription posedAtEnd(SceneDescription scene, const Clip& clip) {
  for (const Track& track : clip.tracks) {
    SceneNode& node = scene.nodes[track.node];
    const bool is_cubic = track.interpolation == Interpolation::kCubic;
    const std::size_t width = track.values.size() / track.times.size() / (is_cubic ? 3 : 1);
    const auto last = std::span(track.values).last(is_cubic ? 2 * width : width).first(width);
    NodeParts parts = node.parts.value_or(decompose(node.parent_from_node));
    if (track.property == Property::kTranslation) parts.translation = glm::make_vec3(last.data());
    if (track.property == Property::kRotation) parts.rotation = glm::make_vec4(last.data());
    if (track.property == Property::kScale) parts.scale = glm::make_vec3(last.data());
    if (track.property == Property::kMorphWeights) node.morph_weights.assign(last.begin(), last.end());
    node.place(parts.translation, parts.rotation, parts.scale);
  }
  return scene;
}

TriangleMesh subdivided(const TriangleMesh& mesh) {
  const MeshDeformation& from = mesh.deformation;
  const std::size_t rows = 6 * mesh.triangles.size();
  TriangleMesh result{.origin = mesh.origin,
                      .deformation = {.rows = rows,
                                      .influences = 2 * from.influences,
                                      .morph_count = from.morph_count,
                                      .morph_positions = std::vector<glm::vec3>(rows * from.morph_count)}};
  MeshDeformation& to = result.deformation;
  const auto between = [&](std::size_t a, std::size_t b) {
    const std::size_t row = result.positions.size();
    result.positions.push_back((mesh.positions[a] + mesh.positions[b]) / 2.0F);
    for (const std::size_t end : {std::min(a, b), std::max(a, b)}) {
      for (std::size_t i = end * from.influences; i < (end + 1) * from.influences; ++i) {
        to.joints.push_back(from.joints[i]);
        to.weights.push_back(from.weights[i]);
      }
    }
    for (std::size_t target = 0; target < from.morph_count; ++target) {
      const auto changes = std::span(from.morph_positions).subspan(target * from.rows);
      to.morph_positions[(target * rows) + row] = (changes[a] + changes[b]) / 2.0F;
    }
    return row;
  };
  for (const glm::uvec3& t : mesh.triangles) {
    const glm::uvec3 corner{between(t.x, t.x), between(t.y, t.y), between(t.z, t.z)};
    const glm::uvec3 middle{between(t.x, t.y), between(t.y, t.z), between(t.z, t.x)};
    result.triangles.push_back(middle);
    for (int i = 0; i < 3; ++i) result.triangles.emplace_back(corner[i], middle[i], middle[(i + 2) % 3]);
  }
  clean(result);
  return result;
}

Source onChain(TriangleMesh mesh, const std::vector<glm::dvec3>& pivots) {
  clean(mesh);
  Source source{.scene = {.materials = {Material{}}, .skins = {Skin{}}}};
  SceneDescription& scene = source.scene;
  scene.nodes.push_back({.mesh = 0, .skin = 0, .morph_weights = std::vector<float>(mesh.deformation.morph_count)});
  for (std::uint32_t i = 0; i < pivots.size(); ++i) {
    const glm::dvec3 offset = i == 0 ? pivots[i] : pivots[i] - pivots[i - 1];
    scene.nodes.push_back({.parent_from_node = glm::translate(glm::dmat4(1.0), offset), .parent = i});
    scene.skins[0].joints.push_back(i + 1);
    scene.skins[0].inverse_binds.emplace_back(glm::transpose(glm::translate(glm::dmat4(1.0), -pivots[i])));
  }
  source.meshes.push_back(std::move(mesh));
  return source;
}

}  // namespace test
