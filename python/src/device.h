#pragma once

#include <list>
#include <mutex>
#include <string>

#include "cuda.h"
#include "host/device.h"

namespace app::python {

/// A device that scenes share, and the memory of their results on it. Any thread may call it.
class SharedDevice {
 public:
  /// With a `cuda_ordinal`, which must be this device's, it can lend blocks.
  SharedDevice(const std::string& choice, std::optional<int> cuda_ordinal, bool validates);

  [[nodiscard]] MyrDevice* handle() const { return device_.owner(); }
  [[nodiscard]] const MyrDeviceInfo& info() const { return info_; }
  /// Fails if the validation layers have complained.
  void checkValidation() const { validation_.check(); }

 private:
  friend class Block;

  ValidationLog validation_;
  Device device_;
  MyrDeviceInfo info_;
  int cuda_ordinal_;
  std::unique_ptr<CudaContext> cuda_;
  std::mutex mutex_;
  std::list<CudaBuffer> idle_;  ///< From the one that came back last.
};

/// The memory of one result on a GPU. It goes back to its device at the end, for a later result of its size.
///
/// Kernels that read it may still be queued by then, on streams that we never hear of. So it is lent again only once
/// the whole context has finished. Drawing waits for the GPU, so a result is ready for any stream from the start.
class Block {
 public:
  Block(std::shared_ptr<SharedDevice> device, std::uint64_t bytes);
  Block(Block&&) = delete;
  ~Block();

  [[nodiscard]] const CudaBuffer& buffer() const { return held_.front(); }
  [[nodiscard]] const SharedDevice& device() const { return *device_; }
  [[nodiscard]] int cudaOrdinal() const { return device_->cuda_ordinal_; }
  void copyToHost(std::uint64_t offset, std::span<std::byte> to) const;

 private:
  std::shared_ptr<SharedDevice> device_;
  std::list<CudaBuffer> held_;  ///< One, in a node that moves between lists with no allocation.
};

}  // namespace app::python
