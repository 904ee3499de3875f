cmake_minimum_required(VERSION 3.21)
project(matmul CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(matmul matmul.cpp)
target_link_libraries(matmul PRIVATE cleat::cleat)
add_test(NAME example.matmul COMMAND matmul)
