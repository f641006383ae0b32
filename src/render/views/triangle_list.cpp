#include "render/views/triangle_list.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "layout/work.h"

namespace myr::render {
namespace {

constexpr std::uint32_t kLeastListedTriangles = 1U << 16U;
constexpr std::uint32_t kMostListedTriangles = 1U << 24U;

}  // namespace

// A triangle has three numbers for its vertices, and those of the last few reach a little further.
TriangleList::TriangleList(const gpu::Device& device)
    : device_(&device),
      most_(std::min(kMostListedTriangles, device.properties.limits.maxDrawIndexedIndexValue / 12 * 4)) {}

void TriangleList::provide(Frame& frame, std::uint32_t least) {
  grow(frame, std::max(least, kLeastListedTriangles));
  if (!may_grow_ || wanted_ <= capacity_) return;
  try {
    grow(frame, std::min(wanted_ + (wanted_ / 2), most_));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kOutOfMemory) throw;
    may_grow_ = false;
  }
}

bool TriangleList::noteWanted(std::uint32_t triangles, std::uint32_t capacity) {
  wanted_ = std::max(wanted_, std::min(triangles, most_));
  return may_grow_ && std::min(triangles, most_) > capacity;
}

std::uint64_t TriangleList::indexOffset() const {
  return layout::kBatchCommandBytes + (std::uint64_t{capacity_} * layout::kTriangleRecordBytes);
}

void TriangleList::grow(Frame& frame, std::uint32_t capacity) {
  if (capacity <= capacity_) return;
  const std::uint64_t bytes = layout::kBatchCommandBytes + (std::uint64_t{capacity} * layout::kListedTriangleBytes);
  std::swap(frame.retired.emplace_back(*device_, bytes, gpu::Memory::kDevice, "triangle list"), buffer);
  capacity_ = capacity;
}

}  // namespace myr::render
