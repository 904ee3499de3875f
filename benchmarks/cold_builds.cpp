// Builds that no cache has seen, beside plain C. It prints two Markdown tables.
//
//     bench_cold_builds [the seconds that the largest kernel must take C] [programs for build_all] [statements in each]
//
// Each figure comes from a new process, started as "--child WAY PROGRAMS STATEMENTS STAMP", which times itself.
#include <cleat/cleat.hpp>

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <future>
#include <latch>
#include <map>
#include <random>
#include <sstream>
#include <thread>

namespace {

using Texts = std::vector<std::string>;

/// A new stamp makes a source that no cache has seen, not even in its declarations.
std::string source_of(int statements, long stamp) {
    std::string source = "typedef float real;\ntypedef uint number;\nenum { stamp = " + std::to_string(stamp) + R"( };
        kernel void advance(global real* x, real a, number n) {
            number i = get_global_id(0);
            real u = x[i] + stamp, v = a;)";
    for (int at = 0; at < statements; ++at)
        source += "\nu = u * " + std::to_string(at % 7) + ".5f + sin(v); if (u > " + std::to_string(at) +
                  ") v = v * u - x[n + " + std::to_string(at % 5) + "]; else v += exp(u);";
    return source + "\nx[i] = u + v; }";
}

void ok(cl_int code) {
    if (code != CL_SUCCESS)
        throw cleat::Error{code, "a C call failed"};
}

cl_program c_build(const cleat::Context& context, const std::string& source, std::latch* ended = nullptr) {
    const char* text = source.c_str();
    cl_program program = clCreateProgramWithSource(context.native(), 1, &text, nullptr, nullptr);
    void(CL_CALLBACK * count)(cl_program, void*) = [](cl_program, void* latch) {
        static_cast<std::latch*>(latch)->count_down();
    };
    ok(clBuildProgram(program, 0, nullptr, "", ended ? count : nullptr, ended));
    return program;
}

std::size_t workers_for(std::size_t programs) {
    return std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, programs);
}

void c_threads(const std::vector<cleat::Context>& contexts, const Texts& sources) {
    std::atomic<std::size_t> next{0};
    const auto work = [&](const cleat::Context& context) {
        for (std::size_t index = next++; index < sources.size(); index = next++)
            c_build(context, sources[index]);
    };
    std::vector<std::future<void>> threads;
    threads.reserve(contexts.size());
    for (const cleat::Context& context : contexts)
        threads.push_back(std::async(std::launch::async, work, context));
    for (std::future<void>& thread : threads)
        thread.get();
}

int child(const std::string& way, const Texts& sources) {
    const cleat::Queue queue{cleat::best_device()};
    const cleat::Context context = queue.context();
    const cleat::Buffer x{queue, std::vector<float>(512)};
    std::vector<cleat::Context> contexts;
    while (contexts.size() < workers_for(sources.size()))
        contexts.push_back(way == "c_contexts" ? cleat::Context{queue.device()} : context);
    const float a = 1;
    const cl_uint n = 256;
    const std::size_t items = n, group = 64;
    const auto c_launch = [&] {
        cl_kernel kernel = clCreateKernel(c_build(context, sources[0]), "advance", nullptr);
        cl_mem memory = x.native();
        ok(clSetKernelArg(kernel, 0, sizeof(cl_mem), &memory));
        ok(clSetKernelArg(kernel, 1, sizeof a, &a));
        ok(clSetKernelArg(kernel, 2, sizeof n, &n));
        ok(clEnqueueNDRangeKernel(queue.native(), kernel, 1, nullptr, &items, &group, 0, nullptr, nullptr));
        ok(clFinish(queue.native()));
    };
    const auto launch = [&] {
        cleat::Kernel{cleat::Program{context, sources[0]}, "advance"}(queue, cleat::Range{n}.group(group), x, a, n);
        queue.finish();
    };
    const auto one_by_one = [&] {
        for (const std::string& source : sources)
            static_cast<void>(way == "c_serial" ? c_build(context, source) : cleat::Program{context, source}.native());
    };
    const auto c_callbacks = [&] {
        std::latch ended{static_cast<std::ptrdiff_t>(sources.size())};
        for (const std::string& source : sources)
            c_build(context, source, &ended);
        ended.wait();
    };
    const std::map<std::string, std::function<void()>> ways{
        {"c_launch", c_launch},
        {"launch", launch},
        {"serial", one_by_one},
        {"c_serial", one_by_one},
        {"build_all", [&] { static_cast<void>(cleat::build_all(context, sources, {}, [](auto, auto) {})); }},
        {"c_threads", [&] { c_threads(contexts, sources); }},
        {"c_contexts", [&] { c_threads(contexts, sources); }},
        {"c_callbacks", c_callbacks}};
    const auto start = std::chrono::steady_clock::now();
    ways.at(way)();
    std::printf("%.6f\n", std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count());
    return 0;
}

std::string own_path;

long new_stamp() { return static_cast<long>(std::random_device{}() % (1U << 24)); }

struct Times {
    double work = 0, process = 0;
};

/// Starts so many children at once, and returns the times of the slowest.
Times run(const std::string& way, std::size_t programs, int statements, long stamp = new_stamp(),
          std::size_t children = 1) {
    const auto start = std::chrono::steady_clock::now();
    std::vector<std::FILE*> outputs;
    for (; outputs.size() < children; stamp += static_cast<long>(programs)) {
        std::ostringstream command;
        command << '"' << own_path << "\" --child " << way << ' ' << programs << ' ' << statements << ' ' << stamp;
        outputs.push_back(popen(command.str().c_str(), "r"));
    }
    double slowest = 0;
    for (std::FILE* output : outputs) {
        double seconds = 0;
        if (!output || std::fscanf(output, "%lf", &seconds) != 1 || pclose(output) != 0)
            throw std::runtime_error{"the child process for " + way + " failed"};
        slowest = std::max(slowest, seconds);
    }
    return {slowest, std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count()};
}

void compare_first_launches(double least_seconds) {
    std::printf("| statements | until the first launch: C | cleat | ratio | whole process: C | cleat | "
                "the next process: C | cleat |\n|---|---|---|---|---|---|---|---|\n");
    double seconds = 0;
    for (int statements = 0; seconds < least_seconds; statements = std::max(100, 2 * statements)) {
        const long c_stamp = new_stamp(), stamp = new_stamp();
        const Times c = run("c_launch", 1, statements, c_stamp), own = run("launch", 1, statements, stamp);
        std::printf("| %d | %.3f s | %.3f s | %.2f | %.3f s | %.3f s |", statements, c.work, own.work,
                    own.work / c.work, c.process, own.process);
        std::printf(" %.4f s |", run("c_launch", 1, statements, c_stamp).work);
        std::printf(" %.4f s |\n", run("launch", 1, statements, stamp).work);
        std::fflush(stdout);
        seconds = c.work;
    }
}

void compare_many(std::size_t programs, int statements) {
    const std::size_t workers = workers_for(programs);
    std::printf("\n| %zu programs on %zu cores | time | speed-up |\n|---|---|---|\n", programs, workers);
    const double serial = run("serial", programs, statements).work;
    const auto row = [&](const char* name, double seconds) {
        std::printf("| %s | %.3f s | %.2f |\n", name, seconds, serial / seconds);
        std::fflush(stdout);
    };
    row("cleat, one by one", serial);
    for (const auto& [way, name] : {std::pair{"build_all", "`build_all`"},
                                    {"c_serial", "C, one by one"},
                                    {"c_threads", "C, threads in one context"},
                                    {"c_contexts", "C, threads with a context each"},
                                    {"c_callbacks", "C, one thread with build callbacks"}})
        row(name, run(way, programs, statements).work);
    row("C, a process for each core, with their start-up",
        run("c_serial", (programs + workers - 1) / workers, statements, new_stamp(), workers).process);
}

} // namespace

int main(int argc, char** argv) try {
    if (argc == 6 && std::string_view{argv[1]} == "--child") {
        Texts sources;
        for (long index = 0; index < std::stol(argv[3]); ++index)
            sources.push_back(source_of(std::stoi(argv[4]), std::stol(argv[5]) + index));
        return child(argv[2], sources);
    }
    own_path = argv[0];
    const auto argument = [&](int index, int otherwise) { return index < argc ? std::stoi(argv[index]) : otherwise; };
    const auto folder = std::filesystem::temp_directory_path() / ("cleat-benchmark-" + std::to_string(new_stamp()));
    setenv("CLEAT_CACHE_DIR", folder.c_str(), 1);
    unsetenv("CLEAT_CACHE");
    compare_first_launches(argument(1, 5));
    if (const int programs = argument(2, 32); programs > 0)
        compare_many(static_cast<std::size_t>(programs), argument(3, 20));
    // Only now: Khronos's loader cuts OCL_ICD_FILENAMES short in place, and the children would inherit that.
    std::printf("\ndevice: %s\n", cleat::best_device().name().c_str());
    std::filesystem::remove_all(folder);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_cold_builds: %s\n", error.what());
    return 1;
}
