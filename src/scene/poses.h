#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/copier.h"
#include "core/scene_description.h"
#include "core/slot_map.h"
#include "format/hierarchy.h"
#include "scene/change_list.h"
#include "scene/record_runs.h"

namespace myr::scene {

/// What a pose can do to a mesh.
struct Deformation {
  std::vector<format::Bone> bones;
  std::vector<float> morph_reaches;
  Box box;  ///< Of the whole mesh, in grid steps.
  bool has_pieces = false;
};

/// As MyrBindingDesc.
struct Binding {
  std::uint64_t pose = 0;
  std::uint32_t joint_count = 0;
  std::span<const std::uint32_t> joints;
  std::span<const layout::Affine> inverse_binds;
  std::uint32_t first_morph = 0;
};

struct PoseShape {
  std::uint32_t joint_count = 0;
  std::uint32_t morph_count = 0;
};

/// Poses by id, and the rig of each instance that is bound to one. It keeps no matrices. Not thread-safe.
class Poses {
 public:
  /// Changes go to `log`, which must outlive this.
  explicit Poses(ChangeLog& log) : log_(&log) {}

  std::uint64_t add(const PoseShape& shape);
  PoseShape shapeOf(std::uint64_t id) { return poses_.at(id)->shape; }
  /// The spans must be of the pose's shape, and finite.
  void set(std::uint64_t id, std::span<const layout::Affine> joints, std::span<const float> morph_weights,
           const Copier& copy = Copier());
  /// Starts to fetch what `set` will read. Doing so for many poses first lets their waits for memory overlap.
  void prefetch(std::uint64_t id) {
    if (poses_.contains(id)) myr::prefetch(poses_.at(id)->rigs.data());
  }
  /// Instances that are bound to it keep it.
  void remove(std::uint64_t id) { poses_.erase(id); }

  /// These take an instance's index.
  void bind(std::uint32_t instance, const Binding& binding, const Deformation& mesh, const glm::dmat4& mesh_from_grid);
  void unbind(std::uint32_t instance);
  /// Its slot, or layout::kNoRig.
  [[nodiscard]] std::uint32_t rigOf(std::uint32_t instance) const;

  /// The joint of its pose that one of its mesh's bones follows; kNone if there is none.
  [[nodiscard]] std::uint32_t jointOf(std::uint32_t instance, std::uint32_t bone) const;

  void endBatch() { slots_.endBatch(); }
  [[nodiscard]] std::uint32_t extent() const { return slots_.extent(); }

 private:
  struct Pose {
    RecordRuns::Run slots;
    PoseShape shape;
    std::vector<std::uint32_t> rigs;
    std::uint32_t written_batch = 0;
    std::size_t written_at = 0;      ///< Among that batch's slots.
    std::uint32_t listed_batch = 0;  ///< The latest that poses its rigs.
  };
  struct Rig {
    RecordRuns::Run slots;
    std::shared_ptr<Pose> pose;
    std::vector<std::uint32_t> joints;  ///< By bone.
  };

  /// Adds a write of that many slots to the batch, and returns where they lie among the batch's, for `fill`.
  std::size_t addWrite(std::uint32_t target, std::size_t count);
  void fill(std::size_t start, std::span<const layout::Affine> slots, std::span<const float> floats,
            const Copier& copy);
  /// Has the batch pose its rigs. One that is unbound meanwhile stays listed, as its slots last until the batch ends.
  void listRigs(Pose& pose);

  ChangeLog* log_;
  RecordRuns slots_{layout::kMaxSlots, "poses and bindings"};
  SlotMap<std::shared_ptr<Pose>> poses_{"pose"};
  std::unordered_map<std::uint32_t, Rig> rigs_;
};

}  // namespace myr::scene
