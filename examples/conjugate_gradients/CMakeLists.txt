cmake_minimum_required(VERSION 3.21)
project(conjugate_gradients CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(conjugate_gradients conjugate_gradients.cpp)
target_link_libraries(conjugate_gradients PRIVATE cleat::cleat)

enable_testing()
add_test(NAME example.conjugate_gradients COMMAND conjugate_gradients)
