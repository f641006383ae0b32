cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C CXX)

set(GAME_DETAIL 0.1 CACHE STRING "From 0.01 to 1: scales the triangles of the game's assets, and the time to build them")

# The programs look for `data` beside themselves.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)

find_package(glfw3 3.3 REQUIRED)
find_package(myriad 1.1 REQUIRED COMPONENTS builder cli)
if(NOT TARGET engine_core)
  add_subdirectory(../engine engine EXCLUDE_FROM_ALL)
endif()

# ---- The assets: two of the CLI's demos, props of the game's own, and liveries ----

add_executable(make_props content/make_props.cpp content/shapes.cpp)
target_link_libraries(make_props PRIVATE engine_core myriad::builder)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/data)
foreach(demo forest mechs)
  add_custom_command(OUTPUT data/${demo}.myr COMMAND myriad::cli build demo:${demo} --demo-size ${GAME_DETAIL} -o data/${demo}.myr)
endforeach()
add_custom_command(OUTPUT data/props.myr COMMAND make_props ${GAME_DETAIL} data/props.myr DEPENDS make_props)
add_custom_target(game_data DEPENDS data/forest.myr data/mechs.myr data/props.myr)
foreach(livery ghost pilot0 pilot1 raider)
  configure_file(content/liveries/${livery}.json data/liveries/${livery}.json COPYONLY)
endforeach()

# ---- The game, which needs only Myriad's runtime ----

file(GLOB sources CONFIGURE_DEPENDS hud/*.cpp play/*.cpp render/*.cpp)
add_library(game_core STATIC ${sources} session.cpp replay/autopilot.cpp)
target_link_libraries(game_core PUBLIC engine_core)
myriad_add_shaders(game_core shaders/finish.comp shaders/light.comp shaders/resolve.comp shaders/water.comp)
myriad_add_materials(game_core shaders/mech.glsl SHAPING shaders/cloak.glsl shaders/flag.glsl)

add_executable(game main.cpp window/swapchain.cpp window/window.cpp)
target_link_libraries(game PRIVATE glfw)
target_compile_definitions(game PRIVATE GLFW_INCLUDE_NONE)

add_executable(game_bench replay/bench.cpp)

file(GLOB sources CONFIGURE_DEPENDS replay/check*.cpp)
add_executable(game_check ${sources} replay/capture.cpp replay/trial.cpp)

foreach(program game game_bench game_check)
  target_link_libraries(${program} PRIVATE game_core)
  add_dependencies(${program} game_data)
endforeach()

set_target_properties(make_props game_core game game_check PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
