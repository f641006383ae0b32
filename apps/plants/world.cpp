#include "plants/world.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace app {
namespace {

constexpr std::uint32_t kMostWaitingSteps = 64;
constexpr double kRestSeconds = 10.0;
constexpr std::uint64_t kTracerSteps = 7;
/// A cast that moves on by more than this at once has jumped, and touches nothing on the way.
constexpr double kLongestStrideSeconds = 1.0;
constexpr double kLongestReplaySeconds = 3600.0;

std::vector<MyrMeshInfo> meshesOf(const MyrAsset* asset) {
  std::vector<MyrMeshInfo> meshes(get<MyrContentsInfo>(myrGetContentsInfo, myrGetAssetContents(asset)).mesh_count);
  for (std::uint32_t i = 0; i < meshes.size(); ++i) meshes[i] = get<MyrMeshInfo>(myrGetMeshInfo, asset, i);
  return meshes;
}

/// The last that has ended by then.
std::uint64_t stepAt(double time) { return static_cast<std::uint64_t>((time / kStepSeconds) + 1.0e-3); }

/// The height in the world of the lowest corner of its box.
double footOf(const MyrMeshInfo& mesh, const glm::dmat4& world_from_mesh) {
  double foot = world_from_mesh[3].y;
  for (int axis = 0; axis < 3; ++axis) {
    foot += std::min(world_from_mesh[axis].y * mesh.bounds_min[axis], world_from_mesh[axis].y * mesh.bounds_max[axis]);
  }
  return foot;
}

}  // namespace

bool World::appliesTo(const MyrAsset* asset) {
  return asset != nullptr && std::ranges::any_of(meshesOf(asset), [](const MyrMeshInfo& mesh) {
           return mesh.foliage || mesh.piece_count > 0;
         });
}

World::World(VirtualRenderer& renderer, const Contents& contents, const MyrAsset* asset, Staging staging)
    : renderer_(&renderer),
      contents_(&contents),
      staging_(std::move(staging)),
      meshes_(meshesOf(asset)),
      has_plants_(std::ranges::any_of(meshes_, &MyrMeshInfo::foliage)),
      debris_(renderer.handle(), renderer.instances()) {
  for (const auto& [mesh, kind] : staging_.kinds) {
    if (meshes_.at(mesh).foliage) call(myrSetSpecies, renderer.handle(), renderer.asset(), mesh, &kind.species);
  }
  for (std::size_t i = 0; i < contents.instances.size(); ++i) {
    const MyrInstanceId instance = renderer.instances()[i];
    const std::uint32_t mesh = contents.instances[i].mesh;
    indices_.emplace(instance.value, i);
    if (!meshes_[mesh].foliage) continue;
    const auto kind = staging_.kinds.find(mesh);
    const MyrInstanceOptions options{.struct_size = sizeof options,
                                     .draw_distance = kind != staging_.kinds.end() ? kind->second.draw_distance : 0.0F,
                                     .user_data = kPlantTag};
    call(myrSetInstanceOptions, renderer.handle(), instance, &options);
  }
}

void World::setWind(const Wind& wind) {
  staging_.wind = wind;
  stirred_seconds_ = std::max(stirred_seconds_, kStepSeconds);
}

bool World::followsScript(const std::optional<Cast>& cast) const {
  return staging_.script && cast && cast->playback().clip == MYR_NONE;
}

void World::replay(double time, std::optional<Cast>& cast) {
  const bool scripted = cast && followsScript(cast);
  if (!scripted && wind().speed == 0.0F) return;
  if (scripted && time > kLongestReplaySeconds) {
    throw UsageError("--time: this scene is simulated from its start, for at most {} seconds", kLongestReplaySeconds);
  }
  renderer_->waitUntilLoaded(renderer_->asset());
  if (!scripted) {
    step(time + kStepSeconds, {});
    return;
  }

  const auto pose = [&, &actors = *cast](double when) {
    actors.play({.time = when});
    renderer_->follow(actors);
  };
  for (std::uint64_t number = 0; number <= stepAt(time); ++number) {
    Moves moves = staging_.script(number);
    step(kStepSeconds, std::move(moves.colliders));
    if (moves.shots.empty()) continue;
    pose(static_cast<double>(number) * kStepSeconds);
    launch({.rays = std::move(moves.shots)}, true);
    while (!volleys_.empty()) {
      runFrame();
      takeResults();
    }
  }
  pose(time);
  cast_time_ = time;
}

void World::advance(double seconds, const std::optional<Cast>& cast) {
  takeResults();
  if (!cast || !followsScript(cast) || cast->playback().time == cast_time_) {
    if (!isStirred() && wind().speed == 0.0F) return;
    owed_steps_ += seconds / kStepSeconds;
    while (owed_steps_ > 0.5) {
      step(kStepSeconds, {});
      owed_steps_ -= 1.0;
    }
    return;
  }

  const double before = std::exchange(cast_time_, cast->playback().time);
  if (cast_time_ - before > kLongestStrideSeconds) return;
  for (std::uint64_t number = stepAt(before) + 1; number <= stepAt(cast_time_); ++number) {
    Moves moves = staging_.script(number);
    step(kStepSeconds, std::move(moves.colliders));
    if (!moves.shots.empty()) launch({.rays = std::move(moves.shots)}, false);
  }
}

void World::step(double seconds, std::vector<MyrCollider> colliders) {
  ++steps_;
  stirred_seconds_ = std::max(stirred_seconds_ - seconds, 0.0);
  debris_.fall(seconds);
  for (; !tracers_.empty() && tracers_.front().last_step < steps_; tracers_.pop_front()) {
    call(myrRemoveInstance, renderer_->handle(), tracers_.front().instance);
  }

  std::ranges::copy(std::exchange(blasts_, {}), std::back_inserter(colliders));
  if (pusher_) {
    auto& [from, to, radius, force] = *pusher_;
    colliders.push_back(sweep({from, from}, {to, to}, radius, force));
    from = to;
  }
  if (!has_plants_) return;
  if (waiting_steps_ == kMostWaitingSteps) runFrame();
  // Rounding must not take the fastest wind past the limit.
  const float speed = std::min(wind().speed, 0.9999F * kFastestWind);
  const MyrPlantStep desc{.struct_size = sizeof desc,
                          .seconds = static_cast<float>(seconds),
                          .wind = {speed * std::cos(wind().heading), speed * std::sin(wind().heading)},
                          .gusts = wind().gusts,
                          .collider_count = static_cast<std::uint32_t>(colliders.size()),
                          .colliders = colliders.data()};
  call(myrStepPlants, renderer_->handle(), &desc);
  ++waiting_steps_;
}

void World::runFrame() {
  renderer_->update();
  waiting_steps_ = 0;
}

void World::push(const glm::dvec3& center, float radius, float force) {
  pusher_ = {pusher_ ? pusher_->from : center, center, radius, force};
  stirred_seconds_ = kRestSeconds;
}

void World::stopPushing() {
  step(kStepSeconds, {});  // the last of its way
  pusher_.reset();
}

std::optional<glm::dvec3> World::findGround(MyrRay ray) {
  ray.ignore = kPlantTag;
  const MyrQueryDesc desc{.struct_size = sizeof desc, .ray_count = 1, .rays = &ray};
  const auto query = get<MyrQueryId>(myrCastRays, renderer_->handle(), &desc);
  MyrHit hit{.struct_size = sizeof hit};
  while (!get<bool>(myrTakeHits, renderer_->handle(), query, &hit)) runFrame();
  return hit.hit ? std::optional(glm::make_vec3(hit.position)) : std::nullopt;
}

void World::fire(const MyrRay& ray, const Blast& blast) {
  launch({.rays = {ray}, .blast = blast, .by_hand = true}, true);
}

void World::launch(Volley volley, bool precise) {
  const MyrQueryDesc desc{.struct_size = sizeof desc,
                          .ray_count = static_cast<std::uint32_t>(volley.rays.size()),
                          .rays = volley.rays.data(),
                          .precise = precise};
  volley.query = get<MyrQueryId>(myrCastRays, renderer_->handle(), &desc);
  volleys_.push_back(std::move(volley));
}

void World::takeResults() {
  waiting_steps_ = 0;
  // A game would play a sound for each. Here they are only taken, so that they do not pile up.
  std::array<MyrPlantEvent, 64> events{{{.struct_size = sizeof(MyrPlantEvent)}}};
  for (auto count = static_cast<std::uint32_t>(events.size()); has_plants_ && count == events.size();) {
    count = get<std::uint32_t>(myrTakePlantEvents, renderer_->handle(), count, events.data());
  }

  std::erase_if(volleys_, [&](const Volley& volley) {
    std::vector hits(volley.rays.size(), MyrHit{.struct_size = sizeof(MyrHit)});
    if (!get<bool>(myrTakeHits, renderer_->handle(), volley.query, hits.data())) return false;
    for (std::size_t i = 0; i < hits.size(); ++i) {
      if (hits[i].hit) strike(volley.rays[i], hits[i], volley.blast);
      if (!volley.by_hand) {
        trace(glm::make_vec3(volley.rays[i].origin),
              glm::make_vec3(hits[i].hit ? hits[i].position : volley.rays[i].target));
      }
    }
    if (volley.by_hand) {
      last_shot_ = hits.front();
      stirred_seconds_ = kRestSeconds;
    }
    return true;
  });
}

void World::strike(const MyrRay& ray, const MyrHit& hit, const Blast& blast) {
  const glm::dvec3 point = glm::make_vec3(hit.position);
  const glm::dvec3 way = glm::normalize(glm::make_vec3(ray.target) - glm::make_vec3(ray.origin));
  // A little short of the hit, so that what was hit falls away from the shooter.
  const glm::dvec3 center = point - (way * 0.1 * double{blast.radius});
  blasts_.emplace_back(sweep({center, center}, {center, center}, blast.radius, blast.force)).blast = true;

  const std::optional<std::size_t> index = indexOf(hit.instance);
  if (!index) return;
  const MyrNode& node = contents_->instances[*index];
  if (meshes_[node.mesh].piece_count == 0) return;
  const glm::dmat4 world_from_mesh = toMatrix(node.world_from_node);
  const glm::dvec3 out = glm::dvec3(glm::make_vec3(hit.normal)) + glm::dvec3(0.0, 0.7, 0.0) + (0.4 * way);
  debris_.knockOff({.instance = *index,
                    .piece = hit.joint,
                    .world_from_mesh = world_from_mesh,
                    .pivot = point,
                    .velocity = out * std::sqrt(8.0 * blast.radius),
                    .drop = point.y - footOf(meshes_[node.mesh], world_from_mesh)});
}

void World::trace(const glm::dvec3& from, const glm::dvec3& to) {
  const glm::dvec3 across = glm::cross({0.0, 1.0, 0.0}, to - from);
  if (staging_.tracer_mesh == MYR_NONE || tracers_.size() == kMostTracers || glm::length(across) < 1.0) return;
  glm::dmat4 place(glm::dmat3(glm::normalize(across), glm::normalize(glm::cross(to - from, across)), to - from));
  place[3] = {from, 1.0};
  const MyrTransform transform = toTransform(place);
  const MyrInstanceDesc desc{.struct_size = sizeof desc,
                             .mesh = staging_.tracer_mesh,
                             .asset = renderer_->asset(),
                             .world_from_mesh = &transform};
  tracers_.push_back({get<MyrInstanceId>(myrAddInstance, renderer_->handle(), &desc), steps_ + kTracerSteps});
}

std::optional<std::size_t> World::indexOf(MyrInstanceId instance) const {
  const auto found = indices_.find(instance.value);
  return found != indices_.end() ? std::optional(found->second) : std::nullopt;
}

std::uint32_t World::countBrokenPlants() const {
  return get<std::uint32_t>(myrGetBrokenPlants, renderer_->handle(), 0U, nullptr);
}

std::vector<MyrPlantState> World::brokenPlants() const {
  std::vector states(countBrokenPlants(), MyrPlantState{.struct_size = sizeof(MyrPlantState)});
  get<std::uint32_t>(myrGetBrokenPlants, renderer_->handle(), static_cast<std::uint32_t>(states.size()), states.data());
  return states;
}

World::Damage World::damage() const {
  Damage damage{.debris = debris_.state()};
  for (const MyrPlantState& state : brokenPlants()) {
    if (const auto index = indexOf(state.plant)) damage.plants.emplace_back(*index, state);
  }
  return damage;
}

void World::restore(const Damage& damage) {
  const auto set = [&](const std::vector<MyrPlantState>& states) {
    if (states.empty()) return;
    call(myrSetPlantStates, renderer_->handle(), static_cast<std::uint32_t>(states.size()), states.data());
  };
  std::vector<MyrPlantState> states = brokenPlants();
  for (MyrPlantState& state : states) state.broken = false;
  set(states);
  states.clear();
  for (const auto& [index, state] : damage.plants) states.emplace_back(state).plant = renderer_->instances()[index];
  set(states);
  debris_.restore(damage.debris);
  stirred_seconds_ = kRestSeconds;
}

}  // namespace app
