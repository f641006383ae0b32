# All the examples but the game, which also needs GLFW. Each folder is a project of its own.
cmake_minimum_required(VERSION 3.25)
project(myriad_examples LANGUAGES C CXX)

add_subdirectory(smallest)
add_subdirectory(deferred)
add_subdirectory(forward)
