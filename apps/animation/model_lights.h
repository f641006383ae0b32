#pragma once

#include <myriad/lights.h>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "animation/cast.h"

namespace app {

/// As glTF has them, in the order of MyrLightKind.
constexpr std::array kLightKindNames{"directional", "point", "spot"};

/// What becomes of a model's own lights.
struct LightUse {
  bool operator==(const LightUse&) const = default;

  bool on = false;
  /// The sun gives way to them: it becomes the brightest directional one, or else dims by as much as they give.
  bool as_sun = true;
  std::optional<float> scale;  ///< Multiplies their intensities. Default: ModelLights::fittedScale.
};

/// A light of a model, where its node stands.
struct ModelLight {
  /// How much of it reaches a point, on a surface that faces it, in its brightest channel.
  [[nodiscard]] double luxAt(const glm::dvec3& point) const;

  MyrLight light{};
  glm::dmat4 model_from_light{1.0};
};

/// At rest. Their names point into `model`, which is null for a page source.
std::vector<ModelLight> lightsOf(const MyrContents* model);

/// The lights of one copy of a model, which follow its nodes. They start off.
class ModelLights {
 public:
  ModelLights() = default;
  /// The renderer must outlive this. With none, only the sun shows them. They are fitted to the bounds of `scene`.
  ModelLights(MyrRenderer* renderer, const MyrContents* model, const Contents& scene);

  [[nodiscard]] const std::vector<ModelLight>& all() const { return lights_; }
  /// Files give their lights anything from a candle's strength to the real sun's, while our sky has one. This brings
  /// them near that, and is 1 for those that are already.
  [[nodiscard]] float fittedScale() const { return fitted_scale_; }
  /// Whether one of them can be the sun.
  [[nodiscard]] bool hasDirectional() const { return brightest_directional_.has_value(); }
  /// Gives it the sun that goes with them.
  void setSunOf(MyrLighting& lighting) const;

  /// By where they now stand in the model.
  void fitTo(const Contents& scene);
  /// The first light that a renderer gets makes it compile shaders.
  void use(const LightUse& use);
  /// `world` is as in MyrLight.
  void place(const glm::dmat4& world_from_model, std::uint32_t world);
  /// Takes the pose of a cast that is the whole model. Any other has a skeleton of its own, and leaves them at rest.
  void follow(const Cast& cast);
  /// The same, with the host's own joints.
  void follow(const Cast& cast, std::span<const MyrAffine> joints);

 private:
  struct Remover {
    void operator()(const MyrLightId* id) const;

    MyrRenderer* renderer;
  };

  [[nodiscard]] float scale() const { return use_.scale.value_or(fitted_scale_); }
  [[nodiscard]] bool moveWith(const Cast& cast) const;
  /// Tells the renderer of one.
  void update(std::size_t index);
  void updateAll();

  MyrRenderer* renderer_ = nullptr;
  std::vector<ModelLight> lights_;
  std::vector<std::unique_ptr<const MyrLightId, Remover>> ids_;  ///< Null where the renderer lacks that light.
  std::optional<std::size_t> brightest_directional_;
  std::vector<double> probe_lux_;  ///< What they give together at points all through the scene, from the least.
  float fitted_scale_ = 1.0F;
  LightUse use_;
  glm::dmat4 world_from_model_{1.0};
  std::uint32_t world_ = 0;
};

}  // namespace app
