#include "viewer/widgets.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/formatted.h"
#include "paint/livery.h"

namespace app::viewer {
namespace {

constexpr float kNameEms = 6.6F;

}  // namespace

void text(std::string_view words, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(std::to_address(words.begin()), std::to_address(words.end()));
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, ImU32 color, float width) {
  ImGui::PushTextWrapPos(width > 0.0F ? ImGui::GetCursorPosX() + width : 0.0F);
  text(words, color);
  ImGui::PopTextWrapPos();
}

void hint(std::string_view words) {
  if (!ImGui::BeginItemTooltip()) return;
  paragraph(words, kTextColor, em(22.0F));
  ImGui::EndTooltip();
}

std::string row(const char* name) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(name, kFaintColor);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + em(kNameEms));
  ImGui::SetNextItemWidth(-FLT_MIN);
  return formatted("##{}", name);
}

void fact(const char* name, std::string_view value, ImU32 color) {
  const float start = ImGui::GetCursorPosX();
  text(name, kFaintColor);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + em(kNameEms));
  text(value, color);
}

float shareOfRow(std::size_t count) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  return std::floor(((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count)) - gap);
}

bool toggleButton(const char* label, bool on, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(on ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        ImGui::GetStyleColorVec4(on ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
  const bool pressed = ImGui::Button(label, {width, 0.0F});
  ImGui::PopStyleColor(2);
  return pressed;
}

bool slider(const char* name, float& value, float least, float most, const char* format, ImGuiSliderFlags flags) {
  return ImGui::SliderFloat(row(name).c_str(), &value, least, most, format, flags | ImGuiSliderFlags_AlwaysClamp);
}

bool lengthSlider(const char* name, float& value, float scale) {
  const float least = 1.0e-3F * scale;
  // A logarithmic slider cannot go below the last decimal of its format.
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(least))), 0, 12);
  return slider(name, value, least, 4.0F * scale, formatted("%.{}f", decimals).c_str(), ImGuiSliderFlags_Logarithmic);
}

bool colorPicker(const char* id, glm::vec3& color, ImGuiColorEditFlags flags) {
  glm::vec3 srgb = glm::vec3(linearToSrgb(color)) / 255.0F;
  if (!ImGui::ColorEdit3(id, &srgb.r, flags | ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_PickerHueWheel)) {
    return false;
  }
  color = srgbToLinear(glm::round(glm::clamp(srgb, 0.0F, 1.0F) * 255.0F));
  return true;
}

int segments(const char* name, int chosen, std::span<const char* const> labels) {
  ImGui::PushID(row(name).c_str());
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, em(0.15F));
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0.0F);
  const float width = shareOfRow(labels.size());
  const int before = chosen;
  for (int i = 0; std::cmp_less(i, labels.size()); ++i) {
    if (i > 0) ImGui::SameLine();
    if (toggleButton(labels[static_cast<std::size_t>(i)], i == before, width)) chosen = i;
  }
  ImGui::PopStyleVar(2);
  ImGui::PopID();
  return chosen;
}

int dropDown(const char* name, int chosen, std::span<const char* const> labels) {
  ImGui::Combo(row(name).c_str(), &chosen, labels.data(), static_cast<int>(labels.size()), 16);
  return chosen;
}

void beginCard(const char* id, const Area& area, glm::vec2 anchor, bool interactive) {
  const float margin = em(0.7F);
  ImGui::SetNextWindowPos(toIm(area.corner + margin + ((area.size - (2.0F * margin)) * anchor)), ImGuiCond_Always,
                          toIm(anchor));
  ImGui::SetNextWindowBgAlpha(0.88F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.4F));
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav |
                   (interactive ? 0 : ImGuiWindowFlags_NoInputs));
  if (interactive && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  }
  ImGui::PopStyleVar();
}

std::string shortCount(double count) {
  for (const char* unit : {"", " k", " M"}) {
    if (count < 999.5) return formatted("{:.3g}{}", count, unit);
    count /= 1000.0;
  }
  return formatted("{:.1f} G", count);
}

std::string shortPoint(const glm::dvec3& point, double scale) {
  const int decimals = std::clamp(3 - static_cast<int>(std::floor(std::log10(std::max(scale, 1.0e-12)))), 0, 15);
  return formatted("{0:.{3}f}, {1:.{3}f}, {2:.{3}f}", point.x, point.y, point.z, decimals);
}

}  // namespace app::viewer
