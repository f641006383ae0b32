#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory_resource>
#include <tuple>
#include <vector>

#include "layout/changes.h"
#include "layout/plants.h"
#include "layout/rigs.h"

namespace myr::scene {

struct PlantStep {
  float seconds = 0.0F;
  std::uint32_t collider_count = 0;
};

/// A list of these grows without touching its new memory, which a Copier then fills.
template <typename Change>
struct alignas(16) Unwritten : Change {
  Unwritten() {}  // NOLINT(modernize-use-equals-default): that would have it zeroed
};

/// What has changed over one frame. The renderer gives it memory that the GPU can read, so nothing is copied again.
struct Changes {
  explicit Changes(std::pmr::memory_resource* memory)
      : transforms(memory),
        states(memory),
        values(memory),
        grids(memory),
        records(memory),
        rig_slots(memory),
        rig_writes(memory),
        posed_rigs(memory),
        plants(memory),
        colliders(memory),
        collider_nodes(memory) {}

  auto lists() {
    return std::tie(transforms, states, values, grids, records, rig_slots, rig_writes, posed_rigs, plants, plant_steps,
                    colliders, collider_nodes);
  }

  [[nodiscard]] bool empty() const {
    return transforms.empty() && states.empty() && values.empty() && grids.empty() && records.empty() &&
           rig_writes.empty() && plants.empty() && plant_steps.empty();
  }

  std::pmr::vector<Unwritten<layout::TransformChange>> transforms;
  std::pmr::vector<layout::StateChange> states;
  std::pmr::vector<layout::ValuesChange> values;
  std::pmr::vector<layout::GridChange> grids;
  std::pmr::vector<layout::RecordChange> records;
  std::pmr::vector<Unwritten<layout::Affine>> rig_slots;  ///< What `rig_writes` copies into the poses and rigs.
  std::pmr::vector<layout::PoolWrite> rig_writes;
  std::pmr::vector<std::uint32_t> posed_rigs;
  std::pmr::vector<layout::PlantChange> plants;
  std::pmr::vector<PlantStep> plant_steps;  ///< Each takes its colliders, and their tree, from the next two in turn.
  std::pmr::vector<layout::Collider> colliders;
  std::pmr::vector<layout::ColliderNode> collider_nodes;

  std::uint32_t batch = 0;   ///< This and what follows are set as they are taken.
  double plant_clock = 0.0;  ///< The seconds of these steps and all before them.
  std::array<layout::Wind, 2> winds{};
};

/// The changes that are being gathered.
struct ChangeLog {
  Changes changes;
  std::uint32_t batch = 1;  ///< Numbers them, and is never zero.
};

/// Call before changing anything, so that the GPU never gets half a change for lack of memory.
template <typename Change>
void makeRoom(std::pmr::vector<Change>& list, std::size_t count) {
  if (list.size() + count > list.capacity()) list.reserve(std::bit_ceil(list.size() + count));
}

/// Where in a list the change to one instance or mesh is. The GPU applies a list in no order, so a later change
/// replaces an earlier.
class ChangePlace {
 public:
  /// Adds one to the list, unless the batch has its change already.
  template <typename Change>
  Change& findIn(std::pmr::vector<Change>& list, std::uint32_t batch) {
    if (batch_ == batch) return list[place_];
    Change& added = list.emplace_back();
    place_ = static_cast<std::uint32_t>(list.size() - 1);
    batch_ = batch;
    return added;
  }

  template <typename Change>
  void record(std::pmr::vector<Change>& list, std::uint32_t batch, const Change& change) {
    findIn(list, batch) = change;
  }

  /// Of the latest change.
  [[nodiscard]] std::uint32_t batch() const { return batch_; }

 private:
  std::uint32_t batch_ = 0;
  std::uint32_t place_ = 0;
};

}  // namespace myr::scene
