#include "viewer/graph.h"

#include <algorithm>
#include <array>
#include <functional>

#include "viewer/widgets.h"

namespace app::viewer {
namespace {

ImU32 colorOf(std::size_t series) {
  constexpr std::array kColors{IM_COL32(92, 164, 255, 255),  IM_COL32(255, 170, 80, 255),  IM_COL32(96, 204, 140, 255),
                               IM_COL32(240, 110, 120, 255), IM_COL32(176, 140, 250, 255), IM_COL32(236, 214, 96, 255),
                               IM_COL32(90, 208, 214, 255),  IM_COL32(236, 140, 204, 255), IM_COL32(164, 196, 96, 255),
                               IM_COL32(176, 184, 200, 255), IM_COL32(186, 130, 96, 255)};
  return kColors.at(series % kColors.size());
}

/// A name, and its value against the right edge.
void drawLine(const std::string& name, const std::string& value, ImU32 name_color) {
  text(name, name_color);
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                       ImGui::CalcTextSize(value.c_str()).x);
  text(value);
}

void drawBars(const Area& area, const std::vector<Series>& stack, double top) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::size_t count = stack.front().values.size();
  const auto leftOf = [&](std::size_t frame) {
    return area.corner.x + (area.size.x * static_cast<float>(kGraphFrames - count + frame) / kGraphFrames);
  };
  for (std::size_t frame = 0; frame < count; ++frame) {
    float bottom = area.corner.y + area.size.y;
    for (std::size_t i = 0; i < stack.size(); ++i) {
      const float height = area.size.y * static_cast<float>(stack[i].values[frame] / top);
      list.AddRectFilled({leftOf(frame), bottom - height}, {leftOf(frame + 1), bottom}, colorOf(i));
      bottom -= height;
    }
  }
}

}  // namespace

void drawGraph(const char* title, const std::vector<Series>& stack, std::string (*describe)(double)) {
  if (stack.empty() || stack.front().values.empty()) return;
  std::vector<double> totals(stack.front().values.size());
  for (const Series& series : stack) std::ranges::transform(totals, series.values, totals.begin(), std::plus{});
  const double top = std::ranges::max(totals);

  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.15F));
  const Area area{toGlm(ImGui::GetCursorScreenPos()) + glm::vec2(0.0F, ImGui::GetTextLineHeightWithSpacing()),
                  {ImGui::GetContentRegionAvail().x, em(3.2F)}};
  std::size_t shown = totals.size() - 1;
  if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(toIm(area.corner), toIm(area.corner + area.size))) {
    const float from_right = 1.0F - ((ImGui::GetMousePos().x - area.corner.x) / area.size.x);
    shown -= std::min(static_cast<std::size_t>(from_right * kGraphFrames), shown);
  }
  drawLine(title, describe(totals[shown]), kTextColor);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(toIm(area.corner), toIm(area.corner + area.size), IM_COL32(17, 18, 22, 255));
  if (top > 0.0) {
    drawBars(area, stack, 1.1 * top);
    const std::string label = "peak " + describe(top);
    list.AddRectFilled(toIm(area.corner), toIm(area.corner + toGlm(ImGui::CalcTextSize(label.c_str())) + em(0.3F)),
                       IM_COL32(17, 18, 22, 200));
    list.AddText(toIm(area.corner + em(0.15F)), kFaintColor, label.c_str());
  }
  ImGui::Dummy(toIm(area.size));

  for (std::size_t i = 0; i < stack.size() && stack.size() > 1; ++i) {
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    list.AddRectFilled(toIm(corner + em(0.2F)), toIm(corner + em(0.8F)), colorOf(i));
    ImGui::Dummy({em(0.6F), em(1.0F)});
    ImGui::SameLine();
    drawLine(stack[i].name, describe(stack[i].values[shown]), kFaintColor);
  }
  ImGui::PopStyleVar();
  ImGui::Dummy({0.0F, em(0.3F)});
}

}  // namespace app::viewer
