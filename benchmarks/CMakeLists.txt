find_package(benchmark REQUIRED)

function(cleat_add_benchmark name)
    add_executable(bench_${name} ${ARGN})
    target_link_libraries(bench_${name} PRIVATE cleat::cleat benchmark::benchmark)
endfunction()
