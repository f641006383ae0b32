#include "scene.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cstring>
#include <thread>
#include <utility>

#include "commands/view_setup.h"

namespace app::python {
namespace {

/// Few enough that Ctrl-C is soon heard, and that their pages fit the budget together.
constexpr std::size_t kRaysAtOnce = 1U << 17U;
/// In metres. A ray that may go further has no end: callers say that with the largest float, too.
constexpr double kLongestRay = 1.0e12;

/// Names the item of an argument in the error of `check`.
template <typename Check>
void checkItem(const char* name, std::size_t index, const Check& check) {
  try {
    check();
  } catch (const UsageError& error) {
    throw UsageError("{}[{}]: {}", name, index, error.what());
  }
}

std::vector<glm::dmat4> readTransforms(std::span<const double> numbers, const char* name) {
  std::vector<glm::dmat4> matrices(numbers.size() / 16);
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    matrices[i] = matrixAt<4>(numbers, i);
    checkItem(name, i, [&] { checkAffine(matrices[i]); });
  }
  return matrices;
}

/// A GPU that has the memory gets longer lists of work, and so draws more views in each traversal.
std::uint64_t usualBudget(const MyrDeviceInfo& device) {
  constexpr std::uint64_t kLeast = 300'000'000;
  constexpr std::uint64_t kMost = std::uint64_t{1} << 30U;
  constexpr std::uint64_t kShare = 24;
  return device.kind == MYR_DEVICE_DISCRETE_GPU ? std::clamp(device.memory_bytes / kShare, kLeast, kMost) : kLeast;
}

/// The depths that suit every camera.
void fitShadowsToAll(const Bounds& bounds, std::span<const MyrCamera> cameras, MyrDrawDesc& options) {
  for (const MyrCamera& camera : cameras) {
    MyrDrawDesc own{.camera = &camera};
    fitShadows(bounds, own);
    options.shadow_near = options.shadow_far == 0.0 ? own.shadow_near : std::min(options.shadow_near, own.shadow_near);
    options.shadow_far = std::max(options.shadow_far, own.shadow_far);
  }
}

MyrRay rayAt(const RayArrays& rays, std::size_t index) {
  const glm::dvec3 origin = glm::make_vec3(&rays.origins[3 * index]);
  const glm::dvec3 direction = glm::normalize(glm::make_vec3(&rays.directions[3 * index]));
  if (glm::any(glm::isnan(direction)) || direction == glm::dvec3(0.0))
    throw UsageError("directions[{}]: it has no length", index);
  const bool is_endless = rays.max_distance > kLongestRay;
  const glm::dvec3 target = origin + (direction * (is_endless ? 1.0 : rays.max_distance));
  return {.struct_size = sizeof(MyrRay),
          .ignore = rays.ignored[index],
          .origin = {origin.x, origin.y, origin.z},
          .target = {target.x, target.y, target.z},
          .endless = is_endless,
          .world = rays.worlds[index]};
}

}  // namespace

Scene::Scene(std::shared_ptr<SharedDevice> device, MyrRendererDesc desc) : device_(std::move(device)) {
  desc.struct_size = sizeof desc;
  if (desc.budget_bytes == 0) desc.budget_bytes = usualBudget(device_->info());
  if (desc.texture_budget_bytes == 0) desc.texture_budget_bytes = usualBudget(device_->info());
  desc.read_threads = std::clamp(std::thread::hardware_concurrency() / 2, 2U, 8U);
  const MyrHeadlessDesc headless{.struct_size = sizeof headless, .device = device_->handle(), .renderer = &desc};
  headless_.reset(get<MyrHeadless*>(myrCreateHeadless, &headless));
}

Bounds Scene::bounds() const {
  Bounds all;
  for (const auto& [handle, object] : objects_) {
    if (!object.options().hidden) object.addTo(all);
  }
  return all;
}

std::vector<Scene::Found> Scene::findAny(Handles handles, std::size_t numbers, std::size_t each) {
  if (numbers != handles.size() * each) throw UsageError("there must be a value for each of the objects");
  const auto within = [](auto& map, Handle handle) {
    const auto found = map.find(handle);
    return found == map.end() ? nullptr : &found->second;
  };
  std::vector<Found> found(handles.size());
  for (std::size_t i = 0; i < handles.size(); ++i) {
    found[i] = {within(objects_, handles[i]), within(lamps_, handles[i])};
    if (found[i].model == nullptr && found[i].lamp == nullptr) throw UsageError("objects[{}]: it has been removed", i);
  }
  return found;
}

std::vector<Placement*> Scene::find(Handles handles, std::size_t numbers) {
  std::vector<Placement*> models;
  models.reserve(handles.size());
  for (const Found& found : findAny(handles, numbers)) {
    if (found.model == nullptr) throw UsageError("objects[{}]: it is a light, and not a model", models.size());
    models.push_back(found.model);
  }
  return models;
}

Handle Scene::addAll(std::size_t count, const std::function<void(Handle, std::size_t)>& make) {
  try {
    for (std::size_t i = 0; i < count; ++i) make(next_handle_ + i, i);
  } catch (...) {
    for (std::size_t i = 0; i < count; ++i) erase(next_handle_ + i);
    throw;
  }
  return std::exchange(next_handle_, next_handle_ + count);
}

void Scene::erase(Handle handle) {
  objects_.erase(handle);
  light_uses_.erase(handle);
  lamps_.erase(handle);
}

Handle Scene::add(const std::shared_ptr<const OpenInput>& input, const LightUse& lights,
                  std::span<const double> transforms, std::span<const std::uint32_t> ids,
                  std::span<const std::uint32_t> worlds) {
  const std::vector<glm::dmat4> matrices = readTransforms(transforms, "transform");
  if (ids.size() != matrices.size() || worlds.size() != matrices.size())
    throw UsageError("there must be an id and a world for each transform");
  std::shared_ptr<const LoadedInput> loaded = loaded_[input.get()].lock();
  if (!loaded) {
    std::erase_if(loaded_, [](const auto& entry) { return entry.second.expired(); });
    loaded_[input.get()] = loaded = std::make_shared<LoadedInput>(renderer(), input);
  }
  return addAll(matrices.size(), [&](Handle handle, std::size_t i) {
    const MyrInstanceOptions options{
        .struct_size = sizeof options, .user_data = ids[i] != 0 ? ids[i] : handle, .world = worlds[i]};
    Placement& object = objects_.try_emplace(handle, loaded, matrices[i], options).first->second;
    paintDemo(object);
    if (lights.on && !object.lights().all().empty()) object.lights().use(light_uses_[handle] = lights);
  });
}

Handle Scene::addLight(const ModelLight& light, std::span<const double> transforms,
                       std::span<const std::uint32_t> worlds) {
  const std::vector<glm::dmat4> matrices = readTransforms(transforms, "transform");
  if (worlds.size() != matrices.size()) throw UsageError("there must be a world for each transform");
  return addAll(matrices.size(), [&](Handle handle, std::size_t i) {
    Lamp& lamp = lamps_.try_emplace(handle, renderer(), light, worlds[i]).first->second;
    checkItem("transform", i, [&] { lamp.checkMove(matrices[i]); });
    lamp.move(matrices[i]);
  });
}

void Scene::paintDemo(Placement& object) const {
  const OpenInput& input = object.input();
  if (!input.cast) return;
  const ViewOptions usual{.input = input.name};
  if (!isPainted(usual)) return;
  std::vector<SharedLivery> made;
  for (const Livery& livery : fitLiveries({}, usual, input.contents, {input.asset.get(), input.contents, input.cast}))
    made.push_back(createLivery(renderer(), livery));
  object.paint(std::move(made));
}

void Scene::remove(Handles handles) {
  findAny(handles, handles.size());
  for (const Handle handle : handles) erase(handle);
}

void Scene::move(Handles handles, std::span<const double> transforms) {
  const std::vector<Found> objects = findAny(handles, transforms.size(), 16);
  const std::vector<glm::dmat4> matrices = readTransforms(transforms, "transforms");
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (objects[i].lamp != nullptr) checkItem("transforms", i, [&] { objects[i].lamp->checkMove(matrices[i]); });
  }
  InstanceMoves moves;
  moves.instances.reserve(objects.size());
  moves.world_from_mesh.reserve(objects.size());
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (objects[i].model != nullptr) objects[i].model->move(matrices[i], moves);
    if (objects[i].lamp != nullptr) objects[i].lamp->move(matrices[i]);
  }
  moves.apply(renderer());
}

void Scene::setLabels(Handles handles, Label label, std::span<const std::uint32_t> values) {
  if (label == Label::kId || label == Label::kVariant) find(handles, values.size());
  const std::vector<Found> objects = findAny(handles, values.size());
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const auto [model, lamp] = objects[i];
    if (lamp != nullptr && label == Label::kWorld) lamp->setWorld(values[i]);
    if (lamp != nullptr && label == Label::kVisible) lamp->setVisible(values[i] != 0);
    if (model == nullptr) continue;
    MyrInstanceOptions options = model->options();
    if (label == Label::kId) options.user_data = values[i];
    if (label == Label::kWorld) options.world = values[i];
    if (label == Label::kVisible) options.hidden = values[i] == 0;
    if (label == Label::kVariant) options.variant = values[i];
    model->setOptions(options);
    if (const auto use = light_uses_.find(handles[i]); use != light_uses_.end())
      model->lights().use(options.hidden ? LightUse{} : use->second);
  }
}

std::vector<std::uint32_t> Scene::idsOf(Handles handles) {
  std::vector<std::uint32_t> ids(handles.size());
  std::ranges::transform(find(handles, handles.size()), ids.begin(), [](const Placement* object) {
    return static_cast<std::uint32_t>(object->options().user_data);
  });
  return ids;
}

void Scene::play(Handles handles, std::span<const std::uint32_t> clips, std::span<const double> times) {
  const std::vector<Placement*> objects = find(handles, clips.size());
  if (times.size() != clips.size()) throw UsageError("there must be a time for each of the objects");
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const OpenInput& input = objects[i]->input();
    if (const std::size_t count = input.rig().clips().size(); clips[i] != MYR_NONE && clips[i] >= count)
      throw UsageError("clip: {} has {} clips, so none is number {}", input.name, count, clips[i]);
  }
  for (std::size_t i = 0; i < objects.size(); ++i)
    objects[i]->setPose(std::make_shared<Placement::Pose>(Playback{.clip = clips[i], .time = times[i]}));
}

void Scene::setJoints(Handles handles, std::span<const double> joints, std::span<const float> morph_weights) {
  const std::vector<Placement*> objects = find(handles, handles.size());
  const std::vector<glm::dmat4> matrices = readTransforms(joints, "joints");
  for (const Placement* object : objects) {
    const auto rig = get<MyrSkeletonInfo>(myrGetSkeletonInfo, object->input().rig().skeleton());
    if (matrices.size() != rig.joint_count * objects.size() ||
        morph_weights.size() != rig.morph_count * objects.size()) {
      throw UsageError("joints: {} has {} joints and {} morph weights", object->input().name, rig.joint_count,
                       rig.morph_count);
    }
  }
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const std::size_t joint_count = matrices.size() / objects.size();
    const std::size_t weight_count = morph_weights.size() / objects.size();
    const std::span<const float> weights = morph_weights.subspan(i * weight_count, weight_count);
    Placement::Pose pose{.joints = std::vector<MyrAffine>(joint_count),
                         .morph_weights = {weights.begin(), weights.end()}};
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
      const glm::mat4 rows = glm::transpose(matrices[(i * joint_count) + joint]);
      std::memcpy(&pose.joints[joint], glm::value_ptr(rows), sizeof(MyrAffine));
    }
    objects[i]->setPose(std::make_shared<Placement::Pose>(std::move(pose)));
  }
}

void Scene::paint(Handles handles, std::span<const Livery> liveries, std::span<const std::uint32_t> choices) {
  const std::vector<Placement*> objects = find(handles, choices.size());
  std::vector<SharedLivery> made;
  for (const Livery& livery : liveries) made.push_back(createLivery(renderer(), livery));
  for (std::size_t i = 0; i < objects.size(); ++i)
    objects[i]->paint(choices[i] < made.size() ? std::vector{made[choices[i]]} : std::vector<SharedLivery>());
}

MyrEnvironmentId Scene::environmentId(const SharedEnvironment& environment) {
  std::erase_if(environments_, [&](const auto& entry) {
    return entry.first.expired() && myrDestroyEnvironment(renderer(), entry.second, nullptr) == MYR_SUCCESS;
  });
  if (!environment) return {};
  if (!environments_.contains(environment)) {
    const MyrEnvironmentDesc desc{.struct_size = sizeof desc,
                                  .width = environment->size.x,
                                  .height = environment->size.y,
                                  .texels = &environment->texels.front().r};
    environments_.emplace(environment, get<MyrEnvironmentId>(myrCreateEnvironment, renderer(), &desc));
  }
  return environments_.at(environment);
}

Snapshot Scene::snapshot() const {
  Snapshot now;
  now.entries.reserve(objects_.size());
  for (const auto& [handle, object] : objects_) now.entries.push_back({handle, object.worldFromModel(), object.pose()});
  return now;
}

void Scene::restore(std::span<const Snapshot::Entry> entries) {
  InstanceMoves moves;
  for (const Snapshot::Entry& entry : entries) {
    Placement& object = objects_.at(entry.object);
    object.setPose(entry.pose);
    object.move(entry.world_from_model, moves);
  }
  moves.apply(renderer());
}

MyrRunStats Scene::render(MyrRenderDesc desc, MyrDrawDesc options, const CameraBatch& cameras, const Snapshot* since,
                          CarryOn carry_on) {
  Snapshot earlier;  // of the objects that have changed
  Snapshot now;      // of the same objects
  for (const Snapshot::Entry& entry : since != nullptr ? since->entries : std::span<const Snapshot::Entry>()) {
    const auto found = objects_.find(entry.object);
    if (found == objects_.end()) continue;
    const Placement& object = found->second;
    if (object.worldFromModel() == entry.world_from_model && object.pose() == entry.pose) continue;
    earlier.entries.push_back(entry);
    now.entries.push_back({entry.object, object.worldFromModel(), object.pose()});
  }
  std::exception_ptr failure;
  auto rewind = [&](bool to_earlier) {
    try {
      restore((to_earlier ? earlier : now).entries);
    } catch (...) {
      failure = std::current_exception();
    }
    return !failure;
  };
  if (desc.shadow_size > 0) fitShadowsToAll(bounds(), cameras.cameras(), options);
  desc.struct_size = sizeof desc;
  desc.width = cameras.size().x;
  desc.height = cameras.size().y;
  desc.view_count = static_cast<std::uint32_t>(cameras.cameras().size());
  desc.cameras = cameras.cameras().data();
  options.struct_size = sizeof options;
  desc.options = &options;
  desc.progress = [](void* user, float done) { return (*static_cast<CarryOn*>(user))(done); };
  desc.progress_user = &carry_on;
  desc.rewind = [](void* user, bool to_earlier) { return (*static_cast<decltype(rewind)*>(user))(to_earlier); };
  desc.rewind_user = &rewind;
  try {
    return get<MyrRunStats>(myrRender, headless_.get(), &desc);
  } catch (const Failure&) {
    std::rethrow_exception(failure ? failure : std::current_exception());
  }
}

std::vector<MyrHit> Scene::castSome(std::span<const MyrRay> rays, const std::function<bool()>& carry_on) {
  std::vector hits(rays.size(), MyrHit{.struct_size = sizeof(MyrHit)});
  const MyrQueryDesc desc{.struct_size = sizeof desc,
                          .ray_count = static_cast<std::uint32_t>(rays.size()),
                          .rays = rays.data(),
                          .precise = true};
  const auto query = get<MyrQueryId>(myrCastRays, renderer(), &desc);
  try {
    const MyrFramesDesc frame{.struct_size = sizeof frame};
    for (;;) {
      if (!carry_on()) throw Failure("cancelled");
      call(myrRunFrames, headless_.get(), &frame, nullptr);
      if (get<bool>(myrTakeHits, renderer(), query, hits.data())) return hits;
      call(myrWaitForStreaming, renderer());
    }
  } catch (...) {
    myrCancelQuery(renderer(), query, nullptr);
    throw;
  }
}

std::size_t Scene::cast(const RayArrays& rays, const CarryOn& carry_on) {
  const std::size_t count = rays.worlds.size();
  for (const std::size_t size :
       {rays.origins.size(), rays.directions.size(), rays.positions.size(), rays.normals.size(),
        3 * rays.ignored.size(), 3 * rays.distances.size(), 3 * rays.ids.size(), 3 * rays.materials.size()}) {
    if (size != 3 * count) throw UsageError("the arrays of the rays differ in length");
  }
  std::size_t coarse = 0;
  for (std::size_t first = 0; first < count; first += kRaysAtOnce) {
    std::vector<MyrRay> some(std::min(kRaysAtOnce, count - first));
    for (std::size_t i = 0; i < some.size(); ++i) some[i] = rayAt(rays, first + i);
    const float done = static_cast<float>(first) / static_cast<float>(count);
    std::size_t index = first;
    for (const MyrHit& hit : castSome(some, [&] { return carry_on(done); })) {
      coarse += hit.coarse ? 1 : 0;
      rays.distances[index] = hit.hit ? static_cast<float>(hit.distance) : std::numeric_limits<float>::infinity();
      std::copy_n(glm::value_ptr(glm::vec3(glm::make_vec3(hit.position))), 3, &rays.positions[3 * index]);
      std::ranges::copy(hit.normal, &rays.normals[3 * index]);
      rays.ids[index] = static_cast<std::uint32_t>(hit.user_data);
      rays.materials[index++] = hit.hit ? hit.material : MYR_NONE;
    }
  }
  return coarse;
}

}  // namespace app::python
