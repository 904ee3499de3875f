file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cleat_add_test(algorithm ${sources})

# Oclgrind exits with 0 whatever it finds, so its reports are matched instead.
find_program(OCLGRIND oclgrind)
if(OCLGRIND)
    add_test(NAME algorithm.races COMMAND ${OCLGRIND} --data-races $<TARGET_FILE:test_algorithm> [kernels])
else()
    add_test(NAME algorithm.races COMMAND ${CMAKE_COMMAND} -E echo "skipped: Oclgrind is not installed")
endif()
set_tests_properties(algorithm.races PROPERTIES TIMEOUT 600
    SKIP_REGULAR_EXPRESSION "Oclgrind is not installed"
    FAIL_REGULAR_EXPRESSION "data race;Invalid (read|write);divergence;Unaligned;Kernel: ;OCLGRIND FATAL")

# Saving dozens of programs would make PoCL compile each kernel twice.
set_tests_properties(algorithm algorithm.races PROPERTIES ENVIRONMENT CLEAT_CACHE=off)
