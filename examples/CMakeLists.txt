# All the examples. Each of their folders is also a project of its own.
cmake_minimum_required(VERSION 3.25)
project(myriad_examples LANGUAGES C CXX)

add_subdirectory(smallest)
