// What lasts for moments: flashes of light, sparks, and rubble on its way down.
#pragma once

#include "game/common/dice.h"
#include "game/common/scene.h"
#include "game/play/content.h"

namespace game {

class Effects {
 public:
  explicit Effects(const Content& content) : content_(&content), spark_(content.props.mesh("spark")) {}

  /// It swells and fades.
  void flare(const Glow& glow, float seconds) { flares_.push_back({glow, seconds}); }
  void throwSparks(const glm::vec3& position, int count, float speed);
  /// Takes over an instance, which stands at `transform`, and tumbles it about `middle` until it removes it.
  void tumble(MyrInstanceId instance, const glm::mat4& transform, const glm::vec3& middle, const glm::vec3& velocity,
              float seconds);

  void step(float seconds);
  /// The newest come first.
  void addGlows(std::vector<Glow>& glows) const;

 private:
  struct Flare {
    Glow glow;
    float seconds;
    float age = 0.0F;
  };

  struct Fragment {
    void fall(float seconds);

    MyrInstanceId instance;
    glm::mat4 centred;  ///< From its mesh, as it stood at first, with its middle at the origin.
    glm::vec3 position;
    glm::vec3 velocity;
    glm::vec3 axis;
    float seconds_left;
    float angle = 0.0F;
  };

  const Content* content_;
  Mesh spark_;
  Dice dice_;
  std::vector<Flare> flares_;
  std::vector<Fragment> fragments_;
};

}  // namespace game
