cmake_minimum_required(VERSION 3.25)
project(deferred LANGUAGES C CXX)

if(NOT TARGET engine)
  add_subdirectory(../engine engine)
endif()

add_executable(deferred main.cpp)
target_link_libraries(deferred PRIVATE engine)
myriad_add_shaders(deferred gbuffer.frag light.vert light.frag)
