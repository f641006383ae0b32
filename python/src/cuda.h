// The few calls of CUDA's driver that sharing memory needs. Its library is opened at run time, so no toolkit is needed
// to build, and none to run.
#pragma once

#include <myriad/handles.hpp>

#include <cstddef>
#include <optional>
#include <span>

namespace app::python {

/// CUDA's number for the device. None without a driver, or if CUDA_VISIBLE_DEVICES hides it.
std::optional<int> findCudaOrdinal(const MyrDeviceInfo& device);

/// A device's primary context, which PyTorch, JAX and CuPy use too. Any thread may call it.
class CudaContext {
 public:
  explicit CudaContext(int ordinal);
  CudaContext(CudaContext&&) = delete;
  ~CudaContext();

  /// Waits for all of its streams.
  void synchronize() const;
  void copyToHost(std::uint64_t pointer, std::span<std::byte> to) const;

 private:
  friend class CudaBuffer;

  int device_ = 0;
  void* context_ = nullptr;
};

/// Memory that Vulkan and CUDA both reach.
class CudaBuffer {
 public:
  /// Both must outlive this.
  CudaBuffer(MyrDevice* device, const CudaContext& context, std::uint64_t bytes);
  CudaBuffer(CudaBuffer&&) = delete;
  ~CudaBuffer();

  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
  [[nodiscard]] VkDeviceAddress address() const { return address_; }
  [[nodiscard]] std::uint64_t pointer() const { return pointer_; }

 private:
  const CudaContext* context_;
  std::uint64_t bytes_;
  myriad::Buffer buffer_;
  VkDeviceAddress address_ = 0;
  void* imported_ = nullptr;
  std::uint64_t pointer_ = 0;
};

}  // namespace app::python
