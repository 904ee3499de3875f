find_package(Catch2 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(cleat_test_support STATIC support/main.cpp)
target_include_directories(cleat_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cleat_test_support PUBLIC Catch2::Catch2 cleat::compiled)
target_compile_definitions(cleat_test_support PUBLIC
    CLEAT_TEST_CATCH=${Catch2_VERSION_MAJOR} CLEAT_TEST_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
    CLEAT_TEST_CL_HEADER="${OpenCL_INCLUDE_DIR}/CL/cl.h")

# Keeps what tests write out of the user's own folders.
set(cleat_test_environment CLEAT_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache CACHE INTERNAL "")

add_custom_target(real_tests)

# cleat_add_test(NAME SOURCES...) makes the Catch2 executable test_NAME and its CTest entry. Unless NAME ends in _fake,
# it runs on whichever runtime is installed: it has the label "real", and the target real_tests builds it.
function(cleat_add_test name)
    add_executable(test_${name} ${ARGN})
    target_link_libraries(test_${name} PRIVATE cleat_test_support)
    set_target_properties(test_${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
    add_test(NAME ${name} COMMAND test_${name})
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
