# The headers that cleat_embed generates are not compiled here: tests/embed/project does that.
cmake_minimum_required(VERSION 3.21)
project(checked CXX)
include(${CLEAT}/cmake/CleatEmbed.cmake)

file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(correct OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
add_library(edited OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)

cleat_embed(correct kernels/extensions.cl kernels/version_2.cl kernels/version_3.cl kernels/unknown_function.cl
    kernels/classes.clcpp CHECK)
cleat_embed(correct kernels/additions.cl CHECK PRELUDE kernels/particle.h OPTIONS -cl-single-precision-constant
    DEFINITIONS T=half -DFAST EMPTY= ZERO=0 "OP(a, b)=max(a, b)" [[TITLE="a; \"b\" ${c} @d@ #"]])

cleat_embed(edited "kernels/my blur.cl" INCLUDE_DIRECTORIES common ${KEYWORDS})
