file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cleat_add_test(reference ${sources})
# Saving dozens of programs would make PoCL compile each kernel twice.
set_tests_properties(reference PROPERTIES ENVIRONMENT CLEAT_CACHE=off)
cleat_many_kernels(reference)
