#include "import/mesh_parts.h"

#include <algorithm>

#include "core/error.h"
#include "import/limits.h"

namespace myr::import {
namespace {

/// Within this, a float resolves a 30th of a millimetre.
constexpr double kFarFromOrigin = 256.0;

template <typename T>
void appendAttribute(std::vector<T>& all, std::size_t before, const std::vector<T>& part, std::size_t after,
                     const T& fallback) {
  if (all.empty() && part.empty()) return;
  all.resize(before, fallback);
  all.insert(all.end(), part.begin(), part.end());
  all.resize(after, fallback);
}

}  // namespace

void checkMeshSize(std::uint64_t vertices, std::uint64_t triangles) {
  if (triangles > kMaxMeshTriangles) {
    fail(ErrorCode::kUnsupported, "a mesh has {} triangles; the limit is {}", triangles, kMaxMeshTriangles);
  }
  if (vertices > kMaxMeshVertices) {
    fail(ErrorCode::kUnsupported, "a mesh has {} vertices; the limit is {}", vertices, kMaxMeshVertices);
  }
}

glm::dvec3 originNear(const glm::dvec3& position) {
  return isFinite(position) && glm::length(position) > kFarFromOrigin ? glm::round(position) : glm::dvec3(0.0);
}

void Localizer::moveOrigin(TriangleMesh& mesh, const glm::dvec3& origin) const {
  for (glm::vec3& earlier : mesh.positions) {
    if (!isFinite(earlier)) continue;
    const auto exact =
        std::ranges::find(first_, earlier, [&](const glm::dvec3& each) { return glm::vec3(each - mesh.origin); });
    earlier = (exact != first_.end() ? *exact : glm::dvec3(0.0)) - origin;
  }
  mesh.origin = origin;
}

glm::vec3 Localizer::operator()(TriangleMesh& mesh, const glm::dvec3& position) {
  if (first_.size() < 3 && position != glm::dvec3(0.0) && isFinite(position) &&
      std::ranges::count(first_, position) == 0) {
    if (first_.empty()) moveOrigin(mesh, originNear(position));
    if (first_.size() == 2) {
      const glm::dvec3 median = glm::clamp(position, glm::min(first_[0], first_[1]), glm::max(first_[0], first_[1]));
      if (glm::distance(median, mesh.origin) > kFarFromOrigin) moveOrigin(mesh, originNear(median));
    }
    first_.push_back(position);
  }
  return position - mesh.origin;
}

void addStrip(TriangleMesh& mesh, std::span<const std::uint32_t> corners) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    mesh.triangles.emplace_back(corners[i - 2], corners[i - 1 + (i % 2)], corners[i - (i % 2)]);
  }
}

void appendMesh(TriangleMesh& mesh, const TriangleMesh& part) {
  const std::size_t before = mesh.positions.size();
  const std::size_t after = before + part.positions.size();
  mesh.positions.insert(mesh.positions.end(), part.positions.begin(), part.positions.end());
  appendAttribute(mesh.normals, before, part.normals, after, glm::vec3(0.0F));
  appendAttribute(mesh.uvs, before, part.uvs, after, glm::vec2(0.0F));
  appendAttribute(mesh.second_uvs, before, part.second_uvs, after, glm::vec2(0.0F));
  for (std::size_t i = 0; i < mesh.more_uvs.size(); ++i) {
    appendAttribute(mesh.more_uvs[i], before, part.more_uvs[i], after, glm::vec2(0.0F));
  }
  appendAttribute(mesh.tangents, before, part.tangents, after, glm::vec4(0.0F));
  appendAttribute(mesh.colors, before, part.colors, after, glm::u8vec4(255));
  for (const glm::uvec3& triangle : part.triangles) {
    mesh.triangles.push_back(triangle + static_cast<std::uint32_t>(before));
  }
  mesh.materials.insert(mesh.materials.end(), part.materials.begin(), part.materials.end());
}

std::uint32_t copyVertex(TriangleMesh& mesh, std::uint32_t vertex) {
  forEachAttribute(mesh, [&](auto& values) { values.push_back(values[vertex]); });
  return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

glm::u8vec4 colorFromSrgb(const glm::vec4& color) {
  return isFinite(color) ? glm::round(glm::clamp(color, 0.0F, 1.0F) * 255.0F) : glm::vec4(255.0F);
}

glm::u8vec4 colorFromLinear(const glm::vec4& color) {
  const auto encode = [](float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : (1.055F * std::pow(linear, 1.0F / 2.4F)) - 0.055F;
  };
  return colorFromSrgb({encode(color.r), encode(color.g), encode(color.b), color.a});
}

}  // namespace myr::import
