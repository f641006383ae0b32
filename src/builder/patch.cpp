#include "builder/patch.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <utility>

#include "core/disjoint_sets.h"
#include "format/records.h"

namespace myr::builder {

glm::vec3 roundWithin(const glm::vec3& position, float step) {
  constexpr float kLeastStep = 0x1p-60F;
  constexpr auto kFurthest = static_cast<float>(format::kMaxCoordinate);
  step = step >= 1.0F ? 1.0F : std::ldexp(1.0F, std::ilogb(std::max(step, kLeastStep)));
  return (glm::round(glm::clamp(position, -kFurthest, kFurthest) / step) * step) + 0.0F;
}

float stepOf(const glm::vec3& from, const glm::vec3& to) {
  const double least = glm::distance(from, to) / 4.0F;
  double step = 1.0;
  while (step > least && glm::dvec3(from) / step != glm::trunc(glm::dvec3(from) / step)) step /= 2.0;
  return static_cast<float>(step);
}

void reshade(Vertex& vertex, const glm::vec3& normal, const glm::vec4& color, std::uint32_t attributes) {
  if (const float length = glm::length(normal); length > 0.5F && length < 2.0F) {
    const glm::i8vec2 before = std::exchange(vertex.normal, format::quantizeNormal(normal));
    if ((attributes & layout::kAttributeTangent) != 0)
      vertex.tangent = format::quantizeTangent(format::dequantizeTangent(vertex.tangent, before), vertex.normal);
  }
  if (isFinite(color)) vertex.color = glm::round(glm::clamp(color, 0.0F, 1.0F) * 255.0F);
}

std::vector<glm::vec3> Patch::positions() const {
  std::vector<glm::vec3> result(vertices.size());
  std::ranges::transform(vertices, result.begin(), &Vertex::position);
  return result;
}

std::vector<bool> Patch::findAmong(std::span<const glm::vec3> others) const {
  std::vector<glm::vec3> all(others.begin(), others.end());
  std::ranges::transform(vertices, std::back_inserter(all), &Vertex::position);
  const std::vector<std::uint32_t> points = findPoints(all);
  std::vector<bool> found(vertices.size());
  for (std::size_t i = 0; i < found.size(); ++i) found[i] = points[others.size() + i] < others.size();
  return found;
}

Patch Patch::select(const std::vector<bool>& marks, bool wanted) const {
  Patch part{.vertices = vertices};
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (marks[i / 3] == wanted) part.indices.push_back(indices[i]);
  }
  if (part.indices.empty()) return {};
  part.weld();
  return part;
}

Box Patch::bounds() const {
  Box box;
  for (const Vertex& vertex : vertices) box.add(vertex.position);
  return box;
}

Patch::Bulk Patch::bulk() const {
  const glm::dvec3 middle = bounds().center();
  Bulk sum;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto at = [&](std::size_t corner) { return glm::dvec3(vertices[indices[i + corner]].position); };
    const glm::dvec3 normal = glm::cross(at(1) - at(0), at(2) - at(0));
    sum.area += glm::length(normal) / 2.0;
    sum.volume += glm::dot(normal, at(0) - middle) / 6.0;
  }
  return sum;
}

float Patch::meanEdge() const {
  return static_cast<float>(std::sqrt(bulk().area / static_cast<double>(triangleCount())));
}

void Patch::append(const Cluster& cluster) {
  const auto base = static_cast<std::uint32_t>(vertices.size());
  vertices.insert(vertices.end(), cluster.vertices.begin(), cluster.vertices.end());
  for (const glm::u8vec3 triangle : cluster.triangles) {
    indices.insert(indices.end(), {base + triangle.x, base + triangle.y, base + triangle.z});
  }
}

void Patch::append(const Patch& other) {
  const auto base = static_cast<std::uint32_t>(vertices.size());
  vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
  for (const std::uint32_t index : other.indices) indices.push_back(base + index);
}

void Patch::weld() {
  std::vector<std::uint32_t> remap(vertices.size());
  std::vector<Vertex> welded(meshopt_generateVertexRemap(remap.data(), indices.data(), indices.size(), vertices.data(),
                                                         vertices.size(), sizeof(Vertex)));
  meshopt_remapVertexBuffer(welded.data(), vertices.data(), vertices.size(), sizeof(Vertex), remap.data());
  meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), remap.data());
  vertices = std::move(welded);
}

void Patch::assignFaces(std::span<const std::uint32_t> faces) {
  std::vector<bool> claimed(vertices.size());
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    const std::uint32_t face = faces[corner / 3];
    std::uint32_t& index = indices[corner];
    if (claimed[index] && vertices[index].face() != face) {
      vertices.push_back(vertices[index]);
      index = static_cast<std::uint32_t>(vertices.size() - 1);
    } else {
      claimed[index] = true;
    }
    vertices[index].setFace(face);
  }
}

void Patch::tidy() {
  std::vector<std::uint32_t> faces;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto at = [&](std::size_t corner) -> const Vertex& { return vertices[indices[i + corner]]; };
    const auto meet = [&](std::size_t a, std::size_t b) {
      return at(a).position == at(b).position && at(a).deformation == at(b).deformation;
    };
    if (meet(0, 1) || meet(1, 2) || meet(2, 0)) continue;
    // A collapse across a material border leaves corners that disagree: two of them outvote the third.
    const std::uint32_t face = at(1).face() == at(2).face() ? at(1).face() : at(0).face();
    for (std::size_t corner = 0; corner < 3; ++corner) indices[(3 * faces.size()) + corner] = indices[i + corner];
    faces.push_back(face);
  }
  indices.resize(3 * faces.size());
  if (indices.empty()) {
    vertices.clear();
    return;
  }
  assignFaces(faces);
  weld();
}

std::vector<std::uint32_t> findPoints(std::span<const glm::vec3> positions) {
  std::vector<std::uint32_t> points(positions.size());
  meshopt_generatePositionRemap(points.data(), &positions.front().x, positions.size(), sizeof(glm::vec3));
  return points;
}

std::vector<std::uint32_t> findPieces(std::span<const std::uint32_t> points, std::span<const std::uint32_t> indices) {
  DisjointSets sets(points.size());
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    for (const std::uint32_t other : indices.subspan(i + 1, 2)) sets.join(points[indices[i]], points[other]);
  }
  std::vector<std::uint32_t> pieces(points.size());
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (sets.find(points[i]) == i) pieces[i] = count++;
  }
  for (std::size_t i = 0; i < points.size(); ++i) pieces[i] = pieces[sets.find(points[i])];
  return pieces;
}

}  // namespace myr::builder
