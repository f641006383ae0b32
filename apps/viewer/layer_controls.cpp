#include "viewer/layer_controls.h"

#include <glm/gtc/quaternion.hpp>

#include <filesystem>

#include "common/formatted.h"
#include "common/terminal.h"
#include "viewer/widgets.h"

namespace app::viewer {
namespace {

void editMaterial(std::string& material, const Contents& contents) {
  if (!ImGui::BeginCombo(row("Material").c_str(), material.empty() ? "Everything" : printable(material).c_str()))
    return;
  if (ImGui::Selectable("Everything", material.empty())) material.clear();
  for (const std::string& name : zoneNamesOf(contents)) {
    if (ImGui::Selectable((printable(name) + "##material").c_str(), name == material)) material = name;
  }
  ImGui::EndCombo();
}

/// Gives the pattern what its new kind needs, and nothing else.
void changeKind(Pattern& pattern, MyrPattern kind, const glm::vec3& zone_color) {
  pattern.kind = kind;
  pattern.image = kind == MYR_PATTERN_TEXTURE ? makeShape("hexagon") : nullptr;
  if (kind == MYR_PATTERN_NONE || kind == MYR_PATTERN_TEXTURE) {
    pattern.colors.clear();
  } else if (pattern.colors.empty()) {
    for (const glm::vec3& shade : {0.15F * zone_color, glm::mix(zone_color, glm::vec3(1.0F), 0.5F)}) {
      pattern.colors.push_back(srgbToLinear(linearToSrgb(shade)));
    }
  }
}

void editColors(std::vector<glm::vec3>& colors) {
  row("Colours");
  for (std::size_t i = 0; i < colors.size(); ++i) {
    colorPicker(formatted("##shade{}", i).c_str(), colors[i], ImGuiColorEditFlags_NoInputs);
    ImGui::SameLine();
  }
  const ImVec2 square(ImGui::GetFrameHeight(), ImGui::GetFrameHeight());
  ImGui::BeginDisabled(colors.size() == 1);
  if (ImGui::Button("-", square)) colors.pop_back();
  ImGui::EndDisabled();
  ImGui::SameLine();
  ImGui::BeginDisabled(colors.size() == MYR_MAX_PATTERN_COLORS);
  if (ImGui::Button("+", square)) colors.emplace_back(1.0F);
  ImGui::EndDisabled();
}

bool editPattern(Zone& zone, float span) {
  Pattern& pattern = zone.pattern;
  const auto kind = static_cast<MyrPattern>(dropDown("Pattern", pattern.kind, kPatternNames));
  if (kind != pattern.kind) {
    if (pattern.kind == MYR_PATTERN_NONE) pattern.size = 0.2F * span;
    changeKind(pattern, kind, zone.color);
  }
  if (kind == MYR_PATTERN_NONE) return false;

  lengthSlider("Scale", pattern.size, span);
  glm::vec3 across = pattern.direction;
  if (kind == MYR_PATTERN_STRIPES &&
      ImGui::SliderFloat3(row("Across").c_str(), &across.x, -1.0F, 1.0F, "%.1f", ImGuiSliderFlags_AlwaysClamp) &&
      across != glm::vec3(0.0F)) {
    pattern.direction = across;
  }
  if (kind != MYR_PATTERN_TEXTURE) {
    editColors(pattern.colors);
    return false;
  }
  row("Image");
  return ImGui::Button((nameOf(*pattern.image) + "###tile").c_str(), {-FLT_MIN, 0.0F});
}

template <typename Layer>
void editFinish(Layer& layer) {
  constexpr float kUsualGlow = 2.0F;
  layer.finish = static_cast<MyrFinish>(dropDown("Finish", layer.finish, kFinishNames));
  if (layer.finish != MYR_FINISH_GLOW) return;
  float glow = layer.glow > 0.0F ? layer.glow : kUsualGlow;
  if (slider("Glow", glow, 0.1F, 100.0F, "%.1f×", ImGuiSliderFlags_Logarithmic)) layer.glow = glow;
  hint("How many times its colour it gives off");
}

/// Turns the decal about its normal, from the way up that it would have by default.
void editTurn(Decal& decal) {
  const glm::vec3 normal = glm::normalize(decal.normal);
  const glm::vec3 toward = std::abs(normal.y) > 0.999F ? glm::vec3(0.0F, 0.0F, -1.0F) : glm::vec3(0.0F, 1.0F, 0.0F);
  const glm::vec3 left = glm::normalize(glm::cross(normal, toward));
  const glm::vec3 upright = glm::cross(left, normal);
  float degrees = decal.up == glm::vec3(0.0F)
                      ? 0.0F
                      : glm::degrees(std::atan2(glm::dot(decal.up, left), glm::dot(decal.up, upright)));
  if (slider("Turn", degrees, -179.0F, 180.0F, "%.0f°")) {
    decal.up = glm::angleAxis(glm::radians(degrees), normal) * upright;
  }
}

}  // namespace

std::string nameOf(const Art& art) {
  return printable(art.path.empty() ? art.shape : std::filesystem::path(art.path).filename().string());
}

Zone newZone(std::size_t index, float span) {
  constexpr std::array<glm::u8vec3, 4> kColors{{{200, 40, 36}, {240, 236, 224}, {36, 84, 170}, {240, 180, 30}}};
  return {.color = srgbToLinear(kColors.at(index % kColors.size())), .roughness = 0.4F, .wear_size = 0.03F * span};
}

bool editZone(Zone& zone, const Contents& contents, bool has_mask, float span) {
  editMaterial(zone.material, contents);
  if (has_mask) zone.mask = static_cast<MyrChannel>(dropDown("Mask", zone.mask, kChannelNames));
  colorPicker(row("Colour").c_str(), zone.color);
  slider("Metallic", zone.metallic, 0.0F, 1.0F);
  slider("Roughness", zone.roughness, 0.0F, 1.0F);
  editFinish(zone);
  constexpr float kUsualFlakeSize = 0.004F;
  float flake_size = zone.flake_size > 0.0F ? zone.flake_size : kUsualFlakeSize;
  if (zone.finish == MYR_FINISH_FLAKE && lengthSlider("Flakes", flake_size, 0.02F * span)) zone.flake_size = flake_size;
  slider("Wear", zone.wear, 0.0F, 1.0F);
  if (zone.wear > 0.0F) lengthSlider("Chips", zone.wear_size, span);
  const bool wants_image = editPattern(zone, span);
  if (zone.wear > 0.0F || zone.pattern.kind == MYR_PATTERN_CAMOUFLAGE || zone.pattern.kind == MYR_PATTERN_DIGITAL) {
    const std::uint32_t step = 1;
    ImGui::InputScalar(row("Seed").c_str(), ImGuiDataType_U32, &zone.seed, &step);
  }
  return wants_image;
}

void editDecal(Decal& decal, float span) {
  colorPicker(row("Colour").c_str(), decal.color);
  glm::vec2 size = decal.fullSize();
  if (lengthSlider("Size", size.y, span)) decal.size = {decal.size.x * size.y / decal.size.y, size.y};
  size = decal.fullSize();
  if (lengthSlider("Width", size.x, span)) decal.size.x = size.x;
  float depth = decal.depth > 0.0F ? decal.depth : std::max(size.x, size.y);
  if (lengthSlider("Depth", depth, span)) decal.depth = depth;
  hint("How far it reaches along its normal");
  editTurn(decal);
  slider("Opacity", decal.opacity, 0.0F, 1.0F);
  slider("Metallic", decal.metallic, 0.0F, 1.0F);
  slider("Roughness", decal.roughness, 0.0F, 1.0F);
  editFinish(decal);
  decal.mirrored = segments("Sides", decal.mirrored ? 1 : 0, std::array{"One", "Both"}) == 1;
  hint("Both: it is on the other side of x = 0 too");
}

}  // namespace app::viewer
