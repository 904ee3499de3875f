# An executable of its own, as it replaces operator new.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    cleat_skip_test(allocation "it tells cleat's allocations from the driver's by Linux's backtraces")
    return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cleat_add_test(allocation ${sources})
target_link_libraries(test_allocation PRIVATE ${CMAKE_DL_LIBS})
