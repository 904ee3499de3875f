# Each folder is a project of its own, which can be copied out and built against an installed cleat.
set(CLEAT_EXAMPLES "*" CACHE STRING "A glob of the examples to build")
file(GLOB examples CONFIGURE_DEPENDS ${CLEAT_EXAMPLES}/CMakeLists.txt)
foreach(example IN LISTS examples)
    cmake_path(GET example PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
