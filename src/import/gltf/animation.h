#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "import/gltf/document.h"

namespace myr::import::gltf {

/// For each node of the file, its index in the scene, or kNone if it is not there.
using NodeNumbers = std::span<const std::uint32_t>;

/// Nothing if it has no joints, or one that is not in the scene.
std::optional<Skin> readSkin(Document& document, const Json& json, NodeNumbers nodes);

/// Channels of anything but a node of the scene are counted as skipped.
std::vector<Clip> readClips(ImportJob& job, Document& document, NodeNumbers nodes);

}  // namespace myr::import::gltf
