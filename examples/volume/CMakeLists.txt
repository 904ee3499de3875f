cmake_minimum_required(VERSION 3.21)
project(volume CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(volume volume.cpp)
target_link_libraries(volume PRIVATE cleat::cleat)

enable_testing()
add_test(NAME example.volume COMMAND volume)
set_tests_properties(example.volume PROPERTIES SKIP_RETURN_CODE 77)
