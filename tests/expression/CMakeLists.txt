file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cleat_add_test(expression ${sources})
# tests/algorithm gives the reasons for these settings.
set_tests_properties(expression PROPERTIES ENVIRONMENT "CLEAT_CACHE=off;POCL_PREGION_VALUE_REMAT=0" COST 100)
cleat_many_kernels(expression)
