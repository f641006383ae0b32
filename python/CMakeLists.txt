# The package, as ${CMAKE_CURRENT_BINARY_DIR}/myriad: the module, with links to the Python files and to the CLI.
set(Python_EXECUTABLE ${MYRIAD_PYTHON})
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 2.12 CONFIG REQUIRED)
find_package(glm REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/myriad)

# All that needs no Python.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(myriad_python_core STATIC ${sources})
target_include_directories(myriad_python_core PUBLIC src)
target_link_libraries(myriad_python_core PUBLIC myriad_apps ${CMAKE_DL_LIBS})
myriad_precompile(myriad_python_core myriad_precompiled)

file(GLOB sources CONFIGURE_DEPENDS src/binding/*.cpp)
nanobind_add_module(myriad_python STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN myriad ${sources})
set_target_properties(myriad_python PROPERTIES OUTPUT_NAME _myriad LIBRARY_OUTPUT_DIRECTORY ${package})
target_link_libraries(myriad_python PRIVATE myriad_python_core)
target_link_options(myriad_python PRIVATE LINKER:--exclude-libs,ALL)
add_dependencies(myriad_python myriad)

# nanobind's own library is not held to our warnings, or to lint.
get_target_property(libraries myriad_python LINK_LIBRARIES)
list(FILTER libraries INCLUDE REGEX ^nanobind)
set_target_properties(${libraries} PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(${libraries} PRIVATE -w)

# A wheel ships this too.
file(GLOB licence ${nanobind_ROOT}/../../nanobind-*.dist-info/licenses/LICENSE)
file(COPY ${licence} DESTINATION nanobind)

file(GLOB stale ${package}/*.py ${package}/*.pyi)
file(REMOVE ${package}/py.typed ${stale})
file(MAKE_DIRECTORY ${package}/bin)
file(CREATE_LINK ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/myriad ${package}/bin/myriad SYMBOLIC)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/myriad myriad/*.py myriad/*.pyi myriad/py.typed)
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/myriad/${file} ${package}/${file} SYMBOLIC)
endforeach()

# A test for each file, since each process spends seconds on starting its device.
if(MYRIAD_TESTS)
  file(GLOB files CONFIGURE_DEPENDS tests/test_*.py)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    string(REPLACE test_ Python. name ${name})
    add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B -m pytest --quiet ${file})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR})
  endforeach()
  # With no PyTorch it skips whole, and pytest then says that it found no tests.
  set_tests_properties(Python.cuda PROPERTIES SKIP_RETURN_CODE 5)
endif()
