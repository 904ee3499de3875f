find_package(benchmark REQUIRED)

function(cleat_add_benchmark name)
    add_executable(bench_${name} ${ARGN})
    target_link_libraries(bench_${name} PRIVATE cleat::compiled benchmark::benchmark)
endfunction()

cleat_add_benchmark(runtime main.cpp launch.cpp transfer.cpp temporary.cpp awkward_sizes.cpp streaming.cpp
    array_part.cpp)
set_target_properties(bench_runtime PROPERTIES UNITY_BUILD ON)
add_library(bench_header_only OBJECT header_only.cpp)
target_link_libraries(bench_header_only PRIVATE cleat::cleat benchmark::benchmark)
# Where a short loop happens to lie changes its speed by a third.
target_compile_options(bench_header_only PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-falign-loops=64>)
target_link_libraries(bench_runtime PRIVATE bench_header_only)
cleat_add_benchmark(build_cache build_cache.cpp)
cleat_add_benchmark(growth growth.cpp)
cleat_add_benchmark(check check.cpp)
cleat_embed(bench_check ../examples/heat/diffuse.cl ../examples/nbody/kernels/step.cl)

include(algorithms.cmake)
