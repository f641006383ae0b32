# Compiles GLSL at build time, to lists of SPIR-V words that a program embeds. Hosts get these functions too.
#
# myriad_add_shaders(TARGET FILE...)
#
#   Each file's extension names its stage. TARGET embeds `shade.comp` with
#
#     static const uint32_t kShade[] = {
#     #include "shade.comp.inc"
#     };
#
# myriad_add_materials(TARGET FILE... [SHAPING FILE...])
#
#   Each file is a material shader; see myriad/shaders/material.glsl. `rust.glsl` gives "rust.comp.inc" for the deferred
#   pipeline, and "rust.frag.inc" for the forward one. Those after SHAPING cut out or move vertices, and give
#   "rust.vert.inc" and "rust.depth.inc" too.
#
# Both need `glslc`. Includes are sought in the folders of the global property MYRIAD_GLSL_PATH.

include_guard(GLOBAL)

# Compiles `source` to `name`.inc, with any further arguments as options, and appends that file to `outputs`.
function(myriad_compile_glsl target source name)
  find_program(MYRIAD_GLSLC glslc HINTS ENV VULKAN_SDK PATH_SUFFIXES bin REQUIRED)
  get_property(includes GLOBAL PROPERTY MYRIAD_GLSL_PATH)
  list(TRANSFORM includes PREPEND -I)
  cmake_path(ABSOLUTE_PATH source)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${target}_spirv/${name}.inc)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${MYRIAD_GLSLC} --target-env=vulkan1.3 -O -Werror -mfmt=num -MD -MF ${output}.d ${includes} ${ARGN}
            -o ${output} ${source}
    DEPENDS ${source}
    DEPFILE ${output}.d
    COMMENT "Compiling shader ${name}"
    VERBATIM)
  set(outputs ${outputs} ${output} PARENT_SCOPE)
endfunction()

# Has the files that follow made before `target` is compiled. Each call has a target of its own, which lets lint make
# them without compiling anything else.
function(myriad_embed_spirv target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_spirv)
  file(MAKE_DIRECTORY ${folder})
  set(step ${target}_shaders)
  while(TARGET ${step})
    string(APPEND step _more)
  endwhile()
  add_custom_target(${step} DEPENDS ${ARGN})
  add_dependencies(${target} ${step})
  set_property(GLOBAL APPEND PROPERTY MYRIAD_SHADER_TARGETS ${step})
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

function(myriad_add_shaders target)
  set(outputs)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source FILENAME name)
    myriad_compile_glsl(${target} ${source} ${name})
  endforeach()
  myriad_embed_spirv(${target} ${outputs})
endfunction()

function(myriad_add_materials target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" SHAPING)
  set(outputs)
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS arg_SHAPING)
    cmake_path(GET source STEM LAST_ONLY name)
    myriad_compile_glsl(${target} ${source} ${name}.comp -fshader-stage=compute -DMYR_COMPUTE)
    myriad_compile_glsl(${target} ${source} ${name}.frag -fshader-stage=fragment -DMYR_FRAGMENT)
    if(source IN_LIST arg_SHAPING)
      myriad_compile_glsl(${target} ${source} ${name}.vert -fshader-stage=vertex -DMYR_VERTEX)
      myriad_compile_glsl(${target} ${source} ${name}.depth -fshader-stage=fragment -DMYR_DEPTH)
    endif()
  endforeach()
  myriad_embed_spirv(${target} ${outputs})
endfunction()
