// Draws lines and letters as strokes, within one pilot's rectangle.
#pragma once

#include <string_view>

#include "game/common/scene.h"

namespace game {

/// Points are from the middle of the rectangle, right and down, in hundredths of its shorter side.
class Pen {
 public:
  Pen(std::vector<Stroke>& strokes, const MyrRect& rect);

  void line(glm::vec2 from, glm::vec2 to, float radius, uint32_t color) const;
  /// `align` is the share of the text that lies to the left of `at`. It has capitals, digits and a few signs.
  void text(std::string_view text, glm::vec2 at, float height, uint32_t color, float align = 0.5F) const;

  /// The bottom right corner.
  [[nodiscard]] glm::vec2 corner() const { return half_size_ / unit_; }

 private:
  std::vector<Stroke>* strokes_;
  glm::vec2 half_size_;
  glm::vec2 middle_;
  float unit_;
};

}  // namespace game
