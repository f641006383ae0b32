#include "headless/system.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

#include "core/error.h"

namespace myr::headless {
namespace {

#ifdef _WIN32
constexpr const char* kLoaderName = "vulkan-1.dll";
#elif defined(__APPLE__)
constexpr const char* kLoaderName = "libvulkan.1.dylib";
#elif defined(__ANDROID__)
constexpr const char* kLoaderName = "libvulkan.so";
#else
constexpr const char* kLoaderName = "libvulkan.so.1";
#endif

/// Null if there is none.
PFN_vkVoidFunction findInLoader(const char* name) {
#ifdef _WIN32
  HMODULE library = ::LoadLibraryA(kLoaderName);
  return library == nullptr ? nullptr : reinterpret_cast<PFN_vkVoidFunction>(::GetProcAddress(library, name));
#else
  void* library = ::dlopen(kLoaderName, RTLD_NOW | RTLD_LOCAL);
  return library == nullptr ? nullptr : reinterpret_cast<PFN_vkVoidFunction>(::dlsym(library, name));
#endif
}

}  // namespace

PFN_vkGetInstanceProcAddr openLoader() {
  const PFN_vkVoidFunction entry = findInLoader("vkGetInstanceProcAddr");
  if (entry == nullptr) fail(ErrorCode::kUnsupported, "cannot open {}: install the Vulkan loader", kLoaderName);
  return reinterpret_cast<PFN_vkGetInstanceProcAddr>(entry);
}

#ifdef _WIN32
FolderLock::FolderLock(const std::string& /*folder*/) {}
FolderLock::~FolderLock() = default;
#else
FolderLock::FolderLock(const std::string& folder) : descriptor_(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ >= 0) ::flock(descriptor_, LOCK_EX);
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}
#endif

}  // namespace myr::headless
