#include "viewer/outline.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cctype>
#include <ranges>

#include "common/failure.h"
#include "common/terminal.h"

namespace app::viewer {
namespace {

bool isNamed(const char* name) { return name != nullptr && *name != '\0'; }

std::string nameOfInstance(const MyrNode& node, const MyrMeshInfo& mesh, std::size_t index) {
  return nameOr(isNamed(node.name) ? node.name : mesh.name, "Node", index);
}

/// The nodes' indices, with each followed by all that is below it.
std::vector<std::uint32_t> depthFirst(std::span<const MyrNode> nodes) {
  // A parent comes before its children, so sizes add up from the back, and places are handed out from the front.
  std::vector<std::uint32_t> sizes(nodes.size(), 1);
  for (std::size_t i = nodes.size(); i-- > 0;) {
    if (nodes[i].parent != MYR_NONE) sizes[nodes[i].parent] += sizes[i];
  }
  std::vector<std::uint32_t> order(nodes.size());
  std::vector<std::uint32_t> next_child(nodes.size());
  std::uint32_t next_root = 0;
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    std::uint32_t& place = nodes[i].parent == MYR_NONE ? next_root : next_child[nodes[i].parent];
    order[place] = i;
    next_child[i] = place + 1;
    place += sizes[i];
  }
  return order;
}

}  // namespace

void addBox(Bounds& bounds, const MyrMeshInfo& mesh, const glm::dmat4& world_from_mesh) {
  const glm::dvec3 half = (glm::make_vec3(mesh.bounds_max) - glm::make_vec3(mesh.bounds_min)) / 2.0;
  const glm::dvec3 center = world_from_mesh * glm::dvec4(glm::make_vec3(mesh.bounds_min) + half, 1.0);
  glm::dvec3 reach(0.0);
  for (int axis = 0; axis < 3; ++axis) reach += glm::abs(glm::dvec3(world_from_mesh[axis])) * half[axis];
  addBox(bounds, {center - reach, center + reach});
}

void addBox(Bounds& bounds, const Bounds& more) {
  bounds = {glm::min(bounds.min, more.min), glm::max(bounds.max, more.max)};
}

std::string nameOr(const char* name, std::string_view kind, std::size_t index) {
  return isNamed(name) ? printable(name) : formatted("{} {}", kind, index);
}

Outline::Outline(const MyrAsset* asset, const Contents& contents, const std::optional<Cast>& cast) {
  if (cast && cast->isDirected()) {
    addActors(*cast);
    if (!contents.instances.empty()) addScenery(asset, contents, add("Scenery", Kind::kGroup, MYR_NONE));
  } else if (asset != nullptr) {
    addNodes(asset, cast.has_value());
  } else {
    of_instances_.assign(contents.instances.size(), add("Pages", Kind::kMesh, MYR_NONE));
    entries_.back().bounds.add(contents);
  }
  for (const Entry& entry : entries_ | std::views::reverse) {
    if (entry.parent == MYR_NONE) continue;
    Entry& parent = entries_[entry.parent];
    parent.end = std::max(parent.end, entry.end);
    parent.triangles += entry.triangles;
    addBox(parent.bounds, entry.bounds);
  }
}

std::uint32_t Outline::add(std::string name, Kind kind, std::uint32_t parent) {
  const std::uint32_t depth = parent == MYR_NONE ? 0 : entries_[parent].depth + 1;
  entries_.push_back({.name = std::move(name), .kind = kind, .parent = parent, .depth = depth, .end = size() + 1});
  return size() - 1;
}

void Outline::addNodes(const MyrAsset* asset, bool posed) {
  const MyrContents* contents = myrGetAssetContents(asset);
  const auto info = get<MyrContentsInfo>(myrGetContentsInfo, contents);
  std::vector<MyrNode> nodes(info.node_count);
  for (std::uint32_t i = 0; i < nodes.size(); ++i) nodes[i] = get<MyrNode>(myrGetNode, contents, i);

  of_nodes_.resize(nodes.size());
  for (const std::uint32_t i : depthFirst(nodes)) {
    const MyrNode& node = nodes[i];
    const std::uint32_t parent = node.parent == MYR_NONE ? MYR_NONE : of_nodes_[node.parent];
    if (node.mesh == MYR_NONE) {
      of_nodes_[i] = add(nameOr(node.name, "Node", i), node.lens != MYR_NONE ? Kind::kCamera : Kind::kGroup, parent);
      continue;
    }
    const auto mesh = get<MyrMeshInfo>(myrGetMeshInfo, asset, node.mesh);
    of_nodes_[i] = add(nameOfInstance(node, mesh, i), Kind::kMesh, parent);
    entries_.back().triangles = mesh.source_triangles;
    if (!posed) addBox(entries_.back().bounds, mesh, toMatrix(node.world_from_node));
  }

  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    if (!posed && nodes[i].mesh != MYR_NONE) of_instances_.push_back(of_nodes_[i]);
  }
  for (std::uint32_t i = 0; i < info.light_count; ++i) {
    Entry& entry = entries_[of_nodes_[get<MyrLight>(myrGetLight, contents, i).node]];
    if (entry.kind == Kind::kGroup) entry.kind = Kind::kLight;
  }
}

void Outline::addActors(const Cast& cast) {
  for (std::size_t i = 0; i < cast.actors.size(); ++i) {
    of_actors_.push_back(add(formatted("Actor {}", i), Kind::kGroup, MYR_NONE));
    for (const Slot& slot : cast.slots) add(printable(slot.name), Kind::kMesh, of_actors_.back());
  }
}

void Outline::addScenery(const MyrAsset* asset, const Contents& contents, std::uint32_t parent) {
  for (const MyrNode& node : contents.instances) {
    const auto mesh = get<MyrMeshInfo>(myrGetMeshInfo, asset, node.mesh);
    of_instances_.push_back(add(nameOfInstance(node, mesh, of_instances_.size()), Kind::kMesh, parent));
    entries_.back().triangles = mesh.source_triangles;
    addBox(entries_.back().bounds, mesh, toMatrix(node.world_from_node));
  }
}

std::uint32_t Outline::ofAttachment(std::size_t actor, std::size_t slot, std::uint32_t node) const {
  return of_actors_.empty() ? of_nodes_[node] : of_actors_[actor] + 1 + static_cast<std::uint32_t>(slot);
}

std::vector<std::uint32_t> Outline::search(std::string_view words) const {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  std::vector<std::uint32_t> found;
  for (std::uint32_t i = 0; i < size(); ++i) {
    if (!std::ranges::search(entries_[i].name, words, {}, lower, lower).empty()) found.push_back(i);
  }
  return found;
}

}  // namespace app::viewer
