find_package(benchmark REQUIRED)

add_custom_target(all_benchmarks)

function(cleat_add_benchmark name)
    add_executable(bench_${name} ${ARGN})
    target_link_libraries(bench_${name} PRIVATE cleat::compiled benchmark::benchmark)
    add_dependencies(all_benchmarks bench_${name})
endfunction()

cleat_add_benchmark(runtime main.cpp launch.cpp transfer.cpp temporary.cpp awkward_sizes.cpp streaming.cpp
    array_part.cpp)
set_target_properties(bench_runtime PROPERTIES UNITY_BUILD ON)
add_library(bench_header_only OBJECT header_only.cpp)
target_link_libraries(bench_header_only PRIVATE cleat::cleat benchmark::benchmark)
# Where a short loop happens to lie changes its speed by a third.
target_compile_options(bench_header_only PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-falign-loops=64>)
target_link_libraries(bench_runtime PRIVATE bench_header_only)
cleat_add_benchmark(array_memory array_memory.cpp)
cleat_add_benchmark(build_cache build_cache.cpp)
cleat_add_benchmark(cold_builds cold_builds.cpp)
cleat_add_benchmark(growth growth.cpp)
cleat_add_benchmark(waits waits.cpp)
cleat_add_benchmark(check check.cpp)
cleat_embed(bench_check ../examples/heat/diffuse.cl ../examples/nbody/kernels/step.cl)
cleat_add_benchmark(tuned tuned.cpp)
cleat_embed(bench_tuned plain_kernels.cl)
cleat_add_benchmark(tune tune.cpp)
cleat_embed(bench_tune ../examples/matmul/multiply.cl)
find_package(CLBlast QUIET)
if(CLBlast_FOUND)
    target_compile_definitions(bench_tune PRIVATE WITH_CLBLAST)
    target_link_libraries(bench_tune PRIVATE clblast)
endif()

find_package(Vulkan QUIET)
if(Vulkan_FOUND AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    cleat_add_benchmark(external external.cpp)
    target_link_libraries(bench_external PRIVATE Vulkan::Vulkan)
    target_compile_options(bench_external PRIVATE -Wno-missing-field-initializers) # Vulkan's defaults are zeros
endif()

include(algorithms.cmake)
