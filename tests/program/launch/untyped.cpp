// Buffers of bytes, and arguments that are set for a launch through the C interface.

#include "program/launch/kernels.hpp"

#include <cleat/memory/pool.hpp>
#include <cleat/workspace/array.hpp>

namespace {

void launch_natively(const cleat::Queue& queue, cl_kernel kernel, std::size_t items) {
    REQUIRE(clEnqueueNDRangeKernel(queue.native(), kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr) ==
            CL_SUCCESS);
}

} // namespace

TEST_CASE("parts of an arena of bytes suit any pointer, and the other checks still apply") {
    NEEDS_SIGNATURES();
    const cleat::Queue& queue = test::queue();
    const std::size_t step = cleat::slice_alignment<std::byte>(test::context());
    const cleat::Buffer<std::byte> arena{test::context(), 2 * step};
    const auto x = arena.slice(0, 8), y = arena.slice(step, 8);
    x.as<float>().write(queue, std::vector{1.0F, 2.0F});
    y.as<float>().fill(queue, 10);
    const cleat::Kernel saxpy = test::kernel("saxpy");
    saxpy(queue, 2, 3, x, y);
    cleat::TypedKernel<float, cleat::Buffer<float>, cleat::Buffer<float>>{saxpy}(queue, 2, 1, x, y);
    CHECK(y.as<float>().read(queue) == std::vector{14.0F, 18.0F});
    CHECK_NOTHROW(test::kernel("triples")(queue, 0, arena, cleat::float3{}));

    const cleat::Buffer numbers{queue, std::vector{1, 2}};
    test::kernel("reverse")(queue, cleat::Range{2}.group(2), numbers.as<std::byte>(), cleat::Local<std::byte>{8});
    CHECK(numbers.read(queue) == std::vector{2, 1});

    CHECK_ERROR(saxpy(queue, 2, 3, numbers, y), "Buffer<int>", ".as<std::byte>()");
    CHECK_ERROR(saxpy(queue, 2, 3, numbers.as<cl_uchar>(), y), "Buffer<uchar>");
    CHECK_ERROR(saxpy(queue, 2, arena, x, y), "argument 1", "takes a value");
    CHECK_ERROR(saxpy(queue, 2, 3, x, cleat::Buffer<std::byte>{cleat::Context{test::device()}, 8}), "context");
    if (step > 4)
        CHECK_ERROR(saxpy(queue, 2, 3, x, arena.slice(4, 8)), "alignment");
    const auto mapping = y.map(queue);
    CHECK_ERROR(saxpy(queue, 2, 3, x, y), "argument 3", "mapped");
}

TEST_CASE("set_arguments checks and converts as a launch does, and keeps what it has set alive") {
    NEEDS_SIGNATURES();
    const test::LogCapture log;
    const cleat::Queue& queue = test::queue();
    const cleat::Kernel saxpy = test::kernel("saxpy");
    const std::size_t step = cleat::slice_alignment<float>(test::context());
    const cleat::Pool pool{queue};
    const cleat::Buffer<float> y = pool.allocate<float>(step + 2);
    y.fill(queue, 10);
    saxpy.set_arguments(2, cleat::Buffer{queue, std::vector{1.0F, 2.0F}}, y.slice(step, 2));
    launch_natively(queue, saxpy.native(), 2);
    CHECK(y.slice(step - 1, 3).read(queue) == std::vector{10.0F, 12.0F, 14.0F});

    const cleat::Buffer<cl_uint> unwritten{test::context(), 8};
    const cleat::TypedKernel<cleat::Buffer<cl_uint>> fixed{test::program(), "fixed"};
    fixed.set_arguments(unwritten);
    const std::size_t eight = 8;
    REQUIRE(clEnqueueNDRangeKernel(queue.native(), fixed.native(), 1, nullptr, &eight, &eight, 0, nullptr, nullptr) ==
            CL_SUCCESS);
    CHECK(unwritten.read_at(queue, 7) == 8);
    CHECK_FALSE(log.holds("nothing has written"));

    saxpy.set_arguments(cleat::Arguments{}.set("y", y).set("x", y).set("a", 0.5));
    launch_natively(queue, saxpy.native(), 1);
    CHECK(y.read_at(queue, 0) == 15);

    CHECK_ERROR(saxpy.set_arguments(2, y), "takes 3 arguments and got 2");
    CHECK_ERROR(saxpy.set_arguments(2, unwritten, y), "argument 2", "Buffer<uint>");
    CHECK_ERROR(saxpy.set_arguments(2, y, cleat::Buffer<float>{cleat::Context{test::device()}, 1}), "context");
    CHECK_ERROR(saxpy.set_arguments(cleat::Arguments{}.add(2).add(y).add(cleat::Array<float>{queue, 1})), "argument 3",
                "set_arguments");
    CHECK_ERROR(cleat::Kernel{}.set_arguments(), "Kernel is empty");
}
