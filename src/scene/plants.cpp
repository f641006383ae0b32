#include "scene/plants.h"

#include <algorithm>

#include "layout/view.h"

namespace myr::scene {
namespace {

constexpr std::size_t kMostWaitingSteps = 64;

/// A tree: narrow at its foot, and taller than a bush of its width.
bool hasTrunk(const format::Plant& shape) {
  return shape.trunk_radius < 0.3F * shape.crown_radius && shape.height > 1.6F * shape.crown_radius;
}

}  // namespace

void Plants::addMesh(std::uint32_t mesh, const PlantFacts& facts) {
  const Kind& kind = kinds_[mesh] = {records_->allocate(2), facts};
  setSpecies(mesh, {});
  records_->write(Records::firstOf(kind.records) + 1, layout::Impostor{});
}

const Plants::Kind& Plants::kindOf(std::uint32_t mesh) const {
  const auto found = kinds_.find(mesh);
  checkArgument(found != kinds_.end(), "its mesh was not built as foliage");
  return found->second;
}

void Plants::setSpecies(std::uint32_t mesh, const SpeciesOptions& options) {
  const Kind& kind = kindOf(mesh);
  const format::Plant& shape = kind.facts.shape;
  const float crown = shape.crown_radius / shape.height;
  const float trunk = shape.trunk_radius / shape.height;
  const bool topples = options.fall == Fall::kAuto ? hasTrunk(shape) : options.fall == Fall::kTopple;
  records_->write(Records::firstOf(kind.records),
                  layout::Species{.root = shape.root,
                                  .height = shape.height,
                                  .up = shape.up,
                                  .crown = crown,
                                  .trunk = trunk,
                                  .reach = std::max(options.reach > 0.0F ? options.reach : crown / 2.0F, trunk),
                                  .stump = options.stump,
                                  .sway = options.still ? 0.0F : options.sway,
                                  .strength = options.strength,
                                  .stiffness = options.stiffness,
                                  .frequency = options.frequency,
                                  .damping = std::min(options.damping, 0.999F),  // the closed form needs some swing
                                  .topples = topples ? 1U : 0U,
                                  .still = options.still ? 1U : 0U});
}

void Plants::allowImpostor(std::uint32_t mesh) {
  const auto& [records, facts] = kindOf(mesh);
  if (const std::optional<format::Impostor>& impostor = facts.shape.impostor) {
    records_->write(Records::firstOf(records) + 1, layout::Impostor{.sphere = impostor->sphere,
                                                                    .error = impostor->error,
                                                                    .views = impostor->views,
                                                                    .color_texture = facts.color_texture,
                                                                    .shape_texture = facts.shape_texture,
                                                                    .material_count = impostor->material_count,
                                                                    .material = impostor->material,
                                                                    .metallic = impostor->metallic});
  }
}

std::uint32_t Plants::speciesOf(std::uint32_t mesh) const {
  const auto found = kinds_.find(mesh);
  return found == kinds_.end() ? layout::kNoRecord : Records::firstOf(found->second.records);
}

void Plants::step(const StepInput& input) {
  Changes& changes = log_->changes;
  checkArgument(changes.plant_steps.size() < kMostWaitingSteps, "{} steps are waiting: call myrBeginFrame",
                kMostWaitingSteps);
  makeRoom(changes.colliders, input.colliders.size());
  makeRoom(changes.collider_nodes, input.nodes.size());
  changes.plant_steps.push_back({input.seconds, static_cast<std::uint32_t>(input.colliders.size())});
  changes.colliders.insert(changes.colliders.end(), input.colliders.begin(), input.colliders.end());
  changes.collider_nodes.insert(changes.collider_nodes.end(), input.nodes.begin(), input.nodes.end());

  is_moving_ = true;
  clock_ += input.seconds;
  drift_ = glm::mod(drift_ + (glm::dvec2(input.wind) * double{input.seconds}), double{layout::kWindPeriod});
  winds_[layout::kNow] = {.velocity = input.wind,
                          .drift = drift_,
                          .gusts = input.gusts,
                          .time = static_cast<float>(std::fmod(clock_, layout::kWindPeriod))};
}

void Plants::makeRoomFor(std::uint32_t instance_extent, std::size_t count) {
  makeRoom(log_->changes.plants, count);
  state_changes_.resize(std::max<std::size_t>(state_changes_.size(), instance_extent));
}

void Plants::setState(std::uint32_t instance, const PlantState& state) {
  if (state.fall == layout::kStanding) {
    forget(instance);
  } else {
    broken_[instance] = {state.fall, clock_ - state.seconds};
  }
  is_moving_ = true;
  state_changes_[instance].record(log_->changes.plants, log_->batch,
                                  {instance, state.fall, std::min(state.seconds, layout::kLongestFall)});
}

std::vector<std::pair<std::uint32_t, PlantState>> Plants::broken() const {
  std::vector<std::pair<std::uint32_t, PlantState>> states;
  states.reserve(broken_.size());
  for (const auto& [instance, known] : broken_) {
    states.emplace_back(instance, PlantState{known.fall, static_cast<float>(clock_ - known.clock)});
  }
  return states;
}

void Plants::applyEvent(const PlantEvent& event, std::uint32_t batch, double clock, std::size_t most_touches) {
  const std::uint32_t instance = event.what.instance;
  if (event.what.kind == layout::kTouchedEvent) {
    if (waiting_touches_ == most_touches) {
      ++lost_touches_;
      return;
    }
    ++waiting_touches_;
  } else if (event.plant != 0 && (instance >= state_changes_.size() || state_changes_[instance].batch() <= batch)) {
    broken_[instance] = {event.what.direction, clock - event.what.age};  // unless the host has set its state since
  }
  events_.push_back(event);
}

std::vector<PlantEvent> Plants::takeEvents(std::size_t most) {
  const auto end = events_.begin() + static_cast<std::ptrdiff_t>(std::min(most, events_.size()));
  std::vector<PlantEvent> taken(events_.begin(), end);
  events_.erase(events_.begin(), end);
  for (const PlantEvent& event : taken) waiting_touches_ -= event.what.kind == layout::kTouchedEvent ? 1 : 0;
  return taken;
}

void Plants::endBatch() {
  log_->changes.plant_clock = clock_;
  log_->changes.winds = winds_;
  winds_[layout::kBefore] = winds_[layout::kNow];
}

}  // namespace myr::scene
