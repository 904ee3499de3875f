// Runs a command again and again, and fails its first allocation, then its second, until it makes no more.
#pragma once

#include "allocation/heap.hpp"
#include "support/deadline.hpp"
#include "support/job.hpp"

#include <cleat/runtime/user_event.hpp>

#include <algorithm>

namespace sweep {

enum class Form {
    plain,
    async,
    dropped,      ///< Asynchronous, and its event is dropped, so only the queue can report a failure.
    gated,        ///< Asynchronous behind a user event, so the driver uses the host's memory only after the call.
    plain_behind, ///< Plain, behind a barrier for a user event. The command must be one that does not block.
};

inline std::string name_of(Form form) {
    constexpr const char* names[] = {"plain", "async", "dropped", "gated", "plain_behind"};
    return names[static_cast<int>(form)];
}

struct Plan {
    cleat::Context context;
    test::Kind kind;
    Form form;
    cleat::QueueOptions options{};
    heap::Threads threads = heap::Threads::caller;
};

/// Whether the action throws `std::bad_alloc` or a `cleat::Error`. Any other exception fails the test.
template <class Action>
bool reports_failure(Action action) {
    try {
        return test::throws(action);
    } catch (const std::bad_alloc&) {
        return true;
    }
}

/// Returns false if the command made no more than `successes` allocations.
inline bool fail_one(const Plan& plan, const cleat::Kernel& affine, std::size_t successes) {
    const cleat::Queue queue{plan.context, plan.options}; // a new one, so that what a queue makes only once fails too
    test::Job job{plan.kind, affine, queue};
    const heap::Quarantine quarantine;
    std::optional<cleat::UserEvent> gate;
    if (plan.form >= Form::gated)
        gate.emplace(plan.context);
    if (plan.form == Form::plain_behind)
        queue.barrier(gate);

    cleat::Event event;
    test::Uints seen;
    std::optional<heap::Failure> failure{std::in_place, successes, plan.threads};
    bool reported = reports_failure([&] {
        if (plan.form == Form::plain || plan.form == Form::plain_behind)
            job.run(queue);
        else
            event = job.run(queue.async(gate));
    });
    if (plan.threads == heap::Threads::caller)
        failure.reset();
    if (gate)
        gate->complete();
    if (event && plan.form != Form::dropped)
        reported = reports_failure([&] { event.wait(); });
    event.reset();
    if (plan.form == Form::dropped)
        reported = reports_failure([&] { queue.finish(); }) || reported;
    failure.reset();
    const bool has_failed = heap::has_failed();

    reported = reports_failure([&] { seen = job.result(queue); }) || reported;
    CHECK((has_failed || !reported));
    if (reported) {
        static_cast<void>(reports_failure([&] { queue.finish(); })); // the queue may report the same failure, once
        if (seen.empty())
            static_cast<void>(reports_failure([&] { seen = job.result(queue); }));
        const bool moved_poison =
            std::find(seen.data(), seen.data() + seen.size(), heap::poison) != seen.data() + seen.size();
        CHECK_FALSE(moved_poison);
    } else {
        const bool is_whole = seen == job.expected();
        CHECK(is_whole);
    }
    queue.finish();
    CHECK(quarantine.is_intact());
    const bool queue_still_works = test::runs_right(plan.kind, affine, queue);
    CHECK(queue_still_works);
    return has_failed;
}

/// Returns how many allocations it failed.
inline std::size_t fail_each(const Plan& plan) {
    const std::string subject =
        name_of(plan.kind) + " " + name_of(plan.form) + (plan.options.out_of_order ? " out of order" : "") +
        (plan.options.profiling ? " with profiling" : "") + (plan.options.synchronous ? " synchronous" : "");
    cleat::Kernel affine = test::affine_kernel(plan.context);
    REQUIRE(test::runs_right(plan.kind, affine, cleat::Queue{plan.context})); // builds and compiles its kernels
    for (std::size_t successes = 0;; ++successes) {
        const std::string trial = subject + ", with a failure after " + std::to_string(successes) + " allocations";
        INFO(trial);
        const test::Deadline deadline{trial};
        if (plan.kind == test::Kind::tuned) // tuned() allocates only until it has chosen a shape for the program
            affine = test::affine_kernel(plan.context);
        if (!fail_one(plan, affine, successes))
            return successes;
    }
}

} // namespace sweep

#define NEEDS_FAILING_HEAP() SKIP_UNLESS(heap::can_fail(), "operator new cannot be replaced in this build")
