// Where a pilot swaps parts and paint. It is only a layer: the mech stays where it is, and is shown with nothing
// around it but a turntable.
#pragma once

#include "game/play/pilot.h"

namespace game {

struct Swatch {
  const char* name;
  std::array<uint8_t, 3> srgb;
};

constexpr auto kSwatches = std::to_array<Swatch>({{"snow", {222, 224, 228}},
                                                  {"cobalt", {36, 84, 186}},
                                                  {"teal", {30, 134, 138}},
                                                  {"olive", {98, 112, 70}},
                                                  {"sand", {200, 180, 136}},
                                                  {"amber", {236, 176, 30}},
                                                  {"ember", {226, 104, 30}},
                                                  {"slate", {66, 68, 78}}});

class Garage {
 public:
  /// One for each slot comes first.
  enum Row : uint8_t { kCoat = kSlots.size(), kTrim, kPattern, kEmblem, kRowCount };

  Garage(const Content& content, uint32_t seat);

  void step(Pilot& pilot, const PilotControls& controls, float seconds);

  [[nodiscard]] Sight sight(const Pilot& pilot, const MyrRect& rect) const;
  [[nodiscard]] uint32_t row() const { return row_; }
  /// What a row is for, and what the pilot has chosen in it.
  [[nodiscard]] std::pair<const char*, const char*> describe(const Pilot& pilot, uint32_t row) const;

 private:
  [[nodiscard]] uint32_t choiceIn(const Pilot& pilot, uint32_t row) const;
  void choose(Pilot& pilot, uint32_t choice);

  const Content* content_;
  MyrInstanceId turntable_;
  std::vector<MyrTextureId> emblems_;
  uint32_t row_ = 0;
  float time_ = 0.0F;
  float since_refit_ = 10.0F;
};

}  // namespace game
