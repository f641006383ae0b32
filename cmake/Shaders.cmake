# myriad_add_shaders(TARGET FILE...)
#
# Compiles GLSL files to lists of SPIR-V words. TARGET embeds `shade.comp` with
#
#   constexpr std::uint32_t kShade[] = {
#   #include "shade.comp.inc"
#   };

find_program(MYRIAD_GLSLC glslc REQUIRED)
add_custom_target(shaders)

function(myriad_add_shaders target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_spirv)
  set(outputs)
  foreach(shader IN LISTS ARGN)
    cmake_path(GET shader FILENAME name)
    set(output ${folder}/${name}.inc)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${MYRIAD_GLSLC} --target-env=vulkan1.3 -O -Werror -mfmt=num -MD -MF ${output}.d
              -I ${PROJECT_SOURCE_DIR}/src -I ${PROJECT_SOURCE_DIR}/include
              -o ${output} ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
      DEPENDS ${shader}
      DEPFILE ${output}.d
      COMMENT "Compiling shader ${name}"
      VERBATIM)
    list(APPEND outputs ${output})
  endforeach()
  file(MAKE_DIRECTORY ${folder})
  add_custom_target(${target}_shaders DEPENDS ${outputs})
  add_dependencies(${target} ${target}_shaders)
  add_dependencies(shaders ${target}_shaders)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
