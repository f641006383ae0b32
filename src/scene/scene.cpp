#include "scene/scene.h"

#include <glm/ext/matrix_transform.hpp>

#include <bit>

#include "core/lanes.h"
#include "layout/work.h"

namespace myr::scene {
namespace {

constexpr float kMaxLodBias = 12.0F;
constexpr float kMaxHalf = 65504.0F;
/// Moves are fetched a page of memory ahead, since the processor's own prefetching stops at the end of each.
constexpr std::size_t kMovesAhead = 4096 / sizeof(Transform);

// A sum times zero is zero only if each of its terms is finite.
inline void checkTransform(const Transform& transform) {
  const auto sum = [](const auto& vector) { return vector.x + vector.y + vector.z; };
  const float all = sum(transform.linear[0]) + sum(transform.linear[1]) + sum(transform.linear[2]) +
                    static_cast<float>(sum(transform.translation));
  checkArgument(all * 0.0F == 0.0F, "a transform is not finite");
}

}  // namespace

Scene::Scene(std::uint32_t max_meshes, std::uint32_t max_instances, std::pmr::memory_resource* change_memory,
             std::pmr::memory_resource* table_memory)
    : max_instances_(max_instances),
      mesh_slots_(1, max_meshes),
      meshes_(max_meshes + std::size_t{1}, table_memory),
      grid_changes_(meshes_.size(), table_memory),
      instances_("instance", table_memory),
      details_(table_memory),
      log_{Changes(change_memory)},
      values_(log_, table_memory) {}

std::uint64_t Scene::addAsset(std::span<const MeshFacts> meshes, std::vector<SharedTexture> textures) {
  checkArgument(!meshes.empty(), "it has no meshes");
  const auto count = static_cast<std::uint32_t>(meshes.size());
  makeRoom(log_.changes.grids, count);
  const std::optional<std::uint32_t> first = mesh_slots_.allocate(count);
  if (!first) fail(ErrorCode::kOutOfMemory, "no room for its {} meshes: raise max_meshes", count);
  ++latest_serial_;
  for (std::uint32_t i = 0; i < count; ++i) {
    const MeshFacts& mesh = meshes[i];
    const glm::vec3 nearest = mesh.origin;
    meshes_[*first + i] = {.facts = mesh};
    if (mesh.plant) plants_.addMesh(*first + i, *mesh.plant);
    grid_changes_[*first + i].record(log_.changes.grids, log_.batch,
                                     {nearest, mesh.step, mesh.origin - glm::dvec3(nearest), *first + i});
  }
  return assets_.insert({.binding = {.serial = latest_serial_, .first_mesh = *first},
                         .mesh_count = count,
                         .textures = std::move(textures)});
}

void Scene::removeAsset(std::uint64_t asset) {
  const Asset& removed = assets_.at(asset);
  const std::span<Mesh> own = std::span(meshes_).subspan(removed.binding.first_mesh, removed.mesh_count);
  std::size_t shown = 0;
  for (const Mesh& mesh : own) shown += mesh.instances;
  makeRoom(log_.changes.states, shown);
  for (std::uint32_t index = 0; shown > 0; ++index) {
    Instance& instance = instances_.atIndex(index);
    if (instance.serial != removed.binding.serial) continue;
    instance.serial = 0;
    plants_.forget(index);
    recordState(index, instance);
    --shown;
  }

  for (Mesh& mesh : own) {
    triangle_count_ -= std::uint64_t{mesh.facts.triangles} * mesh.instances;
    mesh = {};
  }
  for (std::uint32_t i = 0; i < removed.mesh_count; ++i) plants_.removeMesh(removed.binding.first_mesh + i);
  mesh_slots_.release(removed.binding.first_mesh, removed.mesh_count);
  assets_.erase(asset);
}

std::uint32_t Scene::meshSlot(std::uint64_t asset, std::uint32_t mesh) {
  const Asset& owner = assets_.at(asset);
  checkArgument(mesh < owner.mesh_count, "mesh {} does not exist: the asset has {}", mesh, owner.mesh_count);
  return owner.binding.first_mesh + mesh;
}

std::uint64_t Scene::addInstance(std::uint64_t asset, std::uint32_t mesh, const Transform& transform,
                                 const InstanceOptions& options) {
  return addInstance({.mesh = meshSlot(asset, mesh), .serial = binding(asset).serial}, transform, options);
}

std::uint64_t Scene::addInstance(const Instance& added, const Transform& transform, const InstanceOptions& options) {
  checkTransform(transform);
  checkOptions(added, options);
  if (instances_.size() == max_instances_) {
    fail(ErrorCode::kOutOfMemory, "the scene holds its limit of {} instances: raise max_instances", max_instances_);
  }

  // Whatever can fail for lack of memory comes first, so that the GPU never gets half an instance.
  makeRoom(log_.changes.transforms, 1);
  makeRoom(log_.changes.states, 1);
  if (values_.isUsed()) makeRoom(log_.changes.values, 1);
  details_.resize(instances_.extent() + std::size_t{1});

  // Its place may hold the state of a plant that was removed.
  const bool needs_state = plants_.isMoving() && meshes_[added.mesh].facts.plant;
  if (needs_state) plants_.makeRoomFor(instances_.extent() + 1, 1);

  const std::uint64_t id = instances_.insert(added);
  const std::uint32_t index = SlotMap<Instance>::indexOf(id);
  Instance& instance = instances_.at(id);
  instance.transform_change = details_[index].left_transform_change;
  replaceOptions(index, options);
  details_[index].first_batch = log_.batch;
  values_.clear(index);
  if (world_changes_ > 0) ++world_changes_;
  ++meshes_[instance.mesh].instances;
  triangle_count_ += meshes_[instance.mesh].facts.triangles;
  recordTransform(index, instance, transform, Copier());
  if (needs_state) plants_.setState(index, {});
  recordState(index, instance);
  return id;
}

void Scene::moveInstances(std::span<const std::uint64_t> ids, std::span<const Transform> transforms,
                          const Copier& copy) {
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (i + kMovesAhead < ids.size()) {
      prefetch(&transforms[i + kMovesAhead]);
      prefetch(instances_.addressOf(ids[i + kMovesAhead]));
    }
    Instance& moved = instances_.at(ids[i]);
    checkTransform(transforms[i]);
    recordTransform(SlotMap<Instance>::indexOf(ids[i]), moved, transforms[i], copy);
  }
}

inline void Scene::recordTransform(std::uint32_t index, Instance& instance, const Transform& transform,
                                   const Copier& copy) {
  auto& change = instance.transform_change.findIn(log_.changes.transforms, log_.batch);
  // As vectors, it gets its index in a register, and is stored only once.
  const auto* floats = reinterpret_cast<const float*>(&transform);
  std::array rows{loadLanes(floats), loadLanes(floats + 4), loadLanes(floats + 8), loadLanes(floats + 12)};
  static_assert(sizeof rows == sizeof change && offsetof(Transform, instance) == 9 * sizeof(float));
  rows[2][1] = std::bit_cast<float>(index);
  copy(&change, std::span<const Lanes, 4>(rows));
}

void Scene::setOptions(std::uint64_t instance, const InstanceOptions& options) {
  const Instance& changed = instances_.at(instance);
  checkOptions(changed, options);
  makeRoom(log_.changes.states, 1);
  replaceOptions(SlotMap<Instance>::indexOf(instance), options);
  recordState(SlotMap<Instance>::indexOf(instance), changed);
}

void Scene::checkOptions(const Instance& instance, const InstanceOptions& options) {
  checkArgument(options.draw_distance >= 0.0F && options.min_pixels >= 0.0F && options.min_pixels <= kMaxHalf,
                "an instance's draw distance or least size is out of range");
  checkArgument(std::abs(options.lod_bias) <= kMaxLodBias, "an LOD bias must be within {} of zero", kMaxLodBias);
  const std::uint32_t variants = meshes_[instance.mesh].facts.variant_count;
  checkArgument(options.variant <= variants || variants == 0,
                "variant {} does not exist: the asset has {}, counted from 1", options.variant, variants);
  const bool is_moved = options.shader != 0 && shaders_.at(options.shader).moves_vertices;
  checkArgument(!is_moved || meshes_[instance.mesh].facts.has_one_grid,
                "a shader cannot move the vertices of a page source");
}

void Scene::setValues(std::uint64_t instance, const layout::Values& values) {
  instances_.at(instance);
  const std::uint32_t index = SlotMap<Instance>::indexOf(instance);
  values_.set(index, values, details_[index].first_batch == log_.batch);
}

void Scene::replaceOptions(std::uint32_t index, const InstanceOptions& options) {
  if (options.world != details_[index].options.world) ++world_changes_;
  has_layers_ = has_layers_ || options.layers != 0;
  const std::uint64_t old_shader = std::exchange(details_[index].options, options).shader;
  if (old_shader != 0) --shaders_.at(old_shader).instances;
  if (options.shader != 0) ++shaders_.at(options.shader).instances;
}

std::uint64_t Scene::addShader(bool moves_vertices) {
  constexpr std::uint32_t kMost = layout::kShaderCount - layout::kFirstHostShader;
  if (shaders_.size() == kMost) fail(ErrorCode::kOutOfMemory, "a renderer has at most {} shaders", kMost);
  return shaders_.insert({.moves_vertices = moves_vertices});
}

void Scene::removeShader(std::uint64_t shader) {
  const std::size_t instances = shaders_.at(shader).instances;
  checkArgument(instances == 0, "{} instances still have the shader", instances);
  shaders_.erase(shader);
}

void Scene::removeInstance(std::uint64_t instance) {
  const Instance removed = instances_.at(instance);
  recordState(SlotMap<Instance>::indexOf(instance), {});
  replaceOptions(SlotMap<Instance>::indexOf(instance), {});
  paint_.strip(SlotMap<Instance>::indexOf(instance));
  pieces_.forget(SlotMap<Instance>::indexOf(instance));
  plants_.forget(SlotMap<Instance>::indexOf(instance));
  poses_.unbind(SlotMap<Instance>::indexOf(instance));
  if (Mesh& mesh = meshes_[removed.mesh]; removed.serial != 0) {
    --mesh.instances;
    triangle_count_ -= mesh.facts.triangles;
  }
  details_[SlotMap<Instance>::indexOf(instance)].left_transform_change = removed.transform_change;
  instances_.erase(instance);
}

glm::dmat4 Scene::meshFromGrid(const Instance& instance) const {
  const MeshFacts& grid = meshes_[instance.mesh].facts;
  return glm::scale(glm::translate(glm::dmat4(1.0), grid.origin), glm::dvec3(grid.step));
}

void Scene::paintInstance(std::uint64_t instance, std::uint64_t livery, const Transform& paint_from_mesh) {
  const Instance& painted = instances_.at(instance);
  const std::uint32_t index = SlotMap<Instance>::indexOf(instance);
  checkTransform(paint_from_mesh);
  makeRoom(log_.changes.states, 1);
  glm::dmat4 matrix(paint_from_mesh.linear);
  matrix[3] = {paint_from_mesh.translation, 1.0};
  if (livery == 0) {
    paint_.strip(index);
  } else {
    paint_.wear(index, livery, matrix * meshFromGrid(painted));
  }
  recordState(index, painted);
}

void Scene::bindInstance(std::uint64_t instance, const std::optional<Binding>& binding) {
  const Instance& bound = instances_.at(instance);
  const std::uint32_t index = SlotMap<Instance>::indexOf(instance);
  makeRoom(log_.changes.states, 1);
  if (binding && bound.serial != 0) {
    const Deformation* mesh = meshes_[bound.mesh].facts.deformation.get();
    checkArgument(mesh != nullptr, "its mesh has neither joints nor morph targets");
    checkArgument(pieces_.recordOf(index) == layout::kNoRecord, "it has lost pieces, so it cannot be posed");
    poses_.bind(index, *binding, *mesh, meshFromGrid(bound));
  } else {
    poses_.unbind(index);
  }
  recordState(index, bound);
}

std::span<const format::Bone> Scene::piecesOf(std::uint64_t instance, std::uint32_t piece) {
  const Instance& whole = instances_.at(instance);
  checkArgument(whole.serial != 0, "its asset has been unloaded");
  const Deformation* mesh = meshes_[whole.mesh].facts.deformation.get();
  checkArgument(mesh != nullptr && mesh->has_pieces, "its mesh is not made of pieces");
  checkArgument(piece <= mesh->bones.back().joint, "piece {} does not exist: its mesh has {}", piece,
                mesh->bones.back().joint + 1);
  checkArgument(poses_.rigOf(SlotMap<Instance>::indexOf(instance)) == layout::kNoRig,
                "it is bound to a pose, so it cannot lose pieces");
  return mesh->bones;
}

void Scene::hidePiece(std::uint64_t instance, std::uint32_t piece, bool hidden) {
  const std::span bones = piecesOf(instance, piece);
  makeRoom(log_.changes.states, 1);
  pieces_.hide(SlotMap<Instance>::indexOf(instance), bones, piece, hidden);
  recordState(SlotMap<Instance>::indexOf(instance), instances_.at(instance));
}

std::uint64_t Scene::detachPiece(std::uint64_t instance, std::uint32_t piece, const Transform& transform) {
  const std::span bones = piecesOf(instance, piece);
  const Instance whole = instances_.at(instance);
  const std::uint64_t id = addInstance({.mesh = whole.mesh, .serial = whole.serial}, transform, options(instance));
  const std::uint32_t index = SlotMap<Instance>::indexOf(id);
  try {
    pieces_.showOnly(index, bones, piece);
    paint_.copy(SlotMap<Instance>::indexOf(instance), index);
    values_.copy(SlotMap<Instance>::indexOf(instance), index);
    hidePiece(instance, piece, true);
  } catch (...) {
    removeInstance(id);
    throw;
  }
  recordState(index, instances_.at(id));
  return id;
}

void Scene::allowImpostor(std::uint64_t asset, std::uint32_t mesh) {
  if (assets_.contains(asset)) plants_.allowImpostor(meshSlot(asset, mesh));
}

void Scene::setPlantStates(std::span<const std::pair<std::uint64_t, PlantState>> states) {
  for (const auto& [id, state] : states) {
    const Instance& plant = instances_.at(id);
    checkArgument(plant.serial != 0 && meshes_[plant.mesh].facts.plant, "instance {:#x} is not a plant", id);
  }
  plants_.makeRoomFor(instances_.extent(), states.size());
  for (const auto& [id, state] : states) plants_.setState(SlotMap<Instance>::indexOf(id), state);
}

std::uint64_t Scene::identify(std::uint32_t index, std::uint32_t batch) {
  return instances_.atIndex(index).serial == 0 || details_[index].first_batch > batch ? 0 : instances_.idAt(index);
}

std::uint32_t Scene::jointOf(std::uint64_t instance, std::uint32_t bone) {
  const std::uint32_t index = SlotMap<Instance>::indexOf(instance);
  if (poses_.rigOf(index) != layout::kNoRig) return poses_.jointOf(index, bone);
  const Deformation* mesh = meshes_[instances_.at(instance).mesh].facts.deformation.get();
  return mesh != nullptr && mesh->has_pieces && bone < mesh->bones.size() ? mesh->bones[bone].joint : kNone;
}

std::optional<Scene::Found> Scene::find(std::uint32_t index, std::uint32_t batch) {
  if (identify(index, batch) == 0) return std::nullopt;
  const Instance& instance = instances_.atIndex(index);
  const glm::dmat4* painted = paint_.paintFromGrid(index);
  return Found{instances_.idAt(index), details_[index].options.user_data,
               painted != nullptr ? *painted : meshFromGrid(instance)};
}

void Scene::takeChanges(Changes& empty) {
  poses_.endBatch();
  records_.endBatch();
  plants_.endBatch();
  auto taken = empty.lists();
  auto gathered = log_.changes.lists();
  taken.swap(gathered);
  empty.plant_clock = log_.changes.plant_clock;
  empty.winds = log_.changes.winds;
  empty.batch = std::exchange(log_.batch, std::max(log_.batch + 1, 1U));
}

void Scene::recordState(std::uint32_t index, const Instance& instance) {
  const InstanceOptions& options = details_[index].options;
  const MeshFacts& mesh = meshes_[instance.mesh].facts;
  const bool is_shown = !options.hidden && instance.serial != 0;
  const std::uint32_t pieces = pieces_.recordOf(index);
  const std::uint32_t species = is_shown ? plants_.speciesOf(instance.mesh) : layout::kNoRecord;
  const std::uint32_t shader =
      options.shader == 0 ? 0 : layout::kFirstHostShader + SlotMap<Shader>::indexOf(options.shader);
  details_[index].state_change.record(
      log_.changes.states, log_.batch,
      {.mesh = instance.mesh,
       .serial = is_shown ? instance.serial : 0,
       .draw_distance = options.draw_distance > 0.0F ? options.draw_distance : std::numeric_limits<float>::max(),
       .detail = glm::packHalf2x16({options.min_pixels, std::exp2(-options.lod_bias)}),
       .extras = {.material_override = paint_.paintJobOf(index) | (shader << layout::kRecordBits),
                  .rig = poses_.rigOf(index),
                  .foliage = pieces != layout::kNoRecord ? layout::kPiecesMark + pieces : species,
                  .user_data = static_cast<std::uint32_t>(options.user_data)},
       .layers = options.layers,
       .variant_offset = std::min(options.variant, mesh.variant_count) * mesh.material_count,
       .is_new = details_[index].first_batch == log_.batch ? 1U : 0U,
       .instance = index});
}

}  // namespace myr::scene
