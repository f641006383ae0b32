// Whether a picture is right: what a viewer would notice against the source's, whatever the distance between surfaces.
#pragma once

#include <myriad/renderer.h>

#include <cstdint>

#include "common/picture.h"

namespace app {

/// Counts of pixels, which add up over pictures. An **inner** pixel is one that the source covers, like all within two
/// pixels of it.
struct Verdict {
  std::uint64_t covered = 0;
  std::uint64_t covered_in_source = 0;
  std::uint64_t inner = 0;
  /// Inner pixels that show nothing, or something well behind all that the source has within two pixels.
  std::uint64_t see_through = 0;
  /// Inner pixels whose colour is far from all that the source has within one pixel.
  std::uint64_t wrong_color = 0;

  /// Both pictures have depths, and were drawn from `camera`, which has a perspective.
  void add(const Picture& ours, const Picture& source, const MyrCamera& camera);

  [[nodiscard]] double coverage() const;
  [[nodiscard]] double wrongColorShare() const;
};

}  // namespace app
