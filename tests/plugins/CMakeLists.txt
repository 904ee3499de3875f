# A host and real shared libraries, each with a hidden copy of cleat: sharing, unloading, exit and fork.
find_package(Python3 COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME plugins COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: the plug-in tests need Linux and Python 3")
    set_tests_properties(plugins PROPERTIES LABELS suite SKIP_REGULAR_EXPRESSION SKIPPED)
    return()
endif()

set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_UNITY_BUILD OFF)

add_executable(bare_host bare_host.cpp)
target_compile_features(bare_host PRIVATE cxx_std_20)
target_include_directories(bare_host PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(bare_host PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

foreach(way cleat compiled)
    add_library(plugin_${way} SHARED plugin.cpp)
    add_executable(host_${way} host.cpp)
    target_link_libraries(plugin_${way} PRIVATE cleat::${way})
    target_link_libraries(host_${way} PRIVATE cleat::${way})
    target_compile_options(plugin_${way} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
    add_executable(linked_host_${way} linked_host.cpp)
    target_compile_features(linked_host_${way} PRIVATE cxx_std_20)
    target_include_directories(linked_host_${way} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(linked_host_${way} PRIVATE plugin_${way} Threads::Threads)
    add_custom_target(test_plugins_${way} DEPENDS host_${way} linked_host_${way} bare_host plugin_${way})

    add_test(NAME plugins_${way} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/scenarios.py
        $<TARGET_FILE:host_${way}> $<TARGET_FILE:bare_host> $<TARGET_FILE:linked_host_${way}> $<TARGET_FILE:plugin_${way}>)
    set_tests_properties(plugins_${way} PROPERTIES LABELS suite TIMEOUT 600 ENVIRONMENT "${cleat_test_environment}")
endforeach()
