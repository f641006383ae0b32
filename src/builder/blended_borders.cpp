// The points are chosen as in Douglas and Peucker (1973). That does not depend on which way a border runs, so two tiles
// at one tolerance mostly choose the same, and meet exactly.
#include "builder/blended_borders.h"

#include <algorithm>

#include "builder/skirts.h"

namespace myr::builder {
namespace {

using Chain = std::vector<glm::vec3>;

/// A loop ends on the point that it starts at.
std::vector<Chain> findChains(const Patch& patch, std::span<const Material> materials,
                              const DeformationTable& deformations) {
  const auto isWanted = [&](const Vertex& vertex) {
    return (vertex.flags & format::kBorderVertex) != 0 && isBlended(vertex, materials);
  };
  if (std::ranges::none_of(patch.vertices, isWanted)) return {};
  const std::vector<std::uint32_t> points = findPoints(deformations.partedPositions(patch.vertices));
  std::vector<std::vector<std::uint32_t>> onward(points.size());
  std::vector<bool> is_reached(points.size());
  for (const std::uint32_t corner : findOpenCorners(patch, deformations)) {
    const std::uint32_t from = patch.indices[corner];
    const std::uint32_t to = patch.indices[nextCorner(corner)];
    if (!isWanted(patch.vertices[from]) || !isWanted(patch.vertices[to])) continue;
    onward[points[from]].push_back(points[to]);
    is_reached[points[to]] = true;
  }

  std::vector<Chain> chains;
  for (const bool takes_loops : {false, true}) {
    for (std::uint32_t start = 0; start < points.size(); ++start) {
      while (!onward[start].empty() && (takes_loops || !is_reached[start])) {
        Chain& chain = chains.emplace_back(1, patch.vertices[start].position);
        for (std::uint32_t at = start; !onward[at].empty();) {
          std::vector<std::uint32_t>& ways = onward[at];
          at = ways.back();
          ways.pop_back();
          chain.push_back(patch.vertices[at].position);
        }
      }
    }
  }
  return chains;
}

/// The point of a chain that is furthest from the line between two, and that distance.
std::pair<std::size_t, float> findFurthest(std::span<const glm::vec3> chain, const glm::dvec3& from,
                                           const glm::dvec3& to) {
  const glm::dvec3 along = to - from;
  const double squared = std::max(glm::dot(along, along), std::numeric_limits<double>::min());
  std::pair<std::size_t, float> furthest{0, 0.0F};
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const glm::dvec3 offset = glm::dvec3(chain[i]) - from;
    const auto distance =
        static_cast<float>(glm::distance(offset, along * std::clamp(glm::dot(offset, along) / squared, 0.0, 1.0)));
    if (distance > furthest.second) furthest = {i, distance};
  }
  return furthest;
}

void pinChain(Chain chain, float tolerance, Pins& pins) {
  const auto [far, size] = findFurthest(chain, chain.front(), chain.front());
  if (size <= tolerance) {
    pins.stray = std::max(pins.stray, size);
    return;
  }
  // A loop starts anywhere, but its furthest point from there is a corner.
  if (chain.front() == chain.back()) {
    chain.pop_back();
    std::ranges::rotate(chain, chain.begin() + static_cast<std::ptrdiff_t>(far));
    chain.push_back(chain.front());
  }
  pins.points.insert(pins.points.end(), {chain.front(), chain.back()});
  std::vector<std::span<const glm::vec3>> lengths{chain};
  while (!lengths.empty()) {
    const std::span<const glm::vec3> length = lengths.back();
    lengths.pop_back();
    const auto [index, distance] = findFurthest(length.first(length.size() - 1), length.front(), length.back());
    if (distance <= tolerance) {
      pins.stray = std::max(pins.stray, distance);
    } else {
      pins.points.push_back(length[index]);
      lengths.insert(lengths.end(), {length.first(index + 1), length.subspan(index)});
    }
  }
}

}  // namespace

Pins pinBlendedBorders(const Patch& patch, float tolerance, std::span<const Material> materials,
                       const DeformationTable& deformations) {
  Pins pins;
  for (Chain& chain : findChains(patch, materials, deformations)) pinChain(std::move(chain), tolerance, pins);
  return pins;
}

}  // namespace myr::builder
