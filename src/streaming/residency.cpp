#include "streaming/residency.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace myr::streaming {
namespace {

/// The share of the pool that wanted groups may fill. The rest absorbs fragmentation.
constexpr double kFill = 0.95;
constexpr std::uint64_t kFirstRetryFrames = 8;
constexpr std::uint32_t kMaxDoublings = 8;

}  // namespace

/// The resident groups, least useful first; sorted only if a victim is needed.
class Residency::Victims {
 public:
  explicit Victims(const std::map<GroupId, Group*>& evictable) : evictable_(&evictable) {}

  /// The next group without children that ranks below `keep_from`, if that is given.
  Group* next(const Group* keep_from) {
    if (!std::exchange(sorted_, true)) {
      for (const auto& [id, group] : *evictable_) order_.push_back(group);
      std::ranges::sort(order_, [](const Group* a, const Group* b) { return a->outranks(*b); });
    }
    while (!order_.empty() && (keep_from == nullptr || keep_from->outranks(*order_.back()))) {
      Group* group = order_.back();
      order_.pop_back();
      if (group->children == 0) return group;
    }
    return nullptr;
  }

 private:
  const std::map<GroupId, Group*>* evictable_;
  std::vector<Group*> order_;
  bool sorted_ = false;
};

GroupId Residency::Group::id() const { return {.mesh = mesh->key, .group = index}; }

// A total order in which every parent outranks its children.
bool Residency::Group::outranks(const Group& other) const {
  return std::tie(epoch, priority, other.index, other.mesh->key) >
         std::tie(other.epoch, other.priority, index, mesh->key);
}

bool Residency::Group::anyParent(State parent_state) const {
  return std::ranges::any_of(mesh->hierarchy->groups[index].parents,
                             [&](std::uint32_t parent) { return mesh->groups[parent].state == parent_state; });
}

Residency::Residency(std::uint32_t first_slot, std::uint32_t slot_count)
    : slot_count_(slot_count), allocator_(first_slot, slot_count) {}

std::optional<std::uint32_t> Residency::reserve(std::uint32_t slot_count) {
  Victims victims(evictable_);
  const std::optional<std::uint32_t> slot = allocate(slot_count, victims, nullptr);
  if (slot) reserved_slots_ += slot_count;
  return slot;
}

void Residency::release(std::uint32_t first_slot, std::uint32_t slot_count) {
  allocator_.release(first_slot, slot_count);
  reserved_slots_ -= slot_count;
}

void Residency::addMesh(std::uint64_t key, const format::Hierarchy& hierarchy, std::uint32_t root_page_slot) {
  Mesh& mesh = meshes_[key];
  mesh = {.key = key, .hierarchy = &hierarchy};
  mesh.groups.reserve(hierarchy.groupCount());
  for (std::uint32_t i = 0; i < hierarchy.groupCount(); ++i) {
    mesh.groups.push_back({.mesh = &mesh, .index = i, .slot_count = slotsFor(hierarchy.groups[i].record.page_size)});
  }
  mesh.groups.front().slot = root_page_slot;
  missing_roots_.push_back(&mesh.groups.front());
}

void Residency::removeMesh(std::uint64_t key) {
  Mesh& mesh = meshes_.at(key);
  for (Group& group : mesh.groups) setState(group, State::kAbsent);
  const auto isOfMesh = [&](const Group* group) { return group->mesh == &mesh; };
  std::erase_if(missing_roots_, isOfMesh);
  std::erase_if(wanted_, isOfMesh);
  std::erase_if(evictions_, [&](const GroupId& id) { return id.mesh == key; });
  meshes_.erase(key);
}

void Residency::observeFrame(std::span<const Want> wants, bool moved) {
  ++frame_;
  if (moved) {
    ++epoch_;
    wanted_.clear();
  }
  for (const Want& wanted : wants) want(find(wanted.id), wanted.priority);
}

// NOLINTNEXTLINE(misc-no-recursion): at most one call deep for each level
void Residency::want(Group& group, float priority) {
  if (group.index == 0 || (group.epoch == epoch_ && group.priority >= priority)) return;
  if (std::exchange(group.epoch, epoch_) != epoch_) wanted_.push_back(&group);
  group.priority = priority;
  for (const std::uint32_t parent : group.mesh->hierarchy->groups[group.index].parents) {
    want(group.mesh->groups[parent], priority);
  }
}

std::span<Residency::Group* const> Residency::mostWanted() {
  if (std::ranges::none_of(wanted_, [](const Group* group) { return group->state == State::kAbsent; })) return {};
  std::ranges::sort(wanted_, [](const Group* a, const Group* b) { return a->outranks(*b); });
  double room = kFill * (slot_count_ - reserved_slots_);
  std::size_t count = 0;
  for (; count < wanted_.size() && wanted_[count]->slot_count <= room; ++count) room -= wanted_[count]->slot_count;
  return std::span(wanted_).first(count);
}

std::vector<GroupId> Residency::startReads(std::uint32_t max_slots) {
  std::vector<GroupId> reads;
  const auto isDue = [&](const Group& group) {
    return group.state == State::kAbsent && group.retry_frame <= frame_ && !group.anyParent(State::kAbsent);
  };
  std::erase_if(missing_roots_, [](const Group* root) { return root->state == State::kResident; });
  for (Group* root : missing_roots_) {
    if (reading_slots_ >= max_slots || !isDue(*root)) continue;
    setState(*root, State::kReading);
    reads.push_back(root->id());
  }
  if (reading_slots_ >= max_slots) return reads;

  Victims victims(evictable_);
  const std::span<Group* const> kept = mostWanted();
  for (Group* group : kept) {
    if (reading_slots_ >= max_slots) break;
    if (!isDue(*group)) continue;
    const std::optional<std::uint32_t> slot = allocate(group->slot_count, victims, kept.back());
    if (!slot) continue;
    group->slot = *slot;
    setState(*group, State::kReading);
    reads.push_back(group->id());
  }
  return reads;
}

std::optional<std::uint32_t> Residency::allocate(std::uint32_t slot_count, Victims& victims, const Group* keep_from) {
  for (;;) {
    if (const std::optional<std::uint32_t> slot = allocator_.allocate(slot_count)) return slot;
    Group* victim = victims.next(keep_from);
    if (victim == nullptr) return std::nullopt;
    setState(*victim, State::kAbsent);
    evictions_.push_back(victim->id());
  }
}

bool Residency::failRead(GroupId id) {
  Group& group = find(id);
  setState(group, State::kAbsent);
  group.retry_frame = frame_ + (kFirstRetryFrames << std::min(group.failures, kMaxDoublings));
  return group.failures++ == 0;
}

Residency::Outcome Residency::install(GroupId id) {
  Group& group = find(id);
  if (group.anyParent(State::kAbsent)) {
    setState(group, State::kAbsent);
    return Outcome::kAbandoned;
  }
  if (group.anyParent(State::kReading)) return Outcome::kWaitingForParents;
  setState(group, State::kResident);
  group.failures = 0;
  return Outcome::kInstalled;
}

void Residency::setState(Group& group, State state) {
  const State before = std::exchange(group.state, state);
  if (before == state) return;
  if (before == State::kReading) reading_slots_ -= group.slot_count;
  if (state == State::kReading) reading_slots_ += group.slot_count;
  if (group.index == 0) return;

  if (before == State::kResident) evictable_.erase(group.id());
  if (state == State::kResident) evictable_.emplace(group.id(), &group);
  if (state == State::kAbsent) allocator_.release(group.slot, group.slot_count);
  for (const std::uint32_t parent : group.mesh->hierarchy->groups[group.index].parents) {
    if (before == State::kAbsent) ++group.mesh->groups[parent].children;
    if (state == State::kAbsent) --group.mesh->groups[parent].children;
  }
}

}  // namespace myr::streaming
