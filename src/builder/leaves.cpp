// Leaves are dropped and the rest enlarged, as in Cook et al., "Stochastic Simplification of Aggregate Detail" (2007).
// Here a dropped leaf's area goes to its nearest like, not to all, so no part of a crown thins by chance. And leaves
// grow by the same length all round, not by a factor, so a blade gets wider without getting much longer.
#include "builder/leaves.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <utility>

#include "builder/adjacency.h"
#include "builder/area.h"

namespace myr::builder {
namespace {

constexpr float kNever = std::numeric_limits<float>::infinity();
/// In errors: how far away a leaf's heir may be, and how long a strip may be.
constexpr float kFurthestLeafHeir = 4.0F;

constexpr float kLongestStrip = 24.0F;

}  // namespace

// Its heir will have about twice its area, and show half of that on average. As a disc, what shows has the error as its
// radius.
float Leaves::Leaf::errorToDrop() const {
  if (!loose || dropped) return kNever;
  const float length = std::max(2.0F * glm::length(half_axis), 1.0F);
  const float narrow = std::min(std::sqrt(owed / std::numbers::pi_v<float>), owed / length);
  return std::max(narrow, length / kLongestStrip);
}

// About how far its ends and its rim would have to move.
float Leaves::Leaf::distanceTo(const Leaf& other) const {
  const auto eitherWay = [](const glm::vec3& a, const glm::vec3& b) {
    return std::sqrt(std::max(glm::dot(a, a) + glm::dot(b, b) - (2.0F * std::abs(glm::dot(a, b))), 0.0F));
  };
  return glm::distance(middle, other.middle) + eitherWay(half_axis, other.half_axis) +
         (eitherWay(normal, other.normal) * errorToDrop());
}

Leaves::Leaves(const Patch& patch, std::span<const glm::vec3> border, const CoverageGauge& coverage)
    : coverage_(&coverage) {
  separate(patch);
  positions_ = patch_.positions();
  const std::size_t count = positions_.size();
  positions_.insert(positions_.end(), border.begin(), border.end());
  const std::vector<std::uint32_t> places = findPoints(positions_);
  std::vector<bool> on_border(places.size());
  for (std::size_t i = count; i < places.size(); ++i) on_border[places[i]] = true;
  positions_.resize(count);

  // Vertices are in the order of their leaves, so each change of leaf at a place is a new one.
  std::vector<glm::uvec2> visits(count, {kNone, 0});  // the latest leaf there, and how many have been
  for (std::size_t i = 0; i < count; ++i) {
    glm::uvec2& visit = visits[places[i]];
    if (std::exchange(visit.x, leaf_of_[i]) != leaf_of_[i]) ++visit.y;
    positions_[i].x += static_cast<float>(visit.y - 1) * std::max(std::abs(positions_[i].x) * 0x1p-22F, 0x1p-10F);
  }
  points_ = findPoints(positions_);
  roles_.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (!on_border[places[i]]) continue;
    roles_[points_[i]] = Role::kBorder;
    leaves_[leaf_of_[i]].loose = false;
  }
  measureAreas();
  pinExtremes();
}

void Leaves::separate(const Patch& patch) {
  const std::vector<std::uint32_t> sets =
      joinByEdges(patch.indices, findPoints(patch.positions()), [](std::size_t, std::size_t) { return true; });
  std::vector<std::uint32_t> order(sets.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t triangle) { return sets[triangle]; });
  std::vector<std::uint32_t> copies(patch.vertices.size(), kNone);
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i == 0 || sets[order[i]] != sets[order[i - 1]]) leaves_.emplace_back();
    const auto leaf = static_cast<std::uint32_t>(leaves_.size() - 1);
    for (const std::uint32_t index : std::span(patch.indices).subspan(std::size_t{3} * order[i], 3)) {
      if (copies[index] == kNone || leaf_of_[copies[index]] != leaf) {
        copies[index] = static_cast<std::uint32_t>(leaf_of_.size());
        leaf_of_.push_back(leaf);
        patch_.vertices.push_back(patch.vertices[index]);
      }
      patch_.indices.push_back(copies[index]);
    }
  }
}

void Leaves::measureAreas() {
  std::vector<float> areas(leaves_.size());
  for (std::size_t i = 0; i < patch_.indices.size(); i += 3) {
    const Corners corners = cornersAt(patch_.indices, i);
    const glm::vec3 normal = normalOf(patch_.triangle(i / 3)) / 2.0F;
    Leaf& leaf = leaves_[leaf_of_[patch_.indices[i]]];
    areas[leaf_of_[patch_.indices[i]]] += glm::length(normal);
    leaf.owed += glm::length(normal) * coverage_->opacity(corners);
    leaf.normal += normal;
    leaf.material = corners[0]->material;
    ++leaf.triangles;
  }
  for (std::size_t i = 0; i < leaves_.size(); ++i) {
    const float area = std::max(areas[i], 1.0F);
    leaves_[i].normal /= area;
    leaves_[i].edge = std::sqrt(area / static_cast<float>(leaves_[i].triangles));
  }
}

// Its two ends, and the point furthest from the line between them.
void Leaves::pinExtremes() {
  for (std::size_t first = 0, end = 0; first < positions_.size(); first = end) {
    while (end < positions_.size() && leaf_of_[end] == leaf_of_[first]) ++end;
    Leaf& leaf = leaves_[leaf_of_[first]];
    if (!leaf.loose) continue;
    const auto pin = [&](const auto& distance) {
      const auto found = std::ranges::max_element(&positions_[first], positions_.data() + end, {}, distance);
      roles_[points_[static_cast<std::size_t>(found - positions_.data())]] = Role::kPin;
      return *found;
    };
    const glm::vec3 one = pin([&](const glm::vec3& each) { return glm::distance(each, positions_[first]); });
    const glm::vec3 other = pin([&](const glm::vec3& each) { return glm::distance(each, one); });
    pin([&](const glm::vec3& each) { return glm::length(normalOf({one, other, each})); });
    leaf.middle = (one + other) / 2.0F;
    leaf.half_axis = one - leaf.middle;
  }
}

Corners Leaves::cornersAt(std::span<const std::uint32_t> indices, std::size_t first) const {
  return {&patch_.vertices[indices[first]], &patch_.vertices[indices[first + 1]], &patch_.vertices[indices[first + 2]]};
}

float Leaves::errorToThin(float share) const {
  std::vector<float> errors;
  for (const Leaf& leaf : leaves_) errors.insert(errors.end(), leaf.triangles, leaf.errorToDrop());
  const auto chosen = errors.begin() + static_cast<std::ptrdiff_t>(share * static_cast<float>(errors.size()));
  std::ranges::nth_element(errors, chosen);
  return *chosen;
}

Leaves::Leaf** Leaves::findHeir(const Leaf& leaf, std::span<Leaf*> row, std::size_t place, int axis, float reach) {
  Leaf** heir = nullptr;
  for (const std::size_t step : {std::size_t{1}, ~std::size_t{0}}) {
    for (std::size_t i = place + step; i < row.size(); i += step) {
      if (row[i] == nullptr) continue;
      const glm::vec3 apart = row[i]->middle - leaf.middle;
      if (std::abs(apart[axis]) >= reach) break;
      if (glm::dot(apart, apart) >= reach * reach || row[i]->material != leaf.material) continue;
      if (const float distance = leaf.distanceTo(*row[i]); distance < reach) {
        reach = distance;
        heir = &row[i];
      }
    }
  }
  return heir;
}

void Leaves::thin(std::span<const std::uint32_t> indices, std::size_t target, float error) {
  std::vector<std::size_t> sizes(leaves_.size());
  for (const std::uint32_t index : indices) ++sizes[leaf_of_[index]];
  Box bounds;
  std::vector<Leaf*> row;  // along the longest axis; null once a leaf has given or taken
  for (Leaf& leaf : leaves_) {
    if (!leaf.loose || leaf.dropped) continue;
    row.push_back(&leaf);
    bounds.add(leaf.middle);
  }
  const int axis = bounds.longestAxis();
  std::ranges::stable_sort(row, {}, [&](const Leaf* leaf) { return leaf->middle[axis]; });
  std::vector<std::pair<float, std::size_t>> narrow;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (row[i]->errorToDrop() <= error) narrow.emplace_back(row[i]->errorToDrop(), i);
  }
  std::ranges::sort(narrow);

  std::size_t left = indices.size();
  for (const auto& [needed, place] : narrow) {
    if (left <= target) break;
    Leaf* const leaf = std::exchange(row[place], nullptr);
    if (leaf == nullptr) continue;
    Leaf** const heir = findHeir(*leaf, row, place, axis, kFurthestLeafHeir * error);
    if (heir == nullptr) continue;
    std::exchange(*heir, nullptr)->owed += leaf->owed;
    leaf->dropped = true;
    left -= sizes[static_cast<std::size_t>(leaf - leaves_.data())];
  }
}

std::vector<std::uint32_t> Leaves::kept(std::span<const std::uint32_t> indices) const {
  std::vector<std::uint32_t> result;
  std::ranges::copy_if(indices, std::back_inserter(result),
                       [&](std::uint32_t index) { return !leaves_[leaf_of_[index]].dropped; });
  return result;
}

std::vector<glm::vec3> Leaves::growth(std::span<const std::uint32_t> indices, float reach) const {
  const std::vector<AreaSlope> slopes = findAreaSlopes(positions_, points_, indices);
  std::vector<glm::vec3> moves(positions_.size(), glm::vec3(0.0F));
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (roles_[points_[i]] != Role::kBorder) moves[i] = slopes[points_[i]].way();
  }
  std::vector<glm::vec3> areas(leaves_.size(), glm::vec3(0.0F));  // with no move, half the reach, and all of it
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto areaAfter = [&](float length) {
      const auto at = [&](std::size_t j) {
        return patch_.vertices[indices[j]].position + (moves[indices[j]] * length);
      };
      return areaOf({at(i), at(i + 1), at(i + 2)});
    };
    areas[leaf_of_[indices[i]]] += glm::vec3(areaAfter(0.0F), areaAfter(reach / 2.0F), areaAfter(reach)) *
                                   coverage_->opacity(cornersAt(indices, i));
  }
  for (std::size_t i = 0; i < moves.size(); ++i) {
    moves[i] *= reach * solveForArea(areas[leaf_of_[i]], leaves_[leaf_of_[i]].owed);
  }
  return moves;
}

}  // namespace myr::builder
