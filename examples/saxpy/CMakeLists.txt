cmake_minimum_required(VERSION 3.21)
project(saxpy CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(saxpy saxpy.cpp)
target_link_libraries(saxpy PRIVATE cleat::cleat)

enable_testing()
add_test(NAME example.saxpy COMMAND saxpy)
