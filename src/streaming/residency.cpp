#include "streaming/residency.h"

#include <algorithm>
#include <set>

#include "layout/rays.h"
#include "streaming/retry.h"

namespace myr::streaming {
namespace {

/// The share of the pool in which needed groups are sure of a place. The rest absorbs fragmentation.
constexpr double kFill = 0.95;
/// A prefetched group displaces another only if it matters this many times as much, so that they do not take turns.
constexpr double kPrefetchMargin = 1.1;

}  // namespace

/// The resident groups, least useful first; ranked only if a victim is needed.
class Residency::Victims {
 public:
  explicit Victims(const Residency& residency) : residency_(&residency) {}

  [[nodiscard]] bool anyBelow(const Worth& floor) {
    if (!std::exchange(ranked_, true)) {
      for (const auto& [slot, extent] : residency_->extents_) {
        if (extent.group != nullptr && extent.group->state == State::kResident) {
          heap_.emplace_back(residency_->worthOf(*extent.group), extent.group);
        }
      }
      std::ranges::make_heap(heap_, std::greater{});
    }
    return !heap_.empty() && heap_.front().first < floor;
  }

  /// The next group without children that is worth less than `floor`.
  Group* next(const Worth& floor) {
    while (anyBelow(floor)) {
      Group* group = heap_.front().second;
      std::ranges::pop_heap(heap_, std::greater{});
      heap_.pop_back();
      if (group->children == 0) return group;
    }
    return nullptr;
  }

 private:
  const Residency* residency_;
  std::vector<std::pair<Worth, Group*>> heap_;
  bool ranked_ = false;
};

GroupId Residency::Group::id() const { return {.mesh = mesh->key, .group = index}; }

bool Residency::Group::anyParent(State parent_state) const {
  return std::ranges::any_of(shape.parents,
                             [&](std::uint32_t parent) { return mesh->groups[parent].state == parent_state; });
}

Residency::Residency(std::uint32_t first_slot, std::uint32_t slot_count)
    : first_slot_(first_slot), slot_count_(slot_count), allocator_(first_slot, slot_count) {}

std::optional<std::uint32_t> Residency::reserve(std::uint32_t slot_count) {
  std::optional<std::uint32_t> slot = allocator_.allocate(slot_count);
  if (!slot) {
    clearCheapestRun(slot_count);
    slot = allocator_.allocate(slot_count);
  }
  if (slot) {
    reserved_slots_ += slot_count;
    extents_[*slot] = {.slot_count = slot_count};
  }
  return slot;
}

void Residency::release(std::uint32_t first_slot, std::uint32_t slot_count) {
  allocator_.release(first_slot, slot_count);
  extents_.erase(first_slot);
  reserved_slots_ -= slot_count;
}

void Residency::clearCheapestRun(std::uint32_t slot_count) {
  // A needed group costs more the coarser it is, because all below it must leave too.
  const auto costOf = [&](const Extent& extent) {
    constexpr double kFixed = 1.0e12;
    if (extent.group == nullptr || extent.group->state != State::kResident) return kFixed;
    const Worth worth = worthOf(*extent.group);
    const double weight = worth.tier == Worth::Tier::kNeeded ? std::clamp(std::ceil(worth.amount), 2.0, 1000.0) : 0.0;
    return 1.0 + extent.group->children + (16.0 * weight);
  };

  // The cheapest run starts where the pool does, or where an extent ends.
  std::pair best{extents_.end(), extents_.end()};
  double least_cost = 1.0e12;
  double cost = 0.0;
  std::uint64_t start = first_slot_;
  auto last = extents_.begin();
  for (auto first = last; first != extents_.end() && start + slot_count <= first_slot_ + slot_count_; ++first) {
    for (; last != extents_.end() && last->first < start + slot_count; ++last) cost += costOf(last->second);
    if (cost < least_cost) best = {first, last};
    least_cost = std::min(least_cost, cost);
    cost -= costOf(first->second);
    start = first->first + first->second.slot_count;
  }

  std::set<GroupId> doomed;
  for (auto extent = best.first; extent != best.second; ++extent) doomed.insert(extent->second.group->id());
  std::vector<Group*> resident;
  for (const auto& [slot, extent] : extents_) {
    if (extent.group != nullptr && extent.group->state == State::kResident) resident.push_back(extent.group);
  }
  std::ranges::sort(resident, {}, [](const Group* group) { return group->shape.depth; });
  for (Group* group : resident) {
    if (doomed.contains(group->id()) || group->anyParent(State::kAbsent)) evict(*group);
  }
}

void Residency::addMesh(std::uint64_t key, std::uint32_t max_groups, std::uint32_t root_page_slot) {
  Mesh& mesh = meshes_[key];
  mesh.key = key;
  mesh.groups.reserve(max_groups);
  for (std::uint32_t i = 0; i < max_groups; ++i) mesh.groups.push_back({.mesh = &mesh, .index = i});
  mesh.groups.front().slot = root_page_slot;
  missing_roots_.push_back(&mesh.groups.front());
}

void Residency::removeMesh(std::uint64_t key) {
  Mesh& mesh = meshes_.at(key);
  for (Group& group : mesh.groups) setState(group, State::kAbsent);
  for (std::vector<Group*>* list : {&missing_roots_, &needed_, &ahead_}) {
    std::erase_if(*list, [&](const Group* group) { return group->mesh == &mesh; });
  }
  std::erase_if(evictions_, [&](const GroupId& id) { return id.mesh == key; });
  meshes_.erase(key);
}

void Residency::forgetGroup(GroupId id) {
  Group& group = find(id);
  if (group.needed.epoch == epoch_) std::erase(needed_, &group);
  if (group.is_ahead) std::erase(ahead_, &group);
  group = {.mesh = group.mesh, .index = group.index};
}

void Residency::setFull(std::uint64_t key, bool full, std::uint32_t evict_count) {
  meshes_.at(key).full = full;
  if (!full) return;
  Worth floor{.tier = Worth::Tier::kNeeded};
  for (const Group* group : needed_) {
    if (group->mesh->key == key && group->state == State::kAbsent && group->failures == 0) {
      floor.amount = std::max(floor.amount, group->needed.priority / 4.0);
    }
  }
  Victims victims(*this);
  while (evict_count > 0) {
    Group* victim = victims.next(floor);
    if (victim == nullptr) return;
    if (victim->mesh->key != key) continue;
    evict(*victim);
    --evict_count;
  }
}

template <typename Raised>
// NOLINTNEXTLINE(misc-no-recursion): at most one call deep for each level
void Residency::want(Group& group, Interest Group::* interest, float priority, const Raised& raised) {
  Interest& known = group.*interest;
  if (group.index == 0 || (known.epoch == epoch_ && known.priority >= priority)) return;
  raised(group);
  known = {.epoch = epoch_, .priority = priority};
  for (const std::uint32_t parent : group.shape.parents) want(group.mesh->groups[parent], interest, priority, raised);
}

void Residency::observeFrame(std::span<const Want> wants, bool moved) {
  ++frame_;
  // A frame just after a move culls against the wrong depth, and asks for too much; so the next replaces it too.
  if (std::exchange(moved_last_frame_, moved) || moved) {
    ++epoch_;
    needed_.clear();
  }
  for (const Want& wanted : wants) {
    want(find(wanted.id), &Group::noticed, wanted.priority, [&](Group& group) {
      group.peak.note(epoch_, wanted.priority);
      if (group.state != State::kAbsent || group.is_ahead) return;
      ahead_.push_back(&group);
      group.is_ahead = true;
    });
    if (wanted.priority >= layout::kUrgentPriority) urgent_epoch_ = epoch_;
    if (wanted.is_prefetch) continue;
    want(find(wanted.id), &Group::needed, wanted.priority, [&](Group& group) {
      if (group.needed.epoch != epoch_) needed_.push_back(&group);
    });
  }
  std::erase_if(ahead_, [&](Group* group) {
    group->is_ahead = moved && group->state == State::kAbsent && group->peak.at(epoch_) > 0.0F;
    return !group->is_ahead;
  });
}

Residency::Worth Residency::worthOf(const Group& group) const {
  const std::int64_t height = -std::int64_t{group.shape.depth};
  if (group.needed.epoch == epoch_) return {Worth::Tier::kNeeded, group.needed.priority, height, group.id()};
  if (const float peak = group.peak.at(epoch_); peak > 0.0F) return {Worth::Tier::kNoticed, peak, height, group.id()};
  return {Worth::Tier::kStale, static_cast<double>(group.noticed.epoch), height, group.id()};
}

void Residency::sortByWorth(std::vector<Group*>& groups) const {
  std::ranges::sort(groups, std::greater{}, [&](const Group* group) { return worthOf(*group); });
}

/// As many as fit; empty if there is nothing to read.
std::span<Residency::Group* const> Residency::mostNeeded() {
  if (std::ranges::none_of(needed_, [&](const Group* group) { return isDue(*group); })) return {};
  sortByWorth(needed_);
  double room = kFill * (slot_count_ - reserved_slots_);
  std::size_t count = 0;
  for (; count < needed_.size() && needed_[count]->shape.slot_count <= room; ++count) {
    room -= needed_[count]->shape.slot_count;
  }
  return std::span(needed_).first(count);
}

bool Residency::isDue(const Group& group) const {
  return group.state == State::kAbsent && group.retry_frame <= frame_ && !group.mesh->full &&
         !group.anyParent(State::kAbsent);
}

bool Residency::isServingRays() const {
  return urgent_epoch_ == epoch_ && isReading() && std::ranges::any_of(needed_, [&](const Group* group) {
           return group->needed.priority >= layout::kUrgentPriority &&
                  (group->state == State::kReading || isDue(*group));
         });
}

std::uint64_t Residency::uploadForRays() const {
  std::uint64_t latest = 0;
  if (urgent_epoch_ != epoch_) return latest;
  for (const Group* group : needed_) {
    if (group->needed.priority >= layout::kUrgentPriority) latest = std::max(latest, group->upload);
  }
  return latest;
}

std::vector<GroupId> Residency::startReads(std::uint32_t max_slots) {
  std::vector<GroupId> reads;
  std::erase_if(missing_roots_, [](const Group* root) { return root->state == State::kResident; });
  for (Group* root : missing_roots_) {
    if (reading_slots_ >= max_slots || !isDue(*root)) continue;
    setState(*root, State::kReading);
    reads.push_back(root->id());
  }
  if (reading_slots_ >= max_slots) return reads;

  Victims victims(*this);
  const std::span<Group* const> kept = mostNeeded();
  for (Group* group : kept) {
    if (reading_slots_ >= max_slots) break;
    if (isDue(*group) && startRead(*group, victims, worthOf(*kept.back()))) reads.push_back(group->id());
  }

  // Once those all have their places, the other needed groups take what room is left, and displace none that is needed.
  if (!kept.empty() && std::ranges::none_of(kept, [](const Group* group) { return group->state == State::kAbsent; })) {
    for (Group* group : std::span(needed_).subspan(kept.size())) {
      if (!isDue(*group)) continue;
      if (reading_slots_ >= max_slots || !startRead(*group, victims, {.tier = Worth::Tier::kNeeded})) break;
      reads.push_back(group->id());
    }
  }

  // Prefetched groups leave most of the reading free for what the next frame needs.
  if (std::exchange(read_ahead_frame_, frame_) != frame_) readAhead(max_slots / 4, victims, reads);
  return reads;
}

void Residency::readAhead(std::uint32_t max_slots, Victims& victims, std::vector<GroupId>& reads) {
  // There may be many times more than the pool holds, so only the best are put in order.
  std::vector<std::pair<Worth, Group*>> heap;
  for (Group* group : ahead_) {
    if (group->needed.epoch != epoch_) heap.emplace_back(worthOf(*group), group);
  }
  std::ranges::make_heap(heap);
  for (; !heap.empty() && reading_slots_ < max_slots; heap.pop_back()) {
    std::ranges::pop_heap(heap);
    const auto [worth, group] = heap.back();
    const Worth floor{.tier = Worth::Tier::kNoticed, .amount = worth.amount / kPrefetchMargin};
    // The gaps of a full pool are not for what matters less than all that it holds, which would only be evicted next.
    if (usedSlots() > kFill * slot_count_ && !victims.anyBelow(floor)) return;
    if (isDue(*group) && startRead(*group, victims, floor)) reads.push_back(group->id());
  }
}

// Its parents are worth at least as much as it is, so they are above the floor.
bool Residency::startRead(Group& group, Victims& victims, const Worth& floor) {
  for (;;) {
    if (const std::optional<std::uint32_t> slot = allocator_.allocate(group.shape.slot_count)) {
      group.slot = *slot;
      setState(group, State::kReading);
      return true;
    }
    Group* victim = victims.next(floor);
    if (victim == nullptr) return false;
    evict(*victim);
  }
}

void Residency::failRead(GroupId id) {
  Group& group = find(id);
  setState(group, State::kAbsent);
  group.retry_frame = frame_ + framesToRetry(group.failures++);
}

Residency::Readiness Residency::readiness(GroupId id) {
  const Group& group = find(id);
  if (group.anyParent(State::kAbsent)) return Readiness::kOrphaned;
  return group.anyParent(State::kReading) ? Readiness::kWaitingForParents : Readiness::kReady;
}

void Residency::install(GroupId id, std::uint64_t upload) {
  find(id).upload = upload;
  setState(find(id), State::kResident);
  find(id).failures = 0;
}

void Residency::evict(Group& group) {
  setState(group, State::kAbsent);
  evictions_.push_back(group.id());
}

void Residency::setState(Group& group, State state) {
  const State before = std::exchange(group.state, state);
  const std::uint32_t slot_count = group.shape.slot_count;
  if (before == state) return;
  if (before == State::kReading) reading_slots_ -= slot_count;
  if (state == State::kReading) reading_slots_ += slot_count;
  if (group.index == 0) return;

  if (before == State::kAbsent) extents_[group.slot] = {.slot_count = slot_count, .group = &group};
  if (state == State::kAbsent) {
    extents_.erase(group.slot);
    allocator_.release(group.slot, slot_count);
  }
  for (const std::uint32_t parent : group.shape.parents) {
    if (before == State::kAbsent) ++group.mesh->groups[parent].children;
    if (state == State::kAbsent) --group.mesh->groups[parent].children;
  }
}

}  // namespace myr::streaming
