#include "plants/debris.h"

#include <glm/gtc/matrix_transform.hpp>

#include "common/failure.h"

namespace app {
namespace {

constexpr double kGravity = 9.81;
constexpr double kTumbleRadians = 2.0;  ///< A second.

double flightOf(const Debris::Fragment& fragment) {
  const double rise = fragment.velocity.y;
  return (rise + std::sqrt((rise * rise) + (2.0 * kGravity * std::max(fragment.drop, 0.0)))) / kGravity;
}

MyrTransform placeOf(const Debris::Fragment& fragment) {
  const double time = std::min(fragment.age, flightOf(fragment));
  const glm::dvec3 flown = (fragment.velocity - glm::dvec3(0.0, kGravity * time / 2.0, 0.0)) * time;
  // Top first; the small part along Y gives it an axis even if it flies straight up.
  const glm::dvec3 axis(fragment.velocity.z, 0.1, -fragment.velocity.x);
  const glm::dmat4 turned =
      glm::rotate(glm::translate(glm::dmat4(1.0), fragment.pivot + flown), kTumbleRadians * time, axis);
  return toTransform(glm::translate(turned, -fragment.pivot) * fragment.world_from_mesh);
}

}  // namespace

void Debris::restore(const State& state) {
  while (!ids_.empty()) removeOldest();
  for (const auto& [instance, piece] : state_.lost)
    call(myrSetPieceHidden, renderer_, instances_[instance], piece, false);
  for (const Fragment& fragment : state.fragments) add(fragment);
  state_.lost = state.lost;
  for (const auto& [instance, piece] : state_.lost)
    call(myrSetPieceHidden, renderer_, instances_[instance], piece, true);
}

void Debris::knockOff(const Fragment& fragment) {
  if (!state_.lost.emplace(fragment.instance, fragment.piece).second) return;
  if (ids_.size() == kMostFragments) removeOldest();
  add(fragment);
}

void Debris::fall(double seconds) {
  for (std::size_t i = 0; i < ids_.size(); ++i) {
    Fragment& fragment = state_.fragments[i];
    if (fragment.age >= flightOf(fragment)) continue;
    fragment.age += seconds;
    const MyrTransform place = placeOf(fragment);
    call(myrMoveInstances, renderer_, 1U, &ids_[i], &place);
  }
}

void Debris::add(const Fragment& fragment) {
  const MyrTransform place = placeOf(fragment);
  ids_.push_back(get<MyrInstanceId>(myrDetachPiece, renderer_, instances_[fragment.instance], fragment.piece, &place));
  state_.fragments.push_back(fragment);
}

void Debris::removeOldest() {
  call(myrRemoveInstance, renderer_, ids_.front());
  ids_.pop_front();
  state_.fragments.pop_front();
}

}  // namespace app
