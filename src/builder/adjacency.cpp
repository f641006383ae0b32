#include "builder/adjacency.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/disjoint_sets.h"

namespace myr::builder {
namespace {

constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15U;

/// Positions are on the grid. The sum of two hashes names an edge, so a hash must not be linear.
std::uint64_t hashOf(const glm::vec3& position) {
  const glm::vec<3, std::uint64_t> whole = glm::ivec3(position);
  const std::uint64_t bits = (whole.x * kOdd) + (whole.y * 0xC2B2AE3D27D4EB4FU) + (whole.z * 0x165667B19E3779F9U);
  return (bits ^ (bits >> 32U)) * kOdd;
}

/// The latest use of an edge.
struct EdgeSlot {
  std::uint32_t check = 0;  ///< Odd, unless the slot is empty.
  std::uint32_t use = 0;    ///< Three times a triangle, plus an edge.
};

}  // namespace

std::vector<std::uint32_t> findNeighbours(std::span<const Triangle> triangles) {
  std::vector<std::uint32_t> neighbours(3 * triangles.size());
  std::vector<EdgeSlot> slots(std::bit_ceil(6 * triangles.size()));
  const std::size_t mask = slots.size() - 1;
  for (std::uint32_t i = 0; i < triangles.size(); ++i) {
    const std::array hashes{hashOf(triangles[i][0]), hashOf(triangles[i][1]), hashOf(triangles[i][2])};
    for (std::uint32_t edge = 0; edge < 3; ++edge) {
      const std::uint64_t key = hashes[edge] + hashes[edge == 2 ? 0 : edge + 1];
      const std::uint32_t check = static_cast<std::uint32_t>(key) | 1U;
      std::size_t at = (key >> 32U) & mask;
      // Whether an edge is new cannot be predicted, so nothing branches on it.
      while (std::min(slots[at].check ^ check, slots[at].check) != 0) at = (at + 1) & mask;
      const std::uint32_t use = (3 * i) + edge;
      const EdgeSlot last = std::exchange(slots[at], {check, use});
      neighbours[use] = i;
      std::swap(neighbours[use], neighbours[use + ((last.use - use) * (last.check & 1U))]);
    }
  }
  return neighbours;
}

std::vector<std::uint32_t> joinByEdges(std::span<const std::uint32_t> indices, std::span<const std::uint32_t> points,
                                       const std::function<bool(std::size_t, std::size_t)>& joins) {
  // Each slot has the latest corner at which an edge starts, plus one.
  const auto bits = static_cast<unsigned>(std::bit_width(2 * indices.size()));
  std::vector<std::uint32_t> slots(std::size_t{1} << bits);
  std::vector<std::uint64_t> keys(indices.size() + 1);
  std::vector<glm::uvec2> meetings(indices.size() + 1);
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < indices.size(); ++i) {
    const std::uint32_t from = points[indices[i]];
    const std::uint32_t to = points[indices[nextCorner(i)]];
    // An empty slot has the key in hand, so the loop has one test, which seldom fails.
    const std::uint64_t key = keys[0] = keys[i + 1] = (std::uint64_t{from ^ to} << 32U) | std::min(from, to);
    std::size_t at = (((key ^ (key >> 29U)) * kOdd) >> 1U) >> (63 - bits);
    while (keys[slots[at]] != key) at = (at + 1) & (slots.size() - 1);
    meetings[count] = {slots[at] - 1, i};
    count += std::exchange(slots[at], i + 1) != 0 ? 1U : 0U;
  }
  DisjointSets sets(indices.size() / 3);
  for (const glm::uvec2& corners : std::span(meetings).first(count)) {
    if (joins(corners.x, corners.y)) sets.join(corners.x / 3, corners.y / 3);
  }
  std::vector<std::uint32_t> first(indices.size() / 3);
  for (std::uint32_t i = 0; i < first.size(); ++i) first[i] = sets.find(i);
  return first;
}

}  // namespace myr::builder
