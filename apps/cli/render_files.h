// The files that `render` writes for each picture.
#pragma once

#include "cli/stage.h"
#include "common/output_files.h"

namespace app::cli {

/// One that is empty is not wanted.
struct RenderPaths {
  /// Fails if one has an extension that it cannot be written with.
  void checkKinds() const;
  [[nodiscard]] std::vector<std::string> all() const;
  /// For one picture of a sequence. Its number replaces "####" or "%04d" in a name, or else goes before the extension.
  [[nodiscard]] RenderPaths numbered(std::size_t number, std::size_t count) const;
  [[nodiscard]] bool hasLinearColor() const { return extensionOf(color) == ".exr"; }

  std::string color;
  std::string depth;
  std::string normals;
  std::string ids;
  std::string stats;
};

/// All but the statistics, from what the stage has just drawn. `surfaces` has at least what the paths ask for.
std::vector<OutputFile> encodePictures(const RenderPaths& paths, const Target& target, const Picture& picture,
                                       const Surfaces& surfaces, bool has_alpha);

}  // namespace app::cli
