cmake_minimum_required(VERSION 3.21)
project(templates CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(templates templates.cpp)
target_link_libraries(templates PRIVATE cleat::cleat)

enable_testing()
add_test(NAME example.templates COMMAND templates)
