#pragma once

#include <optional>
#include <vector>

#include "import/gltf/document.h"

namespace myr::import::gltf {

/// Those of KHR_lights_punctual, with no node yet. One that is not valid is empty, and the job is told.
std::vector<std::optional<Light>> readLights(Document& document);

}  // namespace myr::import::gltf
