// The materials of formats older than glTF, which keep each quantity in an image of its own.
#pragma once

#include <string>

#include "import/image_library.h"

namespace myr::import {

struct ClassicMap {
  std::string path;   ///< From the model's folder; empty if there is no such map.
  ByteSpan embedded;  ///< The file, if the model holds it.
  Map placement;      ///< With no image yet.
};

struct ClassicMaps {
  ClassicMap color;
  ClassicMap opacity;
  ClassicMap normal;
  ClassicMap bump;  ///< Of heights, or as often of normals.
  ClassicMap emissive;
  ClassicMap roughness;
  ClassicMap metallic;
};

/// The transform of our UVs that equals this one of UVs whose V runs upward.
glm::mat3x2 fromUpwardUvs(const glm::vec2& scale, const glm::vec2& offset);

/// The roughness that looks like a Phong exponent: Walter et al., "Microfacet Models for Refraction" (2007).
float roughnessFromShininess(float exponent);

/// Reads the images, and gives `material` the maps that mean the same.
void applyClassicMaps(ImportJob& job, ImageLibrary& library, const ClassicMaps& maps, Material& material);

}  // namespace myr::import
