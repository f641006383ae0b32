#pragma once

#include <myriad/contents.h>

namespace app {

/// Whether light passes through it. What is unlit, or all metal, takes no notice of its transmission.
inline bool isGlass(const MyrMaterial& material) {
  return material.lobes.present && material.lobes.transmission > 0.0F && !material.unlit &&
         (material.metallic < 1.0F || material.metallic_roughness_map.present);
}

/// Whether it is drawn as a layer over what lies behind it.
inline bool isSeeThrough(const MyrMaterial& material) {
  return material.alpha_mode == MYR_ALPHA_BLEND || isGlass(material);
}

}  // namespace app
