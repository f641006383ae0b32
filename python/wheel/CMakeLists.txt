# What pip builds. Myriad needs its pinned toolchain and libraries, so ./dev does the work, and this gathers the results.
cmake_minimum_required(VERSION 3.25)
project(myriad_wheel NONE)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
get_filename_component(root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)

if(SKBUILD_SABI_VERSION AND EXISTS ${root}/build/release/python/myriad)
  # The checkout's own module has the stable ABI, so it suits this Python too.
  set(preset release)
  set(dev ${CMAKE_COMMAND} -E env --unset=PYTHONPATH --unset=MYRIAD_PYTHON MYRIAD_PRESET=release ${root}/dev)
else()
  # pip's Python and its nanobind last for one build, so the tree is configured anew for each.
  set(preset wheel)
  set(dev ${CMAKE_COMMAND} -E env MYRIAD_PYTHON=${Python_EXECUTABLE} MYRIAD_PRESET=wheel ${root}/dev)
  file(GLOB old_modules ${root}/build/wheel/python/myriad/*.so)
  file(REMOVE ${root}/build/wheel/CMakeCache.txt ${root}/build/wheel/build.ninja ${old_modules})
endif()

set(gathered ${PROJECT_BINARY_DIR}/myriad)
add_custom_target(gather ALL USES_TERMINAL VERBATIM
  COMMAND ${dev} build myriad_python
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${gathered}
  COMMAND ${dev} exec env PYTHONPATH=${root}/cmake python3 -B ${PROJECT_SOURCE_DIR}/gather.py
          ${root}/.dev/env ${root}/build/${preset}/python/myriad ${gathered})
install(DIRECTORY ${gathered} DESTINATION . USE_SOURCE_PERMISSIONS)
