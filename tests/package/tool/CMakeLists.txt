# Builds the same model with myriad::builder, from C and from C++, and with myriad::cli as a step of the build.
cmake_minimum_required(VERSION 3.25)
project(tool LANGUAGES C CXX)

find_package(myriad 1.0 REQUIRED COMPONENTS builder cli)

add_executable(tool tool.c)
target_link_libraries(tool PRIVATE myriad::builder)
add_executable(host host.cpp)
target_link_libraries(host PRIVATE myriad::builder)
add_custom_command(TARGET tool POST_BUILD COMMAND myriad::cli build ../lumpy.obj -o by_cli.myr)
