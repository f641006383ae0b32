#include "viewer/overlays.h"

#include <glm/gtc/type_ptr.hpp>

#include <array>

#include "viewer/sketch.h"

namespace app::viewer {
namespace {

std::string nameOrNumber(const char* name, std::size_t index) {
  return name != nullptr && *name != '\0' ? formatted("{:.32}", printable(name)) : std::to_string(index);
}

std::string costOf(const FrameStats& stats) {
  const double ms = stats.scene.update_ms + stats.view.visibility_ms + stats.view.shadows_ms + stats.view.shading_ms;
  return formatted("{:.{}f} ms", ms, ms < 10.0 ? 2 : 0);
}

void drawHalf(const char* title, const FrameStats& stats, const Area& half, float side) {
  beginCard(title, half, {side, 0.0F});
  text(title);
  text(formatted("{} triangles, {}", shortCount(static_cast<double>(stats.view.drawn_triangles)), costOf(stats)),
       kFaintColor);
  ImGui::End();
}

void drawJob(Jobs& jobs, float width) {
  const std::optional<Jobs::Status> status = jobs.status();
  if (!status) return;
  paragraph(printable(status->title), kTextColor, width);
  // Below zero, the bar sweeps to and fro.
  ImGui::ProgressBar(status->fraction.value_or(-static_cast<float>(ImGui::GetTime())), {width - em(5.0F), 0.0F});
  ImGui::SameLine();
  ImGui::PushID(&jobs);
  if (ImGui::Button("Cancel")) jobs.cancel();
  ImGui::PopID();
}

}  // namespace

void drawStatus(const Session& session, const Area& picture) {
  const Scene& scene = *session.scene();
  const FrameStats& stats = scene.stats();
  if (scene.ordinary()) {
    const glm::vec2 left(session.preferences.divider * picture.size.x, 0.0F);
    const bool painted = !scene.liveries().empty();
    drawHalf("Virtual", stats, {picture.corner, {left.x, picture.size.y}}, 1.0F);
    drawHalf(painted ? "Ordinary, unpainted" : "Ordinary", scene.ordinaryStats(),
             {picture.corner + left, picture.size - left}, 0.0F);
  }

  beginCard("status", picture, {1.0F, 1.0F});
  const auto flag = [](std::string_view words, ImU32 color) {
    text(words, color);
    ImGui::SameLine(0.0F, em(1.0F));
  };
  if (scene.isCompiling()) flag("compiling shaders", kAccentColor);
  if (!session.visibility.showsAll())
    flag(session.visibility.isIsolating() ? "isolated" : "parts hidden", kWarningColor);
  if (scene.frozenCamera()) flag("cut frozen", kWarningColor);
  if (stats.scene.settled && stats.scene.texture_levels_short > 0) flag("textures over budget", kWarningColor);
  if (!stats.view.settled || (!stats.scene.settled && stats.scene.texture_levels_short > 0)) {
    flag("streaming", kAccentColor);
  } else if (stats.view.achieved_pixel_error > std::max(session.look().pixel_error, 1.0e-6F)) {
    flag(formatted("over budget: {:.1f} pixels", stats.view.achieved_pixel_error), kWarningColor);
  }
  const std::string of_scene =
      stats.scene.scene_triangles == 0 ? "" : " of " + shortCount(static_cast<double>(stats.scene.scene_triangles));
  flag(formatted("{}{} triangles", shortCount(static_cast<double>(stats.view.drawn_triangles)), of_scene), kTextColor);
  text(costOf(stats), kFaintColor);
  ImGui::End();
}

void drawPick(const Session& session, const Area& picture) {
  if (!session.picked) return;
  const Model& model = *session.scene()->model();
  const auto& [pick, node, entry, actor, wearer, paint_from_world] = *session.picked;
  Sketch(session.navigator().camera(), picture).mark(glm::make_vec3(pick.position), kWarningColor);

  const glm::vec2 drop(0.0F, session.scene()->ordinary() ? em(4.2F) : 0.0F);  // clear of the halves' names
  beginCard("selection", {picture.corner + drop, picture.size - drop}, {1.0F, 0.0F});
  fact("Instance", formatted("{:.32}", model.outline[entry].name));
  if (model.asset) {
    const auto mesh = get<MyrMeshInfo>(myrGetMeshInfo, model.asset.get(), node.mesh);
    fact("Mesh", nameOrNumber(mesh.name, node.mesh));
    fact("Triangles", withCommas(mesh.source_triangles));
    const std::uint32_t material = model.materialUnder(session.presentation().variant, pick.material);
    fact("Material", nameOrNumber(model.contents.materials.at(material).name, material));
    fact("Level", formatted("{} of 0 to {}", pick.level, mesh.levels - 1));
  }
  fact("Position", shortPoint(glm::make_vec3(pick.position), session.navigator().distance()));
  if (wearer) {
    const glm::dvec3 painted = paint_from_world * glm::dvec4(glm::make_vec3(pick.position), 1.0);
    fact("In livery", shortPoint(painted, model.wearers.all[*wearer].span()));
  }
  ImGui::End();
}

void drawPusher(const Session& session, const Area& picture) {
  if (const std::optional<World::Pusher>& pusher = session.scene()->world()->pusher()) {
    Sketch(session.navigator().camera(), picture).ball(pusher->to, pusher->radius, kWarningColor);
  }
}

void drawShot(const Session& session, const Area& picture) {
  const World& world = *session.scene()->world();
  const std::optional<MyrHit>& shot = world.lastShot();
  if (!shot) return;
  if (shot->hit) {
    const Sketch sketch(session.navigator().camera(), picture);
    const glm::dvec3 point = glm::make_vec3(shot->position);
    sketch.line(point, point + (glm::dvec3(glm::make_vec3(shot->normal)) * 0.05 * shot->distance), kErrorColor);
    sketch.mark(point, kErrorColor);
  }

  const Model& model = *session.scene()->model();
  beginCard("shot", picture, {1.0F, 0.0F});
  if (shot->hit) {
    const std::optional<std::size_t> index = world.indexOf(shot->instance);
    if (index) {
      const std::uint32_t mesh = model.contents.instances[*index].mesh;
      fact("Mesh", nameOrNumber(get<MyrMeshInfo>(myrGetMeshInfo, model.asset.get(), mesh).name, mesh));
    }
    fact("Material", nameOrNumber(model.contents.materials.at(shot->material).name, shot->material));
    if (shot->joint != MYR_NONE) fact(index ? "Piece" : "Joint", std::to_string(shot->joint));
    fact("Distance", formatted("{:.2f} m", shot->distance));
    fact("Within", formatted("{:.2g} mm", 1000.0F * shot->error));
  } else {
    text("Missed");
  }
  ImGui::End();
}

void drawFrozenCamera(const Session& session, const Area& picture) {
  const std::optional<MyrCamera>& frozen = session.scene()->frozenCamera();
  if (!frozen) return;
  const Contents& contents = session.scene()->model()->contents;
  const Eye eye(*frozen);
  const double depth = 0.3 * glm::distance(eye.position, (contents.bounds_min + contents.bounds_max) / 2.0);
  const auto cornerAt = [&](double along, std::size_t corner) {
    constexpr std::array<glm::dvec2, 4> kCorners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    const glm::dvec2 offset = kCorners.at(corner % 4) * eye.halfHeightAt(along);
    return eye.position + (eye.forward * along) + (eye.right * offset.x * double{picture.size.x / picture.size.y}) +
           (eye.up * offset.y);
  };
  const Sketch sketch(session.navigator().camera(), picture);
  sketch.mark(eye.position, kWarningColor);
  for (std::size_t corner = 0; corner < 4; ++corner) {
    sketch.line(cornerAt(0.0, corner), cornerAt(depth, corner), kWarningColor);
    sketch.line(cornerAt(depth, corner), cornerAt(depth, corner + 1), kWarningColor);
  }
}

void drawMessages(Session& session, const Area& picture) {
  const bool job = session.jobs().status() || session.environmentJobs().status();
  const std::vector<Notices::Notice> notices = session.notices().current();
  if (!job && notices.empty()) return;
  const float width = std::clamp(picture.size.x - em(4.0F), em(8.0F), em(30.0F));
  // Above the status; or in the middle, where there is nothing else to see.
  const glm::vec2 anchor(0.5F, job && session.scene() == nullptr ? 0.5F : 1.0F);
  beginCard("messages", {picture.corner, picture.size - glm::vec2(0.0F, em(3.0F))}, anchor, true);
  for (const Notices::Notice& notice : notices) {
    constexpr std::array kColors{kTextColor, kWarningColor, kErrorColor};
    paragraph(notice.text, kColors.at(static_cast<std::size_t>(notice.kind)), width);
    if (ImGui::IsItemClicked()) session.notices().dismiss(notice.text);
    hint("Click to dismiss");
  }
  drawJob(session.jobs(), width);
  drawJob(session.environmentJobs(), width);
  ImGui::End();
}

void drawHelp(const Area& picture) {
  constexpr std::array<std::array<const char*, 2>, 25> kLines{{
      {"Drag", "Orbit, or look around"},
      {"Right drag", "Pan"},
      {"Wheel", "Zoom, or set the flying speed"},
      {"Click", "Select; twice, to orbit that point"},
      {"WASD, Q, E", "Move; faster with Shift"},
      {"C", "Orbit or fly"},
      {"F", "Frame the selection; with Shift, the scene"},
      {"Ctrl+F", "Search the tree"},
      {"Ctrl+H", "Hide the selection"},
      {"I, U", "Isolate it; show all"},
      {"K, T", "Section, measure"},
      {"1 to 9, 0", "What colour shows"},
      {"[, ]", "The mode before, and the next"},
      {"L", "Freeze the cut"},
      {"V", "Split view"},
      {"N", "Place decals"},
      {"R", "A random livery"},
      {"B, X, M", "Push plants, fire, mend"},
      {"P", "Screenshot"},
      {"H", "Hide the interface"},
      {"F1 to F7", "Help, and each tab"},
      {"F8", "The inspector"},
      {"Space", "Play or pause"},
      {"Ctrl+O, Q", "Open, quit"},
      {"Ctrl+S, Z", "Save the livery, undo"},
  }};
  beginCard("help", picture, {0.5F, 0.5F});
  for (const auto& [keys, effect] : kLines) fact(keys, effect);
  ImGui::End();
}

}  // namespace app::viewer
