// The memory of 256 MiB of elements that a kernel has written, in a Buffer and in an Array. It needs Linux.
#include <cleat/cleat.hpp>

#include <cstdio>
#include <fstream>

#include <unistd.h>

namespace {

constexpr std::size_t count = 64 << 20;

double resident_bytes() {
    double pages = 0;
    std::ifstream{"/proc/self/statm"} >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

struct Bench {
    cleat::Queue queue{cleat::best_device()};
    cleat::Kernel step{
        cleat::Program{queue.context(), "kernel void step_up(global float* x) { x[get_global_id(0)] += 1; }"},
        "step_up"};

    /// Returns the MiB that the process and a device with memory of its own have gained.
    template <class Make, class Look>
    double mib(Make make, Look look) const {
        const double before = resident_bytes();
        const auto memory = make();
        step(queue, count, memory);
        look(memory);
        queue.finish();
        const std::size_t on_device = queue.device().shares_host_memory() ? 0 : queue.context().allocated_bytes();
        return (resident_bytes() - before + static_cast<double>(on_device)) / (1 << 20);
    }
};

} // namespace

int main() try {
    const Bench bench;
    const cleat::Queue& queue = bench.queue;
    const std::vector<float> source(count, 1);
    const auto buffer = [&] { return cleat::Buffer{queue, source}; };
    const auto filled = [&] { return cleat::Array<float>{queue, count, 1}; };
    const auto copied = [&] { return cleat::Array{queue, source}; };
    const auto resident = [&] { return cleat::Array<float>{queue, count, 1, {.host_resident = true}}; };
    const auto never = [](const auto&) {};
    const auto look_at = [](std::size_t elements) {
        return [elements](const cleat::Array<float>& array) {
            if (array.view(0, elements)[elements - 1] != 2)
                throw std::runtime_error{"a view has a wrong value"};
        };
    };

    bench.mib(buffer, never); // the driver compiles the kernel, and cleat pins its memory for staging
    bench.mib(filled, look_at(count));
    const double peer = bench.mib(buffer, never);
    std::printf("%s\n\n| 256 MiB of elements | MiB on the host and the device | over a Buffer's |\n|---|---|---|\n",
                queue.device().name().c_str());
    const auto row = [&](const char* name, double mib) {
        std::printf("| %s | %.1f | %.3f |\n", name, mib, mib / peer);
    };
    row("Buffer", peer);
    row("Array of one value, never viewed", bench.mib(filled, never));
    row("Array from a range, never viewed", bench.mib(copied, never));
    row("Array with 4 MiB viewed", bench.mib(filled, look_at(1 << 20)));
    row("Array, all viewed", bench.mib(filled, look_at(count)));
    row("host-resident Array, all viewed", bench.mib(resident, look_at(count)));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
