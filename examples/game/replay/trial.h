// A small, quick game for the checks to play and look at.
#pragma once

#include <functional>

#include "game/replay/capture.h"

namespace game {

class Trial {
 public:
  static constexpr VkExtent2D kSize{320, 180};
  static constexpr float kStepSeconds = 0.05F;

  Trial(const std::filesystem::path& data_folder, const std::filesystem::path& out_folder);

  /// Plays without drawing.
  void step(const Controls& controls = {}, int count = 1);
  /// Throws if that takes more than a minute of the game's time.
  void playUntil(const char* goal, const std::function<bool()>& reached, const std::function<PilotControls()>& steer);
  /// Sends any raiders away, and puts the first pilot there, gazing at a point.
  void startAt(glm::vec2 place, const glm::vec3& point);

  /// The pilots' own sights, but without plants, whose leaves no two levels of detail agree on.
  [[nodiscard]] Scene bareScene(VkExtent2D size = kSize) const;
  /// One sight from anywhere, of those layers alone, with no lake and no glass.
  [[nodiscard]] Scene closeUp(const glm::vec3& eye, const glm::vec3& target, uint32_t layers) const;
  [[nodiscard]] Pane nearShadows(const Scene& scene) const;

  /// Draws until the scene has settled, and keeps the picture under that name.
  Capture capture(const Scene& scene, const char* name);
  /// Plays one step and draws once, so that there is motion.
  Capture captureStep(const Controls& controls, const std::function<Scene()>& scene);

  /// Prints a figure, and notes a failure unless it is within the range.
  void expect(const char* what, double value, double low, double high);

  [[nodiscard]] bool passed() const { return passed_; }
  [[nodiscard]] const Battle& battle() const { return session.battle; }
  [[nodiscard]] const Pilot& pilot(uint32_t seat = 0) const { return battle().pilots()[seat]; }
  [[nodiscard]] std::filesystem::path savePath() const { return folder_ / "saved_game.txt"; }

 private:
  std::filesystem::path folder_;
  bool passed_ = true;
  engine::Gpu gpu_;

 public:
  Session session;
};

template <typename Items>
double sizeOf(const Items& items) {
  return static_cast<double>(items.size());
}

/// Not a number if there are no items, which no range holds.
template <typename Items, typename Measure>
double meanOf(const Items& items, Measure measure) {
  double sum = 0.0;
  for (const auto& item : items) sum += static_cast<double>(measure(item));
  return sum / sizeOf(items);
}

}  // namespace game
