// The renderer's images. They are made once, at the largest size, and every view draws into a rectangle of them.
//
//   The G-buffer, depth and lit images        The shadow atlas
//   +-----------+-----------+                 +---------+---------+---------+
//   |  pilot 0  |  pilot 1  |                 |  near   |  near   |   the   |
//   +-----+-----+-----------+                 | pilot 0 | pilot 1 |  arena  |
//   | their lakes' mirrors  |                 +---------+---------+---------+
//   +-----------------------+
#pragma once

#include <myriad/renderer.h>

#include "engine/gpu.h"
#include "game/common/layers.h"

namespace game {

/// The tile of the shadow atlas that all pilots share.
constexpr uint32_t kArenaTile = kMostPilots;
/// Little moves at that distance, so each frame draws only one of so many strips of it.
constexpr uint32_t kArenaStrips = 4;

struct Targets {
  Targets(engine::Gpu& gpu, VkExtent2D largest, uint32_t shadow_size);

  /// A mirror has half the pixels each way.
  [[nodiscard]] MyrRect mirrorOf(const MyrRect& rect) const {
    return {(rect.x + 1) / 2, picture.size.height, std::max(rect.width / 2, 1U), std::max(rect.height / 2, 1U)};
  }
  [[nodiscard]] MyrRect shadowTile(uint32_t tile) const {
    return {tile * shadows.size.height, 0, shadows.size.height, shadows.size.height};
  }

  [[nodiscard]] MyrRect arenaStrip(uint32_t strip) const {
    const MyrRect tile = shadowTile(kArenaTile);
    return {tile.x, strip * (tile.height / kArenaStrips), tile.width, tile.height / kArenaStrips};
  }

  engine::Image albedo{};
  engine::Image normal{};
  engine::Image material{};
  engine::Image emissive{};
  engine::Image ids{};  ///< The game's own passes do not need them; the checks read them.
  engine::Image motion{};
  engine::Image depth{};
  engine::Image lit{};
  engine::Image shadows{};  ///< Metres from the sun's camera, or 0 where nothing casts.
  engine::Image resolved{};
  engine::Image history{};
  engine::Image picture{};  ///< In sRGB, though its format is UNORM.
};

}  // namespace game
