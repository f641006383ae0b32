cmake_minimum_required(VERSION 3.25)
project(smallest LANGUAGES C)

find_package(myriad 1.1 REQUIRED COMPONENTS headless)

add_executable(smallest main.c)
target_link_libraries(smallest PRIVATE myriad::headless)
