# Read after a copied example's project(). It links the library LIBRARY, so that no example compiles cleat again.
find_package(OpenCL REQUIRED)
add_library(cleat::compiled INTERFACE IMPORTED)
target_link_libraries(cleat::compiled INTERFACE cleat::cleat)
add_compile_definitions(CLEAT_SEPARATE_COMPILATION)
link_libraries(${LIBRARY} OpenCL::OpenCL)
