# Builds the add-on against Myriad's package. Installing it gives the folder `addons/myriad`.
cmake_minimum_required(VERSION 3.25)
project(myriad_godot LANGUAGES CXX)

find_program(GODOT godot REQUIRED DOC "Godot 4.6, which writes the header of its interface")
find_package(glm REQUIRED)
find_package(myriad 1.0 REQUIRED)

set(interface ${PROJECT_BINARY_DIR}/interface)
file(MAKE_DIRECTORY ${interface})
add_custom_command(OUTPUT ${interface}/gdextension_interface.h WORKING_DIRECTORY ${interface}
  COMMAND ${GODOT} --headless --quiet --dump-gdextension-interface)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(myriad_godot MODULE ${sources} ${interface}/gdextension_interface.h)
set_target_properties(myriad_godot PROPERTIES
  CXX_STANDARD 20 CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF CXX_VISIBILITY_PRESET hidden
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
target_include_directories(myriad_godot PRIVATE src)
target_include_directories(myriad_godot SYSTEM PRIVATE ${interface})
target_compile_definitions(myriad_godot PRIVATE VK_NO_PROTOTYPES)
target_compile_options(myriad_godot PRIVATE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers)
target_link_libraries(myriad_godot PRIVATE myriad::runtime glm::glm-header-only ${CMAKE_DL_LIBS})
# Like the runtime, it hides a C++ library of its own, and so suits any build of Godot.
target_link_options(myriad_godot PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL LINKER:--no-undefined)

set(bin addons/myriad/bin)
install(DIRECTORY addons DESTINATION .)
install(TARGETS myriad_godot DESTINATION ${bin})
install(FILES src/layer/myriad_layer.json DESTINATION ${bin})
install(FILES $<TARGET_FILE:myriad::runtime> DESTINATION ${bin} RENAME $<TARGET_SONAME_FILE_NAME:myriad::runtime>)
get_target_property(runtime myriad::runtime LOCATION)
cmake_path(REPLACE_FILENAME runtime myriad/libzstd.so.1 OUTPUT_VARIABLE zstd)
file(REAL_PATH ${zstd} zstd)
install(FILES ${zstd} DESTINATION ${bin}/myriad RENAME libzstd.so.1)
