#include "game/hud/hud.h"

#include "game/hud/pen.h"

namespace game {
namespace {

constexpr uint32_t kPale = 0xF2F6FAFF;
constexpr uint32_t kBlue = 0x5AD2FFFF;
constexpr uint32_t kRed = 0xFF5A3CFF;
constexpr uint32_t kAmber = 0xFFC846FF;
constexpr uint32_t kShade = 0x0A121C90;

std::string whole(float number) { return std::to_string(std::lround(number)); }

void drawGauge(const Pen& pen, glm::vec2 middle, float width, float radius, float share, uint32_t color) {
  const glm::vec2 left = middle - glm::vec2(width / 2.0F, 0.0F);
  pen.line(left, left + glm::vec2(width, 0.0F), radius + 0.2F, kShade);
  if (share > 0.0F) pen.line(left, left + glm::vec2(share * width, 0.0F), radius, color);
}

/// Four ticks around a point.
void drawReticle(const Pen& pen, glm::vec2 middle, float radius, float turn, uint32_t color) {
  for (const float quarter : {0.0F, 1.0F, 2.0F, 3.0F}) {
    const glm::vec2 out = aheadOf(turn + (quarter * glm::half_pi<float>()));
    pen.line(middle + (radius * out), middle + ((radius + 1.2F) * out), 0.32F, kShade);
    pen.line(middle + (radius * out), middle + ((radius + 1.2F) * out), 0.16F, color);
  }
}

/// Where the pen finds a point of the world, if that is in sight.
std::optional<glm::vec2> onScreen(const Pen& pen, const Sight& sight, const glm::vec3& point) {
  const glm::vec4 clip = sight.camera.clipFromWorld() * glm::vec4(point, 1.0F);
  if (std::max(std::abs(clip.x), std::abs(clip.y)) > 0.9F * clip.w) return std::nullopt;
  return pen.corner() * glm::vec2(clip) / clip.w;
}

void drawRadar(const Pen& pen, const Battle& battle, const Pilot& pilot) {
  constexpr float kRadius = 9.0F;
  const glm::vec2 middle = pen.corner() - (kRadius + 2.5F);
  pen.line(middle, middle, kRadius, kShade);
  const glm::vec2 ahead = aheadOf(pilot.gaze().x);
  const auto blip = [&](glm::vec2 place, float radius, uint32_t color) {
    const glm::vec2 offset = place - pilot.mech.place();
    const glm::vec2 turned(glm::dot(offset, rightOf(ahead)), -glm::dot(offset, ahead));
    const glm::vec2 at = middle + ((kRadius - 0.7F) * turned / std::max(glm::length(offset), 110.0F));
    pen.line(at, at, radius, color);
  };
  for (const Plot& plot : kPlots) blip(kHamlet + plot.offset, 0.3F, kPale);
  for (const Pilot& each : battle.pilots()) blip(each.mech.place(), 0.55F, kBlue);
  for (const Raider& raider : battle.raiders()) {
    if (raider.detected()) blip(raider.mech.place(), 0.55F, kRed);
  }
}

void drawInstruments(const Pen& pen, const Battle& battle, const Pilot& pilot, const Sight& sight) {
  const glm::vec2 corner = pen.corner();
  for (const Raider& raider : battle.raiders()) {
    const auto above = onScreen(pen, sight, raider.mech.chest() + (4.5F * kUp));
    if (above && raider.detected()) drawGauge(pen, *above, 5.0F, 0.25F, raider.mech.health(), kRed);
  }
  drawReticle(pen, {}, 0.8F, 0.0F, kPale);
  if (const auto& lock = pilot.lock()) {
    if (const auto at = onScreen(pen, sight, *lock)) drawReticle(pen, *at, 3.0F, glm::quarter_pi<float>(), kAmber);
  }
  const bool hurt = pilot.mech.looks().flash > 0.0F || pilot.mech.health() < 0.25F;
  drawGauge(pen, {0.0F, corner.y - 4.6F}, 36.0F, 0.6F, pilot.mech.health(), hurt ? kRed : kBlue);
  drawGauge(pen, {0.0F, corner.y - 2.6F}, 36.0F, 0.2F, pilot.charge(), kAmber);
  drawRadar(pen, battle, pilot);

  const std::string status = "wave " + std::to_string(battle.wave()) + "   score " + std::to_string(battle.score()) +
                             "   hamlet " + whole(100.0F * battle.world().hamlet.intact()) + "%";
  pen.text(status, {0.0F, 3.5F - corner.y}, 1.7F, kPale);
  if (battle.raiders().empty() && battle.pilots().size() == 1) {
    pen.text("wasd walk  space dash  c cockpit  g garage  tab two pilots", {0.0F, corner.y - 8.5F}, 1.3F, kPale);
  }
}

void drawMenu(const Pen& pen, const Garage& garage, const Pilot& pilot) {
  const float left = std::max(4.0F - pen.corner().x, -70.0F);
  for (uint32_t row = 0; row < Garage::kRowCount; ++row) {
    const auto [name, choice] = garage.describe(pilot, row);
    const float y = (4.8F * static_cast<float>(row)) - 26.0F;
    const bool chosen = row == garage.row();
    pen.text(name, {left, y}, 1.8F, kBlue, 0.0F);
    pen.text(chosen ? std::string("< ") + choice + " >" : choice, {left + 25.0F, y}, 1.8F, chosen ? kAmber : kPale);
  }
  const Loadout& loadout = pilot.mech.loadout();
  const std::array<std::pair<const char*, float>, 4> gauges{{{"armour", loadout.bulk() / 1.4F},
                                                             {"speed", loadout.speed() / 16.0F},
                                                             {"damage", loadout.gun().damage / 55.0F},
                                                             {"rate", 0.09F / loadout.gun().reload}}};
  float y = 20.0F;
  for (const auto& [name, share] : gauges) {
    pen.text(name, {left, y}, 1.4F, kPale, 0.0F);
    drawGauge(pen, {left + 25.0F, y}, 20.0F, 0.4F, share, kBlue);
    y += 3.8F;
  }
  pen.text("g returns to the fight", {0.0F, pen.corner().y - 4.0F}, 1.4F, kPale);
}

}  // namespace

void drawHud(const Battle& battle, Scene& scene) {
  for (const Pilot& pilot : battle.pilots()) {
    const Sight& sight = scene.sights[pilot.seat()];
    const Pen pen(scene.strokes, sight.rect);
    if (const Garage* garage = battle.garage(pilot.seat())) {
      drawMenu(pen, *garage, pilot);
    } else {
      drawInstruments(pen, battle, pilot, sight);
    }
    pen.text(battle.notice(), {0.0F, 13.0F - pen.corner().y}, 3.2F, kAmber);
    if (pilot.seat() > 0) pen.line(-pen.corner(), pen.corner() * glm::vec2(-1.0F, 1.0F), 0.3F, 0x000000FF);
  }
}

}  // namespace game
