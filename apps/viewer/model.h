#pragma once

#include <optional>

#include "commands/view_setup.h"
#include "viewer/outline.h"

namespace app::viewer {

/// An open input. It never changes, so it outlives a renderer, and any thread may read it.
struct Model {
  explicit Model(const ViewOptions& options);

  /// What shows in place of a material. `variant` is as in MyrInstanceOptions.
  [[nodiscard]] std::uint32_t materialUnder(std::uint32_t variant, std::uint32_t material) const;

  std::string input;
  std::vector<std::string> files;  ///< That it reads, which nothing may be saved over.
  myriad::Asset asset;             ///< None for a page source.
  Contents contents;
  std::optional<Cast> cast;  ///< As it starts; a scene has a copy that changes.
  Wearers wearers;
  Outline outline;
  std::vector<MyrVariant> variants;
};

}  // namespace app::viewer
