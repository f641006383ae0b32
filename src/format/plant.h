#pragma once

#include <cstdint>
#include <optional>

#include "core/math.h"

namespace myr::format {

/// See layout/impostors.h. Lengths are in steps of the mesh's grid.
struct Impostor {
  glm::vec4 sphere{0.0F};            ///< Centre and radius; it holds the whole plant.
  float error = 0.0F;                ///< It is drawn where this is within the error allowed, as a group's is.
  std::uint32_t views = 0;           ///< Frames along a side of an atlas; from 2 up.
  std::uint32_t color_image = 0;     ///< Of the asset; square.
  std::uint32_t shape_image = 0;     ///< Of the asset, and of the same size.
  std::uint32_t material = 0;        ///< The first that its texels name; if they name none, the one that shows most.
  std::uint32_t material_count = 0;  ///< From `material` on, that its texels may name.
  float metallic = 0.0F;             ///< The mean of what shows.
};

/// What the builder measured of a mesh that it took for foliage. Lengths are in steps of the mesh's grid.
struct Plant {
  glm::vec3 root{0.0F};            ///< The middle of its foot.
  glm::vec3 up{0.0F, 1.0F, 0.0F};  ///< Of unit length.
  float height = 0.0F;             ///< From the root to its top; above zero, like the two radii.
  float crown_radius = 0.0F;       ///< The furthest that any vertex of any level is from the line up from the root.
  float trunk_radius = 0.0F;       ///< About as far as it reaches from that line, just above its foot.
  std::optional<Impostor> impostor;
};

}  // namespace myr::format
