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

}  // namespace

std::vector<glm::dvec3> posedPositions(const TriangleMesh& mesh, const SceneDescription& scene, std::uint32_t node) {
  const std::vector<glm::dmat4> world = scene.worldTransforms();
  const SceneNode& shown = scene.nodes[node];
  const MeshDeformation& deformation = mesh.deformation;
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
    const Skin& skin = scene.skins[shown.skin];
    for (std::size_t i = vertex * deformation.influences; i < (vertex + 1) * deformation.influences; ++i) {
      const std::uint16_t joint = deformation.joints[i];
      const glm::dvec4 in_joint(point * glm::dmat3x4(skin.inverse_binds[joint]), 1.0);
      posed[vertex] += double{deformation.weights[i]} * glm::dvec3(world[skin.joints[joint]] * in_joint);
    }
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
