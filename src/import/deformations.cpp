#include "import/deformations.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace myr::import {
namespace {

struct Influence {
  std::uint16_t joint;
  double weight;
};

MeshDeformation makeZeros(std::size_t rows, std::uint32_t influences, std::uint32_t morph_count, bool has_normals) {
  const auto changes = [&](bool present) { return std::vector(present ? rows * morph_count : 0, glm::vec3(0.0F)); };
  return {.rows = rows,
          .influences = influences,
          .morph_count = morph_count,
          .joints = std::vector<std::uint16_t>(rows * influences),
          .weights = std::vector<float>(rows * influences),
          .morph_positions = changes(true),
          .morph_normals = changes(has_normals)};
}

/// `to` has room for all that the row holds.
void copyRow(const MeshDeformation& from, std::size_t row, MeshDeformation& to, std::size_t to_row) {
  for (std::size_t i = 0; i < from.influences; ++i) {
    to.joints[(to_row * to.influences) + i] = from.joints[(row * from.influences) + i];
    to.weights[(to_row * to.influences) + i] = from.weights[(row * from.influences) + i];
  }
  for (std::size_t target = 0; target < from.morph_count; ++target) {
    const std::size_t source = (target * from.rows) + row;
    const std::size_t place = (target * to.rows) + to_row;
    to.morph_positions[place] = from.morph_positions[source];
    if (!from.morph_normals.empty()) to.morph_normals[place] = from.morph_normals[source];
  }
}

/// Fills `heaviest` with at least one, and not yet scaled.
void findHeaviest(const MeshDeformation& from, std::size_t row, std::vector<Influence>& heaviest) {
  heaviest.clear();
  for (std::size_t i = row * from.influences; i < (row + 1) * from.influences; ++i) {
    if (!std::isfinite(from.weights[i]) || from.weights[i] <= 0.0F) continue;
    auto found = std::ranges::find(heaviest, from.joints[i], &Influence::joint);
    if (found == heaviest.end()) found = heaviest.insert(found, {.joint = from.joints[i], .weight = 0.0});
    found->weight += double{from.weights[i]};
  }
  if (heaviest.empty()) heaviest.push_back({.joint = from.joints[row * from.influences], .weight = 1.0});
  std::ranges::sort(heaviest, {}, [](const Influence& each) { return std::tuple(-each.weight, each.joint); });
  heaviest.resize(std::min<std::size_t>(heaviest.size(), kMaxInfluences));
}

void cleanInfluences(MeshDeformation& deformation) {
  std::vector<Influence> heaviest;
  std::size_t most = 0;
  for (std::size_t row = 0; row < deformation.rows; ++row) {
    findHeaviest(deformation, row, heaviest);
    most = std::max(most, heaviest.size());
  }
  std::vector<std::uint16_t> joints(deformation.rows * most);
  std::vector<float> weights(joints.size());
  for (std::size_t row = 0; row < deformation.rows; ++row) {
    findHeaviest(deformation, row, heaviest);
    double sum = 0.0;
    for (const Influence& each : heaviest) sum += each.weight;
    for (std::size_t i = 0; i < heaviest.size(); ++i) {
      joints[(row * most) + i] = heaviest[i].joint;
      weights[(row * most) + i] = static_cast<float>(heaviest[i].weight / sum);
    }
  }
  deformation.influences = static_cast<std::uint32_t>(most);
  deformation.joints = std::move(joints);
  deformation.weights = std::move(weights);
}

/// Parts the rows that `alike` holds together where their shares of `values` differ.
template <typename T>
void tellApart(std::vector<std::uint32_t>& alike, std::span<const T> values) {
  if (values.empty()) return;
  const std::size_t size = values.size_bytes() / alike.size();
  const std::array streams{meshopt_Stream{alike.data(), sizeof(std::uint32_t), sizeof(std::uint32_t)},
                           meshopt_Stream{values.data(), size, size}};
  std::vector<std::uint32_t> numbers(alike.size());
  std::vector<std::uint32_t> first(meshopt_generateVertexRemapMulti(numbers.data(), nullptr, alike.size(), alike.size(),
                                                                    streams.data(), streams.size()),
                                   kNone);
  for (std::uint32_t row = 0; row < alike.size(); ++row) {
    alike[row] = first[numbers[row]] = std::min(first[numbers[row]], row);
  }
}

void tellApartByTargets(std::vector<std::uint32_t>& alike, std::span<const glm::vec3> changes) {
  for (; !changes.empty(); changes = changes.subspan(alike.size())) tellApart(alike, changes.first(alike.size()));
}

}  // namespace

MeshDeformation joinDeformations(ImportJob& job, std::span<const MeshDeformation> parts) {
  MeshDeformation all;
  bool has_normals = false;
  for (const MeshDeformation& part : parts) {
    all.rows += part.rows;
    all.influences = std::max(all.influences, part.influences);
    all.morph_count = std::max(all.morph_count, part.morph_count);
    has_normals = has_normals || !part.morph_normals.empty();
  }
  if (all.empty()) return {};
  for (const MeshDeformation& part : parts) {
    job.unpack(part.rows, (all.influences - part.influences) * sizeof(float));
    job.unpack(part.rows, (all.morph_count - part.morph_count) * sizeof(glm::vec3));
  }
  all = makeZeros(all.rows, all.influences, all.morph_count, has_normals);
  std::size_t next = 0;
  for (const MeshDeformation& part : parts) {
    for (std::size_t row = 0; row < part.rows; ++row) copyRow(part, row, all, next++);
  }
  return all;
}

void cleanDeformation(MeshDeformation& deformation) {
  if (deformation.influences > 0) cleanInfluences(deformation);
  for (std::vector<glm::vec3>* changes : {&deformation.morph_positions, &deformation.morph_normals}) {
    // -0 becomes +0, so equal changes have equal bytes.
    for (glm::vec3& change : *changes) change = isFinite(change) ? change + 0.0F : glm::vec3(0.0F);
  }
}

AlikeRows::AlikeRows(const MeshDeformation& deformation) : motions(deformation.empty() ? 0 : deformation.rows) {
  tellApart(motions, std::span(deformation.joints));
  tellApart(motions, std::span(deformation.weights));
  tellApartByTargets(motions, deformation.morph_positions);
  wholes = motions;
  tellApartByTargets(wholes, deformation.morph_normals);
}

MeshDeformation pickRows(const MeshDeformation& from, std::span<const std::uint32_t> rows) {
  MeshDeformation picked = makeZeros(rows.size(), from.influences, from.morph_count, !from.morph_normals.empty());
  picked.dual_joints = from.dual_joints;
  for (std::size_t i = 0; i < rows.size(); ++i) copyRow(from, rows[i], picked, i);
  return picked;
}

}  // namespace myr::import
