#pragma once

#include "animation/model_lights.h"

namespace app::python {

/// A light that is an object by itself, in a renderer that must outlive this. It shines from its first move on.
class Lamp {
 public:
  Lamp(MyrRenderer* renderer, const ModelLight& own, std::uint32_t world);
  Lamp(Lamp&&) = delete;
  ~Lamp() { switchOff(); }

  /// Fails if `move` would.
  void checkMove(const glm::dmat4& world_from_object) const;
  void move(const glm::dmat4& world_from_object);
  void setWorld(std::uint32_t world);
  void setVisible(bool visible);

 private:
  void update();
  void switchOff();

  MyrRenderer* renderer_;
  ModelLight own_;
  MyrTransform world_from_light_{};
  MyrLightId id_{};  ///< Zero while it is hidden.
  bool visible_ = true;
};

}  // namespace app::python
