# A layer for the loader makes PoCL act as other drivers do. The main suites run under each, and so do the cases here.
find_file(CLEAT_LAYER_HEADER CL/cl_layer.h PATHS ${OpenCL_INCLUDE_DIRS} NO_DEFAULT_PATH)
find_file(CLEAT_POCL_ICD pocl.icd PATHS /etc/OpenCL/vendors NO_DEFAULT_PATH)
find_package(Python3 COMPONENTS Interpreter)
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT CLEAT_LAYER_HEADER OR NOT CLEAT_POCL_ICD OR NOT Python3_FOUND)
    cleat_skip_test(personalities "they need Linux, PoCL, CL/cl_layer.h and Python 3")
    return()
endif()
configure_file(${CLEAT_POCL_ICD} vendors/pocl.icd COPYONLY)

file(GLOB sources CONFIGURE_DEPENDS layer/*.cpp)
add_library(cleat_personality MODULE ${sources})
target_compile_features(cleat_personality PRIVATE cxx_std_20)
target_compile_definitions(cleat_personality PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(cleat_personality PRIVATE cleat::opencl_headers)
set_target_properties(cleat_personality PROPERTIES UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cleat_add_test_program(test_personalities ${sources})

add_executable(with_layer launcher/with_layer.cpp)
target_compile_definitions(with_layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(with_layer PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})

# run_under(DRIVER NAME COMMAND...)
function(run_under driver name)
    add_test(NAME ${driver}.${name} COMMAND with_layer ${ARGN})
    set(environment ${cleat_test_environment} CLEAT_PERSONALITY=${driver} OPENCL_LAYERS=$<TARGET_FILE:cleat_personality>
        OCL_ICD_VENDORS=${CMAKE_CURRENT_BINARY_DIR}/vendors/ OCL_ICD_FILENAMES= "POCL_DEVICES=pthread pthread")
    set_tests_properties(${driver}.${name} PROPERTIES
        LABELS personality TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endfunction()

# run_suites_under(DRIVER SUITE...) sets `added` to the names of the tests.
function(run_suites_under driver)
    foreach(suite IN LISTS ARGN)
        run_under(${driver} ${suite} $<TARGET_FILE:test_${suite}>)
        set_property(TEST ${driver}.${suite} APPEND PROPERTY ENVIRONMENT CLEAT_CACHE=off) # or PoCL compiles twice
    endforeach()
    list(TRANSFORM ARGN PREPEND ${driver}. OUTPUT_VARIABLE added)
    set(added ${added} PARENT_SCOPE)
endfunction()

set(drivers amd apple clvk embedded intel openclon12 uninformed)
foreach(driver ${drivers} discrete)
    run_under(${driver} own $<TARGET_FILE:test_personalities> [${driver}])
    # PoCL would spend half a minute on vectorising a sort that is made for GPUs.
    set_property(TEST ${driver}.own APPEND PROPERTY ENVIRONMENT POCL_WORK_GROUP_METHOD=loops)
endforeach()
cleat_many_kernels(embedded.own uninformed.own)

# Transfers are staged only on a discrete GPU, so these are no repeats. The two slow suites are in the full list.
run_suites_under(discrete load memory)
if(CLEAT_TEST_FULL)
    run_suites_under(discrete allocation commands)
    cleat_full_only(TESTS ${added})
endif()

# Without a GPU, only this personality has a memory that can be filled.
run_suites_under(small full_device)
run_under(small checked.full_device $<TARGET_FILE:test_full_device> ~[unchecked])
set_property(TEST small.checked.full_device APPEND PROPERTY ENVIRONMENT CLEAT_CACHE=off CLEAT_CHECK=1)
set_property(TEST small.full_device small.checked.full_device APPEND PROPERTY
    ENVIRONMENT POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable POCL_WORK_GROUP_METHOD=loops)

set(also_under_amd load)
set(also_under_intel build)
foreach(driver IN LISTS drivers)
    run_suites_under(${driver} runtime)
    if(CLEAT_TEST_FULL)
        set(suites memory image ${also_under_${driver}})
        if(NOT driver STREQUAL embedded) # these suites' kernels use long
            list(APPEND suites launch workspace algorithm)
        endif()
        run_suites_under(${driver} ${suites})
        cleat_full_only(TESTS ${added})
    endif()
endforeach()

# For each row of the table that only a personality shows, the cases with the row's tag must fail without the row.
set(table ${PROJECT_SOURCE_DIR}/include/cleat/runtime/impl/quirks.ipp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
file(READ ${table} rows)
string(REGEX MATCH "tests/personalities.*" rows "${rows}")
string(REGEX MATCHALL "Driver::[a-z0-9]+, &Quirks::[a-z0-9_]+" rows "${rows}")
foreach(row IN LISTS rows)
    string(REGEX MATCH "Driver::(.+), &Quirks::(.+)" row ${row})
    run_under(${CMAKE_MATCH_1} needs.${CMAKE_MATCH_2} ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/needs.py
        $<TARGET_FILE:test_personalities> [${CMAKE_MATCH_1}][${CMAKE_MATCH_2}])
endforeach()
