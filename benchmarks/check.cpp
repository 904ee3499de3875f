// What CLEAT_CHECK costs the heat and nbody examples' steps, in time and in device memory, and what it costs a launch
// on a slice of a large arena. It prints two Markdown tables.
//
//     bench_check [the plate's side] [the number of bodies] [steps]
#include "../examples/nbody/body.hpp"
#include "diffuse.cl.hpp"
#include "step.cl.hpp"

#include <cleat/memory/detail/check/check_memory.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace {

/// An example in a context of its own.
struct Simulation {
    cleat::Queue queue;
    std::function<void()> step;
    std::vector<double> milliseconds{};

    void time(int steps) {
        const auto start = std::chrono::steady_clock::now();
        for (int done = 0; done < steps; ++done)
            step();
        queue.finish();
        milliseconds.push_back(
            std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count() / steps);
    }

    [[nodiscard]] double median() {
        std::sort(milliseconds.begin(), milliseconds.end());
        return milliseconds[milliseconds.size() / 2];
    }

    [[nodiscard]] double mebibytes() const {
        const cleat::Context context = queue.context();
        return static_cast<double>(context.allocated_bytes() +
                                   context.slot<cleat::detail::CheckMemory>().idle_bytes()) /
               0x1p20;
    }
};

cleat::Queue queue_under(const char* check) {
    setenv("CLEAT_CHECK", check, 1);
    return cleat::Queue{cleat::best_device()};
}

Simulation heat(const cleat::Queue& queue, std::size_t side) {
    const cleat::Kernel diffuse{cleat::Program{queue.context(), embedded::diffuse_cl()}, "diffuse"};
    return {queue, [=, now = cleat::Array<float>{queue, side * side, 1},
                    next = cleat::Array<float>{queue, side * side}]() mutable {
                diffuse(queue, {side, side}, 0.2F, now, next);
                std::swap(now, next);
            }};
}

Simulation nbody(const cleat::Queue& queue, std::size_t count) {
    const cleat::Program program{queue.context(), embedded::step_cl().type<Body>().define("SOFTENING", 0.01F)};
    std::vector<Body> bodies(count);
    for (std::size_t i = 0; i < count; ++i)
        bodies[i] = {cleat::float3::all(static_cast<float>(i)), {}, 1};
    return {queue, [=, advance = cleat::Kernel{program, "advance"}, before = cleat::Buffer{queue, bodies},
                    after = cleat::Buffer{queue, bodies}]() mutable {
                advance(queue, count, before, after, count, 0.01F);
                std::swap(before, after);
            }};
}

template <class Make>
void compare(const char* name, Make make, std::size_t size, int steps) {
    std::array all{make(queue_under("0"), size), make(queue_under("1"), size), make(queue_under("nan"), size)};
    for (int turn = 0; turn < 7; ++turn)
        for (Simulation& one : all)
            one.time(steps);
    std::printf("| %s, %zu | %.3f ms, %.1f MiB |", name, size, all[0].median(), all[0].mebibytes());
    for (Simulation& one : std::span{all}.subspan(1))
        std::printf(" %.3f ms (%.2f), %.1f MiB (%.2f) |", one.median(), one.median() / all[0].median(), one.mebibytes(),
                    one.mebibytes() / all[0].mebibytes());
    std::printf("\n");
}

void compare_slices(const char* check) {
    const cleat::Queue queue = queue_under(check);
    const cleat::Kernel add{
        cleat::Program{queue.context(), "kernel void add(global float* x) { x[get_global_id(0)] += 1; }"}, "add"};
    const cleat::Buffer<float> small{queue.context(), 64}, arena{queue.context(), 64 << 20};
    small.fill(queue, 0);
    arena.fill(queue, 0);
    std::array both{Simulation{queue, [&] { add(queue, 64, small); }},
                    Simulation{queue, [&] { add(queue, 64, arena.slice(32 << 20, 64)); }}};
    for (int turn = 0; turn < 15; ++turn)
        for (Simulation& one : both)
            one.time(50);
    std::printf("| CLEAT_CHECK=%s | %.3f ms | %.3f ms | %.2f |\n", check, both[0].median(), both[1].median(),
                both[1].median() / both[0].median());
}

} // namespace

int main(int argc, char** argv) try {
    const auto argument = [&](int index, int otherwise) { return index < argc ? std::stoi(argv[index]) : otherwise; };
    const int steps = argument(3, 20);
    std::printf("%s\n\n| a step of | unchecked | CLEAT_CHECK=1 | CLEAT_CHECK=nan |\n|---|---|---|---|\n",
                cleat::best_device().name().c_str());
    compare("heat", heat, cleat::Size{argument(1, 8192)}, steps);
    compare("nbody", nbody, cleat::Size{argument(2, 65'536)}, steps);
    std::printf("\n| a launch on 64 elements | of a small buffer | of a 256 MiB arena | ratio |\n|---|---|---|---|\n");
    compare_slices("1");
    compare_slices("nan");
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_check: %s\n", error.what());
    return 1;
}
