cmake_minimum_required(VERSION 3.21)
project(matmul CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(matmul matmul.cpp)
target_link_libraries(matmul PRIVATE cleat::cleat)
cleat_embed(matmul multiply.cl CHECK DEFINITIONS GROUP_X=8 GROUP_Y=8 WORK_X=4 WORK_Y=4 DEPTH=16)

enable_testing()
add_test(NAME example.matmul COMMAND matmul 0.5)
