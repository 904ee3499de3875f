find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*/*.md)

file(GLOB other_pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/examples/*/*.md)
add_test(NAME docs.links COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/links.py ${pages} ${other_pages})

if(CLEAT_TEST_FULL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME docs.tutorial COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/tutorial.py ${PROJECT_SOURCE_DIR})
    set_tests_properties(docs.tutorial PROPERTIES TIMEOUT 600 ENVIRONMENT "${cleat_test_environment}")
    cleat_full_only(TESTS docs.tutorial)
elseif(CLEAT_TEST_FULL)
    cleat_skip_test(docs.tutorial "the tutorial's commands are for Linux")
endif()

set(CLEAT_DOC_PAGES "" CACHE STRING "The pages whose code test_docs runs; empty for all")
if(CLEAT_DOC_PAGES)
    list(TRANSFORM CLEAT_DOC_PAGES PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE pages)
endif()
add_custom_command(OUTPUT pages.cpp DEPENDS extract.py ${pages} VERBATIM
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/extract.py pages.cpp ${pages})

cleat_add_test(docs ${CMAKE_CURRENT_BINARY_DIR}/pages.cpp)
# A manual shows values that it does not go on to use, and reuses names.
target_compile_options(test_docs PRIVATE "$<$<NOT:$<BOOL:${MSVC}>>:-Wno-unused;-Wno-shadow>")
cleat_many_kernels(docs)
