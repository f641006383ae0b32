// The built-in art of liveries.
#pragma once

#include <array>
#include <string>

#include "core/image.h"

namespace myr::livery {

constexpr std::array kShapeNames{"star",    "circle",   "ring",    "chevron", "stripe",
                                 "diamond", "triangle", "hexagon", "cross",   "bolt"};

/// In texels. A shape has one of the names above, or is a number; the error for any other lists them.
glm::uvec2 sizeOfShape(const std::string& name);
/// White on clear.
Image drawShape(const std::string& name);

}  // namespace myr::livery
