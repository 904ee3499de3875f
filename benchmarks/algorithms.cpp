// reduce, scan and sort of random uints by cleat, Boost.Compute and CUB, on the best device.
// A time runs on the host's clock from the call until the device is done. Every result is checked first.
//
//     bench_algorithms [Google Benchmark's options] [log2 of the size, 26 by default]
#include <cleat/algorithm.hpp>
#include <cleat/cleat.hpp>

#ifdef WITH_CUB
#include "algorithms_cub.hpp"
#endif

#include <benchmark/benchmark.h>
#include <boost/compute/algorithm/exclusive_scan.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/sort/spreadsort/integer_sort.hpp>

#include <cstdio>
#include <functional>
#include <numeric>
#include <random>

namespace {

namespace compute = boost::compute;
using Values = std::vector<cl_uint>;
using Step = std::function<void()>;

bool all_right = true;

/// `prepare` runs before each `run`, and is not timed.
void add(
    const std::string& name, const Values& expected, const std::function<Values(std::size_t)>& result, const Step& run,
    const Step& prepare = [] {}) {
    auto measure = [=, &expected, checked = std::make_shared<bool>()](benchmark::State& state) {
        if (!std::exchange(*checked, true)) {
            prepare();
            run();
            if (result(expected.size()) != expected) {
                all_right = false;
                return state.SkipWithError("wrong result");
            }
        }
        for ([[maybe_unused]] const auto iteration : state) {
            prepare();
            const auto start = std::chrono::steady_clock::now();
            run();
            state.SetIterationTime(std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count());
        }
    };
    benchmark::RegisterBenchmark(name.c_str(), measure)->UseManualTime()->Unit(benchmark::kMillisecond);
}

struct Data {
    Values input, sum, scanned, sorted;

    explicit Data(std::size_t n) : input(n), scanned(n) {
        std::generate(input.begin(), input.end(), std::mt19937{1});
        sum = {std::accumulate(input.begin(), input.end(), 0U)};
        std::exclusive_scan(input.begin(), input.end(), scanned.begin(), 0U);
        sorted = input;
        boost::sort::spreadsort::integer_sort(sorted.begin(), sorted.end());
    }
};

/// Both libraries work on the same queue and buffers.
void add_opencl(const cleat::Queue& queue, const Data& data) {
    const std::size_t n = data.input.size();
    const cleat::Buffer in{queue, data.input};
    const cleat::Buffer<cl_uint> out{queue.context(), n};
    const auto peer = std::make_shared<compute::command_queue>(queue.native());
    const auto at = [](const cleat::Buffer<cl_uint>& buffer, std::size_t index) {
        return compute::make_buffer_iterator<cl_uint>(compute::buffer{buffer.native()}, index);
    };
    const auto finished = [queue](const Step& commands) -> Step {
        return [=] {
            commands();
            queue.finish();
        };
    };
    // Clears what it has read, so that no library passes on another's result.
    const auto read_out = [=](std::size_t count) {
        Values values = out.slice(0, count).read(queue);
        out.fill(queue, 0);
        queue.finish();
        return values;
    };
    const auto sum = std::make_shared<cl_uint>();
    const auto read_sum = [sum](std::size_t) { return Values{std::exchange(*sum, 0)}; };
    const Step unsort = finished([=] { in.copy_to(queue, out); });

    add("reduce/cleat", data.sum, read_out, finished([=] { cleat::reduce_into(queue, in, out.slice(0, 1)); }));
    add("reduce/boost", data.sum, read_out,
        finished([=] { compute::reduce(at(in, 0), at(in, n), at(out, 0), *peer); }));
    add("reduce_to_host/cleat", data.sum, read_sum, [=] { *sum = cleat::reduce(queue, in); });
    add("reduce_to_host/boost", data.sum, read_sum, [=] { compute::reduce(at(in, 0), at(in, n), sum.get(), *peer); });
    add("scan/cleat", data.scanned, read_out, finished([=] { cleat::exclusive_scan(queue, in, out); }));
    add("scan/boost", data.scanned, read_out,
        finished([=] { compute::exclusive_scan(at(in, 0), at(in, n), at(out, 0), *peer); }));
    add("sort/cleat", data.sorted, read_out, finished([=] { cleat::sort(queue, out); }), unsort);
    add("sort/boost", data.sorted, read_out, finished([=] { compute::sort(at(out, 0), at(out, n), *peer); }), unsort);
}

#ifdef WITH_CUB
void add_cub(const Data& data) {
    const auto cub = std::make_shared<Cub>(data.input);
    const auto read_out = [cub](std::size_t count) { return cub->output(count); };
    benchmark::AddCustomContext("CUB", Cub::description());
    add("reduce/cub", data.sum, read_out, [cub] { cub->reduce(); });
    add("reduce_to_host/cub", data.sum, read_out, [cub] { cub->reduce_to_host(); });
    add("scan/cub", data.scanned, read_out, [cub] { cub->scan(); });
    add("sort/cub", data.sorted, read_out, [cub] { cub->sort(); });
}
#endif

} // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    const int bits = argc > 1 ? std::atoi(argv[1]) : 26;
    if (argc > 2 || bits < 1 || bits > 30)
        throw std::invalid_argument{"expected Google Benchmark's options, and at most a log2 of the size from 1 to 30"};
    const Data data{std::size_t{1} << bits};
    const cleat::Queue queue{cleat::best_device()};
    benchmark::AddCustomContext("device", queue.device().name() + ", driver " + queue.device().driver_version());
    benchmark::AddCustomContext("elements", std::to_string(data.input.size()));
    add_opencl(queue, data);
#ifdef WITH_CUB
    if (queue.device().vendor().starts_with("NVIDIA"))
        add_cub(data);
#endif
    benchmark::RunSpecifiedBenchmarks();
    benchmark::ClearRegisteredBenchmarks(); // they hold device memory
    return all_right ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_algorithms: %s\n", error.what());
    return 1;
}
