#pragma once

#include <string>
#include <vector>

#include "viewer/session.h"

namespace app::viewer {

/// The asset's variants, the modes that show one channel, and the factors and maps of one material.
class MaterialPanel {
 public:
  /// Forgets all that belonged to the model before.
  void reset(const Model& model);
  /// `material` is one that triangles have. Under a variant that swaps it, the panel lists what takes its place.
  void choose(std::uint32_t material) { chosen_ = material; }

  /// The session must have a scene.
  void draw(Session& session);

 private:
  std::vector<std::string> materials_;
  std::vector<std::string> variants_;  ///< From the one that is no variant.
  std::uint32_t chosen_ = 0;
};

}  // namespace app::viewer
