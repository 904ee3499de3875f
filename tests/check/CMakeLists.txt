file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cleat_add_test(check ${sources})
set_tests_properties(check PROPERTIES ENVIRONMENT CLEAT_CACHE=off)

find_program(OCLGRIND oclgrind)
if(OCLGRIND)
    add_test(NAME check.oclgrind COMMAND ${OCLGRIND} $<TARGET_FILE:test_check> [strays])
    set_tests_properties(check.oclgrind PROPERTIES ENVIRONMENT CLEAT_CACHE=off
        PASS_REGULAR_EXPRESSION "Invalid write.*Kernel: poke.*Invalid read.*Kernel: ratio.*All tests passed")
else()
    cleat_skip_test(check.oclgrind "Oclgrind is not installed")
endif()

# A correct program is never failed. Each runs after its plain run, whose kernels the driver then has.
set(suites runtime launch commands)
if(CLEAT_TEST_FULL)
    list(APPEND suites memory image workspace algorithm expression tune docs)
endif()
foreach(suite IN LISTS suites)
    add_test(NAME checked.${suite} COMMAND test_${suite})
    set_tests_properties(checked.${suite} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 DEPENDS ${suite}
        ENVIRONMENT "${cleat_test_environment};CLEAT_CHECK=1")
    cleat_full_only(TESTS checked.${suite})
endforeach()
add_test(NAME checked.model COMMAND test_load [model])
set_tests_properties(checked.model PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 DEPENDS load
    ENVIRONMENT "${cleat_test_environment};CLEAT_CHECK=1")
if(CLEAT_TEST_FULL)
    set_property(TEST checked.algorithm checked.expression APPEND PROPERTY ENVIRONMENT CLEAT_CACHE=off)
endif()
