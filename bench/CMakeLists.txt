add_executable(myriad_field field.cpp)
target_link_libraries(myriad_field PRIVATE myriad_apps)
