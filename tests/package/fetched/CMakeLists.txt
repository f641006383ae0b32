# A game that takes the runtime as source.
cmake_minimum_required(VERSION 3.25)
project(fetched LANGUAGES C CXX)

include(FetchContent)
set(MYRIAD_BUILDER OFF)
FetchContent_Declare(myriad GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(myriad)

add_executable(smallest ${myriad_SOURCE_DIR}/examples/smallest/main.c)
target_link_libraries(smallest PRIVATE myriad::headless)
