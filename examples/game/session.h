// The whole game but for its window: a renderer, what it has loaded, and a battle.
#pragma once

#include "game/play/battle.h"
#include "game/render/deferred.h"
#include "game/render/frames.h"

namespace game {

struct Settings {
  std::filesystem::path data_folder;
  std::filesystem::path save_path;
  VkExtent2D largest{};  ///< Of the picture.
  uint32_t shadow_size = 1536;
  float density = 1.0F;  ///< Of the grass and the distant woods.
  bool anti_aliased = true;
  bool time_passes = false;
};

/// Its members are in the order that they must be made in, and end in reverse.
struct Session {
  /// Returns when all shaders are compiled.
  Session(engine::Gpu& gpu, const Settings& settings);

  /// Uses each view once and streams in the first picture, so that no frame of the game has to.
  void warmUp(VkExtent2D size);

  /// Plays a step, and begins a frame with its changes. The caller may draw, and then submits it through `frames`.
  VkCommandBuffer advance(const Controls& controls, float seconds);
  /// With the instruments.
  [[nodiscard]] Scene scene(VkExtent2D size) const;
  /// Draws a scene again and again, until nothing more streams in.
  void settle(const Scene& still);

  /// How many pipelines Myriad has compiled within the game's calls since it compiled ahead.
  [[nodiscard]] uint64_t lateCompiles() const;

  myriad::Renderer renderer;
  Targets targets;
  Content content;
  Deferred deferred;
  Battle battle;
  Frames frames;
};

}  // namespace game
