include(CMakeFindDependencyMacro)
find_dependency(cleat)
include(${CMAKE_CURRENT_LIST_DIR}/solver-targets.cmake)
