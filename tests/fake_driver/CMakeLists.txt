# The fake OpenCL driver; fake_driver.hpp explains its use.

add_library(cleat_fake_driver SHARED
    buffers.cpp calls.cpp commands.cpp contexts.cpp description.cpp external.cpp formats.cpp gl.cpp icd.cpp images.cpp
    kernels.cpp launches.cpp lifetimes.cpp platforms.cpp programs.cpp queries.cpp source.cpp svm.cpp)
target_compile_features(cleat_fake_driver PRIVATE cxx_std_20)
target_compile_definitions(cleat_fake_driver PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_include_directories(cleat_fake_driver PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(cleat_fake_driver PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(cleat_fake_driver PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux) # cleat_add_test skips its tests
    set_target_properties(cleat_fake_driver PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
# Benchmarks time the library over these calls, whatever the build type.
set_source_files_properties(launches.cpp PROPERTIES COMPILE_OPTIONS -O2)

# A folder of .icd files is the one value of OCL_ICD_VENDORS that both ocl-icd and Khronos's loader take.
set(cleat_fake_vendors ${CMAKE_CURRENT_BINARY_DIR}/vendors/ CACHE INTERNAL "")
file(GENERATE OUTPUT ${cleat_fake_vendors}fake.icd CONTENT "$<TARGET_FILE:cleat_fake_driver>\n")

# Makes a program run on the fake driver alone, and lets it include "fake_driver/fake_driver.hpp".
function(cleat_use_fake_driver target)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/linked.cpp)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/..)
    target_compile_definitions(${target} PRIVATE CLEAT_FAKE_VENDORS="${cleat_fake_vendors}")
    target_link_libraries(${target} PRIVATE cleat_fake_driver ${CMAKE_DL_LIBS})
endfunction()

# cleat_add_fake_test(NAME SOURCES...) makes the Catch2 executable test_NAME_fake and its CTest entry.
function(cleat_add_fake_test name)
    cleat_add_test(${name}_fake ${ARGN})
    cleat_use_fake_driver(test_${name}_fake)
endfunction()

cleat_add_fake_test(driver self_test.cpp)
