#include "viewer/modes.h"

#include <initializer_list>

namespace app::viewer {
namespace {

constexpr float kLegendEms = 17.0F;

struct Swatch {
  ImU32 color;
  const char* meaning;
};

struct Tick {
  float place;
  const char* label;
};

/// As myrRampColor in shaders/debug_colors.glsl.
ImU32 rampColor(float value) {
  const float position = 0.5F + (3.0F * value);
  const glm::vec3 color = 0.1F + (0.9F * glm::clamp(1.5F - glm::abs(position - glm::vec3(3, 2, 1)), 0.0F, 1.0F));
  return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1.0F});
}

void drawRamp(const char* meaning, std::initializer_list<Tick> ticks) {
  // The ramp is straight between these.
  constexpr int kPieces = 6;
  paragraph(meaning, kFaintColor, em(kLegendEms));
  const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
  const glm::vec2 size(em(kLegendEms), em(0.9F));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int i = 0; i < kPieces; ++i) {
    const float from = static_cast<float>(i) / kPieces;
    const float to = static_cast<float>(i + 1) / kPieces;
    list.AddRectFilledMultiColor(toIm(corner + (size * glm::vec2(from, 0))), toIm(corner + (size * glm::vec2(to, 1))),
                                 rampColor(from), rampColor(to), rampColor(to), rampColor(from));
  }
  for (const Tick& tick : ticks) {
    const float width = ImGui::CalcTextSize(tick.label).x;
    const float left = glm::clamp((tick.place * size.x) - (width / 2.0F), 0.0F, size.x - width);
    list.AddText(toIm(corner + glm::vec2(left, em(1.1F))), kTextColor, tick.label);
  }
  ImGui::Dummy({size.x, em(2.1F)});
}

void drawSwatches(std::initializer_list<Swatch> swatches) {
  for (const auto& [color, meaning] : swatches) {
    swatch(color);
    text(meaning);
  }
}

void drawMeaning(MyrMode mode) {
  constexpr ImU32 kBlue = IM_COL32(51, 115, 255, 255);
  constexpr ImU32 kGreen = IM_COL32(64, 217, 77, 255);
  constexpr ImU32 kYellow = IM_COL32(242, 217, 51, 255);
  constexpr ImU32 kRed = IM_COL32(242, 51, 38, 255);
  constexpr ImU32 kGrey = IM_COL32(166, 166, 166, 255);
  const std::initializer_list<Tick> levels{{0.0F, "0"}, {1.0F / 3, "5"}, {2.0F / 3, "10"}, {1.0F, "15"}};
  switch (mode) {
    case MYR_MODE_TRIANGLE:
      text("A colour for each drawn triangle.", kFaintColor);
      break;
    case MYR_MODE_CLUSTER:
      text("A colour for each cluster in the cut.", kFaintColor);
      break;
    case MYR_MODE_MATERIAL:
      text("A colour for each material. Click to name one.", kFaintColor);
      break;
    case MYR_MODE_LOD:
      drawRamp("0 is full detail, and each level halves the triangles.", levels);
      break;
    case MYR_MODE_MAX_LOD:
      drawRamp("The level of each mesh's root.", levels);
      break;
    case MYR_MODE_DISTANCE:
      drawRamp("Depth in the view.",
               {{0.0F, "10 cm"}, {0.25F, "1 m"}, {0.5F, "10 m"}, {0.75F, "100 m"}, {1.0F, "1 km"}});
      break;
    case MYR_MODE_OVERDRAW:
      drawRamp("How often each pixel was drawn.",
               {{0.0F, "1"}, {1.0F / 7, "2"}, {3.0F / 7, "4"}, {5.0F / 7, "6"}, {1.0F, "8+"}});
      break;
    case MYR_MODE_RASTERIZER:
      drawSwatches({{kGreen, "Compute, tiny clusters"},
                    {kBlue, "Compute, small clusters"},
                    {kYellow, "Compute, large clusters"},
                    {kRed, "Hardware"}});
      break;
    case MYR_MODE_RESIDENCY:
      drawSwatches({{kBlue, "Full detail"},
                    {kGreen, "The finer page is resident"},
                    {kGrey, "The finer page is not needed"},
                    {kRed, "The finer page is awaited"}});
      break;
    case MYR_MODE_TEXTURE_LEVEL:
      drawRamp("The finest mip level that is resident. It is darker where a finer one is wanted.",
               {{0.0F, "0"}, {0.25F, "2"}, {0.5F, "4"}, {0.75F, "6"}, {1.0F, "8+"}});
      break;
    case MYR_MODE_BASE_COLOR:
    case MYR_MODE_EMISSIVE:
    case MYR_MODE_SHEEN:
      text("After maps and paint, with no light.", kFaintColor);
      break;
    case MYR_MODE_NORMAL:
      text("Red, green and blue for the world's X, Y and Z.", kFaintColor);
      break;
    case MYR_MODE_OCCLUSION:
      text("The map's, and the view's ambient occlusion.", kFaintColor);
      break;
    case MYR_MODE_ROUGHNESS:
    case MYR_MODE_METALLIC:
    case MYR_MODE_CLEARCOAT:
    case MYR_MODE_TRANSMISSION:
      text("Black at 0 and white at 1, after maps and paint.", kFaintColor);
      break;
    default:
      break;
  }
}

}  // namespace

void drawLegend(MyrMode mode, const Area& picture) {
  if (mode == MYR_MODE_SHADED) return;
  // A narrow picture has no room for it beside the status, so there it goes above.
  const float lift = picture.size.x < em(52.0F) ? em(2.8F) : 0.0F;
  beginCard("legend", {picture.corner, picture.size - glm::vec2(0.0F, lift)}, {0.0F, 1.0F});
  text(kModeTitles.at(mode));
  drawMeaning(mode);
  ImGui::End();
}

}  // namespace app::viewer
