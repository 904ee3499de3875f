// The algorithms and expressions beside CUB or Thrust, and Boost.Compute, on the best device. It prints a Markdown
// table. A time is the median on the host's clock, from the call until the device is done. Each peer's result must be
// cleat's.
//
//     bench_algorithms [a regular expression for the cases, such as "^sweep/sort/uint"]
#include "opencl.hpp"

#include <cleat/algorithm/detail/programs.hpp>
#include <cleat/select/best_device.hpp>

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdio>
#include <future>
#include <map>
#include <numeric>
#include <regex>

namespace {

/// Returns the time in seconds.
double time_of(const Trial& trial) {
    trial.prepare();
    const auto start = std::chrono::steady_clock::now();
    trial.run();
    return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

struct Medians : benchmark::BenchmarkReporter {
    std::map<std::string, double> microseconds;

    bool ReportContext(const Context&) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs)
            if (run.aggregate_name == "median")
                microseconds[run.run_name.function_name] = run.GetAdjustedRealTime();
    }
};

/// The libraries take turns in a random order.
Medians measure(const std::vector<Trial>& trials) {
    for (const Trial& trial : trials) {
        const double once = time_of(trial);
        const bool slow = once > 0.05;
        const auto turn = [&trial, slow](benchmark::State& state) {
            if (!slow) // the GPU may have to change contexts
                time_of(trial);
            for ([[maybe_unused]] const auto iteration : state)
                state.SetIterationTime(time_of(trial));
        };
        benchmark::RegisterBenchmark(trial.library.c_str(), turn)
            ->UseManualTime()
            ->Unit(benchmark::kMicrosecond)
            ->Iterations(std::lround(std::clamp(0.002 / once, 1.0, 50.0)))
            ->Repetitions(slow ? 3 : 15);
    }
    Medians medians;
    benchmark::RunSpecifiedBenchmarks(&medians);
    benchmark::ClearRegisteredBenchmarks();
    return medians;
}

/// Returns the libraries whose result differs from the first library's.
std::vector<std::string> dissenters(const std::vector<Trial>& trials, bool comparable) {
    std::vector<std::string> names;
    std::pair<std::size_t, Bytes> first;
    for (const Trial& trial : trials) {
        if (!trial.first_output)
            continue;
        trial.prepare();
        const std::size_t returned = trial.run();
        std::pair result{returned, trial.first_output()};
        if (&trial == trials.data())
            first = std::move(result);
        else if (comparable && result != first)
            names.push_back(trial.library);
    }
    return names;
}

/// Returns a queue on which the algorithms use the strategy of GPUs that are not NVIDIA's.
[[maybe_unused]] cleat::Queue portable_queue(const cleat::Device& device) {
    cleat::Queue queue{device};
    queue.context().slot<cleat::detail::AlgorithmPrograms>().config(device) =
        cleat::detail::algorithm_config_for(queue.context(), device, false);
    return queue;
}

/// The ratios of cleat's times to CUDA's, for each group of cases that has a summary.
using Ratios = std::map<std::string, std::vector<double>>;

/// Prints the case's row of the table, and returns whether all results agree. `portable` is empty unless CUDA is there.
bool run_case(const cleat::Queue& queue, const cleat::Queue& portable, const Case& one, const Data& data,
              Ratios& ratios) {
    std::vector trials{cleat_trial(queue, one, data), boost_trial(queue, one, data), baseline_trial(queue, one, data)};
#ifdef WITH_CUDA
    if (portable)
        trials.push_back(cuda_trial(one, data));
#endif
    if (portable && one.group == Group::sweep)
        trials.emplace_back(cleat_trial(portable, one, data)).library = "portable";
    std::erase_if(trials, [](const Trial& trial) { return !trial.run; });
    const std::vector<std::string> differing = dissenters(trials, data.comparable);
    const auto times = measure(trials).microseconds;
    std::printf("| %s | %.1f |", one.name().c_str(), times.at("cleat"));
    for (const auto& [library, time] : times)
        if (library != "cleat")
            std::printf(" %s %.1f (%.2f)", library.c_str(), time, times.at("cleat") / time);
    for (const std::string& library : differing)
        std::printf(" THE RESULT OF %s DIFFERS", library.c_str());
    std::printf(" |\n");
    std::fflush(stdout);
    if (portable && (one.group == Group::sweep || one.group == Group::real_data))
        ratios[one.group == Group::sweep ? "the sweep" : "real data"].push_back(times.at("cleat") / times.at("CUDA"));
    if (times.contains("portable"))
        ratios["the sweep with the portable strategy"].push_back(times.at("portable") / times.at("CUDA"));
    return differing.empty();
}

} // namespace

int main(int argc, char** argv) try {
    if (argc > 2)
        throw std::invalid_argument{"expected at most a regular expression for the cases"};
    const std::regex wanted{argc > 1 ? argv[1] : ""};
    std::string interleaved = "--benchmark_enable_random_interleaving";
    std::array flags{argv[0], interleaved.data()};
    int flag_count = flags.size();
    benchmark::Initialize(&flag_count, flags.data());

    const cleat::Queue queue{cleat::best_device()};
    std::printf("%s, driver %s\n", queue.device().name().c_str(), queue.device().driver_version().c_str());
    cleat::Queue portable;
#ifdef WITH_CUDA
    if (queue.device().vendor().starts_with("NVIDIA")) {
        std::printf("CUDA is %s\n", cuda_description().c_str());
        portable = portable_queue(queue.device());
    }
#endif
    std::printf("\n| case | cleat, us | peers, each with cleat's time over its own |\n|---|---|---|\n");
    bool agreed = true;
    Ratios ratios;
    std::vector<Case> cases = all_cases();
    std::erase_if(cases, [&](const Case& one) { return !std::regex_search(one.name(), wanted); });
    // Several cases' data is made at once, but never while a case is timed.
    const std::size_t batch = std::max(std::thread::hardware_concurrency(), 1U);
    for (std::size_t first = 0; first < cases.size(); first += batch) {
        std::vector<std::future<Data>> data;
        for (std::size_t k = first; k < std::min(first + batch, cases.size()); ++k)
            data.push_back(std::async(std::launch::async, data_for, cases[k]));
        for (const std::future<Data>& one : data)
            one.wait();
        for (std::size_t k = 0; k < data.size(); ++k)
            agreed = run_case(queue, portable, cases[first + k], data[k].get(), ratios) && agreed;
    }
    for (const auto& [group, all] : ratios) {
        const double logs = std::transform_reduce(all.begin(), all.end(), 0.0, std::plus{},
                                                  [](double ratio) { return std::log(ratio); });
        std::printf(
            "\nOver %zu cases of %s, cleat's time over CUB's has the geometric mean %.3f, and is at most %.2f.\n",
            all.size(), group.c_str(), std::exp(logs / static_cast<double>(all.size())),
            *std::max_element(all.begin(), all.end()));
    }
    return agreed ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_algorithms: %s\n", error.what());
    return 1;
}
