#include "common/contents.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cstring>

#include "common/failure.h"

namespace app {
namespace {

template <typename Element, typename Component>
std::span<const Element> spanOf(const Component* components, std::size_t count) {
  return {reinterpret_cast<const Element*>(components), components == nullptr ? 0 : count};
}

}  // namespace

Contents::Contents(const MyrContents* contents) {
  const auto info = get<MyrContentsInfo>(myrGetContentsInfo, contents);
  mesh_count = info.mesh_count;
  bounds_min = glm::make_vec3(info.bounds_min);
  bounds_max = glm::make_vec3(info.bounds_max);
  instances.reserve(info.node_count);
  for (std::uint32_t i = 0; i < info.node_count; ++i) {
    const auto node = get<MyrNode>(myrGetNode, contents, i);
    if (node.mesh != MYR_NONE) instances.push_back(node);
    if (node.lens != MYR_NONE) cameras.push_back(node);
  }
  for (std::uint32_t i = 0; i < info.material_count; ++i) {
    materials.push_back(get<MyrMaterial>(myrGetMaterial, contents, i));
  }
  for (std::uint32_t i = 0; i < info.lens_count; ++i) lenses.push_back(get<MyrLens>(myrGetLens, contents, i));
}

glm::dmat4 toMatrix(const MyrTransform& transform) {
  glm::dmat4 matrix(glm::make_mat3(&transform.linear[0][0]));
  matrix[3] = {glm::make_vec3(transform.translation), 1.0};
  return matrix;
}

MyrTransform toTransform(const glm::dmat4& matrix) {
  MyrTransform transform{.translation = {matrix[3].x, matrix[3].y, matrix[3].z}};
  const glm::mat3 linear(matrix);
  std::memcpy(transform.linear, &linear, sizeof linear);
  return transform;
}

void checkAffine(const glm::dmat4& matrix) {
  constexpr double kLargest = 1.0e30;
  constexpr double kTolerance = 1.0e-4;
  for (int i = 0; i < 4; ++i) {
    if (!glm::all(glm::lessThan(glm::abs(matrix[i]), glm::dvec4(kLargest)))) throw UsageError("it is not finite");
  }
  if (glm::distance(glm::transpose(matrix)[3], glm::dvec4(0.0, 0.0, 0.0, 1.0)) > kTolerance) {
    throw UsageError("its last row is not 0, 0, 0, 1; is it transposed?");
  }
}

double maxScale(const glm::dmat3& transform) {
  const glm::dmat3 gram = glm::transpose(transform) * transform;
  double largest = 0.0;
  for (int i = 0; i < 3; ++i) largest = std::max(largest, glm::dot(glm::abs(gram[i]), glm::dvec3(1.0)));
  return std::sqrt(largest);
}

glm::dmat3 normalMatrix(const glm::dmat3& transform) {
  const glm::dmat3 cofactors(glm::cross(transform[1], transform[2]), glm::cross(transform[2], transform[0]),
                             glm::cross(transform[0], transform[1]));
  return glm::determinant(transform) < 0.0 ? -cofactors : cofactors;
}

MeshView::MeshView(const MyrTriangleMesh& mesh)
    : origin(glm::make_vec3(mesh.origin)),
      positions(spanOf<glm::vec3>(mesh.positions, mesh.vertex_count)),
      normals(spanOf<glm::vec3>(mesh.normals, mesh.vertex_count)),
      uvs(spanOf<glm::vec2>(mesh.uvs, mesh.vertex_count)),
      second_uvs(spanOf<glm::vec2>(mesh.second_uvs, mesh.vertex_count)),
      tangents(spanOf<glm::vec4>(mesh.tangents, mesh.vertex_count)),
      colors(spanOf<glm::u8vec4>(mesh.colors, mesh.vertex_count)),
      triangles(spanOf<glm::uvec3>(mesh.indices, mesh.triangle_count)),
      materials(spanOf<std::uint32_t>(mesh.materials, mesh.triangle_count)),
      influences(mesh.influences),
      morph_count(mesh.morph_count),
      dual_joints(mesh.dual_quaternion_joints),
      joints(spanOf<std::uint16_t>(mesh.joints, influences * positions.size())),
      weights(spanOf<float>(mesh.weights, influences * positions.size())),
      morph_positions(spanOf<glm::vec3>(mesh.morph_positions, morph_count * positions.size())),
      morph_normals(spanOf<glm::vec3>(mesh.morph_normals, morph_count * positions.size())) {
  std::ranges::transform(mesh.more_uvs, more_uvs.begin(),
                         [&](const float* set) { return spanOf<glm::vec2>(set, mesh.vertex_count); });
}

std::span<const glm::vec2> MeshView::uvSet(std::size_t set) const {
  if (set == 0) return uvs;
  const std::span<const glm::vec2> own = set == 1 ? second_uvs : more_uvs.at(set - 2);
  return own.empty() ? uvs : own;
}

}  // namespace app
