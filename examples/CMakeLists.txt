# All the examples. Each of these folders is also a project of its own.
cmake_minimum_required(VERSION 3.25)
project(myriad_examples LANGUAGES C CXX)

add_subdirectory(smallest)
add_subdirectory(deferred)
add_subdirectory(forward)
