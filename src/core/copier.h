#pragma once

#include <cstddef>
#include <cstring>
#include <span>

#include "core/lanes.h"

#if defined(__GNUC__) && defined(__x86_64__)
#include <xmmintrin.h>
#define MYR_HAS_STREAMING_STORES
#endif

namespace myr {

/// Copies to memory that only the GPU will read. An ordinary store first fetches its line of the cache, which doubles
/// the traffic. So a large job gets non-temporal stores, and other threads see those once the copier is destroyed.
class Copier {
 public:
  /// `bytes` is about how much it will copy in all.
  explicit Copier(std::size_t bytes = 0) : is_streaming_(bytes >= kLeastStreamedBytes) {}
  Copier(Copier&&) = delete;
  ~Copier() {
#ifdef MYR_HAS_STREAMING_STORES
    if (is_streaming_) _mm_sfence();
#endif
  }

  /// `to` must be aligned to 16 bytes.
  template <typename T, std::size_t kExtent>
  void operator()(void* to, std::span<const T, kExtent> from) const {
    static_assert(sizeof(T) % sizeof(Lanes) == 0);
#ifdef MYR_HAS_STREAMING_STORES
    if (is_streaming_) {
      const auto* floats = reinterpret_cast<const float*>(from.data());
#pragma GCC unroll 4
      for (std::size_t i = 0; i < from.size_bytes() / sizeof(float); i += kLanes)
        _mm_stream_ps(static_cast<float*>(to) + i, _mm_loadu_ps(floats + i));
      return;
    }
#endif
    if (!from.empty()) std::memcpy(to, from.data(), from.size_bytes());
  }

 private:
  /// Below this, the fence costs more than the fetches.
  static constexpr std::size_t kLeastStreamedBytes = 4096;

  bool is_streaming_;
};

}  // namespace myr
