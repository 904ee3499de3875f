find_program(OCLGRIND oclgrind)

# The primitives run under the drivers' personalities too. What is derived from them has a suite of its own.
foreach(name_and_folder "algorithm;." "derived;derived")
    list(POP_FRONT name_and_folder name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    cleat_add_test(${name} ${sources})

    # Oclgrind exits with 0 whatever it finds, so its reports are matched instead.
    if(OCLGRIND)
        add_test(NAME ${name}.races COMMAND ${OCLGRIND} --data-races $<TARGET_FILE:test_${name}> [kernels])
    else()
        add_test(NAME ${name}.races COMMAND ${CMAKE_COMMAND} -E echo "skipped: Oclgrind is not installed")
    endif()
    set_tests_properties(${name}.races PROPERTIES TIMEOUT 600
        SKIP_REGULAR_EXPRESSION "Oclgrind is not installed"
        FAIL_REGULAR_EXPRESSION "data race;Invalid (read|write);divergence;Unaligned;Kernel: ;OCLGRIND FATAL")

    # Saving dozens of programs would make PoCL compile each kernel twice.
    set_tests_properties(${name} ${name}.races PROPERTIES ENVIRONMENT CLEAT_CACHE=off)
endforeach()

add_test(NAME algorithm.traced COMMAND test_derived "equality is the sort's*")
add_test(NAME algorithm.trace_names COMMAND ${CMAKE_COMMAND} -E cat trace.json)
set_tests_properties(algorithm.traced PROPERTIES FIXTURES_SETUP algorithm_trace
    ENVIRONMENT "CLEAT_CACHE=off;CLEAT_PROFILE=trace.json")
set_tests_properties(algorithm.trace_names PROPERTIES FIXTURES_REQUIRED algorithm_trace
    PASS_REGULAR_EXPRESSION "\"unique_copy\\.scan_chunks\"")
