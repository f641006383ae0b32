#include "viewer/light_panel.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <filesystem>

#include "common/terminal.h"
#include "viewer/widgets.h"

namespace app::viewer {
namespace {

bool editSunDirection(MyrLighting& lighting) {
  const glm::vec3 sun = glm::normalize(glm::make_vec3(lighting.sun_direction));
  glm::vec2 degrees = glm::degrees(glm::vec2(std::atan2(sun.x, sun.z), std::asin(std::clamp(sun.y, -1.0F, 1.0F))));
  bool turned = slider("Around", degrees.x, -179.0F, 180.0F, "%.0f°");
  turned |= slider("Height", degrees.y, -10.0F, 89.0F, "%.0f°");
  if (!turned) return false;
  const glm::vec2 sine = glm::sin(glm::radians(degrees));
  const glm::vec2 cosine = glm::cos(glm::radians(degrees));
  std::ranges::copy(std::array{sine.x * cosine.y, sine.y, cosine.x * cosine.y}, lighting.sun_direction);
  return true;
}

bool editSun(Look& look, MyrLighting& lighting, const Scene& scene) {
  enum Sun : std::uint8_t { kOff, kOurs, kModels };
  constexpr std::array kSuns{"Off", "On", "Model's"};
  ImGui::SeparatorText("Sun");
  const bool has_directional = scene.lights().hasDirectional();
  int before = glm::make_vec3(lighting.sun_color) == glm::vec3(0.0F) ? kOff : kOurs;
  if (has_directional && look.lights.on && look.lights.as_sun) before = kModels;
  if (look.sun_strength == 0.0F) before = kOff;
  const int sun = segments("Sun", before, std::span(kSuns).first(has_directional ? 3 : 2));
  bool changed = sun != before;
  if (changed) {
    look.sun_strength = sun == kOff ? 0.0F : 1.0F;
    if (sun == kOurs) std::ranges::copy(get<MyrLighting>(myrGetDefaultLighting).sun_color, lighting.sun_color);
    if (has_directional && sun != kOff) look.lights.as_sun = sun == kModels;
    look.lights.on = look.lights.on || sun == kModels;
  }

  ImGui::BeginDisabled(sun == kOff);
  changed |= slider("Strength", look.sun_strength, 0.02F, 20.0F, "%.2f×", ImGuiSliderFlags_Logarithmic);
  MyrLighting drawn = scene.lighting();
  ImGui::BeginDisabled(sun == kModels);
  changed |= editSunDirection(sun == kModels ? drawn : lighting);
  ImGui::EndDisabled();
  ImGui::BeginDisabled(!look.shadows || !look.soft_shadows);
  changed |= angleSlider("Radius", lighting.sun_radius, 0.05F, 28.0F, "%.2f°", ImGuiSliderFlags_Logarithmic);
  ImGui::EndDisabled();
  hint("A larger sun gives softer shadows, if they are soft. The real one's is 0.27°.");
  ImGui::EndDisabled();
  return changed;
}

void chooseEnvironment(Session& session, const std::function<void()>& ask_for_environment) {
  ImGui::SeparatorText("Environment");
  const std::shared_ptr<const Environment> environment = session.presentation().environment;
  const std::string name =
      environment ? printable(std::filesystem::path(environment->path).filename().string()) : "Open...";
  const float side = ImGui::GetFrameHeight();
  row("Image");
  if (ImGui::Button((name + "###environment").c_str(), {environment ? -side - em(0.15F) : -FLT_MIN, 0.0F})) {
    ask_for_environment();
  }
  hint("An equirectangular .hdr or .exr; dropping one does too");
  if (!environment) return;
  ImGui::SameLine(0.0F, em(0.15F));
  if (ImGui::Button("×", {side, side})) session.setEnvironment(nullptr);
  hint("Back to the sky");
}

bool editSurroundings(MyrLighting& lighting, bool has_environment) {
  ImGui::BeginDisabled(!has_environment);
  bool changed = angleSlider("Rotation", lighting.environment_rotation, -180.0F, 180.0F, "%.0f°");
  changed |= slider("Intensity", lighting.environment_intensity, 0.01F, 100.0F, "%.2f×", ImGuiSliderFlags_Logarithmic);
  ImGui::EndDisabled();

  const int before = lighting.background == MYR_BACKGROUND_SKY ? 0 : 1;
  const int background = segments("Background", before, std::array{has_environment ? "Image" : "Sky", "Colour"});
  if (background != before) lighting.background = background == 0 ? MYR_BACKGROUND_SKY : MYR_BACKGROUND_COLOR;
  glm::vec3 color = glm::make_vec3(lighting.background_color);
  if (lighting.background == MYR_BACKGROUND_COLOR && colorPicker(row("Colour").c_str(), color)) {
    std::copy_n(glm::value_ptr(color), 3, lighting.background_color);
    changed = true;
  }
  return changed || background != before;
}

bool editModelLights(LightUse& use, const ModelLights& lights) {
  if (lights.all().empty()) return false;
  ImGui::SeparatorText(formatted("The model's lights: {}", withCommas(lights.all().size())).c_str());
  bool changed = onOff("Lights", use.on);
  // About the fitted scale, since files differ by many powers of ten.
  float stops = std::log2(std::max(use.scale.value_or(lights.fittedScale()) / lights.fittedScale(), 1.0e-30F));
  ImGui::BeginDisabled(!use.on);
  if (slider("Brightness", stops, -8.0F, 8.0F, "%+.1f stops")) {
    use.scale = lights.fittedScale() * std::exp2(stops);
    changed = true;
  }
  ImGui::EndDisabled();
  hint(formatted("They have {:.3g} times the intensity that the file gives", use.scale.value_or(lights.fittedScale())));
  return changed;
}

bool editShade(Look& look) {
  ImGui::SeparatorText("Shade");
  const int softness = look.soft_shadows ? 2 : 1;
  const int before = look.shadows ? softness : 0;
  const int shadows = segments("Shadows", before, std::array{"Off", "Sharp", "Soft"});
  look.shadows = shadows > 0;
  if (look.shadows) look.soft_shadows = shadows == 2;
  const bool toggled = onOff("Occlusion", look.ambient_occlusion);
  hint("Ambient occlusion: corners and creases get less of the sky's light");
  return toggled || shadows != before;
}

}  // namespace

void drawLightPanel(Session& session, const std::function<void()>& ask_for_environment) {
  const Scene& scene = *session.scene();
  Look look = session.look();
  MyrLighting lighting = lightingIn(look);
  bool changed = slider("Exposure", lighting.exposure, -10.0F, 10.0F, "%+.1f stops");
  changed |= editSun(look, lighting, scene);
  chooseEnvironment(session, ask_for_environment);
  changed |= editSurroundings(lighting, scene.lighting().environment.value != 0);
  changed |= editModelLights(look.lights, scene.lights());
  changed |= editShade(look);
  look.lighting = lighting;
  if (changed) session.setLook(look);
}

}  // namespace app::viewer
