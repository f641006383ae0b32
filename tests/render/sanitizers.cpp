// What ThreadSanitizer should overlook: Vulkan drivers and layers are not built with them.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, misc-use-internal-linkage)
extern "C" const char* __tsan_default_suppressions() {
  return "called_from_lib:libvulkan_lvp.so\n"
         "called_from_lib:libVkLayer_khronos_validation.so\n"
         "race:libLLVM\ndeadlock:libLLVM\nrace:lp_fence_destroy\n";
}

// Lavapipe holds more locks at once than the deadlock detector can follow.
extern "C" const char* __tsan_default_options() { return "detect_deadlocks=0"; }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, misc-use-internal-linkage)
