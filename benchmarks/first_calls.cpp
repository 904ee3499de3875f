// How long the first call of each algorithm takes, which builds its kernels. It prints a Markdown table.
// Turn every cache off to time cold builds:
//
//     CLEAT_CACHE=off CUDA_CACHE_DISABLE=1 POCL_KERNEL_CACHE=0 bench_first_calls [number of elements]
#include <cleat/algorithm.hpp>
#include <cleat/select/best_device.hpp>

#include <chrono>
#include <cstdio>

int main(int argc, char** argv) try {
    const std::size_t n = argc > 1 ? std::stoul(argv[1]) : 100'000;
    const cleat::Queue queue{cleat::best_device()};
    const cleat::Buffer a{queue, std::vector(n, 1)}, b = a.clone(queue), c = a.clone(queue), d = a.clone(queue);
    const cleat::Buffer offsets{queue, std::vector{0, static_cast<int>(n)}};
    static_cast<void>(cleat::Program{queue.context(), "kernel void starts_the_compiler(int unused) {}"});

    double total = 0;
    const auto time = [&](const char* name, const auto& call) {
        const auto start = std::chrono::steady_clock::now();
        static_cast<void>(call());
        queue.finish();
        const double seconds = std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
        std::printf("| %s | %.3f |\n", name, seconds);
        total += seconds;
    };
    std::printf("%s, %zu elements\n\n| first call | seconds |\n|---|---|\n", queue.device().name().c_str(), n);
    time("transform", [&] { cleat::transform(queue, a, b, "2 * x"); });
    time("reduce", [&] { return cleat::reduce(queue, a); });
    time("count_if", [&] { return cleat::count_if(queue, a, "x > 0"); });
    time("max_element", [&] { return cleat::max_element(queue, a); });
    time("inclusive_scan", [&] { cleat::inclusive_scan(queue, a, b); });
    time("copy_if", [&] { return cleat::copy_if(queue, a, b, "x > 0"); });
    time("partition", [&] { return cleat::partition(queue, b, "x > 1"); });
    time("unique_copy", [&] { return cleat::unique_copy(queue, a, b); });
    time("reduce_by_key", [&] { return cleat::reduce_by_key(queue, a, b, c, d); });
    time("inclusive_scan_by_key", [&] { cleat::inclusive_scan_by_key(queue, a, b, c); });
    time("segmented_reduce", [&] { cleat::segmented_reduce(queue, a, offsets, b.slice(0, 1)); });
    time("histogram", [&] { cleat::histogram(queue, a, b.slice(0, 2)); });
    time("gather", [&] { cleat::gather(queue, a, b, c); });
    time("merge", [&] { cleat::merge(queue, a.slice(0, n / 2), a.slice(0, n - n / 2), b); });
    time("sort", [&] { cleat::sort(queue, b); });
    time("sort_by_key", [&] { cleat::sort_by_key(queue, b, c); });
    time("segmented_sort", [&] { cleat::segmented_sort(queue, b, offsets); });
    std::printf("| all seventeen | %.3f |\n", total);
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_first_calls: %s\n", error.what());
    return 1;
}
