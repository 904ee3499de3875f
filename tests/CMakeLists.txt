find_package(Catch2 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenCL MODULE) # for the paths of the headers and the library, which some tests read
find_file(cleat_cl_header cl.h PATHS ${OpenCL_INCLUDE_DIR} PATH_SUFFIXES CL OpenCL Headers
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)

add_library(cleat_test_support STATIC support/main.cpp)
target_compile_features(cleat_test_support PUBLIC cxx_std_20)
target_include_directories(cleat_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cleat_test_support PUBLIC Catch2::Catch2 cleat::opencl_headers)
target_compile_definitions(cleat_test_support PUBLIC
    CLEAT_TEST_CATCH=${Catch2_VERSION_MAJOR} CLEAT_TEST_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
    CLEAT_TEST_CL_HEADER="${cleat_cl_header}")
if(Catch2_VERSION_MAJOR EQUAL 2 AND NOT MSVC) # it needs <new>, which libc++'s other headers no longer bring
    target_compile_options(cleat_test_support PUBLIC "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-include new>")
endif()

# Keeps what tests write out of the user's own folders.
set(cleat_test_environment CLEAT_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache CACHE INTERNAL "")

add_custom_target(real_tests)

# Parsing these headers is nearly half of a suite's compile time. Clang and clang-tidy still read each suite without
# them, and so find a missing include.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    set(CMAKE_PCH_PROLOGUE "") # CMake's own marks them as system headers, which would hide cleat's warnings
    file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
    add_library(cleat_test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
    target_link_libraries(cleat_test_headers PRIVATE cleat_test_support cleat::compiled)
    target_precompile_headers(cleat_test_headers PRIVATE support/catch.hpp <cleat/algorithm.hpp> <cleat/cleat.hpp>
        <filesystem> <fstream> <future> <random> <thread>)
endif()

# gold links a suite in half the time of the default linker.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=gold CLEAT_HAS_GOLD)
    target_link_options(cleat_test_support INTERFACE $<$<BOOL:${CLEAT_HAS_GOLD}>:-fuse-ld=gold>)
endif()

# cleat_add_test_program(TARGET SOURCES...) makes a Catch2 executable. It links cleat::compiled, unless HEADER_ONLY is
# among the arguments.
function(cleat_add_test_program target)
    cmake_parse_arguments(arg HEADER_ONLY "" "" ${ARGN})
    add_executable(${target} ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${target} PRIVATE cleat_test_support cleat::$<IF:$<BOOL:${arg_HEADER_ONLY}>,cleat,compiled>)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
    if(TARGET cleat_test_headers AND NOT arg_HEADER_ONLY)
        target_precompile_headers(${target} REUSE_FROM cleat_test_headers)
    endif()
endfunction()

# cleat_full_only([TARGETS TARGET...] [TESTS TEST...]) gives the tests the label "full". Without CLEAT_TEST_FULL the
# caller adds no such test, and the targets are not built by default. They still exist, so clang-tidy reads them.
function(cleat_full_only)
    cmake_parse_arguments(arg "" "" "TARGETS;TESTS" ${ARGN})
    if(CLEAT_TEST_FULL)
        set_property(TEST ${arg_TESTS} APPEND PROPERTY LABELS full)
    else()
        set_property(TARGET ${arg_TARGETS} PROPERTY EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

# For tests whose time goes to PoCL's optimiser. Without CLEAT_TEST_FULL their kernels are left unoptimised, which
# halves that time. With CLEAT_TEST_FULL they are optimised, and have the label "full".
function(cleat_many_kernels)
    cleat_full_only(TESTS ${ARGN})
    if(NOT CLEAT_TEST_FULL)
        set_property(TEST ${ARGN} APPEND PROPERTY
            ENVIRONMENT POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable POCL_WORK_GROUP_METHOD=loops)
    endif()
endfunction()

function(cleat_skip_test name reason)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
    set_tests_properties(${name} PROPERTIES LABELS suite SKIP_REGULAR_EXPRESSION SKIPPED)
endfunction()

# cleat_add_test(NAME SOURCES...) makes the Catch2 executable test_NAME and its CTest entry. Unless NAME ends in _fake,
# it runs on whichever runtime is installed: it has the label "real", and the target real_tests builds it.
function(cleat_add_test name)
    cleat_add_test_program(test_${name} ${ARGN})
    if((name MATCHES "_fake$" AND NOT CMAKE_SYSTEM_NAME STREQUAL Linux) OR (WIN32 AND name STREQUAL workspace))
        set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
        cleat_skip_test(${name} "it steps in between cleat and the driver, which needs Linux's loader")
        return()
    endif()
    if(CLEAT_TEST_FULL AND CMAKE_SYSTEM_NAME STREQUAL Linux) # scripts/test-runtimes starts some runtimes by a launcher
        add_test(NAME ${name} COMMAND sh -c [[exec "${CLEAT_TEST_LAUNCHER:-env}" "$0"]] $<TARGET_FILE:test_${name}>)
    else()
        add_test(NAME ${name} COMMAND test_${name})
    endif()
    set_tests_properties(${name} PROPERTIES
        LABELS suite TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT "${cleat_test_environment}")
    if(name MATCHES "_fake$")
        set_property(TEST ${name} APPEND PROPERTY LABELS fake)
    else()
        set_property(TEST ${name} APPEND PROPERTY LABELS real)
        add_dependencies(real_tests test_${name})
    endif()
endfunction()

# A folder either has rules of its own, or is one executable made of all its sources.
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
list(REMOVE_ITEM folders support fake_driver)
foreach(folder fake_driver ${folders})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    elseif(sources)
        cleat_add_test(${folder} ${sources})
    endif()
endforeach()

# What most users compile: the headers alone, optimised, in CMake's default dialect.
if(CLEAT_TEST_FULL)
    file(GLOB sources CONFIGURE_DEPENDS core/*.cpp program/launch/*.cpp)
    cleat_add_test_program(test_optimised HEADER_ONLY ${sources})
    set_target_properties(test_optimised PROPERTIES CXX_EXTENSIONS ON)
    target_compile_options(test_optimised PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O2>)
    add_test(NAME optimised COMMAND test_optimised)
    set_tests_properties(optimised PROPERTIES LABELS "suite;full" TIMEOUT 600 ENVIRONMENT "${cleat_test_environment}")
endif()
