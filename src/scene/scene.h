#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/copier.h"
#include "core/math.h"
#include "core/range_allocator.h"
#include "core/slot_map.h"
#include "layout/changes.h"
#include "scene/change_list.h"
#include "scene/paint.h"
#include "scene/pieces.h"
#include "scene/plants.h"
#include "scene/poses.h"
#include "scene/values.h"

namespace myr::scene {

/// World from mesh, laid out as both the API and layout::TransformChange have it.
struct Transform {
  glm::mat3 linear{1.0F};
  std::uint32_t instance = 0;  ///< Its index, in a change; elsewhere it means nothing.
  glm::dvec3 translation{0.0};
};

struct InstanceOptions {
  float draw_distance = 0.0F;  ///< Metres; 0 for no limit.
  float min_pixels = 0.0F;
  float lod_bias = 0.0F;  ///< Each unit doubles the error allowed.
  bool hidden = false;
  std::uint64_t user_data = 0;
  std::uint64_t shader = 0;   ///< The host's; 0 for none.
  std::uint32_t world = 0;    ///< 0 for all of them.
  std::uint32_t layers = 0;   ///< 0 for layout::kDefaultLayers.
  std::uint32_t variant = 0;  ///< From 1; 0 for none.
};

/// The grid of a mesh, and its size.
struct MeshFacts {
  glm::dvec3 origin{0.0};
  float step = 1.0F;
  std::uint32_t triangles = 0;
  bool has_one_grid = true;                        ///< That of a page source has not.
  std::shared_ptr<const Deformation> deformation;  ///< Null if it is rigid.
  std::shared_ptr<const PlantFacts> plant;         ///< Null unless it is foliage.
  std::uint32_t material_count = 0;                ///< Of its asset, like the variants.
  std::uint32_t variant_count = 0;
};

/// How the GPU knows an asset.
struct AssetBinding {
  std::uint32_t serial = 0;      ///< Never reused.
  std::uint32_t first_mesh = 0;  ///< Slot.
};

/// Assets and instances by id, and what has changed since the GPU was last told. It keeps no transforms: those go
/// straight into the list of changes. Not thread-safe.
class Scene {
 public:
  /// Both kinds of memory must outlive this.
  Scene(std::uint32_t max_meshes, std::uint32_t max_instances, std::pmr::memory_resource* change_memory,
        std::pmr::memory_resource* table_memory = std::pmr::new_delete_resource());

  /// It keeps the textures for as long as it is there.
  std::uint64_t addAsset(std::span<const MeshFacts> meshes, std::vector<SharedTexture> textures = {});
  /// Its instances stop being drawn, and their ids stay valid until they are removed.
  void removeAsset(std::uint64_t asset);
  AssetBinding binding(std::uint64_t asset) { return assets_.at(asset).binding; }
  [[nodiscard]] std::uint32_t latestSerial() const { return latest_serial_; }
  std::uint32_t meshSlot(std::uint64_t asset, std::uint32_t mesh);

  std::uint64_t addInstance(std::uint64_t asset, std::uint32_t mesh, const Transform& transform,
                            const InstanceOptions& options);
  void moveInstances(std::span<const std::uint64_t> ids, std::span<const Transform> transforms,
                     const Copier& copy = Copier());
  void setOptions(std::uint64_t instance, const InstanceOptions& options);
  InstanceOptions options(std::uint64_t instance) {
    instances_.at(instance);
    return details_[SlotMap<Instance>::indexOf(instance)].options;
  }
  /// Zero if there is no such instance.
  [[nodiscard]] std::uint64_t userDataOf(std::uint64_t instance) const {
    return hasInstance(instance) ? details_[SlotMap<Instance>::indexOf(instance)].options.user_data : 0;
  }
  void setValues(std::uint64_t instance, const layout::Values& values);
  void removeInstance(std::uint64_t instance);

  /// The host's material shaders. The GPU knows each by its id's index, counted from layout::kFirstHostShader.
  std::uint64_t addShader(bool moves_vertices);
  /// Fails while an instance has it.
  void removeShader(std::uint64_t shader);
  void checkShader(std::uint64_t shader) { shaders_.at(shader); }
  bool isShaderUsed(std::uint32_t index) { return shaders_.atIndex(index).instances > 0; }

  Paint& paint() { return paint_; }
  /// A livery of zero strips it.
  void paintInstance(std::uint64_t instance, std::uint64_t livery, const Transform& paint_from_mesh);

  Poses& poses() { return poses_; }
  void bindInstance(std::uint64_t instance, const std::optional<Binding>& binding);

  void hidePiece(std::uint64_t instance, std::uint32_t piece, bool hidden);
  std::uint64_t detachPiece(std::uint64_t instance, std::uint32_t piece, const Transform& transform);

  Plants& plants() { return plants_; }
  /// Does nothing if the asset has been removed.
  void allowImpostor(std::uint64_t asset, std::uint32_t mesh);
  /// All or none.
  void setPlantStates(std::span<const std::pair<std::uint64_t, PlantState>> states);

  /// The id of the instance that was at an index when a batch of changes had been applied, if it still is; or else 0.
  std::uint64_t identify(std::uint32_t index, std::uint32_t batch);
  [[nodiscard]] std::uint64_t idAt(std::uint32_t index) const { return instances_.idAt(index); }
  /// What the host knows one of the bones of an instance's mesh as: a joint of its pose, or a piece; or else kNone.
  std::uint32_t jointOf(std::uint64_t instance, std::uint32_t bone);

  struct Found {
    std::uint64_t id = 0;
    std::uint64_t user_data = 0;
    glm::dmat4 paint_from_grid{1.0};  ///< Without paint, to its mesh.
  };
  /// As `identify`.
  std::optional<Found> find(std::uint32_t index, std::uint32_t batch);

  [[nodiscard]] bool hasInstance(std::uint64_t instance) const { return instances_.contains(instance); }
  [[nodiscard]] std::size_t instanceCount() const { return instances_.size(); }
  /// How many entries of the GPU's table of instances have ever been written.
  [[nodiscard]] std::uint32_t instanceExtent() const { return instances_.extent(); }
  [[nodiscard]] std::uint64_t triangleCount() const { return triangle_count_; }

  /// The world of the instance at an index, if there is one to draw.
  std::optional<std::uint32_t> worldAt(std::uint32_t index) {
    return instances_.atIndex(index).serial != 0 ? std::optional(details_[index].options.world) : std::nullopt;
  }
  /// Counts the changes to which instances each world has, from the first that has a world of its own.
  [[nodiscard]] std::uint64_t worldChanges() const { return world_changes_; }

  /// Whether any instance has ever had these.
  [[nodiscard]] bool hasLayers() const { return has_layers_; }
  [[nodiscard]] bool hasValues() const { return values_.isUsed(); }
  [[nodiscard]] std::uint32_t recordExtent() const { return records_.extent(); }

  [[nodiscard]] const Changes& changes() const { return log_.changes; }
  /// Swaps what has changed for `empty`, which is in the same memory.
  void takeChanges(Changes& empty);

 private:
  struct Asset {
    AssetBinding binding;
    std::uint32_t mesh_count = 0;
    std::vector<SharedTexture> textures;
  };
  struct Mesh {
    MeshFacts facts;
    std::uint32_t instances = 0;
  };
  struct Shader {
    std::size_t instances = 0;
    bool moves_vertices = false;
  };

  /// Only what a move reads, so that moving many touches little memory.
  struct Instance {
    std::uint32_t mesh = 0;
    std::uint32_t serial = 0;  ///< 0 once its asset is removed.
    ChangePlace transform_change;
  };

  /// The rest of an instance.
  struct Details {
    InstanceOptions options;
    std::uint32_t first_batch = 0;
    ChangePlace state_change;
    ChangePlace left_transform_change;  ///< Of the instance that was removed, for the next in its place.
  };

  [[nodiscard]] glm::dmat4 meshFromGrid(const Instance& instance) const;
  std::uint64_t addInstance(const Instance& added, const Transform& transform, const InstanceOptions& options);
  /// Fails unless it can lose that piece.
  std::span<const format::Bone> piecesOf(std::uint64_t instance, std::uint32_t piece);
  void checkOptions(const Instance& instance, const InstanceOptions& options);
  void replaceOptions(std::uint32_t index, const InstanceOptions& options);
  void recordTransform(std::uint32_t index, Instance& instance, const Transform& transform, const Copier& copy);
  void recordState(std::uint32_t index, const Instance& instance);

  std::uint32_t max_instances_;
  std::uint32_t latest_serial_ = 0;
  std::uint64_t triangle_count_ = 0;
  std::uint64_t world_changes_ = 0;
  bool has_layers_ = false;
  RangeAllocator mesh_slots_;
  std::pmr::vector<Mesh> meshes_;               ///< By slot.
  std::pmr::vector<ChangePlace> grid_changes_;  ///< By slot.
  SlotMap<Asset> assets_{"asset"};
  SlotMap<Shader> shaders_{"shader"};
  SlotMap<Instance> instances_;
  std::pmr::vector<Details> details_;  ///< By index.
  ChangeLog log_;
  Values values_;
  Records records_{log_};
  Paint paint_{records_};
  Pieces pieces_{records_};
  Plants plants_{log_, records_};
  Poses poses_{log_};
};

}  // namespace myr::scene
