#include "api/source_desc.h"

#include <glm/gtc/type_ptr.hpp>

#include "api/boundary.h"
#include "api/objects.h"
#include "import/clean.h"

namespace myr::api {
namespace {

template <typename Vector>
std::vector<Vector> copyVectors(const typename Vector::value_type* components, std::size_t count) {
  std::vector<Vector> vectors(components == nullptr ? 0 : count);
  if (!vectors.empty()) std::memcpy(&vectors.front().x, components, count * sizeof(Vector));
  return vectors;
}

TriangleMesh copyMesh(const MyrTriangleMesh& from, std::span<const Material> materials) {
  checkArgument(from.second_uvs == nullptr || from.uvs != nullptr, "it has second UVs without the first");
  TriangleMesh mesh{.name = toString(from.name),
                    .origin = glm::make_vec3(from.origin),
                    .positions = copyVectors<glm::vec3>(&required(from.positions, "positions"), from.vertex_count),
                    .normals = copyVectors<glm::vec3>(from.normals, from.vertex_count),
                    .uvs = copyVectors<glm::vec2>(from.uvs, from.vertex_count),
                    .second_uvs = copyVectors<glm::vec2>(from.second_uvs, from.vertex_count),
                    .tangents = copyVectors<glm::vec4>(from.tangents, from.vertex_count),
                    .colors = copyVectors<glm::u8vec4>(from.colors, from.vertex_count),
                    .triangles = copyVectors<glm::uvec3>(&required(from.indices, "indices"), from.triangle_count),
                    .materials = std::vector(from.triangle_count, from.material)};
  if (from.materials != nullptr) std::copy_n(from.materials, from.triangle_count, mesh.materials.begin());

  checkArgument(isFinite(mesh.origin), "its origin is not finite");
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    checkArgument(glm::all(glm::lessThan(mesh.triangles[i], glm::uvec3(from.vertex_count))),
                  "triangle {} names a vertex that does not exist", i);
    checkArgument(mesh.materials[i] < materials.size(), "triangle {} names a material that does not exist", i);
  }
  import::Dropped dropped;
  import::cleanMesh(mesh, materials, dropped);
  checkArgument(dropped.not_finite == 0, "{} triangles have a position that is not finite", dropped.not_finite);
  checkArgument(!mesh.triangles.empty(), "it has no triangle that is not degenerate");
  return mesh;
}

SceneDescription copyScene(const MyrSourceDesc& desc, std::span<const ImageKind> images) {
  SceneDescription scene{.materials = copyMaterials(desc.materials, desc.material_count, images)};

  for (const MyrLens& lens : readStructs(desc.lenses, desc.lens_count, "lenses")) {
    scene.cameras.push_back({.name = toString(lens.name),
                             .vertical_fov = lens.vertical_fov,
                             .orthographic_height = lens.orthographic_height,
                             .near_plane = lens.near_plane,
                             .far_plane = lens.far_plane});
  }
  for (const MyrNode& node : readStructs(desc.nodes, desc.node_count, "nodes")) {
    const glm::dmat4 transform = glm::make_mat4(node.parent_from_node);
    scene.nodes.push_back({.name = toString(node.name),
                           .parent_from_node = transform == glm::dmat4(0.0) ? glm::dmat4(1.0) : transform,
                           .parent = node.parent,
                           .mesh = node.mesh,
                           .camera = node.lens});
  }
  for (std::uint32_t mesh = 0; desc.node_count == 0 && mesh < desc.mesh_count; ++mesh) {
    scene.nodes.push_back({.mesh = mesh});
  }
  scene.validate(desc.mesh_count, images);
  return scene;
}

}  // namespace

Source copySource(const MyrSourceDesc& desc) {
  checkArgument(desc.mesh_count > 0, "a source needs at least one mesh");
  Source source;
  for (const MyrImage& image : readStructs(desc.images, desc.image_count, "images")) {
    within(formatted("image {}", source.images.size()),
           [&] { source.images.push_back({toString(image.name), copyImage(image)}); });
  }
  source.scene = copyScene(desc, source.imageKinds());
  for (const MyrTriangleMesh& mesh : readStructs(desc.meshes, desc.mesh_count, "meshes")) {
    within(formatted("mesh {}", source.meshes.size()),
           [&] { source.meshes.push_back(copyMesh(mesh, source.scene.materials)); });
  }
  source.measureBounds();
  return source;
}

}  // namespace myr::api
