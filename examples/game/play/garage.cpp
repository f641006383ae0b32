#include "game/play/garage.h"

#include <glm/gtc/color_space.hpp>

namespace game {
namespace {

/// In the order of MyrPattern.
constexpr std::array kPatterns{"plain", "camouflage", "digital", "stripes", "checks"};
constexpr std::array kEmblems{"star", "bolt", "chevron", "hexagon", "ring"};

glm::vec3 linearOf(const Swatch& swatch) {
  return glm::convertSRGBToLinear(glm::vec3(swatch.srgb[0], swatch.srgb[1], swatch.srgb[2]) / 255.0F);
}

uint32_t nearestSwatch(const MyrZone& zone) {
  const auto unlike = [&](const Swatch& swatch) { return glm::distance(linearOf(swatch), glm::make_vec3(zone.color)); };
  return static_cast<uint32_t>(std::ranges::min_element(kSwatches, {}, unlike) - kSwatches.begin());
}

uint32_t choicesIn(uint32_t row) {
  if (row < kSlots.size()) return countOf(kLines);
  if (row == Garage::kPattern) return countOf(kPatterns);
  return row == Garage::kEmblem ? countOf(kEmblems) : countOf(kSwatches);
}

/// Steps through `count` values, and around their ends.
uint32_t cycled(uint32_t value, int steps, uint32_t count) {
  return (value + count + static_cast<uint32_t>(glm::sign(steps))) % count;
}

}  // namespace

Garage::Garage(const Content& content, uint32_t seat)
    : content_(&content),
      turntable_(content.place(content.props.mesh("turntable"), glm::mat4(1.0F), {.layers = garageLayer(seat)})) {
  for (const char* shape : kEmblems) {
    MyrArt art{.struct_size = sizeof art, .shape = shape};
    call(myrAddArt, content.art.get(), &art);
    emblems_.push_back(art.texture);
  }
}

void Garage::step(Pilot& pilot, const PilotControls& controls, float seconds) {
  time_ += seconds;
  since_refit_ += seconds;
  row_ = cycled(row_, controls.menu.y, kRowCount);
  if (controls.menu.x != 0) choose(pilot, cycled(choiceIn(pilot, row_), controls.menu.x, choicesIn(row_)));
  pilot.mech.exhibit(time_);
  content_->move(turntable_, standing(pilot.mech.stance().position, 0.0F));
}

uint32_t Garage::choiceIn(const Pilot& pilot, uint32_t row) const {
  const Livery& livery = pilot.paint.livery();
  if (row < kSlots.size()) return pilot.mech.loadout().lines.at(row);
  if (row == kCoat || row == kTrim) return nearestSwatch(livery.zones[row - kCoat]);
  if (row == kPattern) return livery.zones[0].pattern % countOf(kPatterns);
  const uint64_t emblem = livery.decals.empty() ? 0 : livery.decals[0].texture.value;
  return static_cast<uint32_t>(std::ranges::find(emblems_, emblem, &MyrTextureId::value) - emblems_.begin()) %
         countOf(emblems_);
}

void Garage::choose(Pilot& pilot, uint32_t choice) {
  if (row_ < kSlots.size()) {
    Loadout loadout = pilot.mech.loadout();
    loadout.lines.at(row_) = choice;
    pilot.mech.equip(loadout);
    since_refit_ = 0.0F;
    return;
  }
  Livery livery = pilot.paint.livery();
  MyrZone& coat = livery.zones[0];
  if (row_ == kCoat || row_ == kTrim) store(linearOf(kSwatches.at(choice)), livery.zones[row_ - kCoat].color);
  if (row_ == kPattern) coat.pattern = static_cast<MyrPattern>(choice);
  for (MyrDecal& decal : livery.decals) {
    if (row_ == kEmblem) decal.texture = emblems_[choice];
  }
  coat.pattern_size = 0.6F;
  coat.pattern_color_count = 2;
  store(0.25F * glm::make_vec3(coat.color), coat.pattern_colors[0]);
  store(0.55F * glm::make_vec3(coat.color), coat.pattern_colors[1]);
  pilot.paint.set(std::move(livery));
}

std::pair<const char*, const char*> Garage::describe(const Pilot& pilot, uint32_t row) const {
  const uint32_t choice = choiceIn(pilot, row);
  if (row < kSlots.size()) return {kSlots.at(row), kLines.at(choice).name};
  if (row == kPattern) return {"pattern", kPatterns.at(choice)};
  if (row == kEmblem) return {"emblem", kEmblems.at(choice)};
  return {row == kCoat ? "coat" : "trim", kSwatches.at(choice).name};
}

Sight Garage::sight(const Pilot& pilot, const MyrRect& rect) const {
  const Stance& stance = pilot.mech.stance();
  const glm::mat4 orbit = standing(stance.position, stance.heading + (0.7F * std::sin(0.45F * time_)));
  const float aspect = static_cast<float>(rect.width) / static_cast<float>(rect.height);
  const uint32_t layers = bodyLayer(pilot.seat()) | garageLayer(pilot.seat());
  Sight sight{.camera = {transformed(orbit, {0.0F, 6.0F, 16.0F}), transformed(orbit, {-2.2F * aspect, 3.6F, 0.0F}),
                         engine::perspective(std::min(2.7F, 2.1F * aspect), aspect, 1.0F)},
              .rect = rect,
              .layers = layers,
              .casting_layers = layers};
  // A mech with a new part is built up again from its feet.
  if (since_refit_ < 0.5F) sight.ceiling = stance.position.y + 3.0F + (12.0F * since_refit_);
  return sight;
}

}  // namespace game
