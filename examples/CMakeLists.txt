# Each folder is a project of its own, which can be copied out and built against an installed cleat.
file(GLOB examples CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(example IN LISTS examples)
    cmake_path(GET example PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
