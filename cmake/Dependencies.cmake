# What the libraries link to. The build and the installed package both find it here, with a command of their choice:
# find_package or find_dependency, and any further arguments.

macro(myriad_find_vulkan_headers find)
  if(NOT TARGET Vulkan::Headers)
    find_package(VulkanHeaders QUIET)
  endif()
  # CMake's own module finds a Vulkan SDK, but insists on a loader too.
  if(NOT TARGET Vulkan::Headers)
    cmake_language(CALL ${find} Vulkan 1.3 ${ARGN})
  endif()
endmacro()

macro(myriad_find_runtime_libraries find)
  cmake_language(CALL ${find} Threads ${ARGN})
  cmake_language(CALL ${find} zstd 1.5.6 ${ARGN})
endmacro()

macro(myriad_find_builder_libraries find)
  cmake_language(CALL ${find} draco ${ARGN})
  cmake_language(CALL ${find} libjpeg-turbo 3.0 ${ARGN})
  cmake_language(CALL ${find} meshoptimizer 1.0 ${ARGN})
  cmake_language(CALL ${find} OpenEXR 3.3 ${ARGN})
  cmake_language(CALL ${find} OpenSubdiv ${ARGN})
  cmake_language(CALL ${find} PNG ${ARGN})
  cmake_language(CALL ${find} simdjson ${ARGN})
  cmake_language(CALL ${find} TBB ${ARGN})
  cmake_language(CALL ${find} TIFF 4.7 ${ARGN})
  cmake_language(CALL ${find} WebP ${ARGN})
  cmake_language(CALL ${find} ZLIB ${ARGN})
endmacro()
