// The renderer's images, read back, and rays through the same pixels to compare them with.
#pragma once

#include "game/session.h"

namespace game {

/// A camera, and where it draws.
struct Pane {
  [[nodiscard]] glm::vec2 pixelOf(const glm::vec3& point) const;
  [[nodiscard]] glm::vec3 pointAt(glm::uvec2 pixel, float depth) const;
  /// Every `stride`th of its pixels each way.
  [[nodiscard]] std::vector<glm::uvec2> pixels(uint32_t stride = 1) const;

  Pane(const engine::Camera& own_camera, const MyrRect& own_rect);
  explicit Pane(const Sight& sight) : Pane(sight.camera, sight.rect) {}

  engine::Camera camera;
  MyrRect rect;
  glm::dmat4 pixel_from_world;
  glm::dmat4 world_from_pixel;
};

/// What was drawn at a pixel, or what a ray through it hit.
struct Sample {
  glm::uvec2 pixel;
  glm::vec3 point;
  uint64_t tag;
  uint32_t material;
};

template <typename Texel>
class Pixels {
 public:
  Pixels(engine::Gpu& gpu, const engine::Image& image)
      : texels_(reinterpret_cast<const Texel*>(engine::readImage(gpu, image, sizeof(Texel)))),
        width_(image.size.width) {}

  Texel operator[](glm::uvec2 pixel) const { return texels_[(pixel.y * width_) + pixel.x]; }

 private:
  const Texel* texels_;
  uint32_t width_;
};

/// From four half floats.
glm::vec3 unpacked(uint64_t texel);

struct Capture {
  Capture(engine::Gpu& gpu, const Targets& targets);

  /// Where something with that tag was drawn.
  [[nodiscard]] std::vector<Sample> find(const Pane& pane, uint64_t tag) const;
  /// The points that a tile of the shadow atlas holds.
  [[nodiscard]] std::vector<glm::vec3> casters(const Pane& tile) const;

  Pixels<float> depth;
  Pixels<float> shadows;
  Pixels<glm::uvec2> ids;
  Pixels<uint64_t> albedo;
  Pixels<uint64_t> emissive;
  Pixels<uint64_t> motion;
  Pixels<uint64_t> lit;
};

/// The hits of rays that start on the pane's near plane. They share no code with Myriad's rasterisers, and run no
/// shader of the game's.
std::vector<Sample> traceRays(Session& session, const Pane& pane, uint32_t layers, uint32_t stride);

}  // namespace game
