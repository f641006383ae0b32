#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/math.h"
#include "format/plant.h"
#include "format/records.h"

namespace myr::format {

/// A joint that a mesh uses.
struct Bone {
  std::uint32_t joint = 0;  ///< Its place in a skin.
  Box box;                  ///< In grid steps, around every vertex that it influences at any level, before morphing.
  bool is_dual = false;     ///< It blends as a dual quaternion. Those that do come first.
};

struct Group {
  GroupRecord record{};
  /// The groups that hold the clusters which this one was simplified to, ascending. All come before it.
  std::vector<std::uint32_t> parents;
};

/// Everything about a mesh but its pages. Group 0 holds the root cluster; later groups are finer.
struct Hierarchy {
  std::string name;
  glm::dvec3 origin{0.0};
  double step = 1.0;
  float snap_error = 0.0F;
  std::uint32_t source_triangles = 0;
  std::uint32_t attributes = 0;
  std::vector<Bone> bones;           ///< In rising order of their joints.
  std::vector<float> morph_reaches;  ///< For each target, the furthest that it moves a vertex of any level, in steps.
  std::vector<layout::Node> nodes;   ///< The root, a leaf for each group, then the rest. Links index this array.
  std::vector<Group> groups;
  std::optional<Plant> plant;
  bool has_pieces = false;      ///< Its bones are loose pieces: no vertex has two, and no triangle of any level.
  bool has_depth_bias = false;  ///< In any cluster.
  bool has_proxies = false;     ///< Its coarsest levels have no insides. Their errors are from 1/64 of its diagonal up.
  bool lifts = false;           ///< Any of its ranks is above zero.

  [[nodiscard]] const layout::Node& leaf(std::uint32_t group) const { return nodes[layout::groupSlot(0, group)]; }
  [[nodiscard]] std::uint32_t groupCount() const { return static_cast<std::uint32_t>(groups.size()); }
  [[nodiscard]] std::uint32_t levels() const { return groups.front().record.level + 1; }
  [[nodiscard]] glm::dmat4 meshFromGrid() const;
  /// How many of the first groups form a chain, with one cluster each.
  [[nodiscard]] std::uint32_t tailGroups() const;
  /// The most steps from the root to a group. Fails unless the nodes form one tree.
  [[nodiscard]] std::uint32_t treeDepth() const;

  /// Fails unless the GPU can traverse this without leaving it, and every cut that it picks is closed.
  void validate() const;
};

}  // namespace myr::format
