// A beach of stones with no end, of which no two are alike. Places are x and z, in metres.
#pragma once

#include <glm/glm.hpp>

#include <span>

namespace app::demos {

/// With the boulders. Smaller stones are only painted.
float shingleHeight(glm::vec2 place);

/// Paints a square from above, in sRGB, in rows along x. `first` is its corner, in texels of `metres` each.
void paintShingle(glm::ivec2 first, int side, float metres, std::span<glm::u8vec4> texels);

}  // namespace app::demos
