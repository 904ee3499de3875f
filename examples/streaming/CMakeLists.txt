cmake_minimum_required(VERSION 3.21)
project(streaming CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(streaming streaming.cpp)
target_link_libraries(streaming PRIVATE cleat::cleat)

enable_testing()
add_test(NAME example.streaming COMMAND streaming 16)
