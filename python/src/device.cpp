#include "device.h"

#include <algorithm>

namespace app::python {
namespace {

/// Enough for every output of a few sets of cameras.
constexpr std::size_t kMostIdleBuffers = 32;
/// They also take no more than one part in this many of the device's memory.
constexpr std::uint64_t kIdleShare = 16;

}  // namespace

SharedDevice::SharedDevice(const std::string& choice, std::optional<int> cuda_ordinal, bool validates)
    : device_({.choice = choice.c_str(), .validation = validates ? validation_.log() : MyrLog{}}),
      info_(get<MyrDeviceInfo>(myrGetDeviceInfo, handle())),
      cuda_ordinal_(cuda_ordinal.value_or(0)),
      cuda_(cuda_ordinal ? std::make_unique<CudaContext>(*cuda_ordinal) : nullptr) {}

Block::Block(std::shared_ptr<SharedDevice> device, std::uint64_t bytes) : device_(std::move(device)) {
  if (!device_->cuda_) throw UsageError("the device has no CUDA context");
  std::list<CudaBuffer> surplus;  // freed outside the lock
  {
    const std::scoped_lock lock(device_->mutex_);
    std::list<CudaBuffer>& idle = device_->idle_;
    if (const auto found = std::ranges::find(idle, bytes, &CudaBuffer::bytes); found != idle.end())
      held_.splice(held_.end(), idle, found);
    std::size_t count = 0;
    std::uint64_t total = 0;
    const auto isSurplus = [&](const CudaBuffer& buffer) {
      total += buffer.bytes();
      return ++count > kMostIdleBuffers || total > device_->info_.memory_bytes / kIdleShare;
    };
    surplus.splice(surplus.end(), idle, std::ranges::find_if(idle, isSurplus), idle.end());
  }
  surplus.clear();
  if (held_.empty()) {
    held_.emplace_back(device_->handle(), *device_->cuda_, bytes);
  } else {
    device_->cuda_->synchronize();
  }
}

Block::~Block() {
  const std::scoped_lock lock(device_->mutex_);
  device_->idle_.splice(device_->idle_.begin(), held_);
}

void Block::copyToHost(std::uint64_t offset, std::span<std::byte> to) const {
  if (offset > buffer().bytes() || to.size() > buffer().bytes() - offset) throw UsageError("that is outside the block");
  device_->cuda_->copyToHost(buffer().pointer() + offset, to);
}

}  // namespace app::python
