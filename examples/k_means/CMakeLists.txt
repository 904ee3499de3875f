cmake_minimum_required(VERSION 3.21)
project(k_means CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(k_means k_means.cpp)
target_link_libraries(k_means PRIVATE cleat::cleat)

enable_testing()
add_test(NAME example.k_means COMMAND k_means)
