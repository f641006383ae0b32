// MikkTSpace, which bakers of normal maps assume: Mikkelsen, "Simulation of Wrinkled Surfaces Revisited" (2008).
//
// Corners share a tangent if they have one position, normal and UV, and their triangles are joined by edges and lie the
// same way up in the texture. It is the mean of the directions in which U grows, weighted by the corners' angles, all
// in the plane of the normal.
#include "import/tangents.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>

#include "core/disjoint_sets.h"
#include "import/mesh_parts.h"

namespace myr::import {
namespace {

/// Of unit length, or zero if `vector` is along the normal.
glm::dvec3 flattened(const glm::dvec3& vector, const glm::dvec3& normal) {
  const glm::dvec3 flat = vector - (glm::dot(vector, normal) * normal);
  const double length = glm::length(flat);
  return std::isnormal(length) ? flat / length : glm::dvec3(0.0);
}

glm::vec4 anyTangent(const glm::vec3& normal) {
  return {flattened(std::abs(normal.x) < 0.9F ? glm::dvec3(1.0, 0.0, 0.0) : glm::dvec3(0.0, 1.0, 0.0), normal), 1.0F};
}

std::uint32_t nextCorner(std::uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

/// The tangents of some triangles of a mesh. Corners are numbered along `triangles`, three each.
class TangentSpace {
 public:
  TangentSpace(const TriangleMesh& mesh, std::span<const glm::vec2> uvs, std::span<const std::uint32_t> triangles)
      : vertices_(mesh.positions.size()),
        stand_ins_(vertices_.size(), kNone),
        fans_(3 * triangles.size()),
        sums_(3 * triangles.size()) {
    const std::array streams{meshopt_Stream{mesh.positions.data(), sizeof(glm::vec3), sizeof(glm::vec3)},
                             meshopt_Stream{mesh.normals.data(), sizeof(glm::vec3), sizeof(glm::vec3)},
                             meshopt_Stream{uvs.data(), sizeof(glm::vec2), sizeof(glm::vec2)}};
    meshopt_generateVertexRemapMulti(vertices_.data(), nullptr, vertices_.size(), vertices_.size(), streams.data(),
                                     streams.size());
    for (const std::uint32_t triangle : triangles) addTriangle(mesh, uvs, mesh.triangles[triangle]);
    joinAcrossEdges();
    for (std::uint32_t corner = 0; corner < sums_.size(); ++corner) {
      if (fans_.find(corner) != corner) sums_[fans_.find(corner)] += sums_[corner];
    }
  }

  /// Zero if the UVs around the corner span no area.
  glm::vec4 at(std::uint32_t corner) {
    if (signs_[corner / 3] == 0.0F) corner = stand_ins_[corners_[corner]];
    if (corner == kNone) return glm::vec4(0.0F);
    const glm::dvec3 sum = sums_[fans_.find(corner)];
    return std::isnormal(glm::length(sum)) ? glm::vec4(glm::normalize(sum), signs_[corner / 3]) : glm::vec4(0.0F);
  }

 private:
  void addTriangle(const TriangleMesh& mesh, std::span<const glm::vec2> uvs, const glm::uvec3& indices) {
    const auto position = [&](int corner) { return glm::dvec3(mesh.positions[indices[corner % 3]]); };
    const glm::dvec2 first = glm::dvec2(uvs[indices.y]) - glm::dvec2(uvs[indices.x]);
    const glm::dvec2 second = glm::dvec2(uvs[indices.z]) - glm::dvec2(uvs[indices.x]);
    const double side = glm::sign((first.x * second.y) - (first.y * second.x));
    const glm::dvec3 along_u =
        side * ((second.y * (position(1) - position(0))) - (first.y * (position(2) - position(0))));
    signs_.push_back(static_cast<float>(-side));  // V runs down an image, and a bitangent up it

    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 normal = mesh.normals[indices[i]];
      const double cosine =
          glm::dot(flattened(position(i + 1) - position(i), normal), flattened(position(i + 2) - position(i), normal));
      const auto corner = static_cast<std::uint32_t>(corners_.size());
      corners_.push_back(vertices_[indices[i]]);
      sums_[corner] = std::acos(std::clamp(cosine, -1.0, 1.0)) * flattened(along_u, normal);
      if (side != 0.0) stand_ins_[corners_.back()] = corner;
    }
  }

  void joinAcrossEdges() {
    struct Edge {
      std::uint32_t from;
      std::uint32_t to;
      bool mirrored;
      std::uint32_t corner;

      auto operator<=>(const Edge&) const = default;
    };
    std::vector<Edge> edges;
    for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) {
      const float sign = signs_[corner / 3];
      if (sign != 0.0F) edges.push_back({corners_[corner], corners_[nextCorner(corner)], sign < 0.0F, corner});
    }
    std::ranges::sort(edges);
    for (const Edge& edge : edges) {
      const auto twin = std::ranges::lower_bound(edges, Edge{edge.to, edge.from, edge.mirrored, 0});
      if (twin != edges.end() && *twin == Edge{edge.to, edge.from, edge.mirrored, twin->corner}) {
        fans_.join(edge.corner, nextCorner(twin->corner));
        fans_.join(nextCorner(edge.corner), twin->corner);
      }
    }
  }

  std::vector<std::uint32_t> vertices_;   ///< The mesh's, numbered alike where position, normal and UV are.
  std::vector<std::uint32_t> corners_;    ///< Into those.
  std::vector<std::uint32_t> stand_ins_;  ///< For each of those, a corner there whose UVs span some area.
  std::vector<float> signs_;              ///< Of each triangle's bitangent; 0 if its UVs span no area.
  DisjointSets fans_;                     ///< Corners that share a tangent.
  std::vector<glm::dvec3> sums_;          ///< Of a whole fan, at the corner that stands for it.
};

/// For each set of UVs, the triangles whose tangents follow it.
std::array<std::vector<std::uint32_t>, kMaxUvSets> findMappedTriangles(const TriangleMesh& mesh,
                                                                       std::span<const Material> materials) {
  std::array<std::vector<std::uint32_t>, kMaxUvSets> triangles;
  if (mesh.uvs.empty()) return triangles;
  std::optional<std::uint8_t> set;
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    if (i == 0 || mesh.materials[i] != mesh.materials[i - 1]) set = materials[mesh.materials[i]].needs().tangent_set;
    if (set) triangles[&mesh.uvSet(*set) == &mesh.uvs ? 0 : *set].push_back(i);
  }
  return triangles;
}

}  // namespace

bool fillMissingTangents(TriangleMesh& mesh, std::span<const Material> materials) {
  constexpr glm::vec4 kMissing(0.0F);
  const auto mapped = findMappedTriangles(mesh, materials);
  if (std::ranges::any_of(mapped, [](const auto& triangles) { return !triangles.empty(); })) {
    mesh.tangents.resize(mesh.positions.size(), kMissing);
  }
  if (std::ranges::find(mesh.tangents, kMissing) == mesh.tangents.end()) return false;

  const std::vector<glm::vec4> given = mesh.tangents;
  for (std::uint32_t set = 0; set < mapped.size(); ++set) {
    if (mapped[set].empty()) continue;
    TangentSpace space(mesh, mesh.uvSet(set), mapped[set]);
    for (std::uint32_t corner = 0; corner < 3 * mapped[set].size(); ++corner) {
      std::uint32_t& index = mesh.triangles[mapped[set][corner / 3]][static_cast<int>(corner % 3)];
      if (given[index] == kMissing) setAtCorner(mesh, mesh.tangents, index, space.at(corner));
    }
  }
  for (std::size_t i = 0; i < mesh.tangents.size(); ++i) {
    if (mesh.tangents[i] == kMissing) mesh.tangents[i] = anyTangent(mesh.normals[i]);
  }
  return true;
}

}  // namespace myr::import
