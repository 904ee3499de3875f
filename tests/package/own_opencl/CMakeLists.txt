# A user's project that brings its own OpenCL. Its targets are visible only in the folder that adds cleat.
cmake_minimum_required(VERSION 3.21)
project(own_opencl CXX)
add_subdirectory(dependencies)

foreach(way IN LISTS WAYS)
    add_library(with_${way} OBJECT user.cpp)
    target_link_libraries(with_${way} PRIVATE ${way}_library)
endforeach()
