#pragma once

#include <myriad/asset.h>

#include <glm/glm.hpp>

#include <limits>
#include <optional>
#include <vector>

#include "animation/cast.h"
#include "common/contents.h"

namespace app {

/// A root node and all below it. It wears one livery, which lies in that node's own space. Or an actor, whose
/// livery lies in the space of its skeleton's file.
struct Wearer {
  /// About what a decal or a blotch should be sized by: the middle one of the box's sides.
  [[nodiscard]] float span() const;

  glm::vec3 min{std::numeric_limits<float>::max()};
  glm::vec3 max{std::numeric_limits<float>::lowest()};
};

/// Who wears paint in a scene.
struct Wearers {
  struct Part {
    std::uint32_t wearer = 0;
    MyrTransform paint_from_mesh{};
  };

  /// With no asset, the whole scene is one wearer. With a cast, only its actors are wearers.
  Wearers(const MyrAsset* asset, const Contents& contents, const std::optional<Cast>& cast = {});

  std::vector<Wearer> all;  ///< The root nodes that show any mesh, in order.
  std::vector<Part> parts;  ///< One for each of the contents' instances, unless there is a cast.
};

}  // namespace app
