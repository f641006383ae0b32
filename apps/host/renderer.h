#pragma once

#include <myriad/renderer.h>

#include <chrono>
#include <optional>
#include <span>

#include "animation/model_lights.h"

namespace app {

/// What a frame cost, in the terms of the API whichever renderer drew it.
struct FrameStats {
  MyrRendererStats scene{};
  MyrViewStats view{};
  double cpu_ms = 0.0;  ///< On the calling thread, without the wait for the GPU.
};

/// Which of a target's images a frame must write.
enum class Outputs : std::uint8_t { kNone, kColor, kColorAndDepth };

/// How a picture should look, whichever renderer draws it.
struct Look {
  MyrMode mode = MYR_MODE_SHADED;
  MyrPipeline pipeline = MYR_PIPELINE_DEFERRED;
  std::uint32_t samples = 1;
  bool shadows = false;
  float pixel_error = 1.0F;  ///< 0 for full detail. The source's own meshes only set their shadows' bias by it.
  std::optional<MyrLighting> lighting;
  float sun_strength = 1.0F;  ///< Multiplies the sun, whether it is the lighting's or the model's.
  LightUse lights;            ///< The source's own meshes show only the sun among them.
  /// These three are as in MyrViewDesc, and only virtual geometry has them.
  bool temporal_antialiasing = false;
  bool ambient_occlusion = false;
  bool soft_shadows = false;  ///< It means nothing without `shadows`.
};

/// The look's, with the sun that goes with a model's lights.
MyrLighting lightingOf(const Look& look, const ModelLights& lights);

/// Draws one scene to one target: as virtual geometry, or as ordinary meshes.
class Renderer {
 public:
  Renderer() = default;
  Renderer(Renderer&&) = delete;
  virtual ~Renderer() = default;

  /// Holds from the next frame. A change of anything that MyrViewDesc has takes a while.
  virtual void setLook(const Look& look) = 0;
  /// For the scene and its cast; as in MyrInstanceOptions.
  virtual void setVariant(std::uint32_t variant) = 0;
  /// Moves the first instances of the scene.
  virtual void move(std::span<const MyrTransform> world_from_mesh) = 0;
  /// Takes the parts and poses of the scene's cast, which carries the model's lights.
  virtual void follow(const Cast& cast) = 0;
  /// Draws a frame, and waits for the GPU.
  virtual FrameStats draw(const MyrCamera& camera, Outputs outputs) = 0;
  /// Draws until more frames would change nothing. Returns how many that took.
  virtual std::uint32_t settle(const MyrCamera& camera) = 0;
};

/// Runs `work`, and returns the milliseconds that it took.
template <typename Work>
double timeMs(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace app
