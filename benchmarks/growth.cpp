// Work that must grow linearly, at one size and at ten times that size.
#include <cleat/cleat.hpp>

#include <benchmark/benchmark.h>

#include <sys/resource.h>

namespace {

const cleat::Queue& queue() {
    static const cleat::Queue shared{cleat::best_device()};
    return shared;
}

double peak_mib() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

/// Also reports how much the process's peak memory grew.
template <void (*work)(std::size_t)>
void grow(benchmark::State& state) {
    work(100);
    const double before = peak_mib();
    for ([[maybe_unused]] auto iteration : state)
        work(static_cast<std::size_t>(state.range(0)));
    state.counters["grew_MiB"] = peak_mib() - before;
}

void writes_beside_a_pending_command(std::size_t count) {
    const cleat::Queue loose{queue().context(), {.out_of_order = true}};
    const cleat::Buffer<char> buffer{queue().context(), 4096};
    const cleat::UserEvent gate{queue().context()};
    const cleat::Event held = cleat::Buffer<char>{queue().context(), 1}.write(loose.async(gate), std::vector<char>(1));
    for (std::size_t index = 0; index < count; ++index)
        buffer.write(loose.async(), std::vector<char>(4096)).wait();
    gate.complete();
}

void callbacks_that_fail(std::size_t count) {
    for (std::size_t index = 0; index < count; ++index)
        cleat::UserEvent{queue().context()}.on_complete([held = std::vector<char>(4096, 1)](cl_int) {});
}

void pool_blocks(std::size_t count) {
    const cleat::Pool pool{queue()};
    for (const std::size_t size : {64U, 128U}) {
        std::vector<cleat::Buffer<char>> buffers(count);
        for (cleat::Buffer<char>& buffer : buffers)
            buffer = pool.allocate<char>(size);
        queue().finish();
    }
}

void definitions(std::size_t count) {
    cleat::Source source;
    for (std::size_t index = 0; index < count; ++index)
        source.define("N" + std::to_string(index), index);
    benchmark::DoNotOptimize(source.expanded());
}

void headers(std::size_t count) {
    cleat::Source source;
    for (std::size_t index = 0; index < count; ++index) {
        const std::string name = "H" + std::to_string(index);
        source.header(name, cleat::detail::text({"#ifndef ", name, "\n#define ", name, "\n#endif\n"}))
            .add("#include <" + name + ">");
    }
    benchmark::DoNotOptimize(source.expanded());
}

void parts(std::size_t count) {
    cleat::Source source;
    for (std::size_t index = 0; index < count; ++index)
        source.add(cleat::Source{"typedef int number;"}.define("N" + std::to_string(index)).include_folder("kernels"));
    benchmark::DoNotOptimize(source.expanded());
}

void array_readers(std::size_t count) {
    static const cleat::Kernel peek{cleat::Program{queue().context(), "kernel void peek(global const int* x) {}"},
                                    "peek"};
    const cleat::Queue loose{queue().context(), {.out_of_order = true}};
    const cleat::Array<int> array{loose, 1};
    loose.finish();
    const cleat::UserEvent gate{queue().context()};
    for (std::size_t index = 0; index < count; ++index)
        static_cast<void>(peek(loose.async(gate), 1, array));
    gate.complete();
}

[[maybe_unused]] const bool registered = [] {
    const auto add = [](const char* name, void (*function)(benchmark::State&)) {
        benchmark::RegisterBenchmark(name, function)
            ->Arg(2000)
            ->Arg(20000)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    };
    add("writes_beside_a_pending_command", [](benchmark::State& state) {
        if (queue().device().platform().name().starts_with("Portable"))
            grow<writes_beside_a_pending_command>(state);
        else
            state.SkipWithError("only PoCL is known to run a command ahead of a gated one");
    });
    add("callbacks_that_fail", grow<callbacks_that_fail>);
    add("pool_blocks", grow<pool_blocks>);
    add("definitions", grow<definitions>);
    add("headers", grow<headers>);
    add("parts", grow<parts>);
    add("array_readers", grow<array_readers>);
    return true;
}();

} // namespace

BENCHMARK_MAIN();
