// A failure reaches the thread whose command caused it.

#include "commands/support.hpp"

TEST_CASE("a checked launch throws its own finding while another thread uses the queue") {
    NEEDS_SHARED_QUEUES();
    WITH_DEADLINE();
    const cleat::Context context = test::new_context(true);
    const cleat::Program program{context, "kernel void set(global uint* x, uint at) { x[at] = 1; }"};
    const cleat::Kernel set{program, "set"};
    const cleat::Queue queue{context};
    const cleat::Buffer x{queue, test::Uints(4)}, y{queue, test::Uints(4)};
    constexpr unsigned rounds = 200;
    unsigned thrown = 0;
    const auto overrun = [&](unsigned) { thrown += test::throws([&] { set(queue, 1, x, 4); }) ? 1U : 0U; };
    CHECK_NOTHROW(test::race(rounds, overrun, [&] { set(queue, 1, y, 3); }));
    CHECK(thrown == rounds);
}

TEST_CASE("a map that throws an earlier command's failure leaves nothing mapped") {
    NEEDS_SHARED_QUEUES();
    WITH_DEADLINE();
    const cleat::Queue queue{test::device()};
    const cleat::Buffer x{queue, test::Uints(4)};
    const cleat::UserEvent gate{queue.context()};
    const cleat::Event held = queue.barrier(gate);
    std::future<bool> threw = std::async(std::launch::async, [&] { return test::throws([&] { (void)x.map(queue); }); });
    // The failure arrives while the map is waiting, as that of a staged transfer does.
    test::let_others_block();
    cleat::detail::Internals::state(queue).errors.add(
        cleat::detail::Verdict{cleat::detail::Internals::shared_state(held), [] {
                                   throw cleat::Error{CL_OUT_OF_RESOURCES, "failed late"};
                               }});
    gate.complete();
    CHECK(threw.get());
    queue.finish();
    CHECK(x.info<CL_MEM_MAP_COUNT>() == 0);
}
