#include "format/verify.h"

#include "core/error.h"

namespace myr::format {
namespace {

bool staysInBounds(const Cluster& cluster, const layout::Cluster& record, const layout::Node& leaf) {
  for (const Vertex& vertex : cluster.vertices) {
    const glm::dvec3 position = vertex.position;
    const glm::dvec3 origin = record.origin;
    const bool in_cluster = glm::clamp(position, origin, origin + glm::dvec3(record.size)) == position;
    const bool in_group =
        glm::all(glm::lessThanEqual(glm::abs(position - glm::dvec3(leaf.center)), glm::dvec3(leaf.half_size)));
    if (!in_cluster || !in_group) return false;
  }
  return true;
}

bool deformsInBounds(const Cluster& cluster, const Hierarchy& mesh) {
  for (std::size_t i = 0; i < cluster.deformations.size(); ++i) {
    const glm::vec3 position = cluster.vertices[i].position;
    for (const Influence& influence : cluster.deformations[i].weighted()) {
      const Box& box = mesh.bones[influence.bone].box;
      if (glm::clamp(position, box.min, box.max) != position) return false;
    }
    for (const Morph& morph : cluster.deformations[i].morphs) {
      if (glm::length(glm::dvec3(morph.position)) > double{mesh.morph_reaches[morph.target]}) return false;
    }
  }
  return true;
}

bool keepsPiecesApart(const Cluster& cluster) {
  return std::ranges::all_of(cluster.triangles, [&](glm::u8vec3 triangle) {
    const Deformation& first = cluster.deformations[triangle.x];
    return first.weighted().size() == 1 && first == cluster.deformations[triangle.y] &&
           first == cluster.deformations[triangle.z];
  });
}

void verifyMesh(const Asset& asset, std::uint32_t index) {
  const Hierarchy& mesh = asset.meshes()[index];
  std::vector<std::size_t> simplified_triangles(mesh.groupCount());
  for (std::uint32_t group = 0; group < mesh.groupCount(); ++group) {
    // Parents come first, so every cluster made from this group has been counted by now.
    checkData(simplified_triangles[group] == mesh.groups[group].record.simplified_triangles,
              "{}: group {} of mesh {} disagrees with its parents' pages", asset.path(), group, index);
    const Page page = asset.readPage(index, group);
    for (std::uint32_t i = 0; i < page.clusterCount(); ++i) {
      const Cluster cluster = page.decode(i);
      checkData(staysInBounds(cluster, page.record(i), mesh.leaf(group)) && deformsInBounds(cluster, mesh),
                "{}: page {} of mesh {}: a vertex lies outside its bounds", asset.path(), group, index);
      checkData(!mesh.has_pieces || keepsPiecesApart(cluster), "{}: page {} of mesh {}: a triangle joins two pieces",
                asset.path(), group, index);
      if (cluster.refined == layout::kNoGroup) continue;
      for (const glm::u8vec3 triangle : cluster.triangles) {
        simplified_triangles[cluster.refined] += isSkirt(cluster.vertices[triangle.x]) ? 0U : 1U;
      }
    }
  }
}

}  // namespace

void verifyAsset(const Asset& asset) {
  for (std::uint32_t mesh = 0; mesh < asset.meshes().size(); ++mesh) verifyMesh(asset, mesh);
  for (std::uint32_t image = 0; image < asset.images().size(); ++image) asset.imageReader(image).verify();
}

}  // namespace myr::format
