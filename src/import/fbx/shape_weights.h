#pragma once

#include <map>
#include <string>
#include <string_view>

#include "import/fbx/records.h"

namespace myr::import::fbx {

/// The weights that a file of version 7 gives its blend shapes at rest, which Assimp does not pass on.
class ShapeWeights {
 public:
  explicit ShapeWeights(const Record& file);

  /// Both names are Assimp's.
  [[nodiscard]] float of(std::string_view node, std::string_view shape) const;

 private:
  std::map<std::pair<std::string, std::string>, float> weights_;  ///< By model and channel.
};

}  // namespace myr::import::fbx
