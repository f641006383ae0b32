# Each file is a program.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(myriad_bench_${name} ${source})
  target_link_libraries(myriad_bench_${name} PRIVATE myriad_apps)
  myriad_precompile(myriad_bench_${name} myriad_precompiled)
endforeach()

find_package(embree 4 REQUIRED)
target_link_libraries(myriad_bench_builder PRIVATE embree)
target_include_directories(myriad_bench_tiles PRIVATE ${PROJECT_SOURCE_DIR}/src)
