// The materials of formats older than glTF keep each quantity in an image of its own.
#pragma once

#include <array>
#include <list>
#include <optional>
#include <string>

#include "core/file.h"
#include "core/scene_description.h"

namespace myr::import {

struct ClassicMap {
  std::string path;   ///< As the model has it; empty if there is no such map. It may name a UDIM set.
  ByteSpan embedded;  ///< The file, if the model holds it.
  Map placement;      ///< With no image yet.
  std::string base;   ///< As in FileName.
  /// Of the image, from 0 for red to 3 for alpha, where the map is of one number and the model says which.
  std::optional<std::uint8_t> channel;
};

struct ClassicMaps {
  [[nodiscard]] std::array<ClassicMap*, 7> all() {
    return {&color, &opacity, &normal, &bump, &emissive, &roughness, &metallic};
  }

  ClassicMap color;
  ClassicMap opacity;
  ClassicMap normal;
  ClassicMap bump;  ///< Of heights, or as often of normals.
  ClassicMap emissive;
  ClassicMap roughness;
  ClassicMap metallic;
};

/// Maps that wait until the meshes are read: see udim.h.
struct TiledMaps {
  ClassicMaps maps;
  std::list<Bytes> embedded;  ///< What those point into.
};

}  // namespace myr::import
