#pragma once

#include <span>
#include <vector>

#include "import/fbx/surface.h"
#include "import/fbx/take.h"

namespace myr::import::fbx {

/// One slider, in percent. Each of its shapes is a morph target: the last, and any in-betweens on the way there.
struct ShapeChannel {
  /// A value of the slider at which one target has all the weight.
  struct Stop {
    double percent = 0.0;
    std::uint32_t target = kNone;  ///< None for the mesh's own shape.
  };

  const Object* owner = nullptr;  ///< Of the property that is the slider.
  std::string_view property;
  double rest = 0.0;
  std::vector<Stop> stops;  ///< At least two, rising. Beyond the outer ones, the mesh goes on as it came.

  /// Sets the weights of its targets among those of the mesh, which must be zero.
  void setWeights(double percent, std::span<float> weights) const;
};

/// Gives the surface its morph targets.
std::vector<ShapeChannel> readBlendShapes(const Document& document, const Object& geometry, Surface& surface);

/// Adds a track for the weights of `node`, if the take drives any of the channels.
void addMorphTrack(const Take& take, std::span<const ShapeChannel> channels, std::uint32_t node, Clip& clip);

}  // namespace myr::import::fbx
