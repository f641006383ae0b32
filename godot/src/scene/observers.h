// Visibility ranges, by Godot's own rule. A model that has one is seen by some cameras and not by others, while the
// renderer goes by layers alone. Godot has 20 layers of the 32. So each observer gets one of the rest, and such a
// model is put in the layers of the observers that see it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "binding/variant.h"

namespace myr::godot {

inline constexpr std::uint32_t kGodotLayerCount = 20;
inline constexpr std::uint32_t kGodotLayers = (1U << kGodotLayerCount) - 1;

/// A camera, or some rays.
struct Observer {
  /// From Godot's mask, that of a MyrCamera or a MyrRay.
  [[nodiscard]] std::uint32_t widen(std::uint32_t mask) const { return (mask & kGodotLayers) | own_layer; }

  std::uint32_t own_layer = 0;
  std::uint32_t layers = 0;
  std::optional<glm::dvec3> eye;  ///< Rays have none, and hit at any range.
};

/// The fields of GeometryInstance3D.
struct VisibilityRange {
  [[nodiscard]] bool isSet() const { return begin > 0 || end > 0; }
  /// The margins work against a change.
  [[nodiscard]] bool contains(double distance, bool did_contain) const;

  double begin = 0;
  double begin_margin = 0;
  double end = 0;
  double end_margin = 0;
};

class Observers {
 public:
  /// It observes while it is held. Once the layers have run out, the last observer is shared.
  std::shared_ptr<Observer> addCamera();
  std::shared_ptr<Observer> addRays(std::uint32_t layers);

  /// The layers of those that see a model whose middle is at `center`. `before` is what this last gave for it.
  [[nodiscard]] std::uint32_t whoSees(std::uint32_t layers, const VisibilityRange& range, const glm::dvec3& center,
                                      std::uint32_t before) const;

 private:
  std::array<std::weak_ptr<Observer>, 32 - kGodotLayerCount> slots_;
};

}  // namespace myr::godot
