find_package(benchmark REQUIRED)

function(cleat_add_benchmark name)
    add_executable(bench_${name} ${ARGN})
    target_link_libraries(bench_${name} PRIVATE cleat::compiled benchmark::benchmark)
endfunction()

cleat_add_benchmark(runtime main.cpp launch.cpp transfer.cpp temporary.cpp awkward_sizes.cpp streaming.cpp)
set_target_properties(bench_runtime PROPERTIES UNITY_BUILD ON)
add_library(bench_header_only OBJECT header_only.cpp)
target_link_libraries(bench_header_only PRIVATE cleat::cleat benchmark::benchmark)
target_link_libraries(bench_runtime PRIVATE bench_header_only)
cleat_add_benchmark(build_cache build_cache.cpp)

include(algorithms.cmake)
