#pragma once

#include <cstdint>
#include <vector>

#include "format/hierarchy.h"

namespace myr::streaming {

/// The minimum error of each node of a mesh's tree: an error, under which no cut has a cluster from below that node.
///
/// A group's is the least error of those that its clusters were made from. It is 0 while one of them is missing, as
/// the group may then have to stand in for it.
class MinErrors {
 public:
  /// With nothing resident. `mesh` must outlive this.
  explicit MinErrors(const format::Hierarchy& mesh);

  /// The group has clusters at full detail. Call before any of its children is resident.
  void holdSource(std::uint32_t group) { groups_[group].least_error = 0.0F; }
  /// Adds the nodes whose minimum errors change to `changed`.
  void setResident(std::uint32_t group, bool resident, std::vector<std::uint32_t>& changed);

  [[nodiscard]] float of(std::uint32_t node) const { return min_errors_[node]; }

 private:
  struct Group {
    float least_error = 0.0F;   ///< Of its children.
    std::uint32_t missing = 0;  ///< Children.
    bool is_resident = false;
  };

  void set(std::uint32_t node, float min_error, std::vector<std::uint32_t>& changed);

  const format::Hierarchy* mesh_;
  std::vector<Group> groups_;
  std::vector<float> min_errors_;     ///< By node.
  std::vector<std::uint32_t> above_;  ///< By node.
};

}  // namespace myr::streaming
