#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/math.h"
#include "core/range_allocator.h"
#include "layout/geometry.h"
#include "streaming/recent_peak.h"

namespace myr::streaming {

struct GroupId {
  std::uint64_t mesh = 0;  ///< Any key that is never reused.
  std::uint32_t group = 0;

  auto operator<=>(const GroupId&) const = default;
};

struct Want {
  GroupId id;
  float priority = 0.0F;
  bool is_prefetch = false;  ///< No view needs it yet, but one soon may.
};

struct GroupShape {
  std::span<const std::uint32_t> parents;  ///< Must last for as long as the group is defined.
  std::uint32_t slot_count = 0;
  std::uint32_t depth = 0;  ///< More than that of any parent.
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

  /// Takes a run of slots out of the pool until it is released, from where that costs least. If it fails, because
  /// other such runs or reads are in the way everywhere, it has evicted nothing.
  std::optional<std::uint32_t> reserve(std::uint32_t slot_count);
  void release(std::uint32_t first_slot, std::uint32_t slot_count);

  /// Group 0 is the root: it is always wanted, and lives in reserved slots. Define it before anything else is called.
  void addMesh(std::uint64_t key, std::uint32_t max_groups, std::uint32_t root_page_slot);
  void removeMesh(std::uint64_t key);
  void defineGroup(GroupId id, const GroupShape& shape) { find(id).shape = shape; }
  /// The group must be absent, and the parent of no other.
  void forgetGroup(GroupId id);
  /// Starts no reads for a mesh while it is full, and evicts up to `evict_count` of its groups: those that no view
  /// needs, and those that matter far less than one that it lacks.
  void setFull(std::uint64_t key, bool full, std::uint32_t evict_count);

  /// Takes in one frame's wants. If the scene or a camera `moved`, they replace those before.
  void observeFrame(std::span<const Want> wants, bool moved);

  /// Makes room for the most useful missing groups, and returns them to be read, parents first.
  /// It stops once `max_slots` are being read in all.
  std::vector<GroupId> startReads(std::uint32_t max_slots);
  /// The group is tried again after a delay that doubles each time.
  void failRead(GroupId id);

  enum class Readiness : std::uint8_t { kReady, kWaitingForParents, kOrphaned };
  /// Of a group that has been read. Install it when it is ready; abandon it if it is orphaned.
  Readiness readiness(GroupId id);
  /// `upload` numbers the one that takes it to the GPU.
  void install(GroupId id, std::uint64_t upload);
  void abandon(GroupId id) { setState(find(id), State::kAbsent); }

  std::uint32_t slotOf(GroupId id) { return find(id).slot; }
  std::uint32_t depthOf(GroupId id) { return find(id).shape.depth; }
  /// Since it was last installed.
  std::uint32_t failuresOf(GroupId id) { return find(id).failures; }

  /// The groups evicted since the last call. The GPU must unlink them no later than it installs anything else.
  std::vector<GroupId> takeEvictions() { return std::exchange(evictions_, {}); }

  [[nodiscard]] bool isReading() const { return reading_slots_ > 0; }
  /// Whether a group that a precise ray wants is on its way, or may be once other reads are done.
  [[nodiscard]] bool isServingRays() const;
  /// The latest that holds a group that one wants.
  [[nodiscard]] std::uint64_t uploadForRays() const;
  [[nodiscard]] std::uint32_t usedSlots() const { return slot_count_ - allocator_.freeCount(); }

 private:
  enum class State : std::uint8_t { kAbsent, kReading, kResident };
  struct Mesh;
  /// When a group was last wanted, and how much: at least as much as any child then.
  struct Interest {
    std::uint64_t epoch = 0;
    float priority = 0.0F;
  };
  struct Group {
    Mesh* mesh = nullptr;
    GroupShape shape;
    std::uint32_t index = 0;
    std::uint32_t slot = 0;
    std::uint32_t children = 0;  ///< That are not absent.
    std::uint32_t failures = 0;
    Interest needed;   ///< By a view.
    Interest noticed;  ///< By a view or a prefetch.
    RecentPeak peak;   ///< Of `noticed`.
    std::uint64_t retry_frame = 0;
    std::uint64_t upload = 0;
    State state = State::kAbsent;
    bool is_ahead = false;  ///< It is in the list of that name.

    [[nodiscard]] GroupId id() const;
    [[nodiscard]] bool anyParent(State parent_state) const;
  };
  struct Mesh {
    std::uint64_t key = 0;
    std::vector<Group> groups;
    bool full = false;
  };
  /// What a view needs now, by priority; then what was noticed lately, by priority; then the rest, by age.
  struct Worth {
    enum class Tier : std::uint8_t { kStale, kNoticed, kNeeded };
    Tier tier = Tier::kStale;
    double amount = 0.0;
    std::int64_t height = 0;  ///< Puts a parent above a child that is wanted as much.
    GroupId id;

    auto operator<=>(const Worth&) const = default;
  };
  /// A run of slots in use: a group's, or a reserved one.
  struct Extent {
    std::uint32_t slot_count = 0;
    Group* group = nullptr;
  };
  class Victims;

  Group& find(GroupId id) { return meshes_.at(id.mesh).groups[id.group]; }
  [[nodiscard]] Worth worthOf(const Group& group) const;
  /// Raises that interest in a group and in all above it, and calls `raised` for each of those just before.
  template <typename Raised>
  void want(Group& group, Interest Group::* interest, float priority, const Raised& raised);
  void sortByWorth(std::vector<Group*>& groups) const;
  std::span<Group* const> mostNeeded();
  [[nodiscard]] bool isDue(const Group& group) const;
  void readAhead(std::uint32_t max_slots, Victims& victims, std::vector<GroupId>& reads);
  /// Evicts groups worth less than `floor` until it fits.
  bool startRead(Group& group, Victims& victims, const Worth& floor);
  void clearCheapestRun(std::uint32_t slot_count);
  void evict(Group& group);
  void setState(Group& group, State state);

  std::uint32_t first_slot_;
  std::uint32_t slot_count_;
  std::uint32_t reserved_slots_ = 0;
  std::uint32_t reading_slots_ = 0;
  std::uint64_t epoch_ = 1;  ///< Counts frames whose wants replaced those before.
  std::uint64_t frame_ = 0;
  bool moved_last_frame_ = false;
  std::uint64_t urgent_epoch_ = 0;  ///< The latest in which a precise ray wanted anything.
  RangeAllocator allocator_;
  std::map<std::uint32_t, Extent> extents_;  ///< By first slot.
  std::map<std::uint64_t, Mesh> meshes_;
  std::vector<Group*> missing_roots_;
  std::vector<Group*> needed_;  ///< In this epoch; no roots.
  std::vector<Group*> ahead_;   ///< Absent when they were last noticed. They wait here for room, for up to a round.
  std::uint64_t read_ahead_frame_ = 0;
  std::vector<GroupId> evictions_;
};

}  // namespace myr::streaming
