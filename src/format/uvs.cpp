#include "format/uvs.h"

#include <algorithm>
#include <cmath>

namespace myr::format {
namespace {

int quantizeChannel(float uv, int exponent) {
  constexpr auto kMostSteps = static_cast<float>(1 << (layout::kUvExponentShift - 1));
  uv = std::clamp(uv, -kMaxUv, kMaxUv);
  while (std::abs(uv) >= kMostSteps * uvStep(exponent)) ++exponent;
  return static_cast<int>(std::round(uv / uvStep(exponent))) + (exponent * (1 << layout::kUvExponentShift));
}

}  // namespace

glm::ivec2 quantizeUv(const glm::vec2& uv, const glm::ivec2& exponents) {
  return {quantizeChannel(uv.x, exponents.x), quantizeChannel(uv.y, exponents.y)};
}

UvRows::UvRows(std::uint32_t attributes)
    : sets_(
          static_cast<std::uint32_t>(std::popcount(attributes & (layout::kAttributeUv | layout::kAttributeSecondUv)))) {
}

glm::ivec2 UvRows::add(const Row& row, std::uint32_t sets) {
  sets_ = std::max(sets_, sets);
  const auto [entry, is_new] =
      numbers_.try_emplace(std::bit_cast<decltype(numbers_)::key_type>(row), static_cast<int>(rows_.size()));
  if (is_new) rows_.push_back(row);
  return {entry->second, 0};
}

void UvRows::detachFrom(Cluster& cluster) {
  if (cluster.more_uvs.empty()) return;
  for (std::size_t i = 0; i < cluster.vertices.size(); ++i) {
    Row row{cluster.vertices[i].second_uv};
    for (std::size_t set = 0; set < cluster.more_uvs.size(); ++set) row[set + 1] = cluster.more_uvs[set][i];
    cluster.vertices[i].second_uv = add(row, static_cast<std::uint32_t>(2 + cluster.more_uvs.size()));
  }
  cluster.more_uvs.clear();
}

void UvRows::attachTo(Cluster& cluster) const {
  if (sets_ <= 2) return;
  cluster.more_uvs.resize(sets_ - 2);
  for (Vertex& vertex : cluster.vertices) {
    for (std::uint32_t set = 2; set < sets_; ++set) cluster.more_uvs[set - 2].push_back(at(vertex, set));
    vertex.second_uv = at(vertex, 1);
  }
}

}  // namespace myr::format
