# The primitives run under the drivers' personalities too. What is derived from them has a suite of its own.
foreach(name_and_folder "algorithm;." "derived;derived")
    list(POP_FRONT name_and_folder name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    cleat_add_test(${name} ${sources})
    # Saving dozens of programs would make PoCL compile each kernel twice.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT CLEAT_CACHE=off COST 100) # the longest tests start first
    # One of PoCL 7's optimisations crashes on a kernel of the GPU strategy, which only these suites force on a CPU.
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT POCL_PREGION_VALUE_REMAT=0)
    cleat_many_kernels(${name})
endforeach()

# What users get: each algorithm with nothing forced, on several million elements.
file(GLOB sources CONFIGURE_DEPENDS defaults/*.cpp)
if(CLEAT_TEST_FULL)
    cleat_add_test(algorithm_defaults ${sources})
    set_tests_properties(algorithm_defaults PROPERTIES ENVIRONMENT CLEAT_CACHE=off COST 100)
else()
    cleat_add_test_program(test_algorithm_defaults ${sources})
endif()
cleat_full_only(TARGETS test_algorithm_defaults TESTS algorithm_defaults)

add_test(NAME algorithm.traced COMMAND test_derived "equality is the sort's*")
add_test(NAME algorithm.trace_names COMMAND ${CMAKE_COMMAND} -E cat trace.json)
set_tests_properties(algorithm.traced PROPERTIES FIXTURES_SETUP algorithm_trace
    ENVIRONMENT "CLEAT_CACHE=off;CLEAT_PROFILE=trace.json")
set_tests_properties(algorithm.trace_names PROPERTIES FIXTURES_REQUIRED algorithm_trace
    PASS_REGULAR_EXPRESSION "\"unique_copy\\.scan_chunks\"")
