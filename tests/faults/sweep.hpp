// Runs a scenario once for each driver call in it, with that call failing.
#pragma once

#include "fake_driver/fake_driver.hpp"
#include "support/test.hpp"

#include <cleat/cleat.hpp>

#include <functional>

/// A CHECK that lets an exception out, which Catch's own would count as a failure.
#define CHECK_RESULT(...)                                                                                              \
    do {                                                                                                               \
        const bool right = (__VA_ARGS__);                                                                              \
        INFO(#__VA_ARGS__);                                                                                            \
        CHECK(right);                                                                                                  \
    } while (false)

namespace faults {

using namespace cleat;
using Ints = std::vector<int>;

inline constexpr const char* source = R"(
    kernel void add(int by, global const int* from, global int* to, ulong count) {}
    kernel void shade(read_only image2d_t picture, sampler_t sampler, local float* scratch) {})";

inline void check_clean() {
    CAPTURE(fake::leaks(), fake::faults());
    CHECK(fake::leaks().empty());
    CHECK(fake::faults().empty());
}

/// What is set up before any call fails.
struct Bench {
    Device device = devices().at(0);
    Context context{device};
    Queue queue;
    Program program{context, source, {.cache = false}};
    Kernel add{program, "add"};

    explicit Bench(const QueueOptions& options = {}) : queue{context, options} {}
};

struct SweepOptions {
    std::string description = R"({"platforms": [{"devices": [{}]}]})";
    QueueOptions queue{};
    std::size_t most_calls = SIZE_MAX;
    bool repeats = true; ///< Whether the scenario then runs again, to show that the failure left nothing broken.
};

/// The scenario checks its own results. It may end early only with an Error, and only where a call failed.
inline void sweep(const std::function<void(const Bench&)>& scenario, const SweepOptions& options = {}) {
    std::size_t errors = 0;
    bool failed = true;
    for (std::size_t nth = 1; failed && nth <= options.most_calls; ++nth) {
        INFO("failing call " << nth);
        fake::load(options.description);
        {
            const Bench bench{options.queue};
            fake::fail_nth(nth, nth % 2 == 0 ? CL_OUT_OF_RESOURCES : CL_OUT_OF_HOST_MEMORY);
            std::string error;
            try {
                scenario(bench);
            } catch (const Error& thrown) {
                error = thrown.what();
                ++errors;
            }
            failed = !fake::last_failed().empty();
            fake::stop_failing();
            INFO(error);
            if (!failed)
                REQUIRE(error.empty());
            else if (options.repeats)
                REQUIRE_NOTHROW(scenario(bench));
        }
        INFO(fake::last_failed());
        check_clean();
    }
    CHECK(errors > 0);
}

inline void sweep_each_queue_mode(const std::function<void(const Bench&)>& scenario) {
    for (const QueueOptions mode : {QueueOptions{}, {.profiling = true, .out_of_order = true}, {.synchronous = true}}) {
        INFO("out of order: " << mode.out_of_order << ", synchronous: " << mode.synchronous);
        sweep(scenario, {.queue = mode});
    }
}

inline std::string one_device(const std::string& device) { return R"({"platforms": [{"devices": [)" + device + "]}]}"; }

} // namespace faults
