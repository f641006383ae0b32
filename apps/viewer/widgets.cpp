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
constexpr int kListedAtOnce = 20;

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

bool angleSlider(const char* name, float& radians, float least, float most, const char* format,
                 ImGuiSliderFlags flags) {
  float degrees = glm::degrees(radians);
  if (!slider(name, degrees, least, most, format, flags)) return false;
  radians = glm::radians(degrees);
  return true;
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
  ImGui::Combo(row(name).c_str(), &chosen, labels.data(), static_cast<int>(labels.size()), kListedAtOnce);
  return chosen;
}

std::uint32_t chooseName(const char* name, std::uint32_t chosen, std::span<const std::string> labels) {
  const auto labelAt = [](void* all, int i) { return static_cast<decltype(labels)*>(all)->begin()[i].c_str(); };
  auto index = static_cast<int>(chosen);
  ImGui::Combo(row(name).c_str(), &index, labelAt, &labels, static_cast<int>(labels.size()), kListedAtOnce);
  return static_cast<std::uint32_t>(index);
}

bool onOff(const char* name, bool& on) {
  ImGui::BeginGroup();  // so that a hint is for the whole row
  const bool before = std::exchange(on, segments(name, on ? 1 : 0, std::array{"Off", "On"}) == 1);
  ImGui::EndGroup();
  return on != before;
}

void swatch(ImU32 color) {
  const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(toIm(corner), toIm(corner + em(1.0F)), color, em(0.2F));
  list.AddRect(toIm(corner), toIm(corner + em(1.0F)), ImGui::GetColorU32(ImGuiCol_Border), em(0.2F));
  ImGui::Dummy({em(1.0F), em(1.0F)});
  ImGui::SameLine();
}

void beginBar(const char* id, const Area& area) {
  ImGui::SetNextWindowPos(toIm(area.corner));
  ImGui::SetNextWindowSize(toIm(area.size));
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void tabs(std::span<const TabPage> pages) {
  const float gap = std::floor(em(0.14F));
  float spare = ImGui::GetContentRegionAvail().x + gap;
  for (const TabPage& page : pages) spare -= ImGui::CalcTextSize(page.label).x + gap;
  const float padding = std::max(std::floor(spare / static_cast<float>(2 * pages.size())), 0.0F);

  const TabPage* front = nullptr;
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, padding);
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemInnerSpacing, gap);
  if (ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_FittingPolicyShrink)) {
    for (const TabPage& page : pages) {
      ImGui::SetNextItemWidth(ImGui::CalcTextSize(page.label).x + (2.0F * padding));
      if (!ImGui::BeginTabItem(page.label, nullptr, page.raised ? ImGuiTabItemFlags_SetSelected : 0)) continue;
      front = &page;
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }
  ImGui::PopStyleVar(2);
  if (front == nullptr) return;
  ImGui::Spacing();
  ImGui::BeginChild(front->label);
  front->panel();
  ImGui::EndChild();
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

std::string shortLength(double metres) {
  if (metres >= 1000.0) return formatted("{:.5g} km", metres / 1000.0);
  return metres >= 1.0 ? formatted("{:.4g} m", metres) : formatted("{:.4g} mm", 1000.0 * metres);
}

int decimalsFor(double scale) {
  return std::clamp(3 - static_cast<int>(std::floor(std::log10(std::max(scale, 1.0e-12)))), 0, 15);
}

std::string shortPoint(const glm::dvec3& point, double scale) {
  return formatted("{0:.{3}f}, {1:.{3}f}, {2:.{3}f}", point.x, point.y, point.z, decimalsFor(scale));
}

}  // namespace app::viewer
