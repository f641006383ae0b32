// Small pieces of interface that the panels share. Those that edit a value return true if they changed it.
#pragma once

#include <imgui.h>

#include <glm/glm.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace app::viewer {

constexpr ImU32 kTextColor = IM_COL32(226, 229, 235, 255);
constexpr ImU32 kFaintColor = IM_COL32(146, 153, 168, 255);
constexpr ImU32 kAccentColor = IM_COL32(92, 164, 255, 255);
constexpr ImU32 kWarningColor = IM_COL32(255, 196, 84, 255);
constexpr ImU32 kErrorColor = IM_COL32(255, 112, 102, 255);

inline ImVec2 toIm(glm::vec2 vector) { return {vector.x, vector.y}; }
inline glm::vec2 toGlm(ImVec2 vector) { return {vector.x, vector.y}; }

/// A length in heights of the font, which follows the screen's density.
inline float em(float count) { return count * ImGui::GetFontSize(); }

/// A rectangle of the window.
struct Area {
  glm::vec2 corner{0.0F};
  glm::vec2 size{0.0F};
};

void text(std::string_view words, ImU32 color = kTextColor);
/// Wraps at the edge of the window, or else after `width`.
void paragraph(std::string_view words, ImU32 color = kFaintColor, float width = 0.0F);
/// For the item before.
void hint(std::string_view words);

/// Starts a row with a name on its left. The next item fills the rest, and takes the id that this returns.
std::string row(const char* name);
/// A row that only shows a value.
void fact(const char* name, std::string_view value, ImU32 color = kTextColor);
/// The width of each of `count` items that share what is left of a row.
float shareOfRow(std::size_t count);
/// A button that stays lit while `on`.
bool toggleButton(const char* label, bool on, float width = 0.0F);

bool slider(const char* name, float& value, float least, float most, const char* format = "%.2f",
            ImGuiSliderFlags flags = 0);
/// Edits radians as degrees, in which its limits are too.
bool angleSlider(const char* name, float& radians, float least, float most, const char* format,
                 ImGuiSliderFlags flags = 0);
/// For a length that may be anywhere from a thousandth of `scale` to a few times it.
bool lengthSlider(const char* name, float& value, float scale);
/// Edits a linear colour as sRGB.
bool colorPicker(const char* id, glm::vec3& color, ImGuiColorEditFlags flags = 0);

/// Buttons side by side, or a list that drops down. Each returns the index that is now chosen.
int segments(const char* name, int chosen, std::span<const char* const> labels);
int dropDown(const char* name, int chosen, std::span<const char* const> labels);

/// The same for a list of any length.
std::uint32_t chooseName(const char* name, std::uint32_t chosen, std::span<const std::string> labels);
bool onOff(const char* name, bool& on);
/// A small square of colour, after which the line goes on.
void swatch(ImU32 color);

/// A window that fills an area beside the picture. End it with ImGui::End.
void beginBar(const char* id, const Area& area);

struct TabPage {
  const char* label;
  bool raised;  ///< Brings it to the front.
  std::function<void()> panel;
};

/// Tabs that fill the row, over the panel of the one in front, which scrolls.
void tabs(std::span<const TabPage> pages);

/// A dark box over the picture that fits its contents. `anchor` is from 0 to 1 across the area. End it with ImGui::End.
/// One that is interactive takes the mouse, and lies over the others.
void beginCard(const char* id, const Area& area, glm::vec2 anchor, bool interactive = false);

/// As in 1.23 M.
std::string shortCount(double count);
/// As in 12.34 mm.
std::string shortLength(double metres);
/// Enough to show a thousandth of `scale`.
int decimalsFor(double scale);
/// As in 1.5, 0, -2.25, for a scene that is about `scale` across.
std::string shortPoint(const glm::dvec3& point, double scale);

}  // namespace app::viewer
