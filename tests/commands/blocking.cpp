// A call that blocks behind a user event holds no lock, so the thread that is to set the event can go on.

#include "commands/support.hpp"

namespace {

using test::Job;
using test::Kind;

/// A context and the kernel, which the runs of one test share.
struct Rig {
    cleat::Context context;
    cleat::Kernel affine = test::affine_kernel(context);
};

/// A job blocks behind a user event on a synchronous queue. The same kind of job, with the same kernel, must still run
/// on another queue.
void check_synchronous_job_holds_no_lock(const Rig& rig, Kind kind) {
    const cleat::Context& context = rig.context;
    const cleat::Kernel& affine = rig.affine;
    const bool async = GENERATE(false, true);
    CAPTURE(async);
    const cleat::Queue synchronous{context, {.synchronous = true}}, other{context};
    REQUIRE(test::runs_right(kind, affine, other));
    Job blocked{kind, affine, other}, unrelated{kind, affine, other};

    const cleat::UserEvent gate{context};
    std::future<void> barrier; // a barrier blocks on this queue too, so it needs a thread of its own
    if (!async) {
        barrier = std::async(std::launch::async, [&] { synchronous.barrier(gate); });
        test::let_others_block();
    }
    auto blocking = std::async(std::launch::async, [&] {
        if (async)
            blocked.run(synchronous.async(gate));
        else
            blocked.run(synchronous);
    });
    test::let_others_block();
    CHECK(test::ends_before(
        [&] {
            unrelated.run(other);
            other.finish();
            synchronous.flush();
        },
        [&] { gate.complete(); }));
    blocking.get();
    CHECK(unrelated.is_done(other));
    CHECK(blocked.is_done(synchronous));
}

/// A plain job and a read of its result block behind a user event. Another thread must still enqueue on that queue.
void check_blocked_queue_takes_commands(const Rig& rig, Kind kind) {
    const cleat::Context& context = rig.context;
    const cleat::Kernel& affine = rig.affine;
    const cleat::Queue queue{context, {.out_of_order = GENERATE(false, true)}};
    CAPTURE(queue.options().out_of_order);
    REQUIRE(test::runs_right(kind, affine, queue));
    Job blocked{kind, affine, queue}, later{kind, affine, queue}, pieces{Kind::each, affine, queue};

    const cleat::UserEvent gate{context};
    queue.barrier(gate);
    auto blocking = std::async(std::launch::async, [&] {
        blocked.run(queue);
        return blocked.is_done(queue);
    });
    test::let_others_block();
    CHECK(test::ends_before(
        [&] {
            later.run(queue.async());
            pieces.run(queue);
        },
        [&] { gate.complete(); }));
    CHECK(blocking.get());
    CHECK(later.is_done(queue));
    CHECK(pieces.is_done(queue));
}

template <class Check>
void for_each_kind(const Rig& rig, std::initializer_list<Kind> kinds, Check check) {
    for (const Kind kind : kinds) {
        DYNAMIC_SECTION(test::name_of(kind)) {
            WITH_DEADLINE();
            check(rig, kind);
        }
    }
}

} // namespace

TEST_CASE("a command on a synchronous queue waits for a user event under no lock") {
    NEEDS_SHARED_QUEUES();
    const test::Untuned untuned;
    static const Rig rig{test::context()};
    for_each_kind(rig,
                  {Kind::launch, Kind::each, Kind::tuned, Kind::array, Kind::host_argument, Kind::algorithm,
                   Kind::wide_fill, Kind::map, Kind::sequence},
                  check_synchronous_job_holds_no_lock);
}

TEST_CASE("a checked launch on a synchronous queue waits for a user event under no lock") {
    NEEDS_SHARED_QUEUES();
    static const Rig rig{test::new_context(true)};
    for_each_kind(rig, {Kind::launch, Kind::each, Kind::algorithm}, check_synchronous_job_holds_no_lock);
}

TEST_CASE("a large transfer on a synchronous queue waits for a user event under no lock") {
    NEEDS_SHARED_QUEUES();
    NEEDS_STAGING();
    static const Rig rig{test::staging_context()};
    for_each_kind(rig, {Kind::staged_write, Kind::staged_read}, check_synchronous_job_holds_no_lock);
}

TEST_CASE("a queue takes commands while another thread blocks in it behind a user event") {
    NEEDS_SHARED_QUEUES();
    static const Rig rig{test::context()};
    for_each_kind(rig, {Kind::array, Kind::host_argument, Kind::algorithm, Kind::write, Kind::read, Kind::map},
                  check_blocked_queue_takes_commands);
}

TEST_CASE("a queue takes commands while another thread's large transfer blocks in it behind a user event") {
    NEEDS_SHARED_QUEUES();
    NEEDS_STAGING();
    static const Rig rig{test::staging_context()};
    for_each_kind(rig, {Kind::staged_write, Kind::staged_read}, check_blocked_queue_takes_commands);
}
