cmake_minimum_required(VERSION 3.25)
project(forward LANGUAGES C CXX)

if(NOT TARGET engine)
  add_subdirectory(../engine engine)
endif()

add_executable(forward main.cpp)
target_link_libraries(forward PRIVATE engine)
myriad_add_shaders(forward lit.frag)
