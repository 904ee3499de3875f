// On an out-of-order queue, a command that waits for a user event holds back only the commands that depend on it.

#include "commands/support.hpp"

namespace {

using test::Kind;

/// Holds a fill or a launch behind a user event, and checks that an asynchronous job which follows it in the queue
/// runs. With `raw`, C code makes the user event and a marker behind it, and cleat sees only the marker's event.
void check_job_overtakes_held_command(const cleat::Context& context, Kind kind) {
    WITH_DEADLINE();
    const bool raw = GENERATE(true, false);
    const bool holds_launch = GENERATE(false, true);
    CAPTURE(test::name_of(kind), raw, holds_launch);
    const test::Untuned untuned;
    const cleat::Queue setup{context};
    REQUIRE(test::runs_right(kind, test::affine_kernel(context), setup));
    const cleat::Kernel affine = test::affine_kernel(context); // of a new program, so that tuned() starts its trials
    test::Job job{kind, affine, setup};
    const cleat::Buffer held{setup, test::Uints(4)};
    const cleat::Queue queue{context, {.out_of_order = true}};
    SKIP_UNLESS(queue.options().out_of_order, "the runtime's queues are in order");

    cleat::UserEvent gate;
    cleat::Event wrapped;
    cl_event raw_gate = raw ? clCreateUserEvent(context.native(), nullptr) : nullptr;
    if (raw) {
        cl_event marker = nullptr;
        REQUIRE(clEnqueueMarkerWithWaitList(setup.native(), 1, &raw_gate, &marker) == CL_SUCCESS);
        wrapped = cleat::Event::adopt(marker);
    } else {
        wrapped = gate = cleat::UserEvent{context};
    }
    const auto open = [&] {
        if (raw) {
            clSetUserEventStatus(raw_gate, CL_COMPLETE);
            clReleaseEvent(raw_gate);
        } else {
            gate.complete();
        }
    };
    const cleat::Event filled =
        holds_launch ? affine(queue.async(wrapped), held.size(), held, 1, 1, 0) : held.fill(queue.async(wrapped), 1);

    // A driver may keep the order all the same, which a single fill shows.
    const cleat::Event probe = cleat::Buffer<unsigned>{context, 4}.fill(queue.async(), 0);
    for (int polls = 0; polls < 100 && probe.status() != cleat::EventStatus::complete; ++polls)
        test::let_others_block();
    const bool overtakes = probe.status() == cleat::EventStatus::complete;
    if (!overtakes)
        open();
    SKIP_UNLESS(overtakes, "the runtime runs no command ahead of one that waits");

    CHECK(test::ends_before([&] { job.run(queue.async()).wait(); }, open));
    filled.wait();
    CHECK(job.is_done(queue));
}

} // namespace

TEST_CASE("an independent launch or fill runs ahead of a command that waits for a user event") {
    NEEDS_SHARED_QUEUES();
    check_job_overtakes_held_command(test::context(), GENERATE(Kind::launch, Kind::each, Kind::tuned, Kind::wide_fill));
}

TEST_CASE("an independent checked launch runs ahead of a command that waits for a user event") {
    NEEDS_SHARED_QUEUES();
    static const cleat::Context checked = test::new_context(true);
    check_job_overtakes_held_command(checked, GENERATE(Kind::launch, Kind::each, Kind::tuned));
}

TEST_CASE("an independent large transfer runs ahead of a command that waits for a user event") {
    NEEDS_SHARED_QUEUES();
    NEEDS_STAGING();
    check_job_overtakes_held_command(test::staging_context(), GENERATE(Kind::staged_write, Kind::staged_read));
}
