// What both examples draw. The engine has a floor, a wall and a beam. Myriad has two copies of a model, which cut
// through them; the one on the right has the engine's own material.
#pragma once

#include <myriad/handles.hpp>

#include "engine/camera.h"
#include "engine/pass.h"

namespace engine {

constexpr VkExtent2D kPictureSize{480, 320};
constexpr glm::vec3 kToSun{-0.48F, 0.8F, 0.36F};

/// Perspective, with depth reversed and infinite.
Camera mainCamera();
/// Orthographic, with depth that grows away from the sun.
Camera sunCamera();

class Stage {
 public:
  Stage(Gpu& gpu, const char* model_path);

  /// A pass that draws the engine's meshes; the caller adds its targets and its fragment shader.
  [[nodiscard]] PassDesc meshPass() const;

  [[nodiscard]] MyrViewId createView(const MyrViewDesc& desc) const;
  void drawView(VkCommandBuffer commands, const MyrDrawDesc& desc) const;

  /// Repeats a frame until all its detail has streamed in.
  void drawUntilSettled(const std::function<void(VkCommandBuffer)>& record) const;

 private:
  [[nodiscard]] MyrShaderId createStripes() const;
  void addModel(const MyrAsset* asset, MyrAssetId id, const glm::dvec3& centre, MyrShaderId shader) const;

  Gpu* gpu_;
  Mesh meshes_;
  myriad::Renderer renderer_;
};

/// The body of both examples' `main`: it reads the arguments, calls `draw`, and writes the image that it returns.
int runExample(int argc, char** argv, Image (*draw)(Gpu&, const Stage&));

}  // namespace engine
