// Raw handles from other code, and contexts that end.
#include "sweep.hpp"

namespace faults {
namespace {

template <class T>
void check_references(const T& original) {
    INFO(original);
    const auto raw = original.native();
    const int before = fake::references(raw);
    {
        const T retained = T::retain(raw);
        const std::vector<T> copies(2, retained);
        CHECK(retained == original);
        CHECK(fake::references(raw) > before);
    }
    CHECK(fake::references(raw) == before);

    // Whichever call fails, adopt ends the reference that it was given, and retain leaves none.
    for (const bool adopts : {true, false}) {
        bool failed = true;
        for (std::size_t nth = 1; failed; ++nth) {
            if (adopts)
                REQUIRE(detail::retain_raw(raw) == CL_SUCCESS);
            fake::fail_nth(nth, CL_OUT_OF_HOST_MEMORY);
            try {
                CHECK_RESULT((adopts ? T::adopt(raw) : T::retain(raw)) == original);
            } catch (const Error&) {
                CHECK_FALSE(fake::last_failed().empty());
            }
            failed = !fake::last_failed().empty();
            fake::stop_failing();
            CHECK(fake::references(raw) == before);
        }
    }
    CHECK_FALSE(T::adopt(nullptr));
    CHECK_FALSE(T::retain(nullptr));
}

} // namespace

TEST_CASE("references balance for every class's adopt and retain") {
    fake::load();
    {
        const Bench bench;
        check_references(bench.device.partition_equally(4).at(0));
        check_references(bench.context);
        check_references(bench.queue);
        check_references(bench.queue.marker());
        check_references<Event>(UserEvent{bench.context});
        check_references(Buffer<int>{bench.context, 1});
        check_references(Image2D<rgba8>{bench.context, 1, 1});
        check_references(Sampler{bench.context});
        check_references(Module{bench.context, source});
        check_references(bench.program);
        check_references(bench.add);
        CHECK(Device::retain(bench.device.native()) == bench.device);
        CHECK(Platform::retain(bench.context.platform().native()) == bench.context.platform());

        const Buffer<char> three{bench.context, 3};
        CHECK_ERROR(Buffer<int>::retain(three.native()), "3 bytes");
        CHECK_THROWS_AS(Image2D<>::retain(three.native()), Error);
        CHECK(fake::references(three.native()) == 1);
    }
    check_clean();
}

TEST_CASE("a new context at the address of a freed one reuses nothing of it") {
    struct Note {
        int value = 0;
        explicit Note(const Context&) {}
    };
    fake::load();
    fake::reuse_context_addresses();
    std::vector<cl_context> addresses;
    std::vector<std::size_t> calls;
    for (int round = 0; round < 3; ++round) {
        fake::reset_calls();
        {
            const Bench bench;
            addresses.push_back(bench.context.native());
            CHECK(bench.context.slot<Note>().value++ == 0);
            const PinnedVector<int> pinned(2, round, bench.context);
            const Buffer buffer{bench.queue, pinned};
            bench.add(bench.queue, 2, 1, buffer, buffer, 2);
            CHECK(buffer.read(bench.queue) == Ints{round, round});
        }
        calls.push_back(fake::total_calls());
        check_clean();
    }
    CHECK(addresses == std::vector(3, addresses[0]));
    CHECK(calls == std::vector(3, calls[0]));
}

} // namespace faults
