#include "import/clean.h"

#include <algorithm>
#include <utility>

#include "import/deformations.h"
#include "import/mesh_parts.h"
#include "import/normals.h"
#include "import/parallel.h"
#include "import/tangents.h"
#include "import/weld.h"

namespace myr::import {
namespace {

/// `motions` is that of AlikeRows.
void dropBadTriangles(TriangleMesh& mesh, std::span<const std::uint32_t> motions, Dropped& dropped) {
  const auto isOnePoint = [&](std::uint32_t a, std::uint32_t b) {
    return mesh.positions[a] == mesh.positions[b] && (motions.empty() || motions[a] == motions[b]);
  };
  enum class Flaw : std::uint8_t { kSound, kNotFinite, kDegenerate };
  std::vector<Flaw> flaws(mesh.triangles.size());
  forRanges(flaws.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const glm::uvec3 t = mesh.triangles[i];
      if (!isFinite(mesh.positions[t.x]) || !isFinite(mesh.positions[t.y]) || !isFinite(mesh.positions[t.z])) {
        flaws[i] = Flaw::kNotFinite;
      } else if (isOnePoint(t.x, t.y) || isOnePoint(t.y, t.z) || isOnePoint(t.z, t.x)) {
        flaws[i] = Flaw::kDegenerate;
      }
    }
  });
  auto kept = static_cast<std::size_t>(std::ranges::find_if(flaws, [](Flaw flaw) { return flaw != Flaw::kSound; }) -
                                       flaws.begin());
  for (std::size_t i = kept; i < flaws.size(); ++i) {
    if (flaws[i] != Flaw::kSound) {
      ++(flaws[i] == Flaw::kNotFinite ? dropped.not_finite : dropped.degenerate);
    } else {
      mesh.triangles[kept] = mesh.triangles[i];
      mesh.materials[kept++] = mesh.materials[i];
    }
  }
  mesh.triangles.resize(kept);
  mesh.materials.resize(kept);
}

glm::vec3 unitOrZero(const glm::vec3& vector) {
  const float square = glm::dot(vector, vector);  // a subnormal one has too few digits to give a length
  return std::isnormal(square) ? vector / std::sqrt(square) : glm::vec3(0.0F);
}

void cleanAttributes(TriangleMesh& mesh) {
  for (glm::vec3& position : mesh.positions) position += 0.0F;  // -0 becomes +0, so equal positions have equal bytes
  if (!mesh.normals.empty()) mesh.normals.resize(mesh.positions.size(), glm::vec3(0.0F));
  std::ranges::transform(mesh.normals, mesh.normals.begin(), unitOrZero);
  for (glm::vec4& tangent : mesh.tangents) {
    const glm::vec3 direction = unitOrZero(tangent);
    tangent = direction == glm::vec3(0.0F) ? glm::vec4(0.0F) : glm::vec4(direction, tangent.w < 0.0F ? -1.0F : 1.0F);
  }
  const auto cleanUvs = [&](std::vector<glm::vec2>& uvs) {
    std::ranges::replace_if(uvs, [](const glm::vec2& uv) { return !isFinite(uv); }, glm::vec2(0.0F));
    if (mesh.uvs.empty()) mesh.uvs.resize(uvs.size(), glm::vec2(0.0F));
  };
  cleanUvs(mesh.uvs);
  cleanUvs(mesh.second_uvs);
  std::ranges::for_each(mesh.more_uvs, cleanUvs);
  if (std::ranges::all_of(mesh.colors, [](glm::u8vec4 color) { return color == glm::u8vec4(255); })) mesh.colors = {};
}

}  // namespace

void cleanMesh(TriangleMesh& mesh, std::span<const Material> materials, Dropped& dropped) {
  checkMeshSize(mesh.positions.size(), mesh.triangles.size());
  cleanDeformation(mesh.deformation);
  AlikeRows alike(mesh.deformation);
  dropBadTriangles(mesh, alike.motions, dropped);
  if (mesh.triangles.empty()) return;
  mesh.deformation_rows = std::move(alike.wholes);
  cleanAttributes(mesh);
  weld(mesh);
  if (mesh.normals.empty()) {
    fillMissingNormals(mesh);
  } else if (std::ranges::find(mesh.normals, glm::vec3(0.0F)) != mesh.normals.end()) {
    fillMissingNormals(mesh);
    weld(mesh);
  }
  if (fillMissingTangents(mesh, materials)) weld(mesh);
  mesh.deformation = pickRows(mesh.deformation, std::exchange(mesh.deformation_rows, {}));
}

}  // namespace myr::import
