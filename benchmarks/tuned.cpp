// `tuned` on plain kernels, beside the driver's choice and a search of every power-of-two shape. It prints a Markdown
// table of times on the host's clock, with a wait after each launch unless a column says otherwise.
#include "plain_kernels.cl.hpp"

#include <cleat/cleat.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <random>

namespace {

using Clock = std::chrono::steady_clock;
using Launch = std::function<void()>;

struct Case {
    const char* kernel;
    cleat::Extent size;
};

struct Bench {
    cleat::Queue queue{cleat::best_device()};
    std::size_t side = queue.device().is(cleat::DeviceType::cpu) ? 2048 : 8192;
    cleat::Buffer<float> in{queue, std::vector<float>(2 * side * side, 1)}, out = in.clone(queue);
    cleat::Buffer<cl_uint> indices{queue, random_indices()};

    [[nodiscard]] std::vector<cl_uint> random_indices() const {
        std::vector<cl_uint> all(side * side / 4);
        std::generate(all.begin(), all.end(),
                      [&, random = std::mt19937{}]() mutable { return static_cast<cl_uint>(random() % in.size()); });
        return all;
    }

    [[nodiscard]] std::vector<Case> cases() const {
        const std::size_t edge = side / 16;
        return {{"transpose", {side, side}},        {"product", {side / 4, side / 4}}, {"stencil_2d", {side, side}},
                {"stencil_3d", {edge, edge, edge}}, {"gather", indices.size()},        {"saxpy", side * side}};
    }

    /// From a program of its own, which knows only what the disk cache tells it, as in a new process.
    [[nodiscard]] cleat::Kernel fresh(const Case& one, bool cache) const {
        return {cleat::Program{queue.context(), embedded::plain_kernels_cl(), {.cache = cache}}, one.kernel};
    }

    [[nodiscard]] Launch launch(const cleat::Kernel& kernel, const cleat::Range& range) const {
        return [this, kernel, range] { kernel(queue, range, in, indices, out, range.size()[0]); };
    }

    /// In microseconds.
    [[nodiscard]] double time(const Launch& work, int launches = 1) const {
        const Clock::time_point start = Clock::now();
        for (int done = 0; done < launches; ++done)
            work();
        queue.finish();
        return std::chrono::duration<double, std::micro>{Clock::now() - start}.count();
    }

    /// They take turns.
    [[nodiscard]] std::vector<double> medians(const std::vector<Launch>& works, std::size_t turns) const {
        std::vector<std::vector<double>> times(works.size());
        for (std::size_t turn = 0; turn < turns * works.size(); ++turn)
            times[turn % works.size()].push_back(time(works[turn % works.size()]));
        std::vector<double> middles;
        for (std::vector<double>& all : times) {
            std::sort(all.begin(), all.end());
            middles.push_back(all[turns / 2]);
        }
        return middles;
    }

    [[nodiscard]] cleat::Range best_shape(const cleat::Kernel& kernel, const cleat::Extent& size) const {
        std::vector<cleat::Range> ranges;
        const std::size_t most = std::min<std::size_t>(queue.device().max_group_size(), 4096);
        const std::vector<std::size_t> extent = queue.device().info<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
        const auto sides = [&](std::size_t axis) { return std::min(size[axis], extent[axis]); };
        const cleat::Range all{size};
        for (std::size_t x = size.dimensions() == 3 ? 8 : 2; x <= sides(0); x *= 2)
            for (std::size_t y = 1; y <= sides(1); y *= 2)
                for (std::size_t z = 1; z <= sides(2) && x * y * z <= most; z *= 2)
                    if (x * y * z >= 64)
                        ranges.push_back(size.dimensions() == 1   ? all.group(x)
                                         : size.dimensions() == 2 ? all.group(x, y)
                                                                  : all.group(x, y, z));
        // The faster quarter stays.
        for (std::size_t turns = 3; ranges.size() > 1; turns += 4) {
            std::vector<Launch> works;
            works.reserve(ranges.size());
            for (const cleat::Range& range : ranges)
                works.push_back(launch(kernel, range));
            const std::vector<double> times = medians(works, turns);
            std::vector<double> sorted = times;
            std::sort(sorted.begin(), sorted.end());
            std::vector<cleat::Range> kept;
            for (std::size_t index = 0; index < ranges.size(); ++index)
                if (times[index] <= sorted[(sorted.size() - 1) / 4] && kept.size() <= (sorted.size() - 1) / 4)
                    kept.push_back(ranges[index]);
            ranges = kept;
        }
        return ranges.front();
    }

    void measure(const Case& one) const {
        constexpr int first = 40;
        const cleat::Kernel kernel = fresh(one, true);
        const cleat::Range best = best_shape(kernel, one.size);
        const Launch plain = launch(kernel, one.size), tuned = launch(kernel, cleat::tuned(one.size));
        const Launch unwaited = launch(fresh(one, false), cleat::tuned(one.size));
        static_cast<void>(time(plain)); // it may compile
        double plain_total = 0, tuned_total = 0;
        for (int done = 0; done < first; ++done) {
            plain_total += time(plain);
            tuned_total += time(tuned);
        }
        const double unwaited_ratio = time(unwaited, first) / time(plain, first);
        const std::vector<double> after = medians({plain, launch(kernel, best), tuned, unwaited}, 21);
        const std::vector<double> again = medians({tuned, launch(fresh(one, true), cleat::tuned(one.size))}, 7);
        std::printf("| %s | %.0f | %.0f, %zux%zux%zu | %.0f | %.2f | %.2f | %.2f | %.2f | %.2f | %.2f |\n", one.kernel,
                    after[0], after[1], best.group()[0], best.group()[1], best.group()[2], after[2],
                    after[1] / after[2], after[2] / after[0], tuned_total / plain_total, unwaited_ratio,
                    after[1] / after[3], again[1] / again[0]);
        std::fflush(stdout);
    }
};

} // namespace

int main() try {
    const std::filesystem::path cache =
        std::filesystem::temp_directory_path() / ("cleat-bench-" + std::to_string(std::random_device{}()));
    setenv("CLEAT_CACHE_DIR", cache.c_str(), 1);
    const Bench bench;
    std::printf("%s\n\n| kernel | driver's, us | best shape, us | tuned, us | speed over the best's | time over the "
                "driver's | first 40 over plain "
                "| the same with no waits | its speed over the best's | new program over settled "
                "|\n|---|---|---|---|---|---|---|---|---|---|\n",
                bench.queue.device().name().c_str());
    for (const Case& one : bench.cases())
        bench.measure(one);
    std::filesystem::remove_all(cache);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_tuned: %s\n", error.what());
    return 1;
}
