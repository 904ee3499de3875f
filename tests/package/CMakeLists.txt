foreach(way find_package fetch_content add_subdirectory pkg_config)
    add_test(NAME package.${way} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh ${way} ${PROJECT_VERSION})
    set_tests_properties(package.${way} PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};${cleat_test_environment}")
endforeach()
