find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME layers COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/layers.py ${PROJECT_SOURCE_DIR}/include)
if(NOT MSVC)
    add_test(NAME misuse COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/misuse.py ${CMAKE_CXX_COMPILER}
        -std=c++20 -I${PROJECT_SOURCE_DIR}/include -idirafter ${OpenCL_INCLUDE_DIR})
endif()

# Two translation units with every header, which must link.
add_executable(test_two_units everything.cpp second_unit.cpp)
target_link_libraries(test_two_units PRIVATE cleat::cleat)
set_target_properties(test_two_units PROPERTIES UNITY_BUILD OFF)
add_test(NAME two_units COMMAND test_two_units)
