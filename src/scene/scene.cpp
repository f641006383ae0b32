#include "scene/scene.h"

#include <bit>

namespace myr::scene {
namespace {

constexpr float kMaxLodBias = 12.0F;
constexpr float kMaxHalf = 65504.0F;

template <typename Change>
void makeRoom(std::pmr::vector<Change>& list, std::size_t count) {
  if (list.size() + count > list.capacity()) list.reserve(std::bit_ceil(list.size() + count));
}

// A sum times zero is zero only if each of its terms is finite.
inline void checkTransform(const Transform& transform) {
  const auto sum = [](const auto& vector) { return vector.x + vector.y + vector.z; };
  const float all = sum(transform.linear[0]) + sum(transform.linear[1]) + sum(transform.linear[2]) +
                    static_cast<float>(sum(transform.translation));
  checkArgument(all * 0.0F == 0.0F, "a transform is not finite");
}

void checkOptions(const InstanceOptions& options) {
  checkArgument(options.draw_distance >= 0.0F && options.min_pixels >= 0.0F && options.min_pixels <= kMaxHalf,
                "an instance's draw distance or least size is out of range");
  checkArgument(std::abs(options.lod_bias) <= kMaxLodBias, "an LOD bias must be within {} of zero", kMaxLodBias);
}

}  // namespace

Scene::Scene(std::uint32_t max_meshes, std::uint32_t max_instances, std::pmr::memory_resource* change_memory)
    : max_instances_(max_instances),
      mesh_slots_(1, max_meshes),
      meshes_(max_meshes + std::size_t{1}),
      grid_changes_(meshes_.size()),
      changes_(change_memory) {}

std::uint64_t Scene::addAsset(std::span<const MeshFacts> meshes) {
  checkArgument(!meshes.empty(), "it has no meshes");
  const auto count = static_cast<std::uint32_t>(meshes.size());
  makeRoom(changes_.grids, count);
  const std::optional<std::uint32_t> first = mesh_slots_.allocate(count);
  if (!first) fail(ErrorCode::kOutOfMemory, "no room for its {} meshes: raise max_meshes", count);
  ++latest_serial_;
  for (std::uint32_t i = 0; i < count; ++i) {
    const MeshFacts& mesh = meshes[i];
    const glm::vec3 nearest = mesh.origin;
    meshes_[*first + i] = {.triangles = mesh.triangles};
    grid_changes_[*first + i].record(changes_.grids, batch_,
                                     {nearest, mesh.step, mesh.origin - glm::dvec3(nearest), *first + i});
  }
  return assets_.insert({.binding = {.serial = latest_serial_, .first_mesh = *first}, .mesh_count = count});
}

void Scene::removeAsset(std::uint64_t asset) {
  const Asset removed = assets_.at(asset);
  const std::span<Mesh> own = std::span(meshes_).subspan(removed.binding.first_mesh, removed.mesh_count);
  std::size_t shown = 0;
  for (const Mesh& mesh : own) shown += mesh.instances;
  makeRoom(changes_.states, shown);
  for (std::uint32_t index = 0; shown > 0; ++index) {
    Instance& instance = instances_.atIndex(index);
    if (instance.serial != removed.binding.serial) continue;
    instance.serial = 0;
    recordState(index, instance);
    --shown;
  }

  for (Mesh& mesh : own) {
    triangle_count_ -= std::uint64_t{mesh.triangles} * mesh.instances;
    mesh = {};
  }
  mesh_slots_.release(removed.binding.first_mesh, removed.mesh_count);
  assets_.erase(asset);
}

std::uint64_t Scene::addInstance(std::uint64_t asset, std::uint32_t mesh, const Transform& transform,
                                 const InstanceOptions& options) {
  const Asset& owner = assets_.at(asset);
  checkArgument(mesh < owner.mesh_count, "mesh {} does not exist: the asset has {}", mesh, owner.mesh_count);
  checkTransform(transform);
  checkOptions(options);
  if (instances_.size() == max_instances_) {
    fail(ErrorCode::kOutOfMemory, "the scene holds its limit of {} instances: raise max_instances", max_instances_);
  }

  // Whatever can fail for lack of memory comes first, so that the GPU never gets half an instance.
  makeRoom(changes_.transforms, 1);
  makeRoom(changes_.states, 1);
  const std::size_t extent = instances_.extent() + std::size_t{1};
  options_.resize(extent);
  state_changes_.resize(extent);
  left_transform_changes_.resize(extent);

  const std::uint64_t id = instances_.insert({.mesh = owner.binding.first_mesh + mesh, .serial = owner.binding.serial});
  const std::uint32_t index = SlotMap<Instance>::indexOf(id);
  Instance& instance = instances_.at(id);
  instance.transform_change = left_transform_changes_[index];
  options_[index] = options;
  ++meshes_[instance.mesh].instances;
  triangle_count_ += meshes_[instance.mesh].triangles;
  recordTransform(index, instance, transform);
  recordState(index, instance);
  return id;
}

void Scene::moveInstances(std::span<const std::uint64_t> ids, std::span<const Transform> transforms) {
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Instance& moved = instances_.at(ids[i]);
    checkTransform(transforms[i]);
    recordTransform(SlotMap<Instance>::indexOf(ids[i]), moved, transforms[i]);
  }
}

inline void Scene::recordTransform(std::uint32_t index, Instance& instance, const Transform& transform) {
  instance.transform_change.record(changes_.transforms, batch_, std::bit_cast<layout::TransformChange>(transform))
      .rest.y = index;
}

void Scene::setOptions(std::uint64_t instance, const InstanceOptions& options) {
  const Instance& changed = instances_.at(instance);
  checkOptions(options);
  options_[SlotMap<Instance>::indexOf(instance)] = options;
  recordState(SlotMap<Instance>::indexOf(instance), changed);
}

void Scene::removeInstance(std::uint64_t instance) {
  const Instance removed = instances_.at(instance);
  recordState(SlotMap<Instance>::indexOf(instance), {});
  if (Mesh& mesh = meshes_[removed.mesh]; removed.serial != 0) {
    --mesh.instances;
    triangle_count_ -= mesh.triangles;
  }
  left_transform_changes_[SlotMap<Instance>::indexOf(instance)] = removed.transform_change;
  instances_.erase(instance);
}

void Scene::takeChanges(Changes& empty) {
  empty.transforms.swap(changes_.transforms);
  empty.states.swap(changes_.states);
  empty.grids.swap(changes_.grids);
  batch_ = std::max(batch_ + 1, 1U);
}

void Scene::recordState(std::uint32_t index, const Instance& instance) {
  const InstanceOptions& options = options_[index];
  state_changes_[index].record(
      changes_.states, batch_,
      {.mesh = instance.mesh,
       .serial = options.hidden ? 0 : instance.serial,
       .draw_distance = options.draw_distance > 0.0F ? options.draw_distance : std::numeric_limits<float>::max(),
       .detail = glm::packHalf2x16({options.min_pixels, std::exp2(-options.lod_bias)}),
       .instance = index});
}

}  // namespace myr::scene
