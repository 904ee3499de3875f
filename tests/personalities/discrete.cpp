#include "personalities/support.hpp"
#include "support/staging.hpp"

TEST_CASE("large transfers are staged where pageable memory is slow, and arrive whole", "[discrete]") {
    REQUIRE(test::device().is(cleat::DeviceType::gpu));
    REQUIRE_FALSE(test::device().shares_host_memory());
    SKIP_UNLESS(test::can_stage(), "staging needs two hardware threads");
    const cleat::Context context = test::new_staging_context();
    REQUIRE(context); // the log has said that staging won in both directions

    const cleat::Queue queue{context};
    const std::vector<unsigned> source = test::iota<unsigned>(test::staged_size);
    const cleat::Buffer<unsigned> buffer{context, source.size()};
    buffer.write(queue, source);
    CHECK((buffer.read(queue) == source));
    buffer.fill(queue, 0);
    const cleat::Event written = buffer.write(queue.async(), std::vector{source});
    CHECK((buffer.read(queue.async(written)).get() == source));
}

TEST_CASE("the driver copies a write of up to 32 KiB when it is enqueued, and no larger one", "[discrete]") {
    const std::size_t count = GENERATE(8192U, 8193U);
    const cleat::Queue queue{test::context()};
    const cleat::Buffer<int> buffer{test::context(), count};
    test::Ints host(count, 1);
    const cleat::UserEvent gate{test::context()};
    cl_event raw_gate = gate.native();
    REQUIRE(clEnqueueWriteBuffer(queue.native(), buffer.native(), CL_FALSE, 0, buffer.size_bytes(), host.data(), 1,
                                 &raw_gate, nullptr) == CL_SUCCESS);
    host.back() = 2;
    gate.complete();
    CHECK(buffer.read(queue).back() == (count == 8192 ? 1 : 2));
}
