#include "format/cut.h"

#include <algorithm>
#include <unordered_map>

#include "format/compression.h"
#include "format/uvs.h"

namespace myr::format {
namespace {

bool needsDetail(const Hierarchy& mesh, std::uint32_t group, double max_error) {
  return group == 0 || double{mesh.leaf(group).error} * mesh.step > max_error;
}

/// Gathers clusters into one indexed mesh.
class Welder {
 public:
  explicit Welder(const Hierarchy& hierarchy)
      : hierarchy_(&hierarchy), mesh_{.name = hierarchy.name, .origin = hierarchy.origin}, uvs_(hierarchy.attributes) {}

  void add(Cluster cluster) {
    uvs_.detachFrom(cluster);
    std::vector<std::uint32_t> index(cluster.vertices.size());
    for (std::size_t i = 0; i < index.size(); ++i) {
      Vertex vertex = cluster.vertices[i];
      if (isSkirt(vertex)) continue;
      vertex.ranks = {};
      if (has(layout::kAttributeDeformation)) vertex.deformation = deformations_.numberOf(cluster.deformations[i]);
      index[i] = weld(vertex);
    }
    for (const glm::u8vec3 triangle : cluster.triangles) {
      if (isSkirt(cluster.vertices[triangle.x])) continue;
      mesh_.triangles.emplace_back(index[triangle.x], index[triangle.y], index[triangle.z]);
      mesh_.materials.push_back(cluster.vertices[triangle.x].material);
    }
  }

  TriangleMesh finish() && {
    if (has(layout::kAttributeDeformation)) mesh_.deformation = dequantizeDeformations();
    for (std::uint32_t set = 1; set < uvs_.sets(); ++set) {
      std::vector<glm::vec2>& uvs = set == 1 ? mesh_.second_uvs : mesh_.more_uvs[set - 2];
      uvs.resize(indices_.size());
      for (const auto& [vertex, index] : indices_) uvs[index] = dequantizeUv(uvs_.at(vertex, set));
    }
    return std::move(mesh_);
  }

 private:
  struct Hash {
    std::size_t operator()(const Vertex& vertex) const { return checksum(std::as_bytes(std::span(&vertex, 1))); }
  };

  [[nodiscard]] bool has(std::uint32_t attribute) const { return (hierarchy_->attributes & attribute) != 0; }

  std::uint32_t weld(const Vertex& vertex) {
    const auto [entry, is_new] = indices_.try_emplace(vertex, static_cast<std::uint32_t>(indices_.size()));
    if (is_new) {
      mesh_.positions.emplace_back(glm::dvec3(vertex.position) * hierarchy_->step);
      mesh_.normals.push_back(dequantizeNormal(vertex.normal));
      if (has(layout::kAttributeColor)) mesh_.colors.push_back(vertex.color);
      if (has(layout::kAttributeUv)) mesh_.uvs.push_back(dequantizeUv(vertex.uv));
      if (has(layout::kAttributeTangent)) mesh_.tangents.push_back(dequantizeTangent(vertex.tangent, vertex.normal));
    }
    return entry->second;
  }

  [[nodiscard]] MeshDeformation dequantizeDeformations() const {
    const std::vector<Deformation> all = deformations_.all();
    MeshDeformation result{.rows = indices_.size(),
                           .morph_count = static_cast<std::uint32_t>(hierarchy_->morph_reaches.size())};
    for (const Deformation& each : all) {
      result.influences = std::max(result.influences, static_cast<std::uint32_t>(each.weighted().size()));
    }
    for (const Bone& bone : hierarchy_->bones) {
      if (bone.is_dual) result.dual_joints = bone.joint + 1;
    }
    result.joints.resize(result.rows * result.influences);
    result.weights.resize(result.joints.size());
    result.morph_positions.resize(result.rows * result.morph_count, glm::vec3(0.0F));
    result.morph_normals = result.morph_positions;
    for (const auto& [vertex, row] : indices_) {
      std::size_t place = std::size_t{row} * result.influences;
      for (const Influence& influence : all[vertex.deformation].weighted()) {
        result.joints[place] = static_cast<std::uint16_t>(hierarchy_->bones[influence.bone].joint);
        result.weights[place++] = static_cast<float>(influence.weight) / layout::kWholeWeight;
      }
      for (const Morph& morph : all[vertex.deformation].morphs) {
        result.morph_positions[(morph.target * result.rows) + row] = glm::dvec3(morph.position) * hierarchy_->step;
        result.morph_normals[(morph.target * result.rows) + row] = glm::vec3(morph.normal) / layout::kNormalSteps;
      }
    }
    return result;
  }

  const Hierarchy* hierarchy_;
  TriangleMesh mesh_;
  std::unordered_map<Vertex, std::uint32_t, Hash> indices_;
  UvRows uvs_;
  DeformationNumbers deformations_;
};

}  // namespace

CutSize measureCut(const Hierarchy& mesh, double max_error) {
  CutSize size{.error = double{mesh.snap_error} * mesh.step};
  for (std::uint32_t group = 0; group < mesh.groupCount(); ++group) {
    if (needsDetail(mesh, group, max_error)) {
      size.triangles += mesh.groups[group].record.triangles;
      size.triangles -= mesh.groups[group].record.simplified_triangles;
    } else {
      size.error = std::max(size.error, double{mesh.leaf(group).error} * mesh.step);
    }
  }
  return size;
}

TriangleMesh extractCut(const Asset& asset, std::uint32_t mesh, double max_error) {
  const Hierarchy& hierarchy = asset.meshes()[mesh];
  Welder welder(hierarchy);
  for (std::uint32_t group = 0; group < hierarchy.groupCount(); ++group) {
    if (!needsDetail(hierarchy, group, max_error)) continue;
    const Page page = asset.readPage(mesh, group);
    for (std::uint32_t i = 0; i < page.clusterCount(); ++i) {
      const std::uint32_t refined = page.record(i).refined;
      if (refined == layout::kNoGroup || !needsDetail(hierarchy, refined, max_error)) welder.add(page.decode(i));
    }
  }
  return std::move(welder).finish();
}

}  // namespace myr::format
