#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/range_allocator.h"
#include "core/slot_map.h"
#include "format/hierarchy.h"
#include "layout/changes.h"
#include "scene/change_list.h"

namespace myr::scene {

/// World from mesh.
struct Transform {
  glm::mat3 linear{1.0F};
  glm::dvec3 translation{0.0};
};

struct InstanceOptions {
  float draw_distance = 0.0F;  ///< Metres; 0 for no limit.
  float min_pixels = 0.0F;
  float lod_bias = 0.0F;  ///< Each unit doubles the error allowed.
  bool hidden = false;
  std::uint64_t user_data = 0;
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
  Scene(std::uint32_t max_meshes, std::uint32_t max_instances);

  std::uint64_t addAsset(std::span<const format::Hierarchy> meshes);
  /// Its instances stop being drawn, and their ids stay valid until they are removed.
  void removeAsset(std::uint64_t asset);
  AssetBinding binding(std::uint64_t asset) { return assets_.at(asset).binding; }

  std::uint64_t addInstance(std::uint64_t asset, std::uint32_t mesh, const Transform& transform,
                            const InstanceOptions& options);
  void moveInstance(std::uint64_t instance, const Transform& transform);
  void setOptions(std::uint64_t instance, const InstanceOptions& options);
  InstanceOptions options(std::uint64_t instance) { return instances_.at(instance).options; }
  void removeInstance(std::uint64_t instance);

  [[nodiscard]] std::size_t instanceCount() const { return instances_.size(); }
  /// How many entries of the GPU's table of instances have ever been written.
  [[nodiscard]] std::uint32_t instanceExtent() const { return instances_.extent(); }
  [[nodiscard]] std::uint64_t triangleCount() const { return triangle_count_; }

  [[nodiscard]] std::span<const layout::TransformChange> transformChanges() const { return transforms_.changes(); }
  [[nodiscard]] std::span<const layout::StateChange> stateChanges() const { return states_.changes(); }
  [[nodiscard]] bool hasChanges() const { return !transformChanges().empty() || !stateChanges().empty(); }
  void clearChanges();

 private:
  struct Asset {
    AssetBinding binding;
    std::uint32_t mesh_count = 0;
  };
  struct Mesh {
    glm::dvec3 origin{0.0};
    float step = 0.0F;
    std::uint32_t serial = 0;
    std::uint32_t triangles = 0;
    std::uint32_t instances = 0;
  };
  struct Instance {
    std::uint32_t mesh = 0;
    std::uint32_t serial = 0;
    InstanceOptions options;
  };

  void recordTransform(std::uint32_t index, const Mesh& mesh, const Transform& transform);
  void recordState(std::uint32_t index, const Instance& instance);

  std::uint32_t max_instances_;
  std::uint32_t latest_serial_ = 0;
  std::uint64_t triangle_count_ = 0;
  RangeAllocator mesh_slots_;
  std::vector<Mesh> meshes_;  ///< By slot.
  SlotMap<Asset> assets_{"asset"};
  SlotMap<Instance> instances_{"instance"};
  ChangeList<layout::TransformChange> transforms_;
  ChangeList<layout::StateChange> states_;
};

}  // namespace myr::scene
