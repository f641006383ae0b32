#include "game/hud/pen.h"

#include <array>
#include <cctype>

namespace game {
namespace {

// A glyph joins the points of a keypad, which has 7 8 9 at the top. The pen lifts at a space.
constexpr std::string_view kCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-%/<>";
constexpr std::array<std::string_view, kCharacters.size()> kGlyphs{
    "1793 46", "1785631 45", "9713",    "1786321", "9713 45", "971 45", "971365", "71 93 46", "79 82 13",
    "9314",    "71 943",     "713",     "17593",   "1739",    "17931",  "17964",  "17931 53", "17964 53",
    "974631",  "79 82",      "7139",    "729",     "71539",   "73 91",  "759 52", "7913",     "17931 19",
    "782 13",  "796413",     "7931 56", "746 93",  "974631",  "971364", "792",    "17931 46", "647931",
    "46",      "19 77 33",   "19",      "842",     "862"};

}  // namespace

Pen::Pen(std::vector<Stroke>& strokes, const MyrRect& rect)
    : strokes_(&strokes),
      half_size_(glm::vec2(rect.width, rect.height) / 2.0F),
      middle_(glm::vec2(rect.x, rect.y) + half_size_),
      unit_(std::min(half_size_.x, half_size_.y) / 50.0F) {}

void Pen::line(glm::vec2 from, glm::vec2 to, float radius, uint32_t color) const {
  strokes_->push_back({middle_ + (unit_ * from), middle_ + (unit_ * to), unit_ * radius, color});
}

void Pen::text(std::string_view text, glm::vec2 at, float height, uint32_t color, float align) const {
  const glm::vec2 advance(0.9F * height, 0.0F);
  const glm::vec2 span = advance * (static_cast<float>(text.size()) - 1.0F);
  at -= align * span;
  if (!text.empty()) line(at, at + span, 1.05F * height, 0x0A121C78);
  for (const char character : text) {
    const std::size_t index = kCharacters.find(static_cast<char>(std::toupper(character)));
    const std::string_view glyph = index < kGlyphs.size() ? kGlyphs.at(index) : "";
    const auto point = [&](char key) {
      return at + (height * glm::vec2(0.28F, -0.5F) * glm::vec2(glm::ivec2((key - '1') % 3, (key - '1') / 3) - 1));
    };
    for (std::size_t i = 1; i < glyph.size(); ++i) {
      if (glyph[i - 1] != ' ' && glyph[i] != ' ') line(point(glyph[i - 1]), point(glyph[i]), 0.075F * height, color);
    }
    at += advance;
  }
}

}  // namespace game
