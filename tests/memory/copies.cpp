#include "support/test.hpp"

#include <cleat/cleat.hpp>

using cleat::Access;
using cleat::Buffer;

TEST_CASE("write_at sets one element, and converts as an argument does") {
    const cleat::Queue& queue = test::queue();
    const Buffer b{queue, std::vector{1, 2, 3}};
    b.write_at(queue, 0, 7);
    b.slice(1, 2).write_at(queue.async(), 1, std::size_t{9}).wait();
    CHECK(b.read(queue) == std::vector{7, 2, 9});
    CHECK_ERROR(b.write_at(queue, 3, 0), "past the 3 elements");
    CHECK_ERROR(b.write_at(queue, 0, 0.5), "floating-point");
}

TEST_CASE("a clone has the same options, and as many elements as fit") {
    const cleat::Queue& queue = test::queue();
    const Buffer b{queue, std::vector{1, 2, 3}, {.access = Access::read_only}};
    const Buffer<int> same = b.clone(queue), larger = b.clone(queue, 5);
    cleat::Future<Buffer<int>> shorter = b.slice(1, 2).clone(queue.async(), 1);
    CHECK(shorter.get().read(queue) == std::vector{2});
    b.fill(queue, 0);
    CHECK(same.read(queue) == std::vector{1, 2, 3});
    CHECK(larger.size() == 5);
    CHECK(larger.slice(0, 3).read(queue) == std::vector{1, 2, 3});
    CHECK(larger.options().access == Access::read_only);
    CHECK(b.clone(queue, 0).size() == 0);
    CHECK_ERROR(b.clone(cleat::Queue{test::device()}), "clone", "another context");
}

TEST_CASE("a copy between two queues reaches any context, whatever the host may touch") {
    const cleat::Queue& queue = test::queue();
    const auto host = test::iota<int>(test::runs_on("Oclgrind") ? 1000 : 9'000'000); // more than one piece
    for (const cleat::Queue& other : {cleat::Queue{test::device()}, cleat::Queue{test::context()}}) {
        for (const Access access : {Access::read_write, Access::none}) {
            const Buffer from{queue, host, {.host_access = access}};
            const Buffer<int> to{other.context(), host.size(), {.host_access = access}};
            const Buffer<int> seen{other.context(), host.size()};
            to.fill(other, -1);
            from.slice(1, host.size() - 1).copy_to(queue, other, to.slice(0, host.size() - 1));
            to.copy_to(other, seen);
            std::vector<int> expected{host.begin() + 1, host.end()};
            expected.push_back(-1);
            CHECK((seen.read(other) == expected));
            CHECK_ERROR(from.copy_to(queue, other, to.slice(0, 1)), "the destination has 1");
        }
        const Buffer<int> pooled = cleat::Pool{queue}.allocate<int>(2), target = cleat::Pool{other}.allocate<int>(2);
        pooled.fill(queue, 4);
        pooled.copy_to(queue, other, target);
        CHECK(target.read(other) == std::vector{4, 4});
        CHECK_ERROR(pooled.copy_to(other, queue, target), "cannot copy a buffer");
    }
}

TEST_CASE("a sub-buffer keeps its parent's checks") {
    const cleat::Queue& queue = test::queue();
    const std::size_t step = cleat::slice_alignment<int>(test::context());
    CHECK(step * sizeof(int) == test::device().info<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8);
    CHECK(cleat::slice_alignment<std::array<int, 3>>(test::context()) == step);
    const Buffer whole{queue, test::iota<int>(4 * step)};
    const Buffer<int> part = whole.slice(step, 2 * step).sub_buffer(), inner = part.slice(step, 2).sub_buffer();
    CHECK(inner.read(queue) == test::iota(2, static_cast<int>(2 * step)));
    CHECK(whole.slice(1, 0).sub_buffer().size() == 0);
    CHECK_ERROR(whole.slice(1, 2).sub_buffer(), "byte 4", "slice_alignment");
    CHECK_ERROR(inner.copy_to(queue, whole.slice(2 * step + 1, 2)), "overlap");
    {
        const auto mapped = whole.slice(2 * step + 1, 1).map(queue);
        CHECK_ERROR(inner.fill(queue, 0), "mapped");
        CHECK(inner.read_at(queue, 0) == static_cast<int>(2 * step));
    }
    {
        const auto mapped = inner.map(queue);
        CHECK_ERROR(whole.read_at(queue, 2 * step), "mapped");
        CHECK(whole.read_at(queue, 0) == 0);
    }
    const cleat::Pool pool{queue};
    const Buffer<int> pooled = pool.allocate<int>(2 * step).slice(step, 1).sub_buffer();
    CHECK(pool.held_bytes() == 0);
    CHECK_ERROR(pooled.fill(cleat::Queue{test::context()}, 0), "Pool of another queue");
}

TEST_CASE("extra flags reach the driver, which then decides what is too large") {
    const cleat::MemoryOptions extra{.flags = CL_MEM_ALLOC_HOST_PTR};
    CHECK((Buffer<int>{test::context(), 1, extra}.info<CL_MEM_FLAGS>() & CL_MEM_ALLOC_HOST_PTR) != 0);
    CHECK_ERROR((Buffer<int>{test::context(), 1, {.flags = CL_MEM_READ_ONLY}}), "flags", ".access");

    const cleat::Context small{test::device()};
    cleat::detail::Internals::state(small).max_allocation = 100;
    CHECK_ERROR((Buffer<int>{small, 26}), "over the limit of 100");
    CHECK(Buffer<int>{small, 26, extra}.size() == 26);
}

TEST_CASE("allocated_bytes counts what lives, once") {
    const cleat::Queue queue{test::device()};
    const cleat::Context context = queue.context();
    {
        const Buffer<int> buffer{context, 100};
        const Buffer<int> part = buffer.slice(0, 10).sub_buffer(), adopted = Buffer<int>::retain(buffer.native());
        const cleat::PinnedVector<int> pinned(10, context);
        const cleat::Array<int> array{queue, 5};
        CHECK(context.allocated_bytes() == 420);
        const cleat::Pool pool{queue};
        static_cast<void>(pool.allocate<int>(1000));
        CHECK(context.allocated_bytes() == 420 + 4096);
        pool.trim();
        if (test::device().info<CL_DEVICE_IMAGE_SUPPORT>()) {
            const cleat::Image2D<cleat::rgba8> image{context, {4, 5}};
            CHECK(context.allocated_bytes() == 500);
        }
    }
    CHECK(context.allocated_bytes() == 0);
}

TEST_CASE("async passes over an optional that holds nothing, and a future says when it is ready") {
    const cleat::Queue& queue = test::queue();
    const Buffer<int> b{test::context(), 1};
    std::optional<cleat::Event> last;
    last = b.fill(queue.async(last), 3);
    const cleat::UserEvent gate{test::context()};
    const cleat::Async on = queue.async(last, std::vector{std::optional<cleat::UserEvent>{}, std::optional{gate}});
    CHECK(on.events().size() == 2);
    cleat::Future<int> value = b.read_at(on, 0);
    CHECK_FALSE(value.ready());
    gate.complete();
    value.event().wait();
    CHECK(value.ready());
    CHECK(value.get() == 3);
    CHECK_ERROR(value.ready(), "empty");
}

static_assert(cleat::float3::all(2) == cleat::float3{2, 2, 2} && cleat::int8::all(5)[7] == 5 &&
              cleat::int2::all(1).y == 1 && cleat::int4::all(1).w == 1);
