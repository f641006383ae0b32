#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/range_allocator.h"
#include "format/hierarchy.h"

namespace myr::streaming {

struct GroupId {
  std::uint64_t mesh = 0;  ///< Any key that is never reused.
  std::uint32_t group = 0;

  auto operator<=>(const GroupId&) const = default;
};

struct Want {
  GroupId id;
  float priority = 0.0F;
};

inline std::uint32_t slotsFor(std::size_t bytes) {
  return static_cast<std::uint32_t>(divideRoundingUp(bytes, layout::kSlotBytes));
}

/// Decides which groups are in the pool. It is plain logic, with no threads, files or GPU.
///
/// A group is installed only after all its parents, and leaves before them, so the resident groups always hold a closed
/// cut. The groups that matter most are kept, as many as fit. While nothing moves, wants only accumulate, so the
/// choice comes to rest however small the pool is.
class Residency {
 public:
  Residency(std::uint32_t first_slot, std::uint32_t slot_count);

  /// Takes slots out of the pool until they are released, evicting whatever it must.
  std::optional<std::uint32_t> reserve(std::uint32_t slot_count);
  void release(std::uint32_t first_slot, std::uint32_t slot_count);

  /// The root group is always wanted, and lives in reserved slots. `hierarchy` must last until the mesh is removed.
  void addMesh(std::uint64_t key, const format::Hierarchy& hierarchy, std::uint32_t root_page_slot);
  void removeMesh(std::uint64_t key);

  /// Takes in one frame's wants. If the scene or a camera `moved`, they replace those before.
  void observeFrame(std::span<const Want> wants, bool moved);

  /// Makes room for the most useful missing groups, and returns them to be read, parents first.
  /// It stops once `max_slots` are being read in all.
  std::vector<GroupId> startReads(std::uint32_t max_slots);
  /// The group is tried again after a delay that doubles each time. Returns true if this is its first failure.
  bool failRead(GroupId id);

  enum class Outcome : std::uint8_t { kInstalled, kWaitingForParents, kAbandoned };
  /// Call for a group that has been read, until the outcome is not kWaitingForParents.
  Outcome install(GroupId id);
  [[nodiscard]] std::uint32_t slotOf(GroupId id) const { return meshes_.at(id.mesh).groups[id.group].slot; }

  /// The groups evicted since the last call. The GPU must unlink them no later than it installs anything else.
  std::vector<GroupId> takeEvictions() { return std::exchange(evictions_, {}); }

  [[nodiscard]] bool isReading() const { return reading_slots_ > 0; }
  [[nodiscard]] std::uint32_t usedSlots() const { return slot_count_ - allocator_.freeCount(); }

 private:
  enum class State : std::uint8_t { kAbsent, kReading, kResident };
  struct Mesh;
  struct Group {
    Mesh* mesh = nullptr;
    std::uint32_t index = 0;
    std::uint32_t slot = 0;
    std::uint32_t slot_count = 0;
    std::uint32_t children = 0;  ///< That are not absent.
    float priority = 0.0F;       ///< At least that of any child wanted in the same epoch.
    std::uint64_t epoch = 0;     ///< When it was last wanted.
    std::uint64_t retry_frame = 0;
    std::uint32_t failures = 0;
    State state = State::kAbsent;

    [[nodiscard]] GroupId id() const;
    [[nodiscard]] bool outranks(const Group& other) const;
    [[nodiscard]] bool anyParent(State parent_state) const;
  };
  struct Mesh {
    std::uint64_t key = 0;
    const format::Hierarchy* hierarchy = nullptr;
    std::vector<Group> groups;
  };
  class Victims;

  Group& find(GroupId id) { return meshes_.at(id.mesh).groups[id.group]; }
  void want(Group& group, float priority);
  std::span<Group* const> mostWanted();
  std::optional<std::uint32_t> allocate(std::uint32_t slot_count, Victims& victims, const Group* keep_from);
  void setState(Group& group, State state);

  std::uint32_t slot_count_;
  std::uint32_t reserved_slots_ = 0;
  std::uint32_t reading_slots_ = 0;
  std::uint64_t epoch_ = 1;  ///< Counts frames in which something moved.
  std::uint64_t frame_ = 0;
  RangeAllocator allocator_;
  std::map<std::uint64_t, Mesh> meshes_;
  std::vector<Group*> missing_roots_;
  std::vector<Group*> wanted_;  ///< In this epoch; no roots.
  std::map<GroupId, Group*> evictable_;
  std::vector<GroupId> evictions_;
};

}  // namespace myr::streaming
