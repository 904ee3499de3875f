cmake_minimum_required(VERSION 3.21)
project(longest_lines CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()

add_executable(longest_lines longest_lines.cpp)
target_link_libraries(longest_lines PRIVATE cleat::cleat)

enable_testing()
add_test(NAME example.longest_lines COMMAND longest_lines ${CMAKE_CURRENT_SOURCE_DIR}/longest_lines.cpp)

# A byte-order mark, CRLF line ends, two-byte characters and no final newline.
string(ASCII 239 187 191 mark)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/saved.txt "${mark}ééé\r\n\r\nfour")
add_test(NAME example.longest_lines.saved COMMAND longest_lines saved.txt)
set_tests_properties(example.longest_lines.saved PROPERTIES DEPENDS example.longest_lines
    PASS_REGULAR_EXPRESSION "3 lines.*line 3: 4 char.*line 1: 3 char.*line 2: 0 char" FAIL_REGULAR_EXPRESSION disagree)
