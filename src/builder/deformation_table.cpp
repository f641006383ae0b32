#include "builder/deformation_table.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <tuple>

#include "core/error.h"

namespace myr::builder {
namespace {

using format::Deformation;
using format::Influence;
using format::Morph;

/// No sensible target changes a unit normal by more than 2.
constexpr float kMaxNormalChange = 16.0F;

/// Its bones are still joints. Rounding running sums keeps the total whole.
Deformation quantizeRow(const MeshDeformation& source, std::size_t row, double step) {
  Deformation result;
  double sum = 0.0;
  long given = 0;
  for (std::size_t i = 0; i < source.influences; ++i) {
    const std::size_t place = (row * source.influences) + i;
    sum += double{source.weights[place]};
    const long weight = std::lround(sum * layout::kWholeWeight) - given;
    given += weight;
    if (weight > 0) result.influences[i] = {.bone = source.joints[place], .weight = static_cast<std::uint16_t>(weight)};
  }
  std::ranges::sort(result.influences, {}, [](const Influence& each) { return std::tuple(-each.weight, each.bone); });

  for (std::uint32_t target = 0; target < source.morph_count; ++target) {
    const std::size_t place = (target * source.rows) + row;
    Morph morph{.target = target, .position = glm::round(glm::dvec3(source.morph_positions[place]) / step)};
    if (!source.morph_normals.empty()) {
      morph.normal = glm::round(glm::clamp(source.morph_normals[place], -kMaxNormalChange, kMaxNormalChange) *
                                layout::kNormalSteps);
    }
    if (morph != Morph{.target = target}) result.morphs.push_back(morph);
  }
  return result;
}

/// Makes a bone of each joint that has weight, and has `rows` name those.
std::vector<format::Bone> compactBones(std::span<Deformation> rows) {
  std::map<std::uint16_t, std::uint16_t> bone_of_joint;
  for (const Deformation& row : rows) {
    for (const Influence& influence : row.weighted()) bone_of_joint.try_emplace(influence.bone);
  }
  if (bone_of_joint.size() > layout::kMaxBones) {
    fail(ErrorCode::kUnsupported, "it uses {} joints; the limit is {}", bone_of_joint.size(), layout::kMaxBones);
  }
  std::vector<format::Bone> bones;
  for (auto& [joint, bone] : bone_of_joint) {
    bone = static_cast<std::uint16_t>(bones.size());
    bones.push_back({.joint = joint});
  }
  for (Deformation& row : rows) {
    for (Influence& influence : row.influences) {
      if (influence.weight > 0) influence.bone = bone_of_joint[influence.bone];
    }
  }
  return bones;
}

Deformation withoutNormals(Deformation row) {
  std::erase_if(row.morphs, [](const Morph& morph) { return morph.position == glm::ivec3(0); });
  for (Morph& morph : row.morphs) morph.normal = glm::ivec3(0);
  return row;
}

float lengthRoundedUp(const glm::dvec3& vector) {
  const double length = glm::length(vector);
  const auto nearest = static_cast<float>(length);
  return double{nearest} < length ? std::nextafter(nearest, std::numeric_limits<float>::max()) : nearest;
}

}  // namespace

DeformationTable::DeformationTable(const MeshDeformation& source, double step, std::span<Vertex> vertices)
    : morph_reaches(source.morph_count) {
  if (source.empty()) return;
  format::DeformationNumbers numbers;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    vertices[i].deformation = numbers.numberOf(quantizeRow(source, i, step));
  }
  rows = numbers.all();
  bones = compactBones(rows);
  for (format::Bone& bone : bones) bone.is_dual = bone.joint < source.dual_joints;
  enclose(vertices, bones);
  format::DeformationNumbers motion_numbers;
  for (const Deformation& row : rows) {
    motions.push_back(motion_numbers.numberOf(withoutNormals(row)));
    for (const Morph& morph : row.morphs) {
      morph_reaches[morph.target] = std::max(morph_reaches[morph.target], lengthRoundedUp(morph.position));
    }
  }
}

bool DeformationTable::makesPiecesOf(const Patch& patch) const {
  if (bones.empty() || !morph_reaches.empty()) return false;
  const auto rowOf = [&](std::size_t corner) { return patch.vertices[patch.indices[corner]].deformation; };
  for (std::size_t i = 0; i < patch.indices.size(); ++i) {
    if (rows[rowOf(i)].weighted().size() != 1 || rowOf(i) != rowOf(i - (i % 3))) return false;
  }
  return true;
}

std::vector<glm::vec3> DeformationTable::partedPositions(std::span<const Vertex> vertices) const {
  std::vector<glm::vec3> positions(vertices.size());
  std::ranges::transform(vertices, positions.begin(), &Vertex::position);
  const auto isReverse = [](const Vertex& vertex) { return (vertex.flags & format::kReverseFace) != 0; };
  if (empty() && std::ranges::none_of(vertices, isReverse)) return positions;

  const std::vector<std::uint32_t> firsts = findPoints(positions);
  std::vector<std::uint32_t> nudges(vertices.size());  // so far, at each place
  std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, std::uint32_t> nudge_of;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Vertex& first = vertices[firsts[i]];
    if (isOnePoint(vertices[i], first) && isReverse(vertices[i]) == isReverse(first)) continue;
    std::uint32_t& nudge =
        nudge_of[{firsts[i], empty() ? 0 : motions[vertices[i].deformation], isReverse(vertices[i])}];
    if (nudge == 0) nudge = ++nudges[firsts[i]];
    positions[i].x += static_cast<float>(nudge) * std::max(std::abs(positions[i].x) * 0x1p-22F, 0x1p-20F);
  }
  return positions;
}

void DeformationTable::enclose(std::span<const Vertex> vertices, std::span<format::Bone> boxes) const {
  if (boxes.empty()) return;
  for (const Vertex& vertex : vertices) {
    for (const Influence& influence : rows[vertex.deformation].weighted())
      boxes[influence.bone].box.add(vertex.position);
  }
}

std::size_t DeformationTable::morphBytes(const Cluster& cluster) const {
  constexpr std::size_t kBytesATarget = 36;
  constexpr std::size_t kBytesAChange = 10;
  if (morph_reaches.empty()) return 0;
  std::bitset<layout::kMaxMorphTargets> targets;
  for (const Vertex& vertex : cluster.vertices) {
    for (const Morph& morph : rows[vertex.deformation].morphs) targets.set(morph.target);
  }
  return targets.count() * (kBytesATarget + (cluster.vertices.size() * kBytesAChange));
}

void DeformationTable::attachTo(Cluster& cluster) const {
  if (empty()) return;
  for (const Vertex& vertex : cluster.vertices) cluster.deformations.push_back(rows[vertex.deformation]);
}

}  // namespace myr::builder
