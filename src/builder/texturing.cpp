#include "builder/texturing.h"

#include <algorithm>
#include <utility>

#include "core/disjoint_sets.h"

namespace myr::builder {

Texturing::Texturing(std::span<const Material> materials, std::uint32_t attributes) {
  if ((attributes & layout::kAttributeUv) == 0) return;
  const bool has_second = (attributes & layout::kAttributeSecondUv) != 0;
  for (const Material& material : materials) {
    Use& use = uses_.emplace_back(Use{.tangents = material.maps[kNormalMap].image != kNone});
    for (const Map& map : material.maps) {
      if (map.image != kNone) use.sets = use.sets | (map.uv_set == 1 && has_second ? Uvs(0, 0, 1, 1) : Uvs(1, 1, 0, 0));
    }
  }
}

bool Texturing::anyTextured(std::span<const Vertex> vertices) const {
  return std::ranges::any_of(vertices, [&](const Vertex& vertex) { return isTextured(vertex); });
}

// The first UVs always count: a host may lay textures of its own on them.
bool Texturing::differ(const Vertex& a, const Vertex& b) const {
  return a.material != b.material || a.uv != b.uv || uvsOf(a) != uvsOf(b) ||
         (useOf(a).tangents && a.tangent.y != b.tangent.y);
}

std::vector<Texturing::Unrolled> Texturing::unroll(const Patch& patch, std::span<const std::uint32_t> points) const {
  const std::vector<Vertex>& vertices = patch.vertices;
  const auto forEachEdge = [&](const auto& visit) {
    for (std::size_t i = 0; i < patch.indices.size(); ++i) {
      visit(patch.indices[i], patch.indices[i % 3 == 2 ? i - 2 : i + 1]);
    }
  };

  DisjointSets charts(vertices.size());
  forEachEdge([&](std::uint32_t from, std::uint32_t to) { charts.join(from, to); });
  std::vector<std::uint32_t> latest(vertices.size(), kNone);  // for each point, a list of its vertices
  std::vector<std::uint32_t> earlier(vertices.size());
  for (std::uint32_t i = 0; i < vertices.size(); ++i) {
    earlier[i] = std::exchange(latest[points[i]], i);
    std::uint32_t other = earlier[i];
    while (other != kNone && differ(vertices[i], vertices[other])) other = earlier[other];
    if (other != kNone) charts.join(other, i);
  }

  std::vector<glm::vec3> squares(vertices.size(), glm::vec3(0.0F));  // of a chart's edges, in space and in each set
  forEachEdge([&](std::uint32_t from, std::uint32_t to) {
    const glm::vec3 edge = vertices[to].position - vertices[from].position;
    const glm::vec4 uvs = uvsOf(vertices[to]) - uvsOf(vertices[from]);
    const glm::vec4 squared = uvs * uvs;
    squares[charts.find(from)] += glm::vec3(glm::dot(edge, edge), squared.x + squared.y, squared.z + squared.w);
  });

  std::vector<Unrolled> unrolled(vertices.size());
  for (std::uint32_t i = 0; i < vertices.size(); ++i) {
    const std::uint32_t chart = charts.find(i);
    const glm::vec3 scales = glm::sqrt(squares[chart].x / glm::max(squares[chart], 1.0F));
    unrolled[i].scales = glm::vec4(scales.y, scales.y, scales.z, scales.z);
    unrolled[i].lengths = glm::vec4(uvsOf(vertices[i]) - uvsOf(vertices[chart])) * unrolled[i].scales;
  }
  return unrolled;
}

}  // namespace myr::builder
