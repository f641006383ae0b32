# myriad_precompile(TARGET OWNER [HEADER...])
#
# TARGET shares the precompiled header of OWNER. An owner names itself, and may add headers to the common ones.
# Parsing these is half the time that a typical file takes to compile or to lint. A file still includes what it uses.

option(MYRIAD_PRECOMPILE "Precompile the common headers" OFF)

function(myriad_precompile target owner)
  if(NOT MYRIAD_PRECOMPILE)
    return()
  endif()
  # A header that was compiled for a library does not fit a program that is compiled with -fPIE.
  target_compile_options(${target} PRIVATE ${CMAKE_CXX_COMPILE_OPTIONS_PIC})
  if(NOT target STREQUAL owner)
    target_precompile_headers(${target} REUSE_FROM ${owner})
    return()
  endif()
  set(headers
    algorithm array chrono condition_variable deque filesystem format functional map memory memory_resource mutex numeric
    optional random set span string thread unordered_map vector
    glm/glm.hpp glm/gtc/matrix_transform.hpp glm/gtc/quaternion.hpp glm/gtc/type_ptr.hpp ${ARGN})
  list(TRANSFORM headers REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
  target_precompile_headers(${target} PRIVATE ${headers})
endfunction()
