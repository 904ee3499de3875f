# vcpkg cannot read the version from config.hpp, as the others do.
add_test(NAME package.vcpkg_version COMMAND ${CMAKE_COMMAND} -E cat ${PROJECT_SOURCE_DIR}/packaging/vcpkg/cleat/vcpkg.json)
set_tests_properties(package.vcpkg_version PROPERTIES PASS_REGULAR_EXPRESSION "\"version\": \"${PROJECT_VERSION}\"")

# Each way compiles the library from one to four times. tests/embed also installs cleat and uses the installed package.
if(NOT CLEAT_TEST_FULL)
    return()
elseif(WIN32)
    cleat_skip_test(package "it needs a POSIX shell")
    return()
endif()

foreach(way find_package fetch_content add_subdirectory pkg_config)
    add_test(NAME package.${way} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh ${way} ${PROJECT_VERSION})
    set_tests_properties(package.${way} PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};${cleat_test_environment}")
    cleat_full_only(TESTS package.${way})
endforeach()

add_test(NAME package.targets COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/targets.sh)
set_tests_properties(package.targets PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
cleat_full_only(TESTS package.targets)
