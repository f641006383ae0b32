#include "streaming/min_errors.h"

#include <algorithm>
#include <span>
#include <utility>

namespace myr::streaming {

MinErrors::MinErrors(const format::Hierarchy& mesh)
    : mesh_(&mesh), groups_(mesh.groupCount()), min_errors_(mesh.nodes.size()), above_(mesh.nodes.size()) {
  for (std::uint32_t child = 0; child < mesh.groupCount(); ++child) {
    const float error = mesh.leaf(child).error;
    for (const std::uint32_t parent : mesh.groups[child].parents) {
      Group& group = groups_[parent];
      group.least_error = group.missing++ == 0 ? error : std::min(group.least_error, error);
    }
  }
  for (std::uint32_t node = 0; node < mesh.nodes.size(); ++node) {
    const std::uint32_t link = mesh.nodes[node].link;
    if (link != layout::kNoLink) std::fill_n(above_.begin() + layout::linkFirst(link), layout::linkCount(link), node);
  }
}

void MinErrors::setResident(std::uint32_t group, bool resident, std::vector<std::uint32_t>& changed) {
  if (std::exchange(groups_[group].is_resident, resident) == resident) return;
  for (const std::uint32_t index : mesh_->groups[group].parents) {
    Group& parent = groups_[index];
    parent.missing = resident ? parent.missing - 1 : parent.missing + 1;
    set(layout::groupSlot(0, index), parent.missing == 0 ? parent.least_error : 0.0F, changed);
  }
}

void MinErrors::set(std::uint32_t node, float min_error, std::vector<std::uint32_t>& changed) {
  while (node != 0 && std::exchange(min_errors_[node], min_error) != min_error) {
    changed.push_back(node);
    node = above_[node];
    const std::uint32_t link = mesh_->nodes[node].link;
    min_error = std::ranges::min(std::span(min_errors_).subspan(layout::linkFirst(link), layout::linkCount(link)));
  }
}

}  // namespace myr::streaming
