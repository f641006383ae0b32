#pragma once

#include <bit>
#include <cstdint>
#include <memory_resource>
#include <tuple>
#include <vector>

#include "layout/changes.h"
#include "layout/rigs.h"

namespace myr::scene {

/// What has changed over one frame. The renderer gives it memory that the GPU can read, so nothing is copied again.
struct Changes {
  explicit Changes(std::pmr::memory_resource* memory)
      : transforms(memory),
        states(memory),
        grids(memory),
        paint(memory),
        rig_slots(memory),
        rig_writes(memory),
        posed_rigs(memory) {}

  auto lists() { return std::tie(transforms, states, grids, paint, rig_slots, rig_writes, posed_rigs); }

  [[nodiscard]] bool empty() const {
    return transforms.empty() && states.empty() && grids.empty() && paint.empty() && rig_writes.empty();
  }

  std::pmr::vector<layout::TransformChange> transforms;
  std::pmr::vector<layout::StateChange> states;
  std::pmr::vector<layout::GridChange> grids;
  std::pmr::vector<layout::PaintChange> paint;
  std::pmr::vector<layout::Affine> rig_slots;  ///< What the next copies into the buffer of poses and rigs.
  std::pmr::vector<layout::PoolWrite> rig_writes;
  std::pmr::vector<std::uint32_t> posed_rigs;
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
  template <typename Change>
  Change& record(std::pmr::vector<Change>& list, std::uint32_t batch, const Change& change) {
    if (batch_ == batch) return list[place_] = change;
    list.push_back(change);
    place_ = static_cast<std::uint32_t>(list.size() - 1);
    batch_ = batch;
    return list.back();
  }

 private:
  std::uint32_t batch_ = 0;
  std::uint32_t place_ = 0;
};

}  // namespace myr::scene
