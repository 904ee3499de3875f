cmake_minimum_required(VERSION 3.21)
project(show CXX)
find_package(cleat REQUIRED)

add_executable(show show.cpp)
target_link_libraries(show PRIVATE cleat::cleat)
cleat_embed(show "my kernels/main.cl" empty.cl NAMESPACE app::kernels INCLUDE_DIRECTORIES "../common files" unused)
