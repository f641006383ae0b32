#include "builder/texturing.h"

#include <algorithm>
#include <utility>

#include "core/disjoint_sets.h"

namespace myr::builder {

Texturing::Texturing(std::span<const Material> materials, const MeshUvs& uvs) : uvs_(&uvs) {
  if (uvs.exponents().empty()) return;
  first_material_ = uvs.exponents().begin()->first;
  uses_.resize(uvs.exponents().rbegin()->first - first_material_ + 1);
  for (const auto& [index, exponents] : uvs.exponents()) {
    const SurfaceNeeds needs = materials[index].needs();
    Use& use = uses_[index - first_material_];
    use.tangents = needs.tangent_set.has_value();
    // The first stands in for the sets that the mesh lacks.
    const std::uint32_t own_sets = layout::bitField(needs.uv_sets, 0, uvs.rows().sets());
    const std::uint32_t read_sets = own_sets | (own_sets != needs.uv_sets ? 1U : 0U);
    for (std::uint8_t set = 0; set < kMaxUvSets; ++set) {
      if (layout::bitField(read_sets, set, 1) != 0) use.sets[use.count++] = {set, exponents[set]};
    }
    pair_count_ = std::max<std::size_t>(pair_count_, (use.count + 1U) / 2);
  }
}

Texturing::Uvs Texturing::uvsOf(const Vertex& vertex, std::size_t pair) const {
  const Use& use = useOf(vertex);
  const auto at = [&](std::size_t i) {
    if (i >= use.count) return glm::vec2(0.0F);
    return format::dequantizeUv(uvs_->rows().at(vertex, use.sets[i].number)) / use.sets[i].step();
  };
  return {at(2 * pair), at((2 * pair) + 1)};
}

void Texturing::shift(Vertex& vertex, const Uvs& steps) const {
  const Uvs shifted = uvsOf(vertex) + steps;
  if (!isFinite(shifted)) return;
  const float limit = (uvs_->attributes() & layout::kAttributeWideUvs) != 0 ? format::kMaxUv : format::kMaxNarrowUv;
  const Use& use = useOf(vertex);
  for (std::size_t i = 0; i < use.count; ++i) {
    const Use::Set& set = use.sets[i];
    const glm::vec2 uv = (i == 0 ? glm::vec2(shifted) : glm::vec2(shifted.z, shifted.w)) * set.step();
    (set.number == 0 ? vertex.uv : vertex.second_uv) = format::quantizeUv(glm::clamp(uv, -limit, limit), set.exponents);
  }
}

bool Texturing::anyTextured(std::span<const Vertex> vertices) const {
  return std::ranges::any_of(vertices, [&](const Vertex& vertex) { return isTextured(vertex); });
}

// The first UVs always count: a host may lay textures of its own on them.
bool Texturing::differ(const Vertex& a, const Vertex& b) const {
  if (a.material != b.material || a.uv != b.uv) return true;
  const Use& use = useOf(a);
  const auto isSplit = [&](const Use::Set& set) {
    return uvs_->rows().at(a, set.number) != uvs_->rows().at(b, set.number);
  };
  return (use.tangents && a.tangent.y != b.tangent.y) ||
         (a.second_uv != b.second_uv && std::ranges::any_of(std::span(use.sets).first(use.count), isSplit));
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

  std::vector<Unrolled> unrolled(vertices.size());
  std::vector<Uvs> uvs(vertices.size());
  for (std::size_t pair = 0; pair < pair_count_; ++pair) {
    std::ranges::transform(vertices, uvs.begin(), [&](const Vertex& vertex) { return uvsOf(vertex, pair); });
    std::vector<glm::vec3> squares(vertices.size(), glm::vec3(0.0F));  // of a chart's edges, in space and in each set
    forEachEdge([&](std::uint32_t from, std::uint32_t to) {
      const glm::vec3 edge = vertices[to].position - vertices[from].position;
      const glm::vec4 squared = (uvs[to] - uvs[from]) * (uvs[to] - uvs[from]);
      squares[charts.find(from)] += glm::vec3(glm::dot(edge, edge), squared.x + squared.y, squared.z + squared.w);
    });
    for (std::uint32_t i = 0; i < vertices.size(); ++i) {
      const std::uint32_t chart = charts.find(i);
      const glm::vec3 scales = glm::sqrt(squares[chart].x / glm::max(squares[chart], 1.0F));
      unrolled[i].scales = glm::vec4(scales.y, scales.y, scales.z, scales.z);
      unrolled[i].lengths += (uvs[i] - uvs[chart]) * unrolled[i].scales;
    }
  }
  return unrolled;
}

}  // namespace myr::builder
