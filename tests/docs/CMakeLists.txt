find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*/*.md)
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
