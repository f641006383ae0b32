#include "cuda.h"

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "common/failure.h"

namespace app::python {
namespace {

/// CUDA_EXTERNAL_MEMORY_HANDLE_DESC, for an opaque file descriptor of a dedicated allocation.
struct ImportDesc {
  int type = 1;
  alignas(void*) int descriptor = -1;
  const void* rest_of_union = nullptr;
  std::uint64_t size = 0;
  unsigned flags = 1;
  std::array<unsigned, 16> reserved{};
};

/// CUDA_EXTERNAL_MEMORY_BUFFER_DESC.
struct MappingDesc {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  unsigned flags = 0;
  std::array<unsigned, 16> reserved{};
};

/// Null if there is no driver.
void* cudaLibrary() {
  static void* const library = ::dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  return library;
}

/// Returns its CUresult, which is 0 for success. The arguments must have just the function's types.
template <typename... Args>
int tryCuda(const char* name, Args... args) {
  constexpr int kNotFound = 500;
  void* function = cudaLibrary() != nullptr ? ::dlsym(cudaLibrary(), name) : nullptr;
  return function != nullptr ? reinterpret_cast<int (*)(Args...)>(function)(args...) : kNotFound;
}

void checkCuda(int result, const char* name) {
  if (result == 0) return;
  const char* cause = nullptr;
  tryCuda("cuGetErrorString", result, &cause);
  throw Failure("CUDA's {} failed with {}: {}", name, result, cause != nullptr ? cause : "an unknown error");
}

template <typename... Args>
void callCuda(const char* name, Args... args) {
  checkCuda(tryCuda(name, args...), name);
}

/// Makes a context the thread's own for a while. If that fails, so do the calls that need it.
class Current {
 public:
  explicit Current(void* context) : is_pushed_(tryCuda("cuCtxPushCurrent_v2", context) == 0) {}
  Current(Current&&) = delete;
  ~Current() {
    void* popped = nullptr;
    if (is_pushed_) tryCuda("cuCtxPopCurrent_v2", &popped);
  }

 private:
  bool is_pushed_;
};

}  // namespace

std::optional<int> findCudaOrdinal(const MyrDeviceInfo& device) {
  int count = 0;
  if (!device.shares_memory || device.kind == MYR_DEVICE_CPU || tryCuda("cuInit", 0U) != 0) return std::nullopt;
  callCuda("cuDeviceGetCount", &count);
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    int handle = 0;
    std::array<std::uint8_t, sizeof device.uuid> uuid{};
    callCuda("cuDeviceGet", &handle, ordinal);
    callCuda("cuDeviceGetUuid_v2", uuid.data(), handle);
    if (std::ranges::equal(uuid, device.uuid)) return ordinal;
  }
  return std::nullopt;
}

CudaContext::CudaContext(int ordinal) {
  callCuda("cuDeviceGet", &device_, ordinal);
  callCuda("cuDevicePrimaryCtxRetain", &context_, device_);
}

CudaContext::~CudaContext() { tryCuda("cuDevicePrimaryCtxRelease_v2", device_); }

void CudaContext::synchronize() const {
  const Current current(context_);
  callCuda("cuCtxSynchronize");
}

void CudaContext::copyToHost(std::uint64_t pointer, std::span<std::byte> to) const {
  const Current current(context_);
  callCuda("cuMemcpyDtoH_v2", to.data(), pointer, to.size());
}

CudaBuffer::CudaBuffer(MyrDevice* device, const CudaContext& context, std::uint64_t bytes)
    : context_(&context), bytes_(bytes), buffer_(get<MyrBuffer*>(myrCreateBuffer, device, bytes)) {
  const auto info = get<MyrBufferInfo>(myrGetBufferInfo, buffer_.get());
  address_ = info.address;
  const Current current(context.context_);
  const ImportDesc whole{.descriptor = get<std::int32_t>(myrExportBuffer, buffer_.get()),
                         .size = info.allocation_bytes};
  const int imported = tryCuda("cuImportExternalMemory", &imported_, &whole);
  if (imported != 0) ::close(whole.descriptor);  // CUDA owns it only if that worked
  checkCuda(imported, "cuImportExternalMemory");

  const MappingDesc mapping{.size = info.allocation_bytes};
  const int mapped = tryCuda("cuExternalMemoryGetMappedBuffer", &pointer_, imported_, &mapping);
  if (mapped != 0) tryCuda("cuDestroyExternalMemory", imported_);
  checkCuda(mapped, "cuExternalMemoryGetMappedBuffer");
}

CudaBuffer::~CudaBuffer() {
  const Current current(context_->context_);
  tryCuda("cuCtxSynchronize");
  tryCuda("cuMemFree_v2", pointer_);
  tryCuda("cuDestroyExternalMemory", imported_);
}

}  // namespace app::python
