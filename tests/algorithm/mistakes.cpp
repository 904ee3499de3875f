#include "algorithm/rigs.hpp"

#include <cleat/memory/pool.hpp>
#include <cleat/workspace/array.hpp>

#include <climits>

TEST_CASE("an algorithm refuses ranges that do not suit it, and changes nothing") {
    const cleat::Queue queue = test::own_rig().queue;
    const auto host = test::random_bits<cl_uint>(10);
    const cleat::Buffer data{queue, host};
    const cleat::Buffer<cl_uint> shorter{queue.context(), 9};

    CHECK_ERROR(cleat::inclusive_scan(queue, data, shorter), "inclusive_scan", "10", "9");
    CHECK_ERROR(cleat::transform(queue, data, shorter, data, "x + y"), "transform", "second input", "9");
    CHECK_ERROR(cleat::transform_reduce(queue, data, shorter, 0U, cleat::plus, "x * y"), "transform_reduce", "9");
    CHECK_ERROR(cleat::sort_by_key(queue, data, shorter), "sort_by_key", "10", "9");
    CHECK_ERROR(cleat::copy_if(queue, data, shorter, "x"), "copy_if", "has 9", "needs 10");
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

TEST_CASE("the error in a snippet is shown in the snippet's own line, even if the snippet ends too soon") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer data{queue, std::vector{1U, 2U}};
    const cleat::Buffer<cl_uint> bins{queue.context(), 4};
    CHECK_ERROR(cleat::transform(queue, data, data, "x +"), "function:1:4: error", "| x +\n      |    ^");
    CHECK_ERROR(cleat::histogram(queue, data, bins, "x * width_of_bin"), "function:1:5: error", "x * width_of_bin\n",
                "    ^");
    CHECK_ERROR(cleat::transform(queue, data, data, "x += 1; x"), "function:1: error",
                "| x += 1; x\n      |         ^");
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

TEST_CASE("an algorithm makes the checks that a launch makes") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer<float> mapped{queue.context(), 8};
    const auto view = mapped.map_write(queue);
    CHECK_ERROR(cleat::sort(queue, mapped), "sort", "the keys", "mapped");
    const cleat::Pool pool{cleat::Queue{queue.context()}};
    CHECK_ERROR(cleat::reduce(queue, pool.allocate<float>(8)), "reduce", "Pool of another queue");

    SKIP_UNLESS(queue.device().is(cleat::DeviceType::cpu), "only a CPU works on borrowed memory in place");
    alignas(32) std::array<float, 68> host{};
    const auto wide =
        cleat::Buffer<float>{queue.context(), cleat::Borrowed<float>{host.data() + 4, 64}}.as<cleat::float8>();
    CHECK_ERROR(cleat::transform(queue, wide, wide, "x + 1"), "transform", "not aligned to 32 bytes");
    CHECK_ERROR(cleat::reduce(queue, wide), "reduce", "not aligned");
}

TEST_CASE("an initial value converts as an argument does") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer ints{queue, std::vector{3, 5}};
    const cleat::Buffer<int> one{queue.context(), 1};
    CHECK_ERROR(cleat::reduce(queue, ints, UINT_MAX, cleat::min), "4294967295", "out of range for int");
    CHECK_ERROR(cleat::reduce(queue, ints.as<cl_uint>(), -1, cleat::max), "-1", "out of range for uint");
    CHECK_ERROR(cleat::reduce_into(queue, ints, one, 0.5), "floating-point");
    CHECK_ERROR(cleat::transform_reduce_into(queue, ints, one, 1LL << 40, cleat::plus, "x"), "out of range");
    CHECK_ERROR(cleat::exclusive_scan(queue, ints, ints, SIZE_MAX, cleat::min), "out of range");
    CHECK_ERROR(cleat::Array<int>(queue, 2, 2.5), "floating-point");
    CHECK(cleat::reduce(queue, ints, 4U, cleat::min) == 3);
    cleat::reduce_into(queue, ints, one, 2.0);
    CHECK(one.read_at(queue, 0) == 10);
}

TEST_CASE("a snippet is one expression or a body, and its value converts") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer in{queue, std::vector<cleat::int2>{{1, 2}}};
    const cleat::Buffer<cleat::float2> out{queue.context(), 1};
    const auto result = [&](const char* snippet) {
        cleat::transform(queue, in, out, snippet);
        return out.read_at(queue, 0);
    };
    CHECK(result("x") == cleat::float2{1, 2});
    CHECK(result("x * 2; // twice; or so") == cleat::float2{2, 4});
    CHECK(result("\n#if 0\nx;\n#else\nx * 3;\n#endif\n") == cleat::float2{3, 6});
    CHECK(result("x.x + x.y") == cleat::float2{3, 3});
    CHECK(result("/* first */ // a body\n{ x += 1; return convert_float2(x); }") == cleat::float2{2, 3});
    CHECK_ERROR(result("x += 1; x * 2"), "x += 1; x * 2", "more than one expression", "braces");
    CHECK_ERROR(cleat::reduce(queue, in.as<int>(), 0, "a += b; a"), "more than one expression");
    CHECK(cleat::reduce(queue, in.as<int>(), 0, "a + b + (';' - 59);") == 3);
}
