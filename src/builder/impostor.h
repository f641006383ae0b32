#pragma once

#include <optional>
#include <span>
#include <vector>

#include "builder/builder.h"
#include "core/scene_description.h"
#include "format/asset_writer.h"

namespace myr::builder {

struct BakedImpostor {
  format::Impostor record;  ///< Its images are not numbered yet.
  Image color;
  Image shape;
};

/// Draws a built mesh into atlases, as layout/impostors.h has them. `sphere` holds its source, and `levels` has the mip
/// chain of each image that its materials use. Returns nothing if it glows or is unlit, which an atlas cannot show.
std::optional<BakedImpostor> bakeImpostor(const format::BuiltMesh& mesh, const glm::vec4& sphere,
                                          std::span<const Material> materials,
                                          std::span<const std::vector<Image>> levels, const AtlasSize& size);

}  // namespace myr::builder
