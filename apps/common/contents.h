#pragma once

#include <myriad/contents.h>

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace app {

/// A model's contents in arrays. Names point into the source or the asset, which must outlive this.
struct Contents {
  Contents() = default;
  explicit Contents(const MyrContents* contents);

  std::uint32_t mesh_count = 0;
  glm::dvec3 bounds_min{0.0};
  glm::dvec3 bounds_max{0.0};
  std::vector<MyrNode> instances;  ///< The nodes that show a mesh.
  std::vector<MyrNode> cameras;    ///< The nodes that have a lens.
  std::vector<MyrMaterial> materials;
  std::vector<MyrLens> lenses;
};

/// Pointers to all the maps that a MyrMaterial may have.
auto mapsOf(auto& material) {
  auto& lobes = material.lobes;
  return std::array{&material.base_color_map,       &material.normal_map,        &material.metallic_roughness_map,
                    &material.occlusion_map,        &material.emissive_map,      &lobes.clearcoat_map,
                    &lobes.clearcoat_roughness_map, &lobes.clearcoat_normal_map, &lobes.sheen_color_map,
                    &lobes.sheen_roughness_map,     &lobes.specular_map,         &lobes.specular_color_map,
                    &lobes.anisotropy_map,          &lobes.iridescence_map,      &lobes.film_thickness_map,
                    &lobes.transmission_map,        &lobes.thickness_map};
}

glm::dmat4 toMatrix(const MyrTransform& transform);
MyrTransform toTransform(const glm::dmat4& matrix);
/// Fails unless floats can hold its numbers, and its last row is 0, 0, 0, 1.
void checkAffine(const glm::dmat4& matrix);

/// The most that `transform` lengthens any vector, or a little more if it shears.
double maxScale(const glm::dmat3& transform);
/// Takes normals where `transform` takes their surface, but not to unit length.
glm::dmat3 normalMatrix(const glm::dmat3& transform);

/// A MyrTriangleMesh as spans of vectors. An attribute that it lacks is empty.
struct MeshView {
  explicit MeshView(const MyrTriangleMesh& mesh);

  /// The first stands in for a set that it lacks.
  [[nodiscard]] std::span<const glm::vec2> uvSet(std::size_t set) const;

  glm::dvec3 origin;
  std::span<const glm::vec3> positions;
  std::span<const glm::vec3> normals;
  std::span<const glm::vec2> uvs;
  std::span<const glm::vec2> second_uvs;
  std::array<std::span<const glm::vec2>, MYR_MAX_UV_SETS - 2> more_uvs;
  std::span<const glm::vec4> tangents;
  std::span<const glm::u8vec4> colors;
  std::span<const glm::uvec3> triangles;
  std::span<const std::uint32_t> materials;
  std::uint32_t influences;
  std::uint32_t morph_count;
  std::uint32_t dual_joints;
  std::span<const std::uint16_t> joints;
  std::span<const float> weights;
  std::span<const glm::vec3> morph_positions;
  std::span<const glm::vec3> morph_normals;
};

}  // namespace app
