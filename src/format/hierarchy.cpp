// A mesh's hierarchy: the DAG of its clusters (meshlets), and the BVH over their groups.
#include "format/hierarchy.h"

#include <algorithm>

#include "core/error.h"
#include "core/source.h"
#include "layout/deformation.h"

namespace myr::format {
namespace {

/// True if the LOD test can never want `inner` without wanting `outer`.
bool dominates(const layout::Node& outer, const layout::Node& inner) {
  const double apart = glm::distance(glm::dvec3(outer.sphere), glm::dvec3(inner.sphere));
  return outer.error >= inner.error && apart + double{inner.sphere.w} <= double{outer.sphere.w};
}

void validateGroup(const Hierarchy& mesh, std::uint32_t index) {
  const Group& group = mesh.groups[index];
  const GroupRecord& record = group.record;
  checkData(record.cluster_count >= 1 && record.cluster_count <= layout::kMaxChildren &&
                record.level < layout::kMaxLevels && record.page_size <= kMaxPageBytes && record.page_size % 4 == 0 &&
                record.planes_size <= kMaxPageBytes && record.page_size >= record.cluster_count * layout::kSlotBytes,
            "group {} has a count or a size out of range", index);
  checkData(mesh.leaf(index).link == layout::kNoLink, "the leaf of group {} has children", index);
  checkData(group.parents.empty() == (index == 0), "group {} has the wrong number of parents", index);
  checkData(std::ranges::adjacent_find(group.parents, std::greater_equal{}) == group.parents.end(),
            "the parents of group {} are out of order", index);
  for (const std::uint32_t parent : group.parents) {
    checkData(parent < index, "group {} comes before its parent", index);
    checkData(mesh.groups[parent].record.level > record.level, "group {} is not below its parent's level", index);
    checkData(dominates(mesh.leaf(parent), mesh.leaf(index)), "group {} does not nest in its parent", index);
  }
}

void validateDeformation(const Hierarchy& mesh) {
  checkData(
      ((mesh.attributes & layout::kAttributeDeformation) == 0) == (mesh.bones.empty() && mesh.morph_reaches.empty()),
      "its attributes disagree with its bones and morph targets");
  checkData(mesh.bones.size() <= layout::kMaxBones && mesh.morph_reaches.size() <= layout::kMaxMorphTargets,
            "it has too many bones or morph targets");
  for (std::size_t i = 0; i < mesh.bones.size(); ++i) {
    const auto& [joint, box, is_dual] = mesh.bones[i];
    checkData(!is_dual || (joint < kMaxDualJoints && (i == 0 || mesh.bones[i - 1].is_dual)),
              "bone {} cannot be a dual quaternion", i);
    checkData(joint <= layout::kMaxBones && (i == 0 || mesh.bones[i - 1].joint < joint),
              "the joint of bone {} is out of range or out of order", i);
    checkData(isFinite(box.size()) && glm::all(glm::lessThanEqual(box.min, box.max)), "bone {} has no valid box", i);
  }
  for (const float reach : mesh.morph_reaches) {
    checkData(std::isfinite(reach) && reach >= 0.0F, "a morph target has no valid reach");
  }
  checkData(!mesh.has_pieces || (!mesh.bones.empty() && mesh.morph_reaches.empty()),
            "it is made of pieces, but has morph targets or no bones");
}

void validatePlant(const Plant& plant) {
  // A part of a plant may be far smaller than the whole. Within this, squares of lengths stay finite.
  constexpr float kFar = 1.0e15F;
  const auto isLength = [&](float length) { return length > 1.0F / kFar && length < kFar; };
  checkData(glm::length(plant.root) < kFar && std::abs(glm::length(plant.up) - 1.0F) < 1.0e-3F &&
                isLength(plant.height) && isLength(plant.crown_radius) && isLength(plant.trunk_radius),
            "its plant has no valid shape");
  if (const std::optional<Impostor>& impostor = plant.impostor) {
    checkData(glm::length(impostor->sphere) < kFar && isLength(impostor->sphere.w) && isLength(impostor->error) &&
                  impostor->views >= 2 && impostor->metallic >= 0.0F && impostor->metallic <= 1.0F,
              "its impostor has a number out of range");
  }
}

}  // namespace

glm::dmat4 Hierarchy::meshFromGrid() const {
  glm::dmat4 transform(step);
  transform[3] = glm::dvec4(origin, 1.0);
  return transform;
}

std::uint32_t Hierarchy::tailGroups() const {
  std::uint32_t count = 1;
  while (count < groupCount() && groups[count].record.cluster_count == 1 &&
         groups[count].parents == std::vector{count - 1}) {
    ++count;
  }
  return count;
}

std::uint32_t Hierarchy::treeDepth() const {
  std::vector<bool> reached(nodes.size());
  reached[0] = true;
  std::uint32_t depth = 0;
  for (std::vector<std::uint32_t> row{0}; !row.empty(); ++depth) {
    checkData(depth < layout::kMaxTreeDepth, "the tree is deeper than {}", layout::kMaxTreeDepth);
    std::vector<std::uint32_t> next_row;
    for (const std::uint32_t parent : row) {
      const std::uint32_t link = nodes[parent].link;
      checkData(!layout::linksToClusters(link), "node {} links to clusters", parent);
      for (std::uint32_t i = 0; i < layout::linkCount(link); ++i) {
        const std::uint32_t child = layout::linkFirst(link) + i;
        checkData(child < nodes.size() && !reached[child], "node {} has a bad link", parent);
        checkData(dominates(nodes[parent], nodes[child]), "node {} does not nest in its parent", child);
        reached[child] = true;
        if (child > groups.size()) next_row.push_back(child);
      }
    }
    row = std::move(next_row);
  }
  checkData(std::ranges::find(reached, false) == reached.end(), "the tree does not reach every node");
  return depth;
}

void Hierarchy::validate() const {
  checkData(!groups.empty() && nodes.size() > groups.size() && nodes.size() < layout::kMaxSlots,
            "its counts of groups and nodes do not fit");
  checkData(isFinite(origin) && std::isnormal(step) && step > 0.0 && snap_error >= 0.0F && snap_error <= 1.0F,
            "its grid is not valid");
  if ((attributes & ~layout::kKnownAttributes) != 0) {
    fail(ErrorCode::kUnsupported, "it has an attribute that this Myriad does not know: update Myriad");
  }
  const auto has = [&](std::uint32_t attribute) { return (attributes & attribute) != 0; };
  checkData(has(layout::kAttributeNormal) && (has(layout::kAttributeUv) || !has(layout::kAttributeSecondUv)) &&
                (has(layout::kAttributeSecondUv) || !has(layout::kAttributeMoreUvs)),
            "its attributes are not valid");
  validateDeformation(*this);
  if (plant) {
    checkData((attributes & layout::kAttributeDeformation) == 0, "it is a plant, but has bones or morph targets");
    validatePlant(*plant);
  }
  for (const layout::Node& node : nodes) {
    checkData(isFinite(glm::vec4(node.center, node.error)) && isFinite(node.half_size) && isFinite(node.sphere) &&
                  node.error >= 0.0F && node.sphere.w >= 0.0F,
              "a node's bounds are not finite");
  }
  checkData(groups.front().record.cluster_count == 1, "its root group has more than one cluster");
  checkData(leaf(0).error >= layout::kInfiniteError, "its root group has a finite error");
  for (std::uint32_t group = 0; group < groupCount(); ++group) validateGroup(*this, group);
  static_cast<void>(treeDepth());
}

}  // namespace myr::format
