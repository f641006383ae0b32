// How a mech is shown: one of Myriad's characters, with its parts, pose, paint and values.
#pragma once

#include "game/play/content.h"
#include "game/play/parts.h"

namespace game {

struct Stance {
  glm::vec3 position{};
  float heading = 0.0F;  ///< Of its legs.
  float strides = 0.0F;  ///< How many it has taken.
  float pace = 0.0F;     ///< From 0, standing, to 1, running.
  glm::vec3 target{};    ///< What its gun points at.
  float since_shot = 1.0F;
};

struct Looks {
  glm::vec3 color{};   ///< Of its side; its lamps have it.
  float flash = 0.0F;  ///< From 0 to 1.
  float gone = 0.0F;   ///< The share of it that is cut out.
};

class MechBody {
 public:
  MechBody(const Content& content, MyrLiveryId livery, uint32_t tag, uint32_t layer);

  void equip(const Loadout& loadout);
  void pose(const Stance& stance, float time);
  void dress(const Looks& looks, float time);

  /// In the world, as it was last posed.
  [[nodiscard]] glm::vec3 muzzle() const;

 private:
  const Content* content_;
  myriad::Character character_;
  MyrInstanceOptions options_;
  std::vector<float> upper_body_;  ///< A mask of the joints.
};

}  // namespace game
