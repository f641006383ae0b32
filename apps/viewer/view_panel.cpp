#include "viewer/view_panel.h"

#include <algorithm>

#include "common/cameras.h"
#include "viewer/modes.h"

namespace app::viewer {
namespace {

void drawMode(Session& session) {
  const auto mode = static_cast<MyrMode>(dropDown("Colour", session.look().mode, kModeTitles));
  hint("Keys 1 to 9, and 0; [ and ] step through them all");
  if (mode != session.look().mode) session.setMode(mode);

  const float width = shareOfRow(2);
  if (toggleButton("Freeze the cut", session.scene()->frozenCamera().has_value(), width)) session.toggleFrozenCut();
  hint("Keeps the detail that this camera chose, so that you can fly around it (L)");
  ImGui::SameLine();
  if (toggleButton("Split view", session.scene()->ordinary() != nullptr, width)) session.toggleComparison();
  hint("Draws the source as ordinary meshes on the right (V)");
}

void drawPicture(Session& session) {
  ImGui::SeparatorText("Picture");
  Look look = session.look();
  look.pipeline = static_cast<MyrPipeline>(segments("Pipeline", look.pipeline, std::array{"Deferred", "Forward"}));
  look.samples = segments("Samples", look.samples == 1 ? 0 : 1, std::array{"1", "4"}) == 0 ? 1 : 4;
  ImGui::BeginDisabled(lightingIn(look).background == MYR_BACKGROUND_TRANSPARENT);
  const bool toggled = onOff("Temporal AA", look.temporal_antialiasing);
  ImGui::EndDisabled();
  if (toggled || look.pipeline != session.look().pipeline || look.samples != session.look().samples) {
    session.setLook(look);
  }

  const ViewOptions& options = session.options();
  const auto raster =
      static_cast<MyrRaster>(dropDown("Rasteriser", options.raster, std::array{"Auto", "Compute", "Hardware"}));
  bool occlusion = !options.no_occlusion;
  onOff("Cull hidden", occlusion);
  if (raster != options.raster || occlusion == options.no_occlusion) session.setDrawing(raster, occlusion);

  float percent = 100.0F * session.preferences.resolution;
  if (slider("Resolution", percent, 25.0F, 100.0F, "%.0f%%")) session.preferences.resolution = percent / 100.0F;
  hint("Fewer pixels keep a slow device lively");
}

/// The options that give `myriad render` the same view.
std::string cameraOptions(const Navigator& navigator) {
  const Eye eye(navigator.camera());
  const auto point = [&](const glm::dvec3& place) {
    std::string words = shortPoint(place, 0.1 * navigator.distance());
    std::erase(words, ' ');
    return words;
  };
  return formatted("--eye={} --target={} --fov={:.4g}", point(eye.position),
                   point(eye.position + (eye.forward * navigator.distance())), glm::degrees(eye.lens.vertical_fov));
}

void drawCamera(Session& session) {
  ImGui::SeparatorText("Camera");
  Preferences& preferences = session.preferences;
  preferences.flying = segments("Drag to", preferences.flying ? 1 : 0, std::array{"Orbit", "Fly"}) == 1;
  if (preferences.flying)
    slider("Speed", preferences.flying_speed, 0.01F, 100.0F, "%.2f", ImGuiSliderFlags_Logarithmic);

  const MyrCamera& camera = session.navigator().camera();
  auto degrees = static_cast<float>(glm::degrees(camera.vertical_fov));
  if (camera.orthographic_height == 0.0 && slider("Field", degrees, 5.0F, 120.0F, "%.0f°")) {
    session.steer().setFieldOfView(glm::radians(degrees));
  }

  const Contents& contents = session.scene()->model()->contents;
  if (!contents.cameras.empty() && ImGui::BeginCombo(row("Go to").c_str(), "A scene camera")) {
    const std::vector<std::string> names = cameraNames(contents);
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (ImGui::Selectable(formatted("{}##{}", printable(names[i]), i).c_str())) session.jumpTo(contents.cameras[i]);
    }
    ImGui::EndCombo();
  }

  const float width = shareOfRow(2);
  if (ImGui::Button("Frame all", {width, 0.0F})) session.frameScene();
  hint("Shift+F");
  ImGui::SameLine();
  if (ImGui::Button("Copy view", {width, 0.0F})) {
    const std::string options = cameraOptions(session.navigator());
    ImGui::SetClipboardText(options.c_str());
    session.notices().add(Notices::Kind::kNews, "copied " + options);
  }
  hint("Copies the options that give `myriad render` this camera");
}

}  // namespace

void ViewPanel::draw(Session& session) {
  drawMode(session);
  drawDetail(session);
  drawPicture(session);
  drawCamera(session);
}

void ViewPanel::drawDetail(Session& session) {
  ImGui::SeparatorText("Detail");
  Look look = session.look();
  if (slider("Error", look.pixel_error, 0.0F, 64.0F, "%.1f pixels", ImGuiSliderFlags_Logarithmic)) {
    session.setLook(look);
  }
  hint("No drawn surface is further than this from the source; 0 is full detail");

  const MyrRendererStats& stats = session.scene()->stats().scene;
  geometry_budget_.draw(session, "Budget", &ViewOptions::budget_mib, stats.geometry_bytes);
  hint("All the GPU memory for geometry. Letting go starts a new renderer, which streams afresh.");
  texture_budget_.draw(session, "Textures", &ViewOptions::texture_budget_mib, stats.texture_budget_bytes);
  hint("The most GPU memory for textures. Short of it, they get blurrier.");
}

void ViewPanel::BudgetSlider::draw(Session& session, const char* label, double ViewOptions::* option,
                                   std::uint64_t bytes) {
  const bool busy = session.jobs().status().has_value();
  float budget = held_mib.value_or(static_cast<float>(bytes) / (1U << 20U));
  ImGui::BeginDisabled(busy);
  if (slider(label, budget, 2.0F, 4096.0F, "%.0f MiB", ImGuiSliderFlags_Logarithmic)) held_mib = budget;
  if (ImGui::IsItemDeactivatedAfterEdit()) {
    session.setBudget(option, budget);
  } else if (!ImGui::IsItemActive() && !busy) {
    held_mib.reset();
  }
  ImGui::EndDisabled();
}

}  // namespace app::viewer
