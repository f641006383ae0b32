// What the game asks its renderer to draw in one frame. The things themselves are Myriad's instances.
#pragma once

#include <optional>
#include <vector>

#include "engine/camera.h"

namespace game {

/// One pilot's part of the screen.
struct Sight {
  engine::Camera camera;
  MyrRect rect;
  uint32_t layers;
  uint32_t glass_layers;  ///< Those of `layers` that may hold something blended; 0 leaves that pass out.
  uint32_t casting_layers;
  std::optional<float> ceiling;  ///< What is higher is cut away.
};

/// A point light that also shines in the air. It is laid out as shaders/view.glsl has it.
struct Glow {
  glm::vec3 position;
  float radius;
  glm::vec3 color;
  float unused;
};

/// A line with round ends, in pixels. It is laid out as shaders/finish.comp has it.
struct Stroke {
  glm::vec2 from;
  glm::vec2 to;
  float radius;
  uint32_t color;  ///< 0xRRGGBBAA, in sRGB.
};

struct Scene {
  VkExtent2D size;
  float time;
  bool outdoors;  ///< Only there are the lake, clouds and distant shadows.
  MyrLighting lighting;
  std::vector<Sight> sights;
  std::vector<Glow> glows;
  std::vector<Stroke> strokes;  ///< Over the picture, in order.
};

}  // namespace game
