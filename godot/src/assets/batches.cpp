#include "assets/batches.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "assets/bounds.h"

namespace myr::godot {
namespace {

struct Showing {
  [[nodiscard]] glm::vec3 place() const { return {rows[0].w, rows[1].w, rows[2].w}; }

  Rows rows;
  std::size_t index;
};

/// Halves them along their longest side, until each part is small enough.
void split(std::span<Showing> all, std::size_t batch_size, const auto& take) {
  std::vector<std::span<Showing>> parts{all};
  while (!parts.empty()) {
    const std::span<Showing> part = parts.back();
    parts.pop_back();
    if (part.size() <= batch_size) {
      if (!part.empty()) take(part);
      continue;
    }
    Bounds bounds;
    for (const Showing& showing : part) bounds.add(showing.place());
    const glm::vec3 size = bounds.box().size;
    glm::length_t axis = size.x > size.y ? 0 : 1;
    if (size.z > size[axis]) axis = 2;
    const std::size_t half = part.size() / 2;
    std::ranges::nth_element(
        part, part.begin() + std::ssize(part) / 2,
        [](float a, float b) { return std::strong_order(a, b) < 0; },  // A NaN is ordered too.
        [&](const Showing& showing) { return showing.place()[axis]; });
    parts.insert(parts.end(), {part.first(half), part.subspan(half)});
  }
}

}  // namespace

Box encloseCopies(const Variant& copies, const Box& model) {
  Bounds bounds;
  for (const Rows& copy : copies.items<Rows>()) bounds.add(model.position, model.position + model.size, toMatrix(copy));
  return bounds.box();
}

Variant makeBatches(const Variant& copies, const Variant& placements, std::size_t batch_size, bool has_custom_data) {
  std::vector<glm::dmat4> model_from_mesh;
  for (const Variant& placement : placements.elements()) model_from_mesh.push_back(placement.as<glm::dmat4>());
  // Godot tells front faces by a batch's own transform, so what is mirrored needs batches that are.
  std::array<std::vector<Showing>, 2> by_mirroring;
  std::size_t count = 0;
  for (const Rows& copy : copies.items<Rows>()) {
    for (const glm::dmat4& placement : model_from_mesh) {
      const glm::dmat4 transform = toMatrix(copy) * placement;
      by_mirroring.at(glm::determinant(transform) < 0 ? 1 : 0).push_back({toRows(transform), count++});
    }
  }

  const Variant batches = Variant::array();
  std::uint32_t batch_count = 0;
  std::vector<glm::uvec2> slots(count);
  for (const bool mirrors : {false, true}) {
    const glm::dmat4 mirror = glm::scale(glm::dmat4(1), {mirrors ? -1 : 1, 1, 1});
    split(by_mirroring.at(mirrors ? 1 : 0), std::max<std::size_t>(batch_size, 1), [&](std::span<const Showing> batch) {
      std::vector<glm::vec4> buffer;
      std::uint32_t place = 0;
      double scale = 0;
      for (const Showing& showing : batch) {
        slots[showing.index] = {batch_count, place++};
        const Rows rows = toRows(mirror * toMatrix(showing.rows));
        buffer.insert(buffer.end(), {rows[0], rows[1], rows[2]});
        if (has_custom_data) buffer.emplace_back(0);
        scale = std::max(scale, largestScale(toMatrix(showing.rows)));
      }
      batches.append(
          Variant::dictionary({{"buffer", Variant::bytes(buffer)}, {"scale", scale}, {"transform", mirror}}));
      ++batch_count;
    });
  }
  return Variant::dictionary({{"slots", Variant::bytes(slots)}, {"batches", batches}});
}

}  // namespace myr::godot
