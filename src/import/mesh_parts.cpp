#include "import/mesh_parts.h"

#include <algorithm>

namespace myr::import {
namespace {

/// Beyond this, a float no longer resolves a millimetre.
constexpr double kFarFromOrigin = 8192.0;
/// Ear clipping is cubic at worst; a polygon with more corners than this becomes a fan.
constexpr std::size_t kMaxClippedCorners = 1024;

/// Ear clipping (Meisters, "Polygons Have Ears", 1975), with turns judged against the polygon's mean normal.
class EarClipper {
 public:
  EarClipper(TriangleMesh& mesh, std::span<const std::uint32_t> corners)
      : mesh_(&mesh), ring_(corners.begin(), corners.end()) {
    for (std::size_t i = 1; i + 1 < ring_.size(); ++i) normal_ += glm::cross(at(i) - at(0), at(i + 1) - at(0));
  }

  /// Returns the corners that are left: three, or more if the polygon crosses itself.
  std::vector<std::uint32_t> clip() && {
    std::size_t first = 0;
    for (std::size_t misses = 0; ring_.size() > 3 && misses < ring_.size();) {
      if (!isEar(first)) {
        first = (first + 1) % ring_.size();
        ++misses;
        continue;
      }
      const std::size_t tip = (first + 1) % ring_.size();
      mesh_->triangles.emplace_back(ring_[first], ring_[tip], ring_[(first + 2) % ring_.size()]);
      ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(tip));
      first %= ring_.size();
      misses = 0;
    }
    return std::move(ring_);
  }

 private:
  [[nodiscard]] glm::dvec3 at(std::size_t i) const { return mesh_->positions[ring_[i % ring_.size()]]; }

  [[nodiscard]] double turn(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) const {
    return glm::dot(glm::cross(b - a, c - a), normal_);
  }

  [[nodiscard]] bool isEar(std::size_t first) const {
    const glm::dvec3 a = at(first);
    const glm::dvec3 b = at(first + 1);
    const glm::dvec3 c = at(first + 2);
    if (!(turn(a, b, c) > 0.0)) return false;
    for (std::size_t i = 3; i < ring_.size(); ++i) {
      const glm::dvec3 p = at(first + i);
      if (p == a || p == b || p == c) continue;  // the bridge to a hole visits a corner twice
      if (turn(a, b, p) >= 0.0 && turn(b, c, p) >= 0.0 && turn(c, a, p) >= 0.0) return false;
    }
    return true;
  }

  TriangleMesh* mesh_;
  std::vector<std::uint32_t> ring_;
  glm::dvec3 normal_{0.0};
};

void addFan(TriangleMesh& mesh, std::span<const std::uint32_t> corners) {
  for (std::size_t i = 2; i < corners.size(); ++i) mesh.triangles.emplace_back(corners[0], corners[i - 1], corners[i]);
}

template <typename T>
void appendAttribute(std::vector<T>& all, std::size_t before, const std::vector<T>& part, std::size_t after,
                     const T& fallback) {
  if (all.empty() && part.empty()) return;
  all.resize(before, fallback);
  all.insert(all.end(), part.begin(), part.end());
  all.resize(after, fallback);
}

}  // namespace

glm::dvec3 originNear(const glm::dvec3& position) {
  return isFinite(position) && glm::length(position) > kFarFromOrigin ? glm::round(position) : glm::dvec3(0.0);
}

void addPosition(TriangleMesh& mesh, const glm::dvec3& position) {
  if (mesh.positions.empty()) mesh.origin = originNear(position);
  mesh.positions.emplace_back(position - mesh.origin);
}

void addPolygon(TriangleMesh& mesh, std::span<const std::uint32_t> corners) {
  if (corners.size() <= 3 || corners.size() > kMaxClippedCorners) {
    addFan(mesh, corners);
  } else {
    addFan(mesh, EarClipper(mesh, corners).clip());
  }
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
  appendAttribute(mesh.tangents, before, part.tangents, after, glm::vec4(0.0F));
  appendAttribute(mesh.colors, before, part.colors, after, glm::u8vec4(255));
  for (const glm::uvec3& triangle : part.triangles) {
    mesh.triangles.push_back(triangle + static_cast<std::uint32_t>(before));
  }
  mesh.materials.insert(mesh.materials.end(), part.materials.begin(), part.materials.end());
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
