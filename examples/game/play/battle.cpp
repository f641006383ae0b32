#include "game/play/battle.h"

#include <iostream>

namespace game {
namespace {

constexpr float kLullSeconds = 6.0F;
constexpr uint32_t kMostRaiders = 8;

constexpr MyrLighting kDaylight{.struct_size = sizeof(MyrLighting),
                                .sun_direction = {-0.62F, 0.56F, 0.5F},
                                .sun_color = {1.35F, 1.2F, 0.98F},
                                .zenith_color = {0.16F, 0.32F, 0.72F},
                                .horizon_color = {0.66F, 0.76F, 0.88F},
                                .ground_color = {0.1F, 0.12F, 0.07F}};
constexpr MyrLighting kGarageLight{.struct_size = sizeof(MyrLighting),
                                   .sun_direction = {-0.2F, 1.0F, -0.25F},
                                   .sun_color = {0.9F, 0.85F, 0.78F},
                                   .zenith_color = {0.75F, 0.8F, 0.9F},
                                   .horizon_color = {0.1F, 0.13F, 0.19F},
                                   .ground_color = {0.05F, 0.06F, 0.09F}};

}  // namespace

Battle::Battle(const Content& content, float density, std::filesystem::path save_path)
    : content_(&content),
      save_path_(std::move(save_path)),
      world_(content, density),
      raider_paint_(content, Livery::load(content, "raider")),
      ghost_paint_(content, Livery::load(content, "ghost")),
      pilots_{Pilot(content, 0), Pilot(content, 1)},
      garages_{Garage(content, 0), Garage(content, 1)} {
  startAgain();
}

/// The pilots keep their parts and their paint.
void Battle::startAgain() {
  SavedGame fresh = snapshot();
  fresh.wave = 1;
  fresh.score = 0;
  fresh.trees.clear();
  for (std::vector<bool>& lost : fresh.lost_pieces) lost.assign(lost.size(), false);
  for (uint32_t seat = 0; seat < kMostPilots; ++seat) {
    fresh.pilots.at(seat).place = {4.0F + (9.0F * static_cast<float>(seat)), 62.0F};
    fresh.pilots.at(seat).heading = glm::pi<float>();
  }
  restore(fresh);
}

void Battle::step(const Controls& controls, float seconds) {
  notice_seconds_ -= seconds;
  obey(controls);
  if (!in_garage_) {
    fight(controls, seconds);
    return;
  }
  for (uint32_t seat = 0; seat < playing_; ++seat)
    garages_.at(seat).step(pilots_.at(seat), controls.pilots.at(seat), seconds);
}

void Battle::obey(const Controls& controls) {
  in_garage_ = in_garage_ != controls.toggle_garage;
  if (controls.toggle_split && playing_ == 1) {
    const float heading = pilots_[0].gaze().x;
    pilots_[1].spawn(pilots_[0].mech.place() + (9.0F * rightOf(aheadOf(heading))), heading);
    playing_ = 2;
  } else if (controls.toggle_split) {
    pilots_[1].mech.withdraw();
    playing_ = 1;
  }
  try {
    if (controls.save) snapshot().write(save_path_);
    if (controls.load) restore(SavedGame::read(save_path_));
    if (controls.save || controls.load) announce(controls.save ? "saved" : "loaded");
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    announce(controls.save ? "could not save" : "could not load");
  }
}

void Battle::fight(const Controls& controls, float seconds) {
  std::vector<Mech*> mechs;
  for (Pilot& pilot : std::span(pilots_).first(playing_)) mechs.push_back(&pilot.mech);
  for (Raider& raider : raiders_) mechs.push_back(&raider.mech);
  for (Mech* mech : mechs) {
    for (const Mech* other : mechs) mech->avoid(*other);
  }

  for (uint32_t seat = 0; seat < playing_; ++seat)
    pilots_.at(seat).step(world_, controls.pilots.at(seat), raiders_, seconds);
  for (Raider& raider : raiders_) raider.step(world_, nearestPilot(raider.mech.place()), dice_, seconds);
  world_.step(seconds, raiders_.empty() ? glm::vec3(0.02F, 0.12F, 0.6F) : glm::vec3(0.6F, 0.03F, 0.02F));
  takeHits();
  advanceWaves(seconds);
}

void Battle::takeHits() {
  for (const Impact& impact : world_.impacts) {
    if (kindOf(impact.tag) == Kind::kPilot) pilots_.at(indexOf(impact.tag)).mech.hit(world_, impact.gun.damage);
    for (Raider& raider : raiders_) {
      if (raider.mech.tag() != impact.tag || !raider.mech.hit(world_, impact.gun.damage)) continue;
      score_ += raider.isGhost() ? 250U : 100U;
      for (Pilot& pilot : pilots_) pilot.mech.repair(0.1F);
    }
  }
}

void Battle::advanceWaves(float seconds) {
  if (nearestPilot({}) == nullptr) {
    announce("defeated with " + std::to_string(score_));
    lull_ -= seconds;
    if (lull_ <= 0.0F) startAgain();
  } else if (raiders_.empty()) {
    lull_ -= seconds;
    if (lull_ <= 0.0F) sendWave();
  } else {
    std::erase_if(raiders_,
                  [](const Raider& raider) { return !raider.mech.alive() && raider.mech.looks().gone == 1.0F; });
    if (!raiders_.empty()) return;
    const auto bonus = static_cast<uint32_t>(500.0F * world_.hamlet.intact());
    score_ += bonus;
    announce("wave " + std::to_string(wave_++) + " beaten - bonus " + std::to_string(bonus));
    for (Pilot& pilot : std::span(pilots_).first(playing_)) {
      if (!pilot.mech.alive()) pilot.spawn(pilot.mech.place(), pilot.gaze().x);
      pilot.mech.repair(0.5F);
    }
  }
}

void Battle::sendWave() {
  announce("wave " + std::to_string(wave_));
  lull_ = kLullSeconds;
  // They come out of the woods beyond the hamlet at first, and then from another side each time.
  const float side = glm::pi<float>() + (2.4F * static_cast<float>((wave_ - 1) % 100));
  for (uint32_t i = 0; i < std::min(std::min(wave_, kMostRaiders) + playing_ + 1, kMostRaiders); ++i) {
    const bool ghost = i == 0;
    const glm::vec2 place = dice_.between(75.0F, 105.0F) * aheadOf(side + dice_.between(-1.3F, 1.3F));
    raiders_.emplace_back(*content_, (ghost ? ghost_paint_ : raider_paint_).id(), ++raiders_sent_, ghost, place, dice_);
  }
}

void Battle::announce(std::string notice) {
  notice_ = std::move(notice);
  notice_seconds_ = 2.5F;
}

const Mech* Battle::nearestPilot(glm::vec2 place) const {
  const Mech* nearest = nullptr;
  for (const Pilot& pilot : pilots()) {
    const bool nearer =
        nearest == nullptr || glm::distance(pilot.mech.place(), place) < glm::distance(nearest->place(), place);
    if (pilot.mech.alive() && nearer) nearest = &pilot.mech;
  }
  return nearest;
}

Scene Battle::scene(VkExtent2D size) const {
  Scene scene{
      .size = size, .time = world_.time, .outdoors = !in_garage_, .lighting = in_garage_ ? kGarageLight : kDaylight};
  for (uint32_t seat = 0; seat < playing_; ++seat) {
    const uint32_t left = seat * size.width / playing_;
    const MyrRect rect{left, 0, ((seat + 1) * size.width / playing_) - left, size.height};
    scene.sights.push_back(in_garage_ ? garages_.at(seat).sight(pilots_.at(seat), rect) : pilots_.at(seat).sight(rect));
  }
  if (scene.outdoors) {
    world_.effects.addGlows(scene.glows);
    world_.shots.addGlows(scene.glows);
  }
  return scene;
}

SavedGame Battle::snapshot() const {
  SavedGame saved{.wave = wave_, .score = score_, .trees = world_.woods.fallen()};
  for (const Pilot& pilot : pilots_) {
    saved.pilots.at(pilot.seat()) = {pilot.mech.place(), pilot.gaze().x, pilot.mech.loadout(),
                                     pilot.paint.livery().toJson(*content_)};
  }
  for (const Building& building : world_.hamlet.buildings) saved.lost_pieces.push_back(building.lost());
  return saved;
}

void Battle::restore(const SavedGame& saved) {
  std::vector<Building>& buildings = world_.hamlet.buildings;
  const auto fits = [](const std::vector<bool>& lost, const Building& building) {
    return lost.size() == building.lost().size();
  };
  const auto exists = [&](const FallenTree& tree) { return tree.tree < world_.woods.places().size(); };
  if (!std::ranges::equal(saved.lost_pieces, buildings, fits) || !std::ranges::all_of(saved.trees, exists)) {
    throw std::runtime_error(save_path_.string() + ": it has other buildings or trees than this game");
  }
  std::array<Livery, kMostPilots> liveries;
  std::ranges::transform(saved.pilots, liveries.begin(), [&](const SavedPilot& pilot) {
    return Livery::parse(*content_, save_path_.string(), pilot.livery);
  });

  world_.woods.restore(saved.trees);
  for (std::size_t i = 0; i < buildings.size(); ++i) buildings[i].restore(saved.lost_pieces[i]);
  for (Pilot& pilot : pilots_) {
    const SavedPilot& was = saved.pilots.at(pilot.seat());
    pilot.paint.set(liveries.at(pilot.seat()));
    pilot.mech.equip(was.loadout);
    if (pilot.seat() < playing_) pilot.spawn(was.place, was.heading);
  }
  raiders_.clear();
  world_.shots.cancel();
  wave_ = saved.wave;
  score_ = saved.score;
  lull_ = kLullSeconds;
}

}  // namespace game
