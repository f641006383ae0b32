#include "viewer/world_panel.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <utility>

#include "common/terminal.h"

namespace app::viewer {
namespace {

constexpr float kLeastRadius = 0.01F;

/// From the camera through a place of the picture. Its `to` is as deep as the pivot.
MyrRay rayThrough(const Navigator& navigator, const Area& picture, glm::vec2 place) {
  const Eye eye(navigator.camera());
  const glm::dvec2 offset = (place - 0.5F) * picture.size / picture.size.y;
  MyrRay ray = segment(eye.unproject(offset, eye.lens.near_plane), eye.unproject(offset, navigator.distance()));
  ray.endless = true;
  return ray;
}

void drawWind(Scene& scene) {
  const Wind& wind = scene.world()->wind();
  Wind changed = wind;
  ImGui::SeparatorText("Wind");
  slider("Speed", changed.speed, 0.0F, kFastestWind, "%.1f m/s", ImGuiSliderFlags_AlwaysClamp);
  angleSlider("Toward", changed.heading, -180.0F, 180.0F, "%.0f°");
  hint("0 is +X, and 90 is +Z");
  slider("Gusts", changed.gusts, 0.0F, 1.0F, "%.2f", ImGuiSliderFlags_AlwaysClamp);
  if (changed != wind) scene.changeWorld().setWind(changed);
}

}  // namespace

void WorldPanel::reset(const Contents& contents) {
  const auto diagonal = static_cast<float>(glm::distance(contents.bounds_min, contents.bounds_max));
  tool = Tool::kNone;
  power_ = {.radius = std::clamp(0.1F * diagonal, kLeastRadius, World::Blast().radius)};
}

void WorldPanel::mend(Session& session) {
  if (session.scene()->world() == nullptr) return;
  session.notices().attempt([&] { session.scene()->changeWorld().restore({}); });
}

void WorldPanel::draw(Session& session) {
  drawTools(session);
  const World& world = *session.scene()->world();
  if (world.hasPlants()) drawWind(*session.scene());
  ImGui::SeparatorText("Damage");
  fact("Plants", withCommas(world.countBrokenPlants()));
  fact("Pieces", withCommas(world.countLostPieces()));
}

void WorldPanel::drawTools(Session& session) {
  const float width = shareOfRow(3);
  if (toggleButton("Push", tool == Tool::kPush, width)) toggle(Tool::kPush);
  hint("Drag a ball through the plants (B)");
  ImGui::SameLine();
  if (toggleButton("Fire", tool == Tool::kFire, width)) toggle(Tool::kFire);
  hint("Click to shoot (X)");
  ImGui::SameLine();
  if (toggleButton("Mend", false, width)) mend(session);
  hint("Stand every plant up, and put every piece back (M)");

  constexpr ImGuiSliderFlags kFlags = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;
  slider("Radius", power_.radius, kLeastRadius, 30.0F, "%.2f m", kFlags);
  hint("Of the ball, and of a shot's blast");
  slider("Force", power_.force, 1.0F, 1.0e7F, "%.0f N", kFlags);
  hint("A plant bends, or breaks if this is more than its strength");
}

void WorldPanel::advance(Session& session) {
  Scene& scene = *session.scene();
  const World& world = *scene.world();
  const std::optional<Cast>& cast = scene.cast();
  // Pausing a cast stops the wind too.
  const bool windy = world.hasPlants() && world.wind().speed > 0.0F;
  const bool moving = world.isStirred() || (cast && cast->isAnimated() ? session.playing : windy);
  const double seconds = clock_.step(moving, kStepSeconds);
  if (moving) session.notices().attempt([&] { scene.changeWorld().advance(seconds, cast); });
}

void WorldPanel::useTool(Session& session, const Area& picture, std::optional<glm::vec2> held,
                         std::optional<glm::vec2> click) {
  Scene& scene = *session.scene();
  session.notices().attempt([&] {
    if (tool == Tool::kFire && click)
      scene.changeWorld().fire(rayThrough(session.navigator(), picture, *click), power_);
    if (held) {
      const MyrRay ray = rayThrough(session.navigator(), picture, *held);
      const std::optional<glm::dvec3> ground = scene.changeWorld().findGround(ray);
      // It rolls on the ground, sunk far enough to touch the grass. With no ground, it floats at the pivot's depth.
      const glm::dvec3 center =
          ground ? *ground + glm::dvec3(0.0, 0.4 * power_.radius, 0.0) : glm::make_vec3(ray.target);
      scene.changeWorld().push(center, power_.radius, power_.force);
    } else if (scene.world()->pusher()) {
      scene.changeWorld().stopPushing();
    }
  });
}

}  // namespace app::viewer
