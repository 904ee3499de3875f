cmake_minimum_required(VERSION 3.21)
project(binning CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(binning binning.cpp)
target_link_libraries(binning PRIVATE cleat::cleat)

enable_testing()
add_test(NAME example.binning COMMAND binning)
