# What `cmake --install` and CPack deliver. docs/integration.md lists it. All of it can be moved as one folder.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/myriad)
set(glsl_folder ${CMAKE_INSTALL_DATADIR}/myriad/glsl)
# For what only Myriad loads, out of the way of a host's own versions.
set(private_folder ${CMAKE_INSTALL_LIBDIR}/myriad)

# ---- Libraries and programs ----

set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
set(dependency_set)
if(MYRIAD_INSTALL_DEPENDENCIES)
  set(dependency_set RUNTIME_DEPENDENCY_SET dependencies)
endif()

# What an install needs built, without the tests.
if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(installed)
endif()

# Installs `target`, which lies in `folder`, so that it finds the libraries from there.
function(myriad_install target folder)
  file(RELATIVE_PATH to_libraries /${folder} /${CMAKE_INSTALL_LIBDIR})
  set(paths ${origin}/${to_libraries} ${origin}/${to_libraries}/myriad)
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${paths})
  install(TARGETS ${target} ${dependency_set} ${ARGN})
  if(PROJECT_IS_TOP_LEVEL)
    add_dependencies(installed ${target})
  endif()
  if(MYRIAD_INSTALL_DEPENDENCIES AND LINUX)
    # CMake would leave in the path that a conda compiler adds, and would pad the built file's with empty entries, which
    # stand for the current folder. So it is built with all the paths, and its installed copy is cut down to these.
    list(TRANSFORM CMAKE_PREFIX_PATH APPEND /lib OUTPUT_VARIABLE folders)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${PROJECT_BINARY_DIR}/src ${folders})
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
    get_target_property(type ${target} TYPE)
    list(JOIN paths : paths)
    if(NOT type STREQUAL STATIC_LIBRARY)
      install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${folder}/$<TARGET_FILE_NAME:${target}>\"
                         NEW_RPATH [[${paths}]])")
    endif()
  endif()
endfunction()

foreach(part runtime headless builder)
  if(TARGET myriad_${part})
    myriad_install(myriad_${part}${MYRIAD_SHARED_SUFFIX} ${CMAKE_INSTALL_LIBDIR}
      EXPORT ${part}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${part}-targets NAMESPACE myriad:: DESTINATION ${cmake_folder})
  endif()
endforeach()

if(TARGET myriad)
  myriad_install(myriad ${CMAKE_INSTALL_BINDIR} EXPORT cli-targets)
  install(EXPORT cli-targets NAMESPACE myriad:: DESTINATION ${cmake_folder})
endif()
if(TARGET myriad_viewer)
  myriad_install(myriad_viewer ${CMAKE_INSTALL_BINDIR} LIBRARY DESTINATION ${CMAKE_INSTALL_BINDIR})
endif()

if(MYRIAD_INSTALL_DEPENDENCIES)
  include(${CMAKE_CURRENT_LIST_DIR}/Portable.cmake)
endif()

# ---- Sources that hosts compile ----

install(DIRECTORY include/myriad TYPE INCLUDE)
# A material shader is compiled together with the renderer's own GLSL.
install(DIRECTORY src/layout src/render DESTINATION ${glsl_folder} FILES_MATCHING PATTERN *.glsl REGEX "/layout/[^/]*\\.h$")
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/myriad)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# ---- How build systems find it ----

set(is_shared OFF)
if(BUILD_SHARED_LIBS OR MYRIAD_PORTABLE)
  set(is_shared ON)
endif()

configure_package_config_file(cmake/myriad-config.cmake.in myriad-config.cmake
  INSTALL_DESTINATION ${cmake_folder} PATH_VARS CMAKE_INSTALL_INCLUDEDIR glsl_folder)
write_basic_package_version_file(myriad-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/Dependencies.cmake cmake/Shaders.cmake ${PROJECT_BINARY_DIR}/myriad-config.cmake
  ${PROJECT_BINARY_DIR}/myriad-config-version.cmake DESTINATION ${cmake_folder})

# Writes `name`.pc. What a static library needs is not private: there is no shared one to fall back on.
function(myriad_install_pkg_config name description library requires static_requires static_libraries)
  if(NOT is_shared)
    string(APPEND requires " ${static_requires}")
    string(APPEND library " ${static_libraries}")
  endif()
  file(RELATIVE_PATH to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
  configure_file(cmake/myriad.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_libraries INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(TRANSFORM cxx_libraries PREPEND -l)
list(JOIN cxx_libraries " " cxx_libraries)
myriad_install_pkg_config(myriad "${PROJECT_DESCRIPTION}" -lmyriad_runtime "" libzstd "${cxx_libraries} -pthread")
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl_libraries)
myriad_install_pkg_config(myriad-headless "Myriad with a device of its own" -lmyriad_headless myriad "" "${dl_libraries}")
if(MYRIAD_BUILDER)
  myriad_install_pkg_config(myriad-builder "Myriad's importers and builder" -lmyriad_builder myriad
    "draco libpng libtiff-4 libturbojpeg libwebp OpenEXR simdjson tbb zlib" "-lmeshoptimizer -losdCPU")
endif()

# ---- The archive ----

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR "")
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  include(CPack)
endif()
