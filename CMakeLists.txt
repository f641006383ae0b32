cmake_minimum_required(VERSION 3.25)

file(STRINGS include/myriad/common.h version REGEX "^#define MYR_VERSION_")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version . version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/myriad/common.h)
project(myriad VERSION ${version} DESCRIPTION "Virtual geometry for any engine" LANGUAGES C CXX)

option(MYRIAD_BUILDER "Build the importers and the builder; a game needs only the runtime" ON)
option(MYRIAD_APPS "Build the command-line tool" ${PROJECT_IS_TOP_LEVEL})
option(MYRIAD_TESTS "Build the tests and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
set(MYRIAD_PYTHON "" CACHE FILEPATH "Build the Python package for this interpreter, which has nanobind")
option(MYRIAD_INSTALL "Add rules to install the package" ${PROJECT_IS_TOP_LEVEL})
option(MYRIAD_INSTALL_DEPENDENCIES "Install shared libraries for any toolchain, with those from CMAKE_PREFIX_PATH" OFF)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  message(FATAL_ERROR "Myriad's source needs <format>, and so GCC 13. This compiler can link what `./dev package` makes.")
endif()
# A library that was built with a sanitizer suits only a host that was too.
set(MYRIAD_PORTABLE OFF)
if(MYRIAD_INSTALL AND MYRIAD_INSTALL_DEPENDENCIES AND LINUX AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(MYRIAD_PORTABLE ON)
endif()
# A portable package of a static build has shared libraries too, linked from the same objects. Their targets end in this.
set(MYRIAD_SHARED_SUFFIX "")
if(MYRIAD_PORTABLE AND NOT BUILD_SHARED_LIBS)
  set(MYRIAD_SHARED_SUFFIX _shared)
endif()

if(MYRIAD_TESTS AND MYRIAD_BUILDER AND BUILD_SHARED_LIBS)
  message(FATAL_ERROR "The tests reach behind the API, which a shared library hides: turn MYRIAD_TESTS off")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Designated initialisers leave members at their defaults on purpose. Without contraction, a build gives the same
  # bytes on every processor, and the CPU's LOD test rounds as the GPU's does.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers -ffp-contract=off)
endif()

# Outside a release, assertions name their files.
if(MYRIAD_PORTABLE)
  foreach(folder IN LISTS PROJECT_SOURCE_DIR CMAKE_PREFIX_PATH)
    file(REAL_PATH ${folder} real)
    add_compile_options("$<$<NOT:$<CONFIG:Release>>:-fmacro-prefix-map=${folder}/=;-fmacro-prefix-map=${real}/=>")
  endforeach()
endif()

# Nothing can replace a function that is not exported, so the compiler may inline it.
if(BUILD_SHARED_LIBS AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-fno-semantic-interposition)
endif()

# -O3 takes longer to compile, and measures no faster here.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set_property(GLOBAL PROPERTY MYRIAD_GLSL_PATH ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)

include(cmake/Dependencies.cmake)
include(cmake/Exports.cmake)
include(cmake/Precompiled.cmake)
include(cmake/Shaders.cmake)

add_subdirectory(src)
if(MYRIAD_BUILDER AND (MYRIAD_APPS OR MYRIAD_TESTS))
  add_subdirectory(apps)
  if(MYRIAD_TESTS)
    enable_testing()
    add_subdirectory(bench)
    add_subdirectory(tests)
  endif()
  # An interpreter cannot load what was built with a sanitizer.
  if(MYRIAD_PYTHON AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    add_subdirectory(python)
  endif()
endif()
if(MYRIAD_INSTALL)
  include(cmake/Install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  get_property(shader_targets GLOBAL PROPERTY MYRIAD_SHADER_TARGETS)
  add_custom_target(shaders)
  add_dependencies(shaders ${shader_targets})
endif()
