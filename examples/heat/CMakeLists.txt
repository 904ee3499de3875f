cmake_minimum_required(VERSION 3.21)
project(heat CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(heat heat.cpp)
target_link_libraries(heat PRIVATE cleat::cleat)
cleat_embed(heat diffuse.cl CHECK)

enable_testing()
add_test(NAME example.heat COMMAND heat)
