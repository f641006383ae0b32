#pragma once

#include <myriad/pieces.h>

#include <deque>
#include <set>
#include <utility>

#include "common/contents.h"

namespace app {

/// Pieces that have been knocked off. Each flies, tumbling about the point that was hit, until that point is as low as
/// the foot of its building.
class Debris {
 public:
  /// Past this many, the oldest vanish.
  static constexpr std::uint32_t kMostFragments = 512;

  struct Fragment {
    std::size_t instance = 0;  ///< Of the scene.
    std::uint32_t piece = 0;
    glm::dmat4 world_from_mesh{1.0};  ///< Before it was hit.
    glm::dvec3 pivot{0.0};
    glm::dvec3 velocity{0.0};
    double drop = 0.0;  ///< From the pivot to the ground.
    double age = 0.0;
  };

  struct State {
    std::set<std::pair<std::size_t, std::uint32_t>> lost;  ///< Instances and their pieces.
    std::deque<Fragment> fragments;
  };

  /// `instances` are the scene's. They and the renderer must outlive this.
  Debris(MyrRenderer* renderer, std::span<const MyrInstanceId> instances)
      : renderer_(renderer), instances_(instances) {}

  [[nodiscard]] const State& state() const { return state_; }
  void restore(const State& state);

  /// Does nothing if that piece is off already.
  void knockOff(const Fragment& fragment);
  void fall(double seconds);

 private:
  void add(const Fragment& fragment);
  void removeOldest();

  MyrRenderer* renderer_;
  std::span<const MyrInstanceId> instances_;
  State state_;
  std::deque<MyrInstanceId> ids_;  ///< Of the fragments.
};

}  // namespace app
