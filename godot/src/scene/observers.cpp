#include "scene/observers.h"

namespace myr::godot {

bool VisibilityRange::contains(double distance, bool did_contain) const {
  const double outward = did_contain ? 1 : -1;
  return (end <= 0 || distance <= end + (outward * end_margin)) &&
         (begin <= 0 || distance >= begin - (outward * begin_margin));
}

std::shared_ptr<Observer> Observers::addCamera() {
  for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
    if (!slots_[slot].expired()) continue;
    auto added = std::make_shared<Observer>(1U << (kGodotLayerCount + slot), 0, glm::dvec3(0));
    slots_[slot] = added;
    return added;
  }
  return slots_.back().lock();
}

std::shared_ptr<Observer> Observers::addRays(std::uint32_t layers) {
  for (const std::weak_ptr<Observer>& slot : slots_) {
    if (auto other = slot.lock(); other && !other->eye && other->layers == layers) return other;
  }
  std::shared_ptr<Observer> added = addCamera();
  if (added.use_count() == 1) *added = {.own_layer = added->own_layer, .layers = layers};
  return added;
}

std::uint32_t Observers::whoSees(std::uint32_t layers, const VisibilityRange& range, const glm::dvec3& center,
                                 std::uint32_t before) const {
  std::uint32_t seeing = 0;
  for (const std::weak_ptr<Observer>& slot : slots_) {
    const std::shared_ptr<const Observer> observer = slot.lock();
    if (!observer || (observer->layers & layers) == 0) continue;
    const std::optional<glm::dvec3>& eye = observer->eye;
    if (!eye || range.contains(glm::distance(*eye, center), (before & observer->own_layer) != 0)) {
      seeing |= observer->own_layer;
    }
  }
  return seeing;
}

}  // namespace myr::godot
