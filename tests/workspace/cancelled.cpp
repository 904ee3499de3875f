// An Array behind user events that are late, or that fail.

#include "support/work.hpp"

#include <cleat/algorithm/reduce.hpp>
#include <cleat/workspace/array.hpp>
#include <cleat/workspace/host_argument.hpp>

namespace {

/// The first element, after any errors: there is one at most from the queue and one from the array.
int first_of(const cleat::Array<int>& array) {
    for (int errors = 0;; ++errors) {
        try {
            return array.view()[0];
        } catch (const cleat::Error&) {
            REQUIRE(errors < 2);
        }
    }
}

} // namespace

TEST_CASE("an Array whose first upload or fill is cancelled still gives a kernel the host's values") {
    const test::Work work;
    const cleat::Queue queue{work.context};
    const cleat::UserEvent gate{work.context};
    const cleat::Buffer out{queue, std::vector<int>(4)};
    const cleat::Event held = out.fill(queue.async(gate), 0);
    const cleat::Array array =
        GENERATE(false, true) ? cleat::Array{queue, 4, 7} : cleat::Array{queue, std::vector(4, 7)};
    const cleat::Event copied = work.copy(queue.async(), 4, array, out);
    gate.fail(CL_OUT_OF_RESOURCES);
    for (int errors = 0;; ++errors) {
        const cleat::Queue next = test::after_cancellation(queue);
        try {
            work.copy(next, 4, array, out);
            const std::vector<int> seen = out.read(next);
            CHECK(seen == std::vector(4, 7));
            break;
        } catch (const cleat::Error&) {
            REQUIRE(errors < 2);
        }
    }
}

TEST_CASE("an Array keeps the work before a cancelled kernel, and says that it was cancelled") {
    const test::Work work;
    const cleat::Queue queue{work.context};
    const cleat::Array array{queue, std::vector(4, 100)};
    work.add(queue, 4, array, 1, work.slow);
    const cleat::UserEvent gate{work.context};
    const bool fails_first = GENERATE(false, true);
    if (fails_first)
        gate.fail(CL_OUT_OF_RESOURCES);
    static_cast<void>(work.add(queue.async(gate), 4, array, 10, 0));
    if (!fails_first)
        gate.fail(CL_OUT_OF_RESOURCES);
    if (GENERATE(false, true))
        CHECK_ERROR(array.view(), "wrote this Array");
    else
        CHECK_ERROR((work.add(queue, 4, array, 1000, 0), array.view()), "failed");
    CHECK(first_of(array) == 101);
}

TEST_CASE("a view does not wait behind gated work that came after the array's writer") {
    NEEDS_SIGNATURES();
    const test::Work work;
    const cleat::Queue queue{work.context};
    const cleat::Array array{queue, std::vector(4, 1)};
    const cleat::Array uploaded{queue, std::vector(4, 5)};
    const cleat::Buffer<int> other{work.context, 4};
    work.add(queue, 4, array, 1, 0);
    queue.finish();
    const cleat::UserEvent gate{work.context};
    {
        const test::Watchdog dog{gate};
        queue.barrier(gate);
        work.copy(queue, 4, uploaded, other);
        CHECK(array.view()[0] == 2);
        uploaded.edit()[0] = 6;
    }
    gate.complete();
    CHECK(other.read(queue) == std::vector(4, 5));
}

TEST_CASE("an Array in borrowed memory does not wait at its end for a kernel behind a user event") {
    const test::Work work;
    const test::LogCapture log;
    const cleat::Queue queue{work.context};
    std::vector<int> early(4, 1);
    std::vector<int> late(4, 1);
    const cleat::UserEvent gate{work.context};
    {
        const test::Watchdog dog{gate};
        const cleat::Array before{queue, cleat::borrow(early)};
        const cleat::Array behind{queue, cleat::borrow(late)};
        work.add(queue, 4, before, 1, 0);
        static_cast<void>(work.add(queue.async(gate), 4, behind, 1, 0));
    }
    gate.complete();
    CHECK(early == std::vector(4, 2));
    CHECK(late == std::vector(4, 1));
    CHECK(log.holds("out of date"));
}

TEST_CASE("a command of several pieces is cancelled whole") {
    const test::Work work;
    const cleat::Queue queue{work.context};
    const cleat::Buffer ones{queue, std::vector(4, 1)};
    std::vector<int> host(4, 41);
    const cleat::UserEvent gate{work.context};
    const cleat::Event added = work.add(queue.async(gate), 4, cleat::inout(cleat::borrow(host)), 1, 0);
    auto sum = cleat::reduce(queue.async(gate), ones);
    gate.fail(CL_OUT_OF_RESOURCES);
    CHECK_ERROR(added.wait(), "failed");
    CHECK_ERROR(sum.get(), "failed");
    CHECK(host == std::vector(4, 41));
}
