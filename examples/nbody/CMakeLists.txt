cmake_minimum_required(VERSION 3.21)
project(nbody CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(nbody nbody.cpp)
target_link_libraries(nbody PRIVATE cleat::cleat)
cleat_embed(nbody kernels/step.cl)

enable_testing()
add_test(NAME example.nbody COMMAND nbody)
