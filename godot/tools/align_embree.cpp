// Preloaded for the benchmark's occluders. Godot 4.6 gives Embree a mask of rays that is not aligned to 64 bytes. Its
// own Embree allows that, but the system's, which Debian's Godot uses, crashes on a processor with AVX-512.
#include <dlfcn.h>

#include <algorithm>
#include <array>

extern "C" void rtcIntersect16(const int* mask, void* scene, void* rays, void* arguments) {
  static const auto embree = reinterpret_cast<decltype(&rtcIntersect16)>(dlsym(RTLD_NEXT, "rtcIntersect16"));
  alignas(64) std::array<int, 16> aligned{};
  std::copy_n(mask, aligned.size(), aligned.begin());
  embree(aligned.data(), scene, rays, arguments);
}
