// How long a new process takes from having a context to having its first kernel.
//
// Each iteration starts this program again, as "--child WAY KERNELS STAMP", and that process times itself.
#include <cleat/cleat.hpp>

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <random>

namespace {

std::string own_path;

/// A new stamp makes a source that no cache has seen.
std::string source_of(int kernels, const std::string& stamp) {
    std::string source;
    for (int index = 0; index < kernels; ++index)
        source += "kernel void saxpy" + std::to_string(index) + "(float a, global const float* x, global float* y) {" +
                  "size_t i = get_global_id(0); y[i] += a * x[i] + " + stamp + "; }\n";
    return source;
}

int child(std::string_view way, const std::string& source) {
    const cleat::Context context{cleat::best_device()};
    const auto start = std::chrono::steady_clock::now();
    const auto report = [&](bool cached) {
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        std::printf("%.9f %d %d\n", taken.count(), cached ? 1 : 0,
                    context.devices().front().is(cleat::DeviceType::gpu) ? 1 : 0);
    };
    if (way == "cleat") {
        const cleat::Program program{context, source};
        const cleat::Kernel kernel{program, "saxpy0"};
        report(program.from_cache());
        return 0;
    }
    const char* text = source.c_str();
    cl_program program = clCreateProgramWithSource(context.native(), 1, &text, nullptr, nullptr);
    clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
    cl_kernel kernel = clCreateKernel(program, "saxpy0", nullptr);
    if (!kernel)
        return 1;
    report(false);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    return 0;
}

struct Result {
    double seconds = -1;
    int cached = 0;
    int on_gpu = 0;
};

Result run_child(const std::string& way, std::int64_t kernels, unsigned stamp) {
    const std::string command =
        '"' + own_path + "\" --child " + way + ' ' + std::to_string(kernels) + ' ' + std::to_string(stamp);
    Result result;
    std::FILE* const output = popen(command.c_str(), "r");
    const bool read = output && std::fscanf(output, "%lf %d %d", &result.seconds, &result.cached, &result.on_gpu) == 3;
    return output && pclose(output) == 0 && read ? result : Result{};
}

/// `earlier` processes build the same source before the timed one.
void first_kernel(benchmark::State& state, const std::string& way, int earlier) {
    for ([[maybe_unused]] auto iteration : state) {
        const unsigned stamp = std::random_device{}() % (1U << 24);
        for (int run = 0; run < earlier; ++run)
            run_child(way, state.range(0), stamp);
        const Result result = run_child(way, state.range(0), stamp);
        if (result.seconds < 0) {
            state.SkipWithError("the child process failed");
            break;
        }
        state.SetIterationTime(result.seconds);
        state.counters["from_cleat_cache"] = result.cached;
        state.counters["on_gpu"] = result.on_gpu;
    }
}

} // namespace

int main(int argc, char** argv) try {
    if (argc == 5 && std::string_view{argv[1]} == "--child")
        return child(argv[2], source_of(std::stoi(argv[3]), argv[4]));
    own_path = argv[0];
    const auto folder =
        std::filesystem::temp_directory_path() / ("cleat-benchmark-" + std::to_string(std::random_device{}()));
    setenv("CLEAT_CACHE_DIR", folder.c_str(), 1);
    unsetenv("CLEAT_CACHE");

    const char* const ordinals[] = {"first_process/", "second_process/", "third_process/"};
    for (const auto& [earlier, kernels] : {std::pair{0, 1}, {1, 1}, {0, 16}, {1, 16}, {2, 16}})
        for (const std::string way : {"clBuildProgram", "cleat"})
            benchmark::RegisterBenchmark((ordinals[earlier] + way).c_str(), first_kernel, way, earlier)
                ->ArgName("kernels")
                ->Arg(kernels)
                ->UseManualTime()
                ->Iterations(1)
                ->Repetitions(5)
                ->DisplayAggregatesOnly()
                ->Unit(benchmark::kMillisecond);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
    // Only now: Khronos's loader cuts OCL_ICD_FILENAMES short in place, and the children would inherit that.
    std::printf("device: %s\n", cleat::best_device().name().c_str());
    std::filesystem::remove_all(folder);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "build_cache: %s\n", error.what());
    return 1;
}
