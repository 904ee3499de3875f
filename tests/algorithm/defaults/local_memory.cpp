#include "algorithm/derived/records.hpp"

#include <cleat/core/detail/scope_exit.hpp>

#include <sstream>

namespace {

struct Wide {
    cl_ulong first;
    cl_uint rest[24];
};
CLEAT_STRUCT(Wide, first, rest);

/// Builds the kernels of each family. Most of them need not run for that.
template <class T>
void build_families(const cleat::Queue& queue) {
    const cleat::Buffer<T> x{queue.context(), 0}, y{queue.context(), 0};
    const cleat::Buffer<cl_uint> none{queue.context(), 0}, keys_out{queue.context(), 0};
    const cleat::Buffer offsets{queue, std::vector{0U}};
    cleat::inclusive_scan(queue, x, y, "b");
    static_cast<void>(cleat::reduce_by_key(queue, none, x, keys_out, y, "b"));
    static_cast<void>(cleat::min_element(queue, x, "false"));
    cleat::segmented_reduce(queue, x, offsets, y, T{}, "b");
    cleat::segmented_sort(queue, x, offsets, "false");
    cleat::sort_by_key(queue, x, none, "false");

    // A GPU takes the radix sort only for many keys.
    const auto limits = std::exchange(test::algorithm_config_of(queue).merge_sort_limits, {});
    cleat::sort_by_key(queue, offsets, cleat::Buffer<T>{queue, std::vector<T>(1)});
    test::algorithm_config_of(queue).merge_sort_limits = limits;
}

} // namespace

TEST_CASE("no kernel has more local memory than was planned") {
    std::vector<std::string> lines;
    cleat::set_log_sink([&](cleat::LogLevel, std::string_view line) { lines.emplace_back(line); },
                        cleat::LogLevel::debug);
    const cleat::detail::ScopeExit remove_sink{[] { cleat::set_log_sink({}); }};

    const cleat::detail::Strategy own = test::algorithm_config_of(test::queue()).strategy;
    for (const cleat::detail::Strategy strategy : std::set{own, cleat::detail::Strategy::gpu}) {
        const cleat::Queue queue{test::device()};
        test::algorithm_config_of(queue).strategy = strategy;
        build_families<test::Item>(queue);
        if (test::thorough()) {
            build_families<cl_uchar>(queue);
            build_families<Wide>(queue);
        }
        const cleat::Buffer numbers{queue, std::vector(2000, 0U)};
        cleat::histogram(queue, numbers, numbers.clone(queue));
    }

    std::size_t compared = 0, most = 0;
    for (const std::string& line : lines) {
        if (line.find("bytes of local memory") == line.npos)
            continue;
        std::string word;
        std::size_t reported = 0, planned = 0;
        REQUIRE(std::istringstream{line} >> word >> word >> reported);
        REQUIRE(std::istringstream{line.substr(line.find("at most"))} >> word >> word >> planned);
        reported /= cleat::detail::quirks_of(test::device()).doubles_local ? 2U : 1U;
        CAPTURE(line);
        CHECK(reported <= planned + 1); // NVIDIA's driver reports a byte too many
        CHECK(reported <= test::device().local_memory());
        ++compared;
        most = std::max(most, reported);
    }
    CHECK(compared >= 14);
    SKIP_UNLESS(most > 1, "the driver reports no local memory for any kernel");
}
