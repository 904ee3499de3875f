// Whichever allocation of a command fails, the result is whole or an error, the driver is left with no freed memory,
// and the queue still works.

#include "allocation/sweep.hpp"

#include <cleat/workspace/array.hpp>

namespace {

using sweep::Form;
using test::Kind;

void sweep_all(const cleat::Context& context, std::initializer_list<Kind> kinds, std::initializer_list<Form> forms,
               const cleat::QueueOptions& options = {}, heap::Threads threads = heap::Threads::caller) {
    for (const Kind kind : kinds)
        for (const Form form : forms) {
            DYNAMIC_SECTION(name_of(kind) << ' ' << name_of(form)) {
                const std::size_t failures = sweep::fail_each({context, kind, form, options, threads});
                if (threads == heap::Threads::caller && form != Form::plain && form != Form::plain_behind)
                    CHECK(failures > 0); // an event is allocated, so the sweep cannot have been empty
            }
        }
}

} // namespace

TEST_CASE("each allocation of a launch or an algorithm may fail") {
    NEEDS_FAILING_HEAP();
    sweep_all(test::context(), {Kind::launch, Kind::each, Kind::array, Kind::algorithm, Kind::sequence},
              {Form::plain, Form::async, Form::gated, Form::plain_behind}, {.out_of_order = GENERATE(false, true)});
}

TEST_CASE("each allocation of a command on a profiling or synchronous queue may fail") {
    NEEDS_FAILING_HEAP();
    const bool profiling = GENERATE(false, true);
    sweep_all(test::context(), {Kind::launch, Kind::each, Kind::write}, {Form::plain, Form::async},
              {.profiling = profiling, .synchronous = !profiling});
}

TEST_CASE("each allocation of a tuned launch may fail") {
    NEEDS_FAILING_HEAP();
    const test::Untuned untuned;
    sweep_all(test::context(), {Kind::tuned}, {Form::plain, Form::async, Form::gated});
}

TEST_CASE("each allocation of a launch with a host argument may fail") {
    NEEDS_FAILING_HEAP();
    sweep_all(test::context(), {Kind::host_argument}, {Form::plain, Form::async});
}

TEST_CASE("each allocation of a transfer or a marker may fail") {
    NEEDS_FAILING_HEAP();
    sweep_all(test::context(),
              {Kind::write, Kind::read, Kind::fill, Kind::wide_fill, Kind::map, Kind::marker, Kind::barrier},
              {Form::plain, Form::async, Form::gated}, {.out_of_order = GENERATE(false, true)});
}

TEST_CASE("each allocation of a checked launch may fail") {
    NEEDS_FAILING_HEAP();
    static const cleat::Context checked = test::new_context(true);
    sweep_all(checked, {Kind::launch}, {Form::plain, Form::gated});
}

TEST_CASE("each allocation of the call that starts a staged transfer may fail") {
    NEEDS_FAILING_HEAP();
    NEEDS_STAGING();
    sweep_all(test::staging_context(), {Kind::staged_write, Kind::staged_read},
              {Form::plain, Form::async, Form::gated});
}

TEST_CASE("each allocation on the threads of a staged transfer may fail") {
    NEEDS_FAILING_HEAP();
    NEEDS_STAGING();
    sweep_all(test::staging_context(), {Kind::staged_write, Kind::staged_read},
              {Form::plain, Form::async, Form::dropped}, {}, heap::Threads::others);
}

TEST_CASE("an Array whose only copy is on the host makes room for that copy, and tries again") {
    NEEDS_FAILING_HEAP();
    SKIP_UNLESS(test::queue().device().shares_host_memory(), "the device has memory of its own");
    const test::LogCapture log;
    std::size_t recoveries = 0, successes = 0;
    do {
        cleat::Array<int> array;
        const bool has_thrown = sweep::reports_failure([&] {
            const heap::Failure failure{successes++, heap::Threads::caller};
            array = cleat::Array<int>{test::queue(), 1000, 7, {.host_resident = true}};
        });
        if (!has_thrown && heap::has_failed())
            recoveries += array.view()[999] == 7 ? 1U : 0U;
    } while (heap::has_failed());
    CHECK(recoveries != 0);
    CHECK(log.holds("cannot allocate an Array: out of memory"));
}
