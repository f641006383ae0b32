// UVs as pages hold them. layout/geometry.h has the meaning of a channel.
#pragma once

#include <array>
#include <bit>
#include <map>
#include <vector>

#include "core/scene_description.h"
#include "format/cluster.h"

namespace myr::format {

/// Either way from zero. The difference of two channels must fit 31 bits.
constexpr int kMaxUvExponent = 15;
/// The largest magnitude of a UV, and of one in a mesh that lacks layout::kAttributeWideUvs.
constexpr float kMaxUv = 6.0e7F;
constexpr float kMaxNarrowUv = 2047.0F;

/// The length of a step.
inline float uvStep(int exponent) {
  constexpr int kBias = 127;
  constexpr int kMantissaBits = 23;
  return std::bit_cast<float>((exponent - layout::kUvFractionBits + kBias) << kMantissaBits);
}

/// Rounds to whole steps. Where there would be too many, the exponent rises, which loses none of a float's bits.
glm::ivec2 quantizeUv(const glm::vec2& uv, const glm::ivec2& exponents = glm::ivec2(0));

inline glm::vec2 dequantizeUv(const glm::ivec2& uv) {
  return {static_cast<float>(layout::uvSteps(uv.x)) * uvStep(layout::uvExponent(uv.x)),
          static_cast<float>(layout::uvSteps(uv.y)) * uvStep(layout::uvExponent(uv.y))};
}

/// A Vertex has room for two sets. In a mesh with more, its `second_uv` names a row here instead, which has all but the
/// first. So other meshes pay nothing, and equal vertices still have equal bytes.
class UvRows {
 public:
  /// From the second set on.
  using Row = std::array<glm::ivec2, kMaxUvSets - 1>;

  /// `attributes` are the mesh's. If it has more than two sets, the rows that are added say how many.
  explicit UvRows(std::uint32_t attributes);

  [[nodiscard]] std::uint32_t sets() const { return sets_; }
  /// The first stands in for a set that the mesh lacks.
  [[nodiscard]] glm::ivec2 at(const Vertex& vertex, std::uint32_t set) const {
    if (set == 0 || set >= sets_) return vertex.uv;
    return sets_ == 2 ? vertex.second_uv : rows_[static_cast<std::size_t>(vertex.second_uv.x)][set - 1];
  }

  /// Returns what a vertex holds for it. `sets` counts the first too.
  glm::ivec2 add(const Row& row, std::uint32_t sets);
  /// Moves the further sets of a decoded cluster into rows.
  void detachFrom(Cluster& cluster);
  /// The reverse, for a cluster that is to be encoded.
  void attachTo(Cluster& cluster) const;

 private:
  std::uint32_t sets_;
  std::vector<Row> rows_;
  std::map<std::array<int, sizeof(Row) / sizeof(int)>, int> numbers_;
};

}  // namespace myr::format
