# Like the package of Khronos's SDK, it defines these two targets and sets no variable.
add_library(OpenCL::Headers INTERFACE IMPORTED)
target_include_directories(OpenCL::Headers INTERFACE ${CMAKE_CURRENT_LIST_DIR}/../../../include)
add_library(OpenCL::OpenCL INTERFACE IMPORTED)
target_link_libraries(OpenCL::OpenCL INTERFACE OpenCL::Headers)
