# Builds the add-on against Myriad's package. Installing it gives the folder `addons/myriad`.
cmake_minimum_required(VERSION 3.25)
project(myriad_godot LANGUAGES CXX)

find_package(glm REQUIRED)
find_package(myriad 1.1 REQUIRED COMPONENTS builder)
find_program(GODOT godot REQUIRED DOC "Godot 4.6, which writes the header of its interface")

set(interface ${PROJECT_BINARY_DIR}/interface)
file(MAKE_DIRECTORY ${interface})
add_custom_command(OUTPUT ${interface}/gdextension_interface.h WORKING_DIRECTORY ${interface}
  COMMAND ${GODOT} --headless --quiet --dump-gdextension-interface)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX /src/importer/[^/]*$)
add_library(myriad_godot MODULE ${sources} ${interface}/gdextension_interface.h)
target_include_directories(myriad_godot SYSTEM PRIVATE ${interface})
target_link_libraries(myriad_godot PRIVATE myriad::runtime ${CMAKE_DL_LIBS})

add_executable(myriad_import src/importer/main.cpp)
target_link_libraries(myriad_import PRIVATE myriad::builder)

foreach(target myriad_godot myriad_import)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 20 CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF CXX_VISIBILITY_PRESET hidden
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
  target_include_directories(${target} PRIVATE src)
  target_compile_definitions(${target} PRIVATE VK_NO_PROTOTYPES)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers)
  target_link_libraries(${target} PRIVATE glm::glm-header-only)
  # Like the runtime, each hides a C++ library of its own, and so suits any system and any build of Godot.
  target_link_options(${target} PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL LINKER:--no-undefined)
endforeach()

set(bin addons/myriad/bin)
install(DIRECTORY addons DESTINATION .)
configure_file(plugin.cfg.in plugin.cfg @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/plugin.cfg DESTINATION addons/myriad)
install(TARGETS myriad_godot myriad_import DESTINATION ${bin})
install(FILES src/layer/myriad_layer.json DESTINATION ${bin})
# Myriad's libraries, and what they load from the package. A zip has no links, so each file gets the name that is asked for.
install(CODE "set(builder [[$<TARGET_SONAME_FILE:myriad::builder>]])\nset(bin [[${bin}]])")
install(CODE [[
  if(POLICY CMP0207)
    cmake_policy(SET CMP0207 NEW)
  endif()
  cmake_path(GET builder PARENT_PATH package)
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${builder} RESOLVED_DEPENDENCIES_VAR loaded UNRESOLVED_DEPENDENCIES_VAR system
    CONFLICTING_DEPENDENCIES_PREFIX twice)
  foreach(library ${builder} ${loaded})
    cmake_path(NORMAL_PATH library)
    cmake_path(IS_PREFIX package ${library} is_packaged)
    if(is_packaged)
      cmake_path(RELATIVE_PATH library BASE_DIRECTORY ${package} OUTPUT_VARIABLE name)
      file(MAKE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/${bin}/myriad)
      file(COPY_FILE ${library} ${CMAKE_INSTALL_PREFIX}/${bin}/${name})
    endif()
  endforeach()
]])
