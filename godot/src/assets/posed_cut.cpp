#include "assets/posed_cut.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace myr::godot {
namespace {

glm::vec3 vectorAt(const float* vectors, std::size_t index) {
  return vectors != nullptr ? glm::make_vec3(vectors + (3 * index)) : glm::vec3(0);
}

glm::vec3 unitOr(const glm::vec3& fallback, const glm::vec3& vector) {
  const float length = glm::length(vector);
  return length > 0 ? vector / length : fallback;
}

glm::vec3 asDirection(const glm::vec3& vector) { return unitOr({0, 1, 0}, vector); }

}  // namespace

PosedCut::PosedCut(const Asset& asset, const Member& member, double max_error, bool applies_skin) {
  const MyrNode& node = member.node;
  const MyrCutDesc desc{.struct_size = sizeof desc, .mesh = node.mesh, .max_error = max_error};
  cut_.reset(get<MyrCut*>(myrExtractCut, asset.handle(), &desc));
  mesh_ = get<MyrTriangleMesh>(myrGetCutMesh, cut_.get());

  for (std::size_t vertex = 0; vertex < mesh_.vertex_count; ++vertex) {
    glm::dvec3 position = glm::make_vec3(mesh_.origin) + glm::dvec3(vectorAt(mesh_.positions, vertex));
    glm::vec3 normal = vectorAt(mesh_.normals, vertex);
    for (std::size_t target = 0; target < glm::min(node.morph_count, mesh_.morph_count); ++target) {
      const std::size_t change = (target * mesh_.vertex_count) + vertex;
      position += node.morph_weights[target] * vectorAt(mesh_.morph_positions, change);
      normal += node.morph_weights[target] * vectorAt(mesh_.morph_normals, change);
    }
    if (applies_skin && member.isSkinned() && mesh_.influences > 0) {
      glm::dmat4 blend(0);
      for (std::size_t i = vertex * mesh_.influences; i < (vertex + 1) * mesh_.influences; ++i) {
        blend += member.joints.at(mesh_.joints[i]).model_from_mesh * double{mesh_.weights[i]};
      }
      position = blend * glm::dvec4(position, 1);
      skinning_.emplace_back(blend);
    }
    positions_.push_back(position);
    normals_.push_back(normal);
  }
}

glm::vec3 PosedCut::turn(std::size_t vertex, const glm::vec3& vector) const {
  return skinning_.empty() ? vector : skinning_[vertex] * vector;
}

glm::vec3 PosedCut::normal(std::size_t vertex) const { return asDirection(turn(vertex, normals_[vertex])); }

glm::vec4 PosedCut::tangent(std::size_t vertex) const {
  const glm::vec4 stored = glm::make_vec4(mesh_.tangents + (4 * vertex));
  return {asDirection(turn(vertex, stored)), stored.w};
}

glm::dvec3 PosedCut::morphedPosition(std::size_t vertex, std::size_t target) const {
  const glm::vec3 change = vectorAt(mesh_.morph_positions, (target * mesh_.vertex_count) + vertex);
  return positions_[vertex] + glm::dvec3(turn(vertex, change));
}

glm::vec3 PosedCut::morphedNormal(std::size_t vertex, std::size_t target) const {
  const glm::vec3 change = vectorAt(mesh_.morph_normals, (target * mesh_.vertex_count) + vertex);
  return asDirection(turn(vertex, normals_[vertex] + change));
}

std::array<std::uint32_t, 3> PosedCut::corners(std::size_t triangle) const {
  const std::uint32_t* indices = mesh_.indices + (3 * triangle);
  return {indices[0], indices[2], indices[1]};
}

std::uint32_t PosedCut::materialOf(std::size_t triangle) const {
  return mesh_.materials != nullptr ? mesh_.materials[triangle] : mesh_.material;
}

std::uint32_t PosedCut::pieceOf(std::size_t triangle) const {
  return mesh_.joints[std::size_t{mesh_.indices[3 * triangle]} * mesh_.influences];
}

void PosedCut::shrink(double distance) {
  const auto place = [&](std::size_t vertex) {
    const glm::vec3 at_rest = vectorAt(mesh_.positions, vertex);
    return std::tuple(at_rest.x, at_rest.y, at_rest.z);
  };
  std::vector<std::size_t> order(positions_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, place);
  for (auto first = order.begin(); first != order.end();) {
    const std::span together(first, std::ranges::upper_bound(first, order.end(), place(*first), {}, place));
    glm::vec3 outward(0);
    for (const std::size_t vertex : together) outward += normals_[vertex];
    outward = unitOr(glm::vec3(0), outward);
    for (const std::size_t vertex : together) positions_[vertex] -= distance * glm::dvec3(turn(vertex, outward));
    first += std::ssize(together);
  }
}

}  // namespace myr::godot
