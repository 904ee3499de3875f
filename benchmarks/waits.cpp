// Waits and small transfers beside the C interface, in time and in the whole process's use of the processor. It prints
// a Markdown table. Usage: bench_waits [TURNS]
#include <cleat/cleat.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace {

using Clock = std::chrono::steady_clock;
using Step = std::function<void()>;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>{Clock::now() - start}.count(); }

void ok(cl_int code) {
    if (code != CL_SUCCESS)
        throw cleat::Error{code, "a C call failed"};
}

/// The turns of one way to make a step.
class Timing {
public:
    /// Repeats the step for at least 20 ms, and at least twice.
    void take_turn(const Step& step) {
        const std::clock_t processor_start = std::clock();
        const Clock::time_point start = Clock::now();
        int steps = 0;
        for (; steps < 2 || seconds_since(start) < 0.02; ++steps)
            step();
        const double elapsed = seconds_since(start);
        busy_ += static_cast<double>(std::clock() - processor_start) / CLOCKS_PER_SEC;
        elapsed_ += elapsed;
        const double each = elapsed / steps;
        sorted_.insert(std::upper_bound(sorted_.begin(), sorted_.end(), each), each);
    }

    /// The median of the turns, in seconds for each step.
    [[nodiscard]] double time() const { return sorted_[sorted_.size() / 2]; }
    /// The share of a core over all the turns, as the system's count may be too coarse for one turn.
    [[nodiscard]] double load() const { return busy_ / elapsed_; }

private:
    std::vector<double> sorted_;
    double busy_ = 0, elapsed_ = 0;
};

struct Bench {
    int turns;
    cleat::Context context{cleat::best_device()};
    cleat::Queue sleeping{context}, spinning{context, {.spin = true}}, for_c{context};
    cleat::Program program{context, R"(
        kernel void count(global uint* x, uint rounds) {
            uint value = x[0];
            for (uint round = 0; round < rounds; ++round)
                value = value * 1664525 + (value >> 7) + 1;
            x[0] = value;
        })"};
    cleat::Kernel count{program, "count"}, count_for_c{program, "count"};
    cleat::Buffer<cl_uint> x{sleeping, std::vector<cl_uint>(16 << 10)};
    std::vector<cl_uint> sent = std::vector<cl_uint>(x.size()), received = sent;
    cl_command_queue raw_queue = for_c.native();
    cl_kernel raw_kernel = count_for_c.native();
    cl_mem raw_x = x.native();

    void launch_in_c(cl_uint rounds, cl_event* event = nullptr) const {
        constexpr std::size_t one = 1;
        ok(clSetKernelArg(raw_kernel, 0, sizeof(cl_mem), &raw_x));
        ok(clSetKernelArg(raw_kernel, 1, sizeof rounds, &rounds));
        ok(clEnqueueNDRangeKernel(raw_queue, raw_kernel, 1, nullptr, &one, nullptr, 0, nullptr, event));
    }
    void write_in_c(cl_bool blocking, std::size_t bytes) const {
        ok(clEnqueueWriteBuffer(raw_queue, raw_x, blocking, 0, bytes, sent.data(), 0, nullptr, nullptr));
    }
    void read_in_c(cl_bool blocking, std::size_t bytes) {
        ok(clEnqueueReadBuffer(raw_queue, raw_x, blocking, 0, bytes, received.data(), 0, nullptr, nullptr));
    }
    void finish_in_c() const { ok(clFinish(raw_queue)); }

    [[nodiscard]] double rounds_per_second() const {
        constexpr cl_uint rounds = 4'000'000;
        double best = 0;
        for (int tries = 0; tries < 10; ++tries) {
            const Clock::time_point start = Clock::now();
            launch_in_c(rounds);
            finish_in_c();
            best = std::max(best, rounds / seconds_since(start));
        }
        return best;
    }

    /// Prints one row. The three ways take turns.
    void compare(const std::string& work, const Step& in_c, const std::function<void(const cleat::Queue&)>& in_cleat,
                 bool is_long = false) const {
        Timing c, own, spin;
        for (int turn = 0; turn < (is_long ? turns / 5 + 1 : turns); ++turn) {
            c.take_turn(in_c);
            own.take_turn([&] { in_cleat(sleeping); });
            spin.take_turn([&] { in_cleat(spinning); });
        }
        std::printf("| %s | %.1f | %.1f | %.3f | %.0f%% | %.0f%% | %.2f | %.3f | %.0f%% |\n", work.c_str(),
                    1e6 * c.time(), 1e6 * own.time(), own.time() / c.time(), 100 * c.load(), 100 * own.load(),
                    own.load() * own.time() / (c.load() * c.time()), spin.time() / c.time(), 100 * spin.load());
        std::fflush(stdout);
    }

    void compare_waits(const std::string& kernel, cl_uint rounds, bool is_long) {
        compare(
            kernel + ", `finish`",
            [&] {
                launch_in_c(rounds);
                finish_in_c();
            },
            [&](const cleat::Queue& queue) {
                count(queue, 1, x, rounds);
                queue.finish();
            },
            is_long);
        compare(
            kernel + ", its event",
            [&] {
                cl_event event = nullptr;
                launch_in_c(rounds, &event);
                ok(clWaitForEvents(1, &event));
                ok(clReleaseEvent(event));
            },
            [&](const cleat::Queue& queue) { count(queue.async(), 1, x, rounds).wait(); }, is_long);
        compare(
            kernel + ", a plain read",
            [&] {
                launch_in_c(rounds);
                read_in_c(CL_TRUE, sizeof(cl_uint));
            },
            [&](const cleat::Queue& queue) {
                count(queue, 1, x, rounds);
                received[0] = x.read_at(queue, 0);
            },
            is_long);
    }

    void compare_transfers(std::size_t elements) {
        const std::size_t bytes = elements * sizeof(cl_uint);
        const std::string size = std::to_string(bytes) + " B, ";
        const cleat::Slice part = x.slice(0, elements);
        const cleat::Borrowed from{sent.data(), elements}, to{received.data(), elements};
        compare(
            size + "a plain read", [&] { read_in_c(CL_TRUE, bytes); },
            [&](const cleat::Queue& queue) { part.read(queue, to); });
        compare(
            size + "a plain write",
            [&] {
                write_in_c(CL_TRUE, bytes);
                finish_in_c();
            },
            [&](const cleat::Queue& queue) { part.write(queue, from); });

        // Each step is an asynchronous write, a launch and an asynchronous read. C asks for no event. Without a wait
        // between the steps, each write follows a pending read.
        for (const int steps : {1, 8}) {
            compare(
                size + (steps == 1 ? "an asynchronous step" : "8 asynchronous steps") + ", `finish`",
                [&] {
                    for (int step = 0; step < steps; ++step) {
                        write_in_c(CL_FALSE, bytes);
                        launch_in_c(0);
                        read_in_c(CL_FALSE, bytes);
                    }
                    finish_in_c();
                },
                [&](const cleat::Queue& queue) {
                    for (int step = 0; step < steps; ++step) {
                        part.write(queue.async(), from);
                        count(queue, 1, x, 0);
                        part.read(queue.async(), to);
                    }
                    queue.finish();
                });
        }
    }
};

} // namespace

int main(int argc, char** argv) try {
    Bench bench{argc > 1 ? std::max(1, std::atoi(argv[1])) : 25};
    std::printf("%s, driver %s\n\n| work | C, us | cleat, us | time over C's | C's share of a core | cleat's share "
                "| processor time over C's | with `spin`: time over C's | with `spin`: share |\n"
                "|---|---|---|---|---|---|---|---|---|\n",
                bench.sleeping.device().name().c_str(), bench.sleeping.device().driver_version().c_str());
    const double rate = bench.rounds_per_second();
    for (const int microseconds : {0, 30, 150, 2'000, 10'000, 100'000})
        bench.compare_waits("a kernel of " + std::to_string(microseconds) + " us",
                            static_cast<cl_uint>(std::min(rate * microseconds / 1e6, 4e9)), microseconds >= 100'000);
    for (const std::size_t elements : {1U, 1U << 10, 16U << 10})
        bench.compare_transfers(elements);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_waits: %s\n", error.what());
    return 1;
}
