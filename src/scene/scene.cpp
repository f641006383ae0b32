#include "scene/scene.h"

namespace myr::scene {
namespace {

constexpr float kMaxLodBias = 12.0F;
constexpr float kMaxHalf = 65504.0F;

void checkTransform(const Transform& transform) {
  // A sum is finite only if each of its terms is.
  const glm::mat3& linear = transform.linear;
  checkArgument(isFinite(linear[0] + linear[1] + linear[2] + glm::vec3(transform.translation)),
                "a transform is not finite");
}

void checkOptions(const InstanceOptions& options) {
  checkArgument(options.draw_distance >= 0.0F && options.min_pixels >= 0.0F && options.min_pixels <= kMaxHalf,
                "an instance's draw distance or least size is out of range");
  checkArgument(std::abs(options.lod_bias) <= kMaxLodBias, "an LOD bias must be within {} of zero", kMaxLodBias);
}

}  // namespace

Scene::Scene(std::uint32_t max_meshes, std::uint32_t max_instances)
    : max_instances_(max_instances), mesh_slots_(1, max_meshes), meshes_(max_meshes + std::size_t{1}) {}

std::uint64_t Scene::addAsset(std::span<const format::Hierarchy> meshes) {
  checkArgument(!meshes.empty(), "it has no meshes");
  const auto count = static_cast<std::uint32_t>(meshes.size());
  const std::optional<std::uint32_t> first = mesh_slots_.allocate(count);
  if (!first) fail(ErrorCode::kOutOfMemory, "no room for its {} meshes: raise max_meshes", count);
  ++latest_serial_;
  for (std::uint32_t i = 0; i < count; ++i) {
    meshes_[*first + i] = {.origin = meshes[i].origin,
                           .step = static_cast<float>(meshes[i].step),
                           .serial = latest_serial_,
                           .triangles = meshes[i].source_triangles};
  }
  return assets_.insert({.binding = {.serial = latest_serial_, .first_mesh = *first}, .mesh_count = count});
}

void Scene::removeAsset(std::uint64_t asset) {
  const Asset removed = assets_.at(asset);
  for (Mesh& mesh : std::span(meshes_).subspan(removed.binding.first_mesh, removed.mesh_count)) {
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

  const Instance instance{.mesh = owner.binding.first_mesh + mesh, .serial = owner.binding.serial, .options = options};
  const std::uint64_t id = instances_.insert(instance);
  Mesh& shown = meshes_[instance.mesh];
  ++shown.instances;
  triangle_count_ += shown.triangles;
  recordTransform(SlotMap<Instance>::indexOf(id), shown, transform);
  recordState(SlotMap<Instance>::indexOf(id), instance);
  return id;
}

void Scene::moveInstance(std::uint64_t instance, const Transform& transform) {
  const Mesh& mesh = meshes_[instances_.at(instance).mesh];
  checkTransform(transform);
  recordTransform(SlotMap<Instance>::indexOf(instance), mesh, transform);
}

void Scene::setOptions(std::uint64_t instance, const InstanceOptions& options) {
  Instance& changed = instances_.at(instance);
  checkOptions(options);
  changed.options = options;
  recordState(SlotMap<Instance>::indexOf(instance), changed);
}

void Scene::removeInstance(std::uint64_t instance) {
  const Instance removed = instances_.at(instance);
  if (Mesh& mesh = meshes_[removed.mesh]; mesh.serial == removed.serial) {
    --mesh.instances;
    triangle_count_ -= mesh.triangles;
  }
  recordState(SlotMap<Instance>::indexOf(instance), {});
  instances_.erase(instance);
}

void Scene::clearChanges() {
  transforms_.clear();
  states_.clear();
}

void Scene::recordTransform(std::uint32_t index, const Mesh& mesh, const Transform& transform) {
  const glm::dvec3 translation = transform.translation + (glm::dmat3(transform.linear) * mesh.origin);
  const glm::vec3 nearest = translation;
  const glm::mat3 rows = glm::transpose(transform.linear * mesh.step);
  transforms_.record({.row_x = {rows[0], nearest.x},
                      .row_y = {rows[1], nearest.y},
                      .row_z = {rows[2], nearest.z},
                      .translation_rest = translation - glm::dvec3(nearest),
                      .instance = index});
}

void Scene::recordState(std::uint32_t index, const Instance& instance) {
  const InstanceOptions& options = instance.options;
  states_.record(
      {.mesh = instance.mesh,
       .serial = options.hidden ? 0 : instance.serial,
       .draw_distance = options.draw_distance > 0.0F ? options.draw_distance : std::numeric_limits<float>::max(),
       .detail = glm::packHalf2x16({options.min_pixels, std::exp2(-options.lod_bias)}),
       .instance = index});
}

}  // namespace myr::scene
