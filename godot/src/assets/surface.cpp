#include "assets/surface.h"

#include <algorithm>
#include <unordered_map>

#include "assets/materials.h"

namespace myr::godot {
namespace {

/// Godot takes four influences a vertex, or eight.
template <typename Number>
Variant packInfluences(const std::vector<std::array<Number, 8>>& all, bool needs_eight) {
  std::vector<Number> packed;
  for (const auto& each : all) packed.insert(packed.end(), each.begin(), each.begin() + (needs_eight ? 8 : 4));
  return Variant::bytes(packed);
}

glm::vec2 findUv(const MyrMap& map, const MyrTriangleMesh& mesh, std::size_t vertex) {
  const float* set = map.uv_set == 1 ? mesh.second_uvs : nullptr;
  if (map.uv_set > 1) set = mesh.more_uvs[map.uv_set - 2];
  const glm::vec2 uv = glm::make_vec2((set != nullptr ? set : mesh.uvs) + (2 * vertex));
  return glm::make_mat3x2(&map.transform[0][0]) * glm::vec3(uv, 1);
}

}  // namespace

Surface::Surface(const MyrMaterial& material, const Format& format)
    : format_(format), maps_(findUvMaps(material)), morphs_(format.morph_count) {}

void Surface::addLevel(const PosedCut& cut, std::span<const std::size_t> triangles, double error) {
  // Godot refuses a level that is no smaller, as one material's share of a coarser cut can be.
  if (!levels_.empty() && 3 * triangles.size() >= levels_.rbegin()->second.size()) return;
  std::vector<std::uint32_t>& indices = levels_[error];
  std::unordered_map<std::uint32_t, std::uint32_t> added;
  for (const std::size_t triangle : triangles) {
    for (const std::uint32_t vertex : cut.corners(triangle)) {
      const auto [entry, is_new] = added.try_emplace(vertex, positions_.size());
      if (is_new) addVertex(cut, vertex);
      indices.push_back(entry->second);
    }
  }
}

void Surface::addVertex(const PosedCut& cut, std::size_t vertex) {
  const MyrTriangleMesh& mesh = cut.mesh();
  positions_.emplace_back(cut.position(vertex) - format_.center);
  normals_.push_back(cut.normal(vertex));
  if (mesh.tangents != nullptr) tangents_.push_back(cut.tangent(vertex));
  if (mesh.colors != nullptr) colors_.push_back(glm::vec4(glm::make_vec4(mesh.colors + (4 * vertex))) / 255.0F);
  for (std::size_t set = 0; set < maps_.size(); ++set) {
    if (maps_.at(set).present && mesh.uvs != nullptr) uvs_.at(set).push_back(findUv(maps_.at(set), mesh, vertex));
  }
  if (format_.has_bones) addInfluences(mesh, vertex);
  for (std::size_t target = 0; target < morphs_.size(); ++target) {
    morphs_[target].positions.emplace_back(cut.morphedPosition(vertex, target) - format_.center);
    morphs_[target].normals.push_back(cut.morphedNormal(vertex, target));
  }
}

void Surface::addInfluences(const MyrTriangleMesh& mesh, std::size_t vertex) {
  const std::size_t first = vertex * mesh.influences;
  std::copy_n(mesh.joints + first, mesh.influences, bones_.emplace_back().begin());
  std::copy_n(mesh.weights + first, mesh.influences, weights_.emplace_back().begin());
  needs_eight_ = needs_eight_ || mesh.influences > 4;
}

Variant Surface::describe() const {
  const Variant lods = Variant::dictionary();
  for (auto level = std::next(levels_.begin()); level != levels_.end(); ++level) {
    lods.set(level->first, Variant::bytes(level->second));
  }
  const Variant morphs = Variant::array(morphs_, [](const Morph& morph) {
    return Variant::dictionary(
        {{"positions", Variant::bytes(morph.positions)}, {"normals", Variant::bytes(morph.normals)}});
  });
  return Variant::dictionary({{"positions", Variant::bytes(positions_)},
                              {"normals", Variant::bytes(normals_)},
                              {"tangents", Variant::bytes(tangents_)},
                              {"uvs", Variant::bytes(uvs_[0])},
                              {"second_uvs", Variant::bytes(uvs_[1])},
                              {"colors", Variant::bytes(colors_)},
                              {"bones", packInfluences(bones_, needs_eight_)},
                              {"weights", packInfluences(weights_, needs_eight_)},
                              {"indices", Variant::bytes(levels_.begin()->second)},
                              {"morphs", morphs},
                              {"lods", lods}});
}

}  // namespace myr::godot
