# What only a whole process can show: loading the OpenCL library, leaving main, and CLEAT_PROFILE.
find_package(Python3 COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    cleat_skip_test(loading "the loading tests need Linux and Python 3")
    return()
endif()

add_custom_command(OUTPUT opencl_1_2.cpp
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/make_1_2_library.py ${OpenCL_INCLUDE_DIR}/CL/cl.h
            ${OpenCL_LIBRARY} opencl_1_2.cpp
    DEPENDS make_1_2_library.py VERBATIM)
add_library(opencl_1_2 SHARED opencl_1_2.cpp)
target_link_libraries(opencl_1_2 PRIVATE cleat::opencl_headers ${CMAKE_DL_LIBS})

# Unoptimised, so that no reference to a later entry point is hidden by being optimised away.
foreach(way linked loaded)
    add_library(jobs_${way} OBJECT jobs.cpp)
    target_compile_definitions(jobs_${way} PRIVATE CL_TARGET_OPENCL_VERSION=120)
    target_compile_options(jobs_${way} PRIVATE -O0)
endforeach()
target_link_libraries(jobs_linked PRIVATE cleat::cleat)
target_link_libraries(jobs_loaded PRIVATE cleat::dynamic)

add_executable(job_old main.cpp $<TARGET_OBJECTS:jobs_linked>)
target_link_libraries(job_old PRIVATE opencl_1_2 Threads::Threads ${CMAKE_DL_LIBS})
add_executable(job_dynamic main.cpp $<TARGET_OBJECTS:jobs_loaded>)
target_link_libraries(job_dynamic PRIVATE cleat::dynamic)
add_executable(job_both main.cpp $<TARGET_OBJECTS:jobs_linked> $<TARGET_OBJECTS:jobs_loaded>)
target_link_libraries(job_both PRIVATE OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
# The whole compiled library must link against 1.2 too. Its own link to the system's library is left out.
add_executable(job_old_compiled main.cpp jobs.cpp)
target_compile_definitions(job_old_compiled PRIVATE CLEAT_SEPARATE_COMPILATION)
target_include_directories(job_old_compiled PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(job_old_compiled PRIVATE
    $<TARGET_OBJECTS:cleat_compiled> opencl_1_2 cleat::opencl_headers Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(job_old_compiled cleat_compiled)
set_target_properties(job_old_compiled PROPERTIES UNITY_BUILD OFF)
foreach(program job_old job_old_compiled job_both)
    target_compile_features(${program} PRIVATE cxx_std_20)
endforeach()
add_custom_target(test_loading DEPENDS job_old job_old_compiled job_dynamic job_both cleat_fake_driver)

# Linux refers to the later entry points weakly, and macOS looks them up. Each is linked to an old and a new library.
add_library(later_weak OBJECT main.cpp later.cpp)
target_link_libraries(later_weak PRIVATE cleat::compiled)
add_library(later_apple OBJECT main.cpp later.cpp)
target_link_libraries(later_apple PRIVATE cleat::cleat)
target_compile_definitions(later_apple PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_compile_options(later_apple PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/as_apple.hpp)
set_target_properties(later_apple PROPERTIES POSITION_INDEPENDENT_CODE ON)
foreach(way weak apple)
    foreach(age old new)
        add_executable(job_${way}_${age} $<TARGET_OBJECTS:later_${way}>)
        target_link_libraries(job_${way}_${age} PRIVATE $<$<STREQUAL:${way},weak>:$<TARGET_OBJECTS:cleat_compiled>>
            $<IF:$<STREQUAL:${age},old>,opencl_1_2,OpenCL::OpenCL> Threads::Threads ${CMAKE_DL_LIBS})
        add_dependencies(job_${way}_${age} cleat_compiled)
        add_dependencies(test_loading job_${way}_${age})
    endforeach()
endforeach()

# Most of the programs cost a header-only compile each, so the short list of tests needs only job_dynamic.
if(NOT CLEAT_TEST_FULL)
    set(only Profile Loading.test_without_a_library_there_is_no_platform_and_a_reason
        OpenCL12.test_a_later_feature_names_what_the_library_lacks)
endif()
add_test(NAME loading COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/processes.py
    $<TARGET_FILE_DIR:job_dynamic> $<TARGET_FILE:opencl_1_2> $<TARGET_FILE:cleat_fake_driver> ${only})
set_tests_properties(loading PROPERTIES LABELS suite TIMEOUT 600 ENVIRONMENT "${cleat_test_environment}")
cleat_full_only(TESTS loading TARGETS jobs_linked job_old job_old_compiled job_both later_weak later_apple
    job_weak_old job_weak_new job_apple_old job_apple_new)
