// The ground and all that grows on it. Myriad sways, bends and fells the plants; this only says what pushes them.
#pragma once

#include <myriad/plants.h>

#include "game/common/dice.h"
#include "game/play/content.h"

namespace game {

struct FallenTree {
  uint32_t tree;
  glm::vec2 direction;
};

class Woods {
 public:
  /// `density`, up to 1, is that of the grass and of the trees beyond the arena.
  Woods(const Content& content, float density);

  /// A capsule that has come by `moved` in this step.
  void push(const glm::vec3& bottom, const glm::vec3& top, float radius, const glm::vec3& moved);
  void blast(const glm::vec3& position, float radius);
  /// Returns where trees have broken since the last step.
  std::vector<glm::vec3> step(float seconds);

  [[nodiscard]] std::vector<FallenTree> fallen() const;
  /// Stands all other plants up again.
  void restore(const std::vector<FallenTree>& trees);
  /// Of the trees in the arena, which are the same at any density.
  [[nodiscard]] const std::vector<glm::vec2>& places() const { return places_; }

 private:
  void plantTrees(float density);
  void plantUndergrowth(float density);
  MyrInstanceId plant(const Mesh& mesh, glm::vec2 place, const glm::vec3& scale, const MyrInstanceOptions& options);
  [[nodiscard]] std::vector<MyrPlantState> brokenPlants() const;

  const Content* content_;
  Dice dice_;
  std::vector<MyrInstanceId> trees_;
  std::vector<glm::vec2> places_;
  std::vector<MyrCollider> colliders_;
};

}  // namespace game
