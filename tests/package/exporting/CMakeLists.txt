# A user's library that holds a copy of cleat and installs a package, and with INSTALLED a project that uses it.
cmake_minimum_required(VERSION 3.21)
project(exporting CXX)

if(INSTALLED)
    find_package(solver REQUIRED)
    file(CONFIGURE OUTPUT user.cpp CONTENT "#include <cleat/core/config.hpp>\n")
    add_library(user OBJECT ${PROJECT_BINARY_DIR}/user.cpp)
    target_link_libraries(user PRIVATE solver::solver)
    return()
endif()

set(CLEAT_INSTALL ON)
add_subdirectory(${SOURCE} cleat)

add_library(solver INTERFACE)
target_link_libraries(solver INTERFACE cleat::cleat)
install(TARGETS solver EXPORT solver-targets)
install(EXPORT solver-targets NAMESPACE solver:: DESTINATION share/cmake/solver)
install(FILES solver-config.cmake DESTINATION share/cmake/solver)
