# vcpkg cannot read the version from config.hpp, as the others do.
add_test(NAME package.vcpkg_version COMMAND ${CMAKE_COMMAND} -E cat ${PROJECT_SOURCE_DIR}/packaging/vcpkg/cleat/vcpkg.json)
set_tests_properties(package.vcpkg_version PROPERTIES PASS_REGULAR_EXPRESSION "\"version\": \"${PROJECT_VERSION}\"")

if(WIN32)
    cleat_skip_test(package "it needs a POSIX shell")
    return()
endif()

# add_copied_examples(TEST LIBRARY EXAMPLE...): see examples.sh.
function(add_copied_examples test library)
    add_test(NAME ${test} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/examples.sh ${library} ${ARGN})
    set_property(TEST ${test} PROPERTY ENVIRONMENT CXX=${CMAKE_CXX_COMPILER} "CXXFLAGS=${CMAKE_CXX_FLAGS}"
        CMAKE_GENERATOR=${CMAKE_GENERATOR} ${cleat_test_environment})
endfunction()

# All the rest compile the library, or every example, again.
if(NOT CLEAT_TEST_FULL)
    add_copied_examples(package.starter $<TARGET_FILE:cleat_compiled> starter)
    return()
endif()

file(GLOB examples RELATIVE ${PROJECT_SOURCE_DIR}/examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*)
list(REMOVE_ITEM examples CMakeLists.txt starter)
add_copied_examples(package.starter own starter)
add_copied_examples(package.examples $<TARGET_FILE:cleat_compiled> ${examples})
cleat_full_only(TESTS package.starter package.examples)

foreach(way find_package fetch_content add_subdirectory pkg_config)
    add_test(NAME package.${way} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh ${way} ${PROJECT_VERSION})
    set_tests_properties(package.${way} PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};${cleat_test_environment}")
    cleat_full_only(TESTS package.${way})
endforeach()

add_test(NAME package.targets COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/targets.sh)
set_tests_properties(package.targets PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
cleat_full_only(TESTS package.targets)
