// From the materials of formats older than glTF to ours.
#pragma once

#include <functional>

#include "import/classic_material.h"
#include "import/common_placement.h"

namespace myr::import {

/// The transform of our UVs that equals this one of UVs whose V runs upward.
glm::mat3x2 fromUpwardUvs(const glm::vec2& scale, const glm::vec2& offset);

/// The roughness that looks like a Phong exponent: Walter et al., "Microfacet Models for Refraction" (2007).
float roughnessFromShininess(float exponent);

/// Reads the images, and gives `material` the maps that mean the same. If they depend on the UVs of its triangles, the
/// material gets only a stand-in, and its maps once the reader is done.
void applyClassicMaps(ImportJob& job, ImageLibrary& library, const ClassicMaps& maps, Material& material);

/// One image, as it is. There is none if it cannot be read.
Map readClassicMap(ImportJob& job, ImageLibrary& library, const ClassicMap& from, ImageKind kind);

using ClassicMapReader = std::function<Map(const ClassicMap& from, ImageKind kind)>;

/// Of a material's triangles, on the sets of the maps that share an image with another.
struct UsedUvs {
  UvBounds color;
  UvBounds roughness;
};

/// Whether two of them that become one image are placed differently.
bool needUsedUvs(const ClassicMaps& maps);

/// As applyClassicMaps, at once, with the images that `read` gives.
void convertClassicMaps(ImportJob& job, ImageLibrary& library, const ClassicMaps& maps, const ClassicMapReader& read,
                        const UsedUvs& used, Material& material);

}  // namespace myr::import
