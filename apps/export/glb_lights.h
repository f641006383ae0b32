#pragma once

#include <myriad/contents.h>

#include "export/glb_file.h"

namespace app {

/// The lights of a glTF that is being written, as KHR_lights_punctual has them. What that lacks of their shadows goes
/// in an extension of our own.
class GlbLights {
 public:
  /// Gives a light to a node that has none.
  void add(const MyrLight& light, Json& node);
  /// Sets all that were added in the document. Call it once that lists its other extensions.
  void describe(Json& document) const;

 private:
  Json lights_ = Json::array();
  bool has_shadows_extension_ = false;
};

}  // namespace app
