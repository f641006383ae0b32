#include "render/scene/memory_plan.h"

#include <algorithm>

#include "core/error.h"
#include "gpu/descriptors.h"
#include "layout/changes.h"
#include "layout/view.h"

namespace myr::render {
namespace {

constexpr std::uint64_t kItemBytes = sizeof(glm::uvec2);
/// A pixel names its cluster with the bits that its triangle leaves, and there are three visible lists.
constexpr std::uint32_t kMaxCapacity = (layout::kFirstImpostorId >> layout::kTriangleBits) / 3;
constexpr std::uint32_t kMaxInstances = 1U << layout::kInstanceBits;
/// The work lists take one part in this many of the budget, but at most half of what the tables leave.
constexpr std::uint64_t kWorkShare = 5;
constexpr std::uint32_t kCandidatesPerRequest = 8;
constexpr std::uint64_t kLeastGeometryBytes = std::uint64_t{60} * 1024;

}  // namespace

MemoryPlan::MemoryPlan(std::uint64_t budget, std::uint32_t mesh_limit, std::uint32_t instance_limit)
    : max_meshes(mesh_limit), max_instances(instance_limit) {
  checkArgument(max_instances <= kMaxInstances, "at most {} instances are supported", kMaxInstances);
  checkArgument(max_meshes <= kMaxMeshes, "at most {} meshes are supported", kMaxMeshes);
  const std::uint64_t spare = budget - std::min(totalBytes(), budget);
  const std::uint64_t candidates = std::min(budget / kWorkShare, spare / 2) / (layout::kListCount * kItemBytes);
  detail_capacity = static_cast<std::uint32_t>(std::min<std::uint64_t>(candidates, kMaxCapacity - max_instances));
  request_capacity = detail_capacity / kCandidatesPerRequest;

  const std::uint64_t fixed = totalBytes();
  if (budget < fixed + kLeastGeometryBytes) {
    fail(ErrorCode::kOutOfMemory, "a budget of {:.2f} MiB is too small for {} instances of {} meshes",
         static_cast<double>(budget) / (1U << 20U), max_instances, max_meshes);
  }
  geometry_slots = static_cast<std::uint32_t>(
      std::min<std::uint64_t>((budget - fixed) / layout::kSlotBytes, layout::kMaxSlots - firstGeometrySlot() - 1));
}

// The last slot is spare, because decoders read a little past the end of a page.
std::uint64_t MemoryPlan::poolBytes() const {
  return (std::uint64_t{firstGeometrySlot()} + geometry_slots + 1) * layout::kSlotBytes;
}

std::uint64_t MemoryPlan::instanceBytes() const { return std::uint64_t{max_instances} * sizeof(layout::Instance); }

std::uint64_t MemoryPlan::extraBytes() const { return std::uint64_t{max_instances} * sizeof(layout::Extras); }

std::uint64_t MemoryPlan::gridBytes() const { return firstGeometrySlot() * sizeof(layout::GridChange); }

std::uint64_t MemoryPlan::workBytes() const { return listBytes() + (capacity() * sizeof(std::uint32_t)); }

std::uint64_t MemoryPlan::listBytes() const { return std::uint64_t{layout::kListCount} * capacity() * kItemBytes; }

// After the counts of two frames.
std::uint64_t MemoryPlan::requestBytes() const {
  return sizeof(glm::uvec2) + (request_capacity * sizeof(layout::PendingRequest));
}

// A traversal and its casters each have their constants and their counters.
std::uint64_t MemoryPlan::totalBytes() const {
  return poolBytes() + instanceBytes() + extraBytes() + gridBytes() + workBytes() + requestBytes() +
         (2 * (sizeof(layout::Counters) + gpu::kSecondBlockOffset + sizeof(layout::DrawConstants)));
}

}  // namespace myr::render
