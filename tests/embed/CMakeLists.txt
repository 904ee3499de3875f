if(WIN32)
    cleat_skip_test(embed "it needs a POSIX shell")
    return()
endif()

add_test(NAME embed COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/rebuilds.sh)
add_test(NAME embed.check COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/check.sh $<IF:$<BOOL:${CLEAT_TEST_FULL}>,full,short>)
set_tests_properties(embed embed.check PROPERTIES
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}" SKIP_RETURN_CODE 77)
cleat_full_only(TESTS embed.check)
