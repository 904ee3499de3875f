# A host and real shared libraries, each with a hidden copy of cleat: sharing, unloading, exit and fork.
find_package(Python3 COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    cleat_skip_test(plugins "the plug-in tests need Linux and Python 3")
    return()
endif()

set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_UNITY_BUILD OFF)

# libc++ tells types apart by address, so there a host must export its symbols to catch a plug-in's Error.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(_LIBCPP_VERSION cstddef CLEAT_HAS_LIBCXX)

add_executable(bare_host bare_host.cpp)
target_compile_features(bare_host PRIVATE cxx_std_20)
target_include_directories(bare_host PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(bare_host PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

foreach(way cleat compiled)
    add_library(plugin_${way} SHARED plugin.cpp)
    add_executable(host_${way} host.cpp)
    target_link_libraries(plugin_${way} PRIVATE cleat::${way})
    target_link_libraries(host_${way} PRIVATE cleat::${way})
    target_link_options(host_${way} PRIVATE $<$<BOOL:${CLEAT_HAS_LIBCXX}>:-rdynamic>)
    target_compile_options(plugin_${way} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
    add_executable(linked_host_${way} linked_host.cpp)
    target_compile_features(linked_host_${way} PRIVATE cxx_std_20)
    target_include_directories(linked_host_${way} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(linked_host_${way} PRIVATE plugin_${way} Threads::Threads)
    add_custom_target(test_plugins_${way} DEPENDS host_${way} linked_host_${way} bare_host plugin_${way})
    if(way STREQUAL cleat AND NOT CLEAT_TEST_FULL)
        continue()
    endif()

    add_test(NAME plugins_${way} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/scenarios.py
        $<TARGET_FILE:host_${way}> $<TARGET_FILE:bare_host> $<TARGET_FILE:linked_host_${way}> $<TARGET_FILE:plugin_${way}>)
    set_tests_properties(plugins_${way} PROPERTIES LABELS suite TIMEOUT 600 ENVIRONMENT "${cleat_test_environment}")
endforeach()
cleat_full_only(TARGETS plugin_cleat host_cleat linked_host_cleat TESTS plugins_cleat)
