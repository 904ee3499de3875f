#include "algorithm/rigs.hpp"

TEST_CASE("an algorithm refuses ranges that do not suit it, and changes nothing") {
    const cleat::Queue queue = test::own_rig().queue;
    const auto host = test::random_bits<cl_uint>(10);
    const cleat::Buffer data{queue, host};
    const cleat::Buffer<cl_uint> shorter{queue.context(), 9};

    CHECK_ERROR(cleat::inclusive_scan(queue, data, shorter), "inclusive_scan", "10", "9");
    CHECK_ERROR(cleat::transform(queue, data, shorter, data, "x + y"), "transform", "second input", "9");
    CHECK_ERROR(cleat::transform_reduce(queue, data, shorter, 0U, cleat::plus, "x * y"), "transform_reduce", "9");
    CHECK_ERROR(cleat::sort_by_key(queue, data, shorter), "sort_by_key", "10", "9");
    CHECK_ERROR(cleat::copy_if(queue, data, shorter, "x"), "copy_if", "10", "9");
    CHECK_ERROR(cleat::reduce_into(queue, data, shorter), "one element", "9");

    CHECK_ERROR(cleat::exclusive_scan(queue, data.slice(0, 9), data.slice(1, 9)), "exclusive_scan", "overlap");
    CHECK_ERROR(cleat::transform(queue, data.as<cl_uchar>().slice(0, 10), data, "x"), "overlap");
    CHECK_ERROR(cleat::copy_if(queue, data, data, "x"), "overlap");
    CHECK_ERROR(cleat::sort_by_key(queue, data, data), "the keys", "the values", "overlap");

    const cleat::Buffer<cl_uint> foreign{cleat::Context{queue.device()}, 10};
    const cleat::Buffer<cl_uint> constant{queue.context(), 10, {.access = cleat::Access::read_only}};
    const cleat::Buffer<cl_uint> sink{queue.context(), 10, {.access = cleat::Access::write_only}};
    CHECK_ERROR(cleat::sort_by_key(queue, data, foreign), "the values", "context");
    CHECK_ERROR(cleat::sort(queue, constant), "the keys", "read_only");
    CHECK_ERROR(cleat::inclusive_scan(queue, data, constant), "the output", "read_only");
    CHECK_ERROR(cleat::reduce(queue, sink), "the input", "write_only");
    CHECK_ERROR(cleat::sort(queue, cleat::Buffer<int>{}), "Buffer");
    CHECK_ERROR(cleat::sort(queue, cleat::Slice<int>{}), "Slice");
    CHECK_ERROR(cleat::sort(cleat::Queue{}, data), "Queue");
    CHECK(data.read(queue) == host);
}

TEST_CASE("two halves of one buffer, and buffers of no elements, are valid ranges") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer data{queue, std::vector{1U, 2U, 0U, 0U}};
    cleat::inclusive_scan(queue, data.slice(0, 2), data.slice(2, 2));
    CHECK(data.read(queue) == std::vector{1U, 2U, 1U, 3U});
    const cleat::Buffer<cl_uint> none{queue.context(), 0};
    cleat::exclusive_scan(queue.async(), none, none).wait();
    cleat::sort(queue.async(), none).wait();
    CHECK(cleat::reduce(queue, none, 5U) == 5);
}

TEST_CASE("a snippet that does not compile is a BuildError that shows it") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer data{queue, std::vector{1U, 2U}};
    CHECK_THROWS_AS(cleat::transform(queue, data, data, ""), cleat::BuildError);
    CHECK_ERROR(cleat::reduce(queue, data, 0U, "a +\n bee"), "reduce", "\"a +\n bee\"", "operation:2");
    CHECK_ERROR(cleat::transform(queue, data, data, "{ x + 1; }"), "transform", "{ x + 1; }");
    CHECK(cleat::reduce(queue, data) == 3);
}

TEST_CASE("a snippet may use the kernels' own names, and end in a semicolon or a comment") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer data{queue, std::vector{1U, 2U}};
    cleat::transform(queue, data, data, "\n{ T V = x, GROUP = 2, id = 1; return V * GROUP + id; } // \"50%\" \\");
    cleat::transform(queue, data, data, "x + 10; // return it");
    CHECK(data.read(queue) == std::vector{13U, 15U});
}

TEST_CASE("double is refused where the device lacks it") {
    SKIP_UNLESS(!test::device().has_fp64(), "the device has double");
    CHECK_ERROR(cleat::reduce(test::queue(), cleat::Buffer<double>{test::context(), 4}), "reduce", "double");
}
