cmake_minimum_required(VERSION 3.21)
project(pipeline CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(pipeline main.cpp)
target_link_libraries(pipeline PRIVATE cleat::cleat)

enable_testing()
add_test(NAME example.pipeline COMMAND pipeline)
