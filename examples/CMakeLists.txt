# Each folder is a project of its own, which can be copied out and built against an installed cleat.
set(CLEAT_EXAMPLES "*" CACHE STRING "A glob of the examples to build")
file(GLOB examples CONFIGURE_DEPENDS ${CLEAT_EXAMPLES}/CMakeLists.txt)
if(TARGET cleat_test_headers) # the same as for the tests, but without Catch2
    set(CMAKE_PCH_PROLOGUE "")
    add_library(cleat_example_headers OBJECT ${PROJECT_BINARY_DIR}/tests/precompiled.cpp)
    target_link_libraries(cleat_example_headers PRIVATE cleat::compiled)
    target_precompile_headers(cleat_example_headers PRIVATE <cleat/algorithm.hpp> <cleat/cleat.hpp> <iostream> <random>)
endif()
foreach(example IN LISTS examples)
    cmake_path(GET example PARENT_PATH folder)
    add_subdirectory(${folder})
    # Beside the tests the library is compiled already, and using it builds an example in a third of the time.
    if(CLEAT_BUILD_TESTS AND NOT (CLEAT_TEST_FULL AND folder MATCHES "/saxpy$"))
        get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
        foreach(target IN LISTS targets)
            target_link_libraries(${target} PRIVATE cleat::compiled)
            if(TARGET cleat_example_headers AND NOT folder MATCHES "/mpi$") # MPI brings flags of its own
                target_precompile_headers(${target} REUSE_FROM cleat_example_headers)
            endif()
        endforeach()
    endif()
endforeach()
