#include "builder/mesh_uvs.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.h"

namespace myr::builder {
namespace {

/// One repeat of a map has as many steps as a unit has at an exponent of zero, or more if a texel would have fewer
/// than this.
constexpr float kStepsATexel = 8.0F;

std::uint32_t attributesFor(std::uint32_t sets) {
  return (sets > 0 ? layout::kAttributeUv : 0) | (sets > 1 ? layout::kAttributeSecondUv : 0) |
         (sets > 2 ? layout::kAttributeMoreUvs : 0);
}

/// The box around one set, in x and y.
Box boundsOf(std::span<const glm::vec2> uvs) {
  Box box;
  for (const glm::vec2& uv : uvs) box.add({uv, 0.0F});
  return box;
}

glm::i8vec2 exponentsFor(const glm::vec2& step) {
  const glm::vec2 limits(format::uvStep(-format::kMaxUvExponent), format::uvStep(format::kMaxUvExponent));
  return glm::round(glm::log2(glm::clamp(step, limits.x, limits.y) / format::uvStep(0)));
}

/// `spans` has the size of each set's box.
MeshUvs::Exponents exponentsOf(const Source& source, const Material& material, std::span<const glm::vec2> spans) {
  MeshUvs::Exponents exponents{};
  std::array<bool, kMaxUvSets> is_mapped{};
  for (const Map& map : material.maps) {
    if (map.image == kNone) continue;
    const std::uint32_t set = map.uv_set < spans.size() ? map.uv_set : 0;
    const glm::uvec2 size = source.images[map.image].image.size;
    const auto side = static_cast<float>(std::min(std::max(size.x, size.y), kMaxImageSide));
    const glm::vec2 repeats(glm::length(map.transform[0]), glm::length(map.transform[1]));
    const glm::vec2 of_map = std::min(format::uvStep(0), 1.0F / (kStepsATexel * side)) / glm::max(repeats, 1.0e-30F);
    // Paint and a host's shader read the same UVs, so a map that shrinks them does not make their span coarse.
    const glm::i8vec2 wanted = exponentsFor(glm::min(of_map, glm::max(spans[set], 1.0F) * format::uvStep(0)));
    exponents[set] = std::exchange(is_mapped[set], true) ? glm::min(exponents[set], wanted) : wanted;
  }
  return exponents;
}

}  // namespace

MeshUvs::MeshUvs(const Source& source, const TriangleMesh& mesh, const WarningSink& warn)
    : mesh_(&mesh), attributes_(attributesFor(mesh.uvSetCount())), rows_(attributes_) {
  if (mesh.uvs.empty()) return;
  std::vector<glm::vec2> spans(mesh.uvSetCount());
  float furthest = 0.0F;
  for (std::uint32_t set = 0; set < spans.size(); ++set) {
    const Box box = boundsOf(mesh.uvSet(set));
    spans[set] = box.size();
    furthest = std::max({furthest, -box.min.x, -box.min.y, box.max.x, box.max.y});
  }
  if (furthest > format::kMaxUv) warn(formatted("clamped its UVs to within {:.0f} of zero", format::kMaxUv));
  if (furthest > format::kMaxNarrowUv) attributes_ |= layout::kAttributeWideUvs;

  std::uint32_t read_sets = 0b11;
  for (const std::uint32_t material : mesh.materials) {
    const auto [entry, is_new] = of_materials_.try_emplace(material);
    if (!is_new) continue;
    entry->second = exponentsOf(source, source.scene.materials[material], spans);
    read_sets |= source.scene.materials[material].needs().uv_sets;
    if (entry->second != Exponents{}) attributes_ |= layout::kAttributeWideUvs;
  }
  spreadToVertices();

  for (std::size_t i = 0; spans.size() > 2 && i < mesh.positions.size(); ++i) {
    format::UvRows::Row row{};
    for (std::uint32_t set = 1; set < spans.size(); ++set) {
      // A gap among the sets stays zero, which takes no bits.
      if (layout::bitField(read_sets, set, 1) != 0 || !mesh.more_uvs[set - 2].empty()) row[set - 1] = quantize(set, i);
    }
    row_of_.push_back(rows_.add(row, static_cast<std::uint32_t>(spans.size())));
  }
}

void MeshUvs::fill(Vertex& vertex, std::size_t index) const {
  if (rows_.sets() > 0) vertex.uv = quantize(0, index);
  if (rows_.sets() > 1) vertex.second_uv = row_of_.empty() ? quantize(1, index) : row_of_[index];
}

// A vertex that several materials share takes the finest of their steps.
void MeshUvs::spreadToVertices() {
  const auto isAsFirst = [&](const auto& each) { return each.second == of_materials_.begin()->second; };
  if (std::ranges::all_of(of_materials_, isAsFirst)) return;
  Exponents coarsest{};
  coarsest.fill(glm::i8vec2(format::kMaxUvExponent));
  of_vertices_.assign(mesh_->positions.size(), coarsest);
  for (std::size_t i = 0; i < mesh_->triangles.size(); ++i) {
    const Exponents& wanted = of_materials_.at(mesh_->materials[i]);
    for (int corner = 0; corner < 3; ++corner) {
      Exponents& held = of_vertices_[mesh_->triangles[i][corner]];
      std::ranges::transform(held, wanted, held.begin(), [](glm::i8vec2 a, glm::i8vec2 b) { return glm::min(a, b); });
    }
  }
}

glm::ivec2 MeshUvs::quantize(std::uint32_t set, std::size_t index) const {
  const Exponents& exponents = of_vertices_.empty() ? of_materials_.begin()->second : of_vertices_[index];
  return format::quantizeUv(mesh_->uvSet(set)[index], exponents[set]);
}

}  // namespace myr::builder
