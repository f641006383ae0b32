// A member is a bar, a link, a slat or a tile: a thin part that is straight, or a straight length of one that is not.
// As in Cook et al., "Stochastic Simplification of Aggregate Detail" (2007), fewer are drawn, and those are wider. Here
// they merge in pairs at the pair's middle, so a regular railing stays regular. All of it is thinner than a pixel, so
// it does not matter that a member comes loose from its neighbours.
#include "builder/members.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>

#include "builder/adjacency.h"
#include "builder/area.h"
#include "builder/box_tree.h"
#include "builder/ranks.h"

namespace myr::builder {
namespace {

/// In errors. A longer member is a line in the picture, which would be seen to go; unless it is in a crowd so dense
/// that its members hide each other.
constexpr float kLongestLoner = 4.0F;
constexpr float kLongestInCrowd = 32.0F;
/// In a crowd, members that are within an error of one are this many errors wide together. Its fringe is ragged, so
/// their ends may be further apart by a factor.
constexpr float kCrowd = 1.0F;
constexpr float kFringe = 4.0F;
/// Length over width, of what is slender.
constexpr float kSlender = 4.0F;
/// Flat members or blocks touch if the gap between them is under this share of their size. Then they are part of a
/// surface, such as a roof of loose tiles or a wall of bricks, in which no hole may open.
constexpr float kTouching = 0.1F;
/// One that takes the place of two that touch may have this many times their area.
constexpr float kMostFill = 1.7F;
/// A block has at least this share of the area of its box.
constexpr float kBlock = 0.8F;

/// A piece of no more triangles is a member whatever its width.
constexpr std::size_t kMostInPlate = 4;
/// One of more can lose half of them and still be a block.
constexpr std::size_t kMostInLoosePiece = 32;

/// Of unit length, along the side that is neither the longest nor the shortest.
glm::dvec3 middleSideOf(const Triangle& corners) {
  const auto& [a, b, c] = corners;
  std::array<glm::dvec3, 3> sides{b - a, c - b, a - c};
  std::ranges::sort(sides, {}, [](const glm::dvec3& side) { return glm::dot(side, side); });
  return glm::normalize(sides[1]);
}

float boxArea(const glm::vec3& size) { return 2.0F * ((size.x * size.y) + (size.y * size.z) + (size.z * size.x)); }

struct Member {
  Patch patch;
  float area = 0.0F;
  glm::vec3 middle{0.0F};
  glm::vec3 normal{0.0F};  ///< The mean; short unless it is flat.
  glm::vec3 axis{0.0F};
  float length = 0.0F;
  float girth = 0.0F;              ///< The furthest that a vertex is from its axis.
  std::optional<glm::mat3> block;  ///< The axes of its box, if it about fills that.

  explicit Member(Patch own) : patch(std::move(own)) {
    glm::dvec3 moment(0.0);
    for (std::size_t i = 0; i < patch.triangleCount(); ++i) {
      const Triangle corners = patch.triangle(i);
      area += areaOf(corners);
      normal += normalOf(corners) / 2.0F;
      moment += glm::dvec3(centroid(corners)) * double{areaOf(corners)};
    }
    middle = area > 0.0F ? glm::vec3(moment / double{area}) : patch.vertices.front().position;
    if (area > 0.0F) normal /= area;
    axis = findAxis();
    const glm::vec2 ends = span(axis);
    length = ends.y - ends.x;
    for (const Vertex& vertex : patch.vertices) {
      girth = std::max(girth, glm::length(glm::cross(vertex.position - middle, axis)));
    }
    if (!isFlat()) block = findBlock();
  }

  [[nodiscard]] bool isFlat() const { return glm::length(normal) > 0.9F; }
  [[nodiscard]] bool isSlender() const { return length > kSlender * girth; }
  /// About what it covers across its length, seen from any side.
  [[nodiscard]] float width() const { return length > 0.0F ? area / (isFlat() ? 2.0F : 3.0F) / length : 0.0F; }

  /// The least and the greatest of its vertices along a unit vector, from its middle.
  [[nodiscard]] glm::vec2 span(const glm::vec3& way) const {
    glm::vec2 ends(0.0F);
    for (const Vertex& vertex : patch.vertices) {
      const float along = glm::dot(vertex.position - middle, way);
      ends = {std::min(ends.x, along), std::max(ends.y, along)};
    }
    return ends;
  }

  /// Its largest triangle is taken for half of a side.
  [[nodiscard]] std::optional<glm::mat3> findBlock() const {
    Triangle largest = patch.triangle(0);
    for (std::size_t i = 1; i < patch.triangleCount(); ++i) {
      if (areaOf(patch.triangle(i)) > areaOf(largest)) largest = patch.triangle(i);
    }
    const glm::vec3 along = middleSideOf(largest);
    const glm::vec3 up = glm::normalize(normalOf(largest));
    const glm::mat3 axes(along, glm::cross(up, along), up);
    glm::vec3 size(0.0F);
    for (int i = 0; i < 3; ++i) size[i] = span(axes[i]).y - span(axes[i]).x;
    return area > kBlock * boxArea(size) && size.z > 0.0F ? std::optional(axes) : std::nullopt;
  }

  /// That of a rectangle is along a side, even if it is square. Any other is the principal axis, by power iteration.
  [[nodiscard]] glm::vec3 findAxis() const {
    glm::dvec3 way = middleSideOf(patch.triangle(0));
    const bool is_rectangle = isFlat() && patch.triangleCount() == 2;
    // A side may lie right across the axis, and would never turn from there.
    const auto reachOf = [&](const Vertex& vertex) { return squaredDistance(vertex.position, middle); };
    if (!is_rectangle) way = std::ranges::max(patch.vertices, {}, reachOf).position - middle;
    for (int round = 0; round < 4 && !is_rectangle; ++round) {
      glm::dvec3 sum = way * std::numeric_limits<double>::epsilon();
      for (const std::uint32_t index : patch.indices) {
        const glm::dvec3 offset = patch.vertices[index].position - middle;
        sum += offset * glm::dot(offset, way);
      }
      way = glm::normalize(sum);
    }
    return isFinite(way) ? glm::vec3(way) : glm::vec3(1.0F, 0.0F, 0.0F);
  }
};

/// Those of a patch's triangles that have the same number in `sets`.
std::vector<Patch> splitBySets(const Patch& patch, std::span<const std::uint32_t> sets) {
  std::vector<std::uint32_t> order(sets.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t triangle) { return sets[triangle]; });
  std::vector<Patch> parts;
  std::vector<glm::uvec2> copies(patch.vertices.size(), glm::uvec2(0));  // the number of parts then, and its index
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i == 0 || sets[order[i]] != sets[order[i - 1]]) parts.emplace_back();
    for (const std::uint32_t index : std::span(patch.indices).subspan(std::size_t{3} * order[i], 3)) {
      if (copies[index].x != parts.size()) {
        copies[index] = {parts.size(), parts.back().vertices.size()};
        parts.back().vertices.push_back(patch.vertices[index]);
      }
      parts.back().indices.push_back(copies[index].y);
    }
  }
  return parts;
}

/// A lattice or a bent wire is cut at the short edges of its slender triangles. Where it has none, as in a perforated
/// plate, it is cut into cells.
std::vector<Patch> cutIntoLengths(const Patch& piece, float error, const DeformationTable& deformations) {
  const auto longestOf = [&](std::size_t triangle) {
    const auto [a, b, c] = piece.triangle(triangle);
    return std::sqrt(std::max({squaredDistance(a, b), squaredDistance(b, c), squaredDistance(c, a)}));
  };
  const auto isSlender = [&](std::size_t triangle) {
    return longestOf(triangle) * longestOf(triangle) > 2.0F * kSlender * areaOf(piece.triangle(triangle));
  };
  const auto cellOf = [&](std::size_t triangle) { return glm::floor(centroid(piece.triangle(triangle)) / error); };
  const auto joins = [&](std::size_t a, std::size_t b) {
    if (!isSlender(a / 3) && !isSlender(b / 3)) return cellOf(a / 3) == cellOf(b / 3);
    const Triangle corners = piece.triangle(a / 3);
    return 2.0F * glm::distance(corners[a % 3], corners[(a + 1) % 3]) > std::max(longestOf(a / 3), longestOf(b / 3));
  };
  return splitBySets(piece,
                     joinByEdges(piece.indices, findPoints(deformations.partedPositions(piece.vertices)), joins));
}

std::vector<Member> findMembers(const Patch& thin, float error, const DeformationTable& deformations) {
  std::vector<Member> members;
  for (Patch& piece : splitBySets(thin, joinPieces(thin, deformations))) {
    Member whole(std::move(piece));
    if (whole.girth <= error || (whole.block && whole.patch.triangleCount() <= kMostInLoosePiece) ||
        whole.patch.triangleCount() <= kMostInPlate) {
      members.push_back(std::move(whole));
      continue;
    }
    for (Patch& length : cutIntoLengths(whole.patch, error, deformations)) members.emplace_back(std::move(length));
  }
  return members;
}

/// About how far the ends and the rim of one would have to move to be the other's.
float distanceBetween(const Member& a, const Member& b, float fringe, const DeformationTable& deformations) {
  const Vertex& ours = a.patch.vertices.front();
  const Vertex& theirs = b.patch.vertices.front();
  const bool move_alike =
      deformations.empty() || deformations.motions[ours.deformation] == deformations.motions[theirs.deformation];
  if (ours.face() != theirs.face() || (!move_alike && !deformations.pieces_merge))
    return std::numeric_limits<float>::infinity();

  const glm::vec3 apart = b.middle - a.middle;
  const float along = std::abs(glm::dot(apart, a.axis)) + (std::abs(a.length - b.length) / 2.0F);
  const float turn = a.isSlender() || b.isSlender() ? glm::length(glm::cross(a.axis, b.axis)) : 0.0F;
  return glm::length(glm::vec4(glm::cross(apart, a.axis), along / fringe)) + (turn * a.length / 2.0F) +
         (2.0F * glm::distance(a.normal, b.normal) * std::max(a.girth, b.girth));
}

/// Of a vertex's offset from a member's middle.
struct Stretch {
  glm::mat3 linear{1.0F};
  glm::vec3 shift{0.0F};
};

/// Stretches `heir` along a unit vector, until it spans both and `margin` more. Returns that span, or nothing if they
/// do not touch.
std::optional<float> spanBoth(const Member& heir, const Member& other, const glm::vec3& way, float margin,
                              Stretch& stretch) {
  const glm::vec2 own = heir.span(way);
  const glm::vec2 others = other.span(way) + glm::dot(other.middle - heir.middle, way);
  const glm::vec2 both(std::min(own.x, others.x) - margin, std::max(own.y, others.y) + margin);
  if (own.x == own.y || std::max(others.x - own.y, own.x - others.y) > kTouching * (own.y - own.x)) return std::nullopt;
  const float factor = (both.y - both.x) / (own.y - own.x);
  stretch.linear += glm::outerProduct(way, way) * (factor - 1.0F);
  stretch.shift += way * (both.x - (factor * own.x));
  return both.y - both.x;
}

std::optional<Stretch> encloseInBlock(const Member& heir, const Member& other, const glm::mat3& axes) {
  Stretch stretch;
  glm::vec3 size(0.0F);
  for (int i = 0; i < 3; ++i) size[i] = spanBoth(heir, other, axes[i], 0.0F, stretch).value_or(0.0F);
  const bool touch = std::min({size.x, size.y, size.z}) > 0.0F;
  return touch && boxArea(size) <= kMostFill * (heir.area + other.area) ? std::optional(stretch) : std::nullopt;
}

/// Takes one flat member or block over both, if they touch.
std::optional<Stretch> enclose(const Member& heir, const Member& other) {
  if (heir.block) return encloseInBlock(heir, other, *heir.block);
  if (!heir.isFlat() || !other.isFlat()) return std::nullopt;
  const glm::vec3 normal = glm::normalize(heir.normal);
  const glm::vec3 apart = other.middle - heir.middle;
  if (std::abs(glm::dot(apart, normal)) > heir.girth || glm::dot(normal, other.normal) < 0.9F) return std::nullopt;
  Stretch stretch{.shift = normal * (glm::dot(apart, normal) / 2.0F)};
  const float step = std::abs(glm::dot(apart, normal));
  const glm::vec3 level = apart - (normal * glm::dot(apart, normal));
  // It leaves the planes of its neighbours by about that step, so it must overlap them further. Plates in a stack have
  // none beside them.
  const float margin = std::min(step, glm::length(level));
  if (!spanBoth(heir, other, heir.axis, margin, stretch) ||
      !spanBoth(heir, other, glm::cross(normal, heir.axis), margin, stretch))
    return std::nullopt;
  // Two that meet only at a corner would fill far more than they did.
  if (heir.area * glm::determinant(stretch.linear) > kMostFill * (heir.area + other.area)) return std::nullopt;
  // Tiles that lie on each other are tilted against their roof, and one of twice the size would leave twice the step.
  if (glm::length(level) > 2.0F * step) {
    stretch.linear +=
        glm::outerProduct(normal, level * stretch.linear) * (glm::dot(apart, normal) / glm::dot(level, level));
  }
  return stretch;
}

/// Gives one member the area of both. A flat one widens toward the other, a slender one all round, and a lump every
/// way.
Stretch widen(const Member& heir, const Member& other) {
  const float owed = heir.area + other.area;
  const glm::vec3 apart = other.middle - heir.middle;
  glm::mat3 widening(1.0F);
  if (heir.isFlat()) {
    const glm::vec3 across = glm::cross(glm::normalize(heir.normal), heir.axis);
    const bool lengthens =
        !heir.isSlender() && std::abs(glm::dot(apart, heir.axis)) > std::abs(glm::dot(apart, across));
    widening = lengthens ? glm::outerProduct(heir.axis, heir.axis) : glm::outerProduct(across, across);
  } else if (heir.isSlender()) {
    widening -= glm::outerProduct(heir.axis, heir.axis);
  }
  constexpr float kMostWidening = 1.5F;
  glm::vec3 areas(0.0F);
  for (int trial = 0; trial < 3; ++trial) {
    const glm::mat3 linear = glm::mat3(1.0F) + (widening * (kMostWidening * static_cast<float>(trial) / 2.0F));
    for (std::size_t i = 0; i < heir.patch.triangleCount(); ++i) {
      const auto [a, b, c] = heir.patch.triangle(i);
      areas[trial] += areaOf({glm::vec3(0.0F), linear * (b - a), linear * (c - a)});
    }
  }
  return {glm::mat3(1.0F) + (widening * (kMostWidening * solveForArea(areas, owed))), apart * (other.area / owed)};
}

/// `heir` is the larger.
void merge(Member& heir, Member& other) {
  if (heir.area > 0.0F) {
    const std::optional<Stretch> enclosing = enclose(heir, other);
    const Stretch stretch = enclosing ? *enclosing : widen(heir, other);
    // Rounded coarsely, blocks that touch would come to share corners, and be one piece.
    const float rounding = enclosing && heir.block ? std::min(heir.width() / 32.0F, 0.5F) : heir.width() / 32.0F;
    for (Vertex& vertex : heir.patch.vertices) {
      const glm::vec3 offset = (stretch.linear * (vertex.position - heir.middle)) + stretch.shift;
      vertex.position = roundWithin(heir.middle + offset, rounding);
    }
  }
  other.patch = {};
}

struct Match {
  float distance;
  std::uint32_t one;
  std::uint32_t other;
  bool touch;

  auto operator<=>(const Match&) const = default;
};

/// Lists the few members that are nearest to one, and within `error`. `tree` is of their middles. Returns false if it
/// needs a crowd and is in none.
bool findNearest(std::span<const Member> members, const BoxTree& tree, std::uint32_t one, float error,
                 const DeformationTable& deformations, std::vector<Match>& near) {
  constexpr std::size_t kMostNear = 16;
  constexpr std::size_t kMostLooks = 256;
  const Member& own = members[one];
  const bool needs_crowd = own.length > kLongestLoner * error;
  const float fringe = needs_crowd ? kFringe : 1.0F;
  float reach = fringe * error;
  float missing_width = needs_crowd ? (kCrowd * error) - own.width() : 0.0F;
  near.clear();
  tree.searchAround(own.middle, reach, kMostLooks, [&](std::uint32_t other) {
    // No member is nearer than its middle and its change of length make it, over the fringe.
    const float along = std::abs(own.length - members[other].length) / 2.0F;
    if (other == one || squaredDistance(own.middle, members[other].middle) + (along * along) > reach * reach) return;
    const float distance = distanceBetween(own, members[other], fringe, deformations);
    if (distance > error) return;
    missing_width -= members[other].width();
    near.insert(std::ranges::upper_bound(near, distance, {}, &Match::distance), {distance, one, other, false});
    if (near.size() > kMostNear) near.pop_back();
    if (near.size() == kMostNear && missing_width <= 0.0F) reach = std::min(reach, fringe * near.back().distance);
  });
  for (Match& match : near) {
    const bool is_heir = own.area >= members[match.other].area;
    match.touch = enclose(members[is_heir ? one : match.other], members[is_heir ? match.other : one]).has_value();
  }
  return missing_width <= 0.0F;
}

/// For each member, its nearest few, with the nearest of all first.
std::vector<Match> findMatches(std::span<const Member> members, float error, const DeformationTable& deformations) {
  constexpr std::size_t kMostMatches = 4;
  const BoxTree tree(members.size(), [&](std::uint32_t i) { return Box{members[i].middle, members[i].middle}; });
  std::vector<Match> matches;
  std::vector<Match> near;
  std::vector<bool> is_in_surface(members.size());
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    if (members[i].length > kLongestInCrowd * error) continue;
    const bool may_merge = findNearest(members, tree, i, error, deformations, near);
    is_in_surface[i] = std::ranges::any_of(near, &Match::touch);
    if (!may_merge) continue;
    if (is_in_surface[i]) std::erase_if(near, [](const Match& match) { return !match.touch; });
    std::ranges::sort(near);
    matches.insert(matches.end(), near.begin(),
                   near.begin() + std::min<std::ptrdiff_t>(std::ssize(near), kMostMatches));
  }
  std::erase_if(matches, [&](const Match& match) { return !match.touch && is_in_surface[match.other]; });
  std::ranges::sort(matches);
  return matches;
}

}  // namespace

std::vector<std::uint32_t> joinPieces(const Patch& patch, const DeformationTable& deformations) {
  const auto always = [](std::size_t, std::size_t) { return true; };
  return joinByEdges(patch.indices, findPoints(deformations.partedPositions(patch.vertices)), always);
}

std::vector<bool> findLooseSurface(const Patch& patch, std::span<const std::uint32_t> pieces,
                                   std::span<const glm::vec3> locked, float error,
                                   const DeformationTable& deformations) {
  std::vector<std::size_t> sizes(pieces.size());
  for (const std::uint32_t piece : pieces) ++sizes[piece];
  const auto isLoose = [&](std::uint32_t piece) { return sizes[piece] > 0 && sizes[piece] <= kMostInLoosePiece; };
  const auto areFewLoose = [&] { return 2 * std::ranges::count_if(pieces, isLoose) < std::ssize(pieces); };
  if (areFewLoose()) return {};
  const std::vector<bool> is_locked = patch.findAmong(locked);
  for (std::size_t i = 0; i < patch.indices.size(); ++i) {
    if (is_locked[patch.indices[i]] || patch.vertices[patch.indices[i]].ranks.x == kRibRank) sizes[pieces[i / 3]] = 0;
  }
  if (areFewLoose()) return {};

  // Pieces come in the order of their numbers.
  std::vector<std::uint32_t> numbers(pieces.begin(), pieces.end());
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  std::vector<Member> members;
  for (std::size_t next = 0; Patch& piece : splitBySets(patch, pieces)) {
    if (isLoose(numbers[next++])) members.emplace_back(std::move(piece));
  }
  std::erase_if(numbers, std::not_fn(isLoose));
  std::vector<bool> touches(pieces.size());
  for (const Match& match : findMatches(members, error, deformations)) {
    // The lengths of a net touch too, but only at their ends.
    const Member& own = members[match.one];
    const glm::vec3 apart = members[match.other].middle - own.middle;
    const bool is_in_line =
        own.isSlender() && glm::length(glm::cross(apart, own.axis)) < std::abs(glm::dot(apart, own.axis));
    if (match.touch && !is_in_line) touches[numbers[match.one]] = true;
  }
  std::vector<bool> found(pieces.size());
  for (std::size_t i = 0; i < found.size(); ++i) found[i] = touches[pieces[i]];
  return 2 * std::count(found.begin(), found.end(), true) < std::ssize(found) ? std::vector<bool>{} : found;
}

bool hasSmallPieces(std::span<const std::uint32_t> pieces) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < pieces.size(); ++i) count += pieces[i] == i ? 1U : 0U;
  return 2 * pieces.size() <= kMostInLoosePiece * count;
}

Patch mergeMembers(const Patch& thin, std::size_t target, float error, const DeformationTable& deformations) {
  std::vector<Member> members = findMembers(thin, error, deformations);
  std::vector<bool> is_merged(members.size());
  std::size_t left = thin.triangleCount();
  for (auto [distance, heir, other, touch] : findMatches(members, error, deformations)) {
    if (left <= target) break;
    if (is_merged[heir] || is_merged[other]) continue;
    is_merged[heir] = is_merged[other] = true;
    if (members[heir].area < members[other].area) std::swap(heir, other);
    left -= members[other].patch.triangleCount();
    merge(members[heir], members[other]);
  }
  if (left == thin.triangleCount()) return thin;
  Patch result;
  for (const Member& member : members) result.append(member.patch);
  result.tidy();
  return result;
}

}  // namespace myr::builder
