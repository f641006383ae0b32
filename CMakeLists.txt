cmake_minimum_required(VERSION 3.25)
project(myriad VERSION 0.1.0 DESCRIPTION "Virtual geometry for any engine" LANGUAGES C CXX)

option(MYRIAD_BUILDER "Build the importers and the builder; a game needs only the runtime" ON)
option(MYRIAD_APPS "Build the command-line tool" ${PROJECT_IS_TOP_LEVEL})
option(MYRIAD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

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

# -O3 takes longer to compile, and measures no faster here.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include(cmake/Precompiled.cmake)
include(cmake/Shaders.cmake)

add_subdirectory(src)
if(MYRIAD_BUILDER AND (MYRIAD_APPS OR MYRIAD_TESTS))
  add_subdirectory(apps)
  add_subdirectory(bench)
  if(MYRIAD_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
