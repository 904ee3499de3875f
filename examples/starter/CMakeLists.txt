cmake_minimum_required(VERSION 3.21)
project(starter CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON) # for clangd
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

# cleat::compiled builds cleat once, so each of your own files compiles quickly.
add_library(blur STATIC blur.cpp)
target_link_libraries(blur PUBLIC cleat::compiled)
# Puts the kernel into the library. Clang checks it first, with a sample value for the macro that blur.cpp defines.
cleat_embed(blur kernels/blur.cl CHECK DEFINITIONS RADIUS=2)

add_executable(starter main.cpp)
target_link_libraries(starter PRIVATE blur)

add_executable(blur_test blur_test.cpp)
target_link_libraries(blur_test PRIVATE blur)

enable_testing()
add_test(NAME example.starter COMMAND starter)
add_test(NAME example.starter.blur COMMAND blur_test)
