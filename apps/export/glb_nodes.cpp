#include "export/glb_nodes.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <utility>

#include "common/contents.h"
#include "export/glb_file.h"

namespace app {
namespace {

/// Axes that are no further from square than this cosine come from rounding to floats.
constexpr double kLeastShear = 1.0e-6;

Json describeParts(const glm::dvec3& translation, const glm::dquat& rotation, const glm::dvec3& scale) {
  Json json = Json::object();
  if (translation != glm::dvec3(0.0)) json["translation"] = toJson(translation);
  if (const glm::dquat unit = glm::normalize(rotation); glm::dvec3(unit.x, unit.y, unit.z) != glm::dvec3(0.0)) {
    json["rotation"] = toJson(glm::clamp(glm::dvec4(unit.x, unit.y, unit.z, unit.w), -1.0, 1.0));
  }
  if (scale != glm::dvec3(1.0)) json["scale"] = toJson(scale);
  return json;
}

/// The columns of `linear` must be square to each other.
Json describeUnsheared(const glm::dmat3& linear, const glm::dvec3& translation) {
  glm::dvec3 scale(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]));
  glm::dmat3 axes(0.0);
  for (int i = 0; i < 3; ++i) {
    if (scale[i] > 0.0) axes[i] = linear[i] / scale[i];
  }
  for (int i = 0; i < 3; ++i) {
    if (scale[i] > 0.0) continue;
    // An axis that is scaled to nothing takes a direction that the others leave.
    const glm::dmat3 left = glm::dmat3(1.0) - (axes * glm::transpose(axes));
    axes[i] = glm::normalize(
        std::ranges::max({left[0], left[1], left[2]}, {}, [](const glm::dvec3& v) { return glm::length(v); }));
  }
  if (glm::determinant(axes) < 0.0) {
    axes[0] = -axes[0];
    scale.x = -scale.x;
  }
  // The length of a turned axis is seldom quite the number that it was made from.
  const glm::dvec3 tidy = glm::vec3(scale);
  const glm::bvec3 is_tidy = glm::lessThanEqual(glm::abs(tidy - scale), 1.0e-14 * glm::abs(scale));
  return describeParts(translation, glm::quat_cast(axes), glm::mix(scale, tidy, is_tidy));
}

/// The turn that makes the columns of `linear` square to each other when it comes first: the identity, if they are.
/// Hestenes, "Inversion of Matrices by Biorthogonalization and Related Results" (1958).
glm::dmat3 findUnshearingTurn(const glm::dmat3& linear) {
  constexpr int kSweeps = 8;
  glm::dmat3 turn(1.0);
  for (int step = 0; step < 3 * kSweeps; ++step) {
    const int i = step % 3;
    const int j = (i + 1) % 3;
    const glm::dvec3 a = linear * turn[i];
    const glm::dvec3 b = linear * turn[j];
    if (std::abs(glm::dot(a, b)) <= kLeastShear * glm::length(a) * glm::length(b)) continue;
    // The lesser of the turns that would do: the other swaps the two, and the sweeps would then not settle.
    const double angle = std::atan(2.0 * glm::dot(a, b) / (glm::dot(a, a) - glm::dot(b, b))) / 2.0;
    const glm::dvec3 first = turn[i];
    turn[i] = (std::cos(angle) * first) + (std::sin(angle) * turn[j]);
    turn[j] = (std::cos(angle) * turn[j]) - (std::sin(angle) * first);
  }
  return turn;
}

}  // namespace

void GlbNodes::add(const MyrNode& node, bool is_moved) {
  const std::size_t parent = node.parent == MYR_NONE ? kNoParent : places_[node.parent].inner;
  const glm::dmat4 whole = glm::make_mat4(node.parent_from_node);
  Place place;
  if (is_moved) {
    const auto rotation = glm::dquat::wxyz(node.rotation[3], node.rotation[0], node.rotation[1], node.rotation[2]);
    const glm::dvec3 scale = glm::make_vec3(node.scale);
    place.outer = place.inner = addNode(parent, describeParts(glm::make_vec3(node.translation), rotation, scale));
    // Clips replace the parts, and leave whatever shear comes before them.
    const glm::dmat3 parts = glm::mat3_cast(rotation) * glm::dmat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z);
    const glm::dmat3 shear = glm::inverse(parts) * glm::dmat3(whole);
    const double size = maxScale(shear - glm::dmat3(1.0));
    if (glm::determinant(parts) != 0.0 && std::isfinite(size) && size > 10.0 * kLeastShear) {
      place.inner = addTransform(place.outer, shear, glm::dvec3(0.0)).inner;
    }
  } else {
    place = addTransform(parent, whole, whole[3]);
  }
  if (*node.name != '\0') nodes_[place.inner].json["name"] = node.name;
  places_.push_back(place);
}

std::size_t GlbNodes::addChild(std::size_t parent, const char* name, const glm::dvec3& translation) {
  return addNode(parent, named(name, {{"translation", toJson(translation)}}));
}

void GlbNodes::giveOneRoot(std::span<const std::size_t> nodes) {
  if (std::ranges::all_of(nodes, [&](std::size_t node) { return nodes_[node].root == nodes_[nodes.front()].root; }))
    return;
  std::vector<std::size_t> children = std::exchange(roots_, {});
  const std::size_t root = addNode(kNoParent, Json::object());
  nodes_[root].children = std::move(children);
  for (Node& node : nodes_) node.root = root;
}

void GlbNodes::describe(Json& document) const {
  Json nodes = Json::array();
  for (const Node& node : nodes_) {
    Json json = node.json;
    setList(json, "children", node.children);
    nodes.push_back(json);
  }
  document["scene"] = 0;
  document["scenes"] = Json::array({Json{{"nodes", roots_}}});
  document["nodes"] = nodes;
}

std::size_t GlbNodes::addNode(std::size_t parent, Json json) {
  const std::size_t index = nodes_.size();
  (parent == kNoParent ? roots_ : nodes_[parent].children).push_back(index);
  nodes_.push_back({.json = std::move(json), .root = parent == kNoParent ? index : nodes_[parent].root});
  return index;
}

GlbNodes::Place GlbNodes::addTransform(std::size_t parent, const glm::dmat3& linear, const glm::dvec3& translation) {
  const glm::dmat3 turn = findUnshearingTurn(linear);
  glm::dmat3 square = linear * turn;
  if (turn == glm::dmat3(1.0)) {
    const std::size_t only = addNode(parent, describeUnsheared(square, translation));
    return {.outer = only, .inner = only};
  }
  for (int i = 0; i < 3; ++i) {
    // What a flattening transform leaves of an axis is rounding, and points anywhere.
    if (glm::length(square[i]) < 1.0e-12 * maxScale(linear)) square[i] = glm::dvec3(0.0);
  }
  const std::size_t outer = addNode(parent, describeUnsheared(square, translation));
  return {.outer = outer, .inner = addNode(outer, describeUnsheared(glm::transpose(turn), glm::dvec3(0.0)))};
}

}  // namespace app
