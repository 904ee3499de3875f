#include "program/launch/kernels.hpp"

#include <cleat/program/detail/build/read_signature.hpp>

#include <climits>
#include <cmath>
#include <sstream>

TEST_CASE("the main job gives the host's result") {
    NEEDS_SIGNATURES();
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer x{queue, test::iota<float>(1000)};
    const auto y = test::filled(1000, 1.0F);
    test::kernel("saxpy")(queue, x.size(), 2.0, x, y);
    const std::vector<float> result = y.read(queue);
    for (std::size_t i = 0; i < result.size(); ++i)
        REQUIRE(result[i] == 2 * static_cast<float>(i) + 1);
}

TEST_CASE("programs and kernels describe themselves") {
    NEEDS_SIGNATURES();
    CHECK(test::program().has_kernel("saxpy"));
    CHECK_FALSE(test::program().has_kernel("sax"));
    CHECK(test::program().kernel_names().size() == 9);
    CHECK_ERROR(test::kernel("saxpi"), "saxpi", "saxpy", "reverse");
    const cleat::Kernel saxpy = test::kernel("saxpy");
    CHECK((std::ostringstream{} << saxpy).str() == "kernel saxpy(float a, global const float* x, global float* y)");
    CHECK(saxpy.max_group_size(test::device()) >= saxpy.preferred_group_multiple(test::device()));
    CHECK(saxpy.info<CL_KERNEL_NUM_ARGS>() == 3);
    // Only a build from source promises to tell a raw kernel's parameters, and Intel's driver tells no other's.
    const cleat::Kernel fresh{test::program().rebuild({.cache = false}), "saxpy"};
    CHECK(cleat::Kernel::retain(fresh.native()).signature().parameters.at(1).name == "x");
    CHECK_ERROR(cleat::Kernel{}(test::queue(), 1), "Kernel", "empty");
}

TEST_CASE("scalars convert where no meaning is lost") {
    NEEDS_SIGNATURES();
    const cleat::Kernel numbers = test::kernel("numbers");
    const auto out = test::filled<cl_long>(5, 0);
    enum class Colour { red = 7 };
    numbers(test::queue(), 1, out, -128, std::size_t{65535}, Colour::red, 5, 0.1);
    CHECK(out.read(test::queue()) == std::vector<cl_long>{-128, 65535, 7, 5, std::bit_cast<int>(0.1F)});
    numbers(test::queue(), 1, out, true, 'a', cl_long{INT_MIN}, ULLONG_MAX, 2);
    CHECK(out.read(test::queue()) == std::vector<cl_long>{1, 97, INT_MIN, -1, std::bit_cast<int>(2.0F)});

    CHECK_ERROR(numbers(test::queue(), 1, out, 128, 0, 0, 0, 0), "numbers", "char c", "128");
    CHECK_ERROR(numbers(test::queue(), 1, out, -129, 0, 0, 0, 0), "char c", "-129");
    CHECK_ERROR(numbers(test::queue(), 1, out, 0, 65536, 0, 0, 0), "ushort s", "65536");
    CHECK_ERROR(numbers(test::queue(), 1, out, 0, 0, 2147483648U, 0, 0), "int i", "2147483648");
    CHECK_ERROR(numbers(test::queue(), 1, out, 0, 0, 2.0F, 0, 0), "int i", "floating-point");
    CHECK_ERROR(numbers(test::queue(), 1, out, 0, 0, 0, -5, 0), "numbers", "ulong big", "-5");
    CHECK_ERROR(numbers(test::queue(), 1, out, 0, 0, 0, 0, 1e39), "float f", "1e+39");
    CHECK_NOTHROW(numbers(test::queue(), 1, out, 0, 0, 0, 0, -HUGE_VAL));
}

TEST_CASE("wrong arguments name the kernel, the parameter and what was given") {
    NEEDS_SIGNATURES();
    const cleat::Queue& queue = test::queue();
    const cleat::Kernel saxpy = test::kernel("saxpy");
    const auto x = test::filled(4, 1.0F);
    const auto y = test::filled(4, 0.0F);
    saxpy(queue, 4, 1.0F, x, y);
    CHECK_ERROR(saxpy(queue, 4, 1.0F, test::filled(4, 1), y),
                R"(kernel "saxpy", argument 2 (global const float* x): got Buffer<int>; )"
                R"(to reinterpret its bytes, pass it with .as<std::byte>() [CL_INVALID_ARG_VALUE])");
    CHECK_ERROR(saxpy(queue, 4, 1.0F, x), "saxpy", "takes 3", "got 2");
    CHECK_ERROR(saxpy(queue, 4, 1.0F, x, y, 4), "saxpy", "takes 3", "got 4");
    CHECK_ERROR(saxpy(queue, 4, 1.0F, x, std::size_t{8}), "saxpy", "float* y", "ulong");
    CHECK_ERROR(saxpy(queue, 4, x, x, y), "float a", "Buffer<float>");
    CHECK_ERROR(saxpy(queue, 4, nullptr, x, y), "float a", "nullptr");
    CHECK_ERROR(saxpy(queue, 4, cleat::float2{}, x, y), "float a", "float2");
    CHECK_ERROR(saxpy(queue, 4, 1.0F, x, cleat::Local<float>{4}), "float* y", "Local<float>");
    CHECK_ERROR(saxpy(queue, 4, 1.0F, x, cleat::Buffer<float>{}), "float* y", "Buffer is empty");
    const cleat::Queue elsewhere{test::device()};
    CHECK_ERROR(saxpy(queue, 4, 1.0F, x, cleat::Buffer<float>{elsewhere.context(), 4}), "saxpy", "float* y", "context");
    CHECK_ERROR(saxpy(elsewhere, 4, 1.0F, x, y), "saxpy", "context");
    CHECK_ERROR(
        saxpy(queue, 4, 1.0F, cleat::Buffer<float>{test::context(), 4, {.access = cleat::Access::write_only}}, y),
        "write_only");
    {
        const auto view = y.map(queue);
        CHECK_ERROR(saxpy(queue, 4, 1.0F, x, y), "mapped");
    }
    saxpy(queue, 4, 1.0F, x.as<cleat::float4>(), y);
    CHECK(y.read(queue) == std::vector<float>(4, 2.0F));
}

TEST_CASE("three-lane vectors take only 16-byte elements") {
    NEEDS_SIGNATURES();
    struct Packed {
        float x, y, z;
    };
    const cleat::Kernel triples = test::kernel("triples");
    const auto points = test::filled(2, cleat::float3{1, 2, 3});
    triples(test::queue(), 2, points, cleat::float3{1, 1, 1});
    triples(test::queue(), 2, points.as<cl_float4>(), cl_float3{{0, 0, 5}});
    CHECK(points.read_at(test::queue(), 1) == cleat::float3{2, 3, 9});
    CHECK_ERROR(triples(test::queue(), 2, test::filled(2, Packed{}), cleat::float3{}), "12 bytes", "16 bytes");
    CHECK_ERROR(triples(test::queue(), 2, points.as<float>(), cleat::float3{}), "4 bytes", "16 bytes");
    CHECK_ERROR(triples(test::queue(), 2, points, Packed{}), "12 bytes", "16 bytes");
    CHECK_ERROR(triples(test::queue(), 2, points, cleat::float4{}), "float3 shift", "float4");
}

TEST_CASE("void* takes any buffer, any pointer takes nullptr, and half* takes cl_half") {
    SKIP_UNLESS(!test::runs_on("clvk"), "clvk has no null pointers");
    const auto out = test::filled(1, 0);
    test::kernel("untyped")(test::queue(), 1, test::filled(1, 5U), nullptr, out);
    CHECK(out.read_at(test::queue(), 0) == 5);
    const auto wide = test::filled(1, 0.0F);
    const auto narrow = test::filled(1, cleat::half{1.5});
    test::kernel("widen")(test::queue(), 1, narrow, wide);
    test::kernel("widen")(test::queue(), 1, narrow.as<cl_half>(), wide);
    CHECK(wide.read_at(test::queue(), 0) == 1.5F);
    CHECK(cleat::detail::reported_type("atomic_uint*").scalar == cleat::Scalar::u32);
}

TEST_CASE("a slice is a sub-buffer, or an error that names the alignment") {
    const std::size_t alignment = test::device().info<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8;
    const std::size_t step = alignment / sizeof(int);
    const auto data = test::filled(3 * step, 0);
    const cleat::Kernel add = test::kernel("add");
    add(test::queue(), step, data.slice(step, step), 4);
    add(test::queue(), 0, data.slice(1, 0), 4);
    std::vector<int> expected(3 * step);
    std::fill_n(&expected[step], step, 4);
    CHECK(data.read(test::queue()) == expected);
    CHECK_ERROR(add(test::queue(), 1, data.slice(1, 1), 4), "alignment", std::to_string(alignment));
}

TEST_CASE("local memory is passed and bounded") {
    NEEDS_SIGNATURES();
    const cleat::Kernel reverse = test::kernel("reverse");
    const cleat::Buffer data{test::queue(), test::iota<int>(8)};
    reverse(test::queue(), cleat::Range{8}.group(4), data, cleat::Local<int>{4});
    CHECK(data.read(test::queue()) == std::vector{3, 2, 1, 0, 7, 6, 5, 4});
    const std::uint64_t limit = test::device().local_memory();
    CHECK_ERROR(reverse(test::queue(), 8, data, cleat::Local<int>{limit}), std::to_string(4 * limit),
                std::to_string(limit));
    CHECK_ERROR(reverse(test::queue(), 8, data, data), "local int* scratch", "Local<T>");
}

TEST_CASE("a TypedKernel is checked when made, and converts like a Kernel") {
    NEEDS_SIGNATURES();
    const cleat::TypedKernel<cleat::Buffer<int>, int> add{test::program(), "add"};
    const auto data = test::filled(4, 0);
    add(test::queue(), 4, data, std::size_t{2});
    add(test::queue().async(), 2, data.slice(0, 2), 1).wait();
    CHECK(data.read(test::queue()) == std::vector{3, 3, 2, 2});
    CHECK_ERROR(add(test::queue(), 4, data, 1.5), "int amount", "1.5");
    CHECK_ERROR(add(test::queue(), 4, data, 1LL << 40), "int amount", "out of range");
    CHECK_ERROR((cleat::TypedKernel<cleat::Buffer<float>, int>{test::program(), "add"}), "int* data", "Buffer<float>");
    CHECK_ERROR((cleat::TypedKernel<cleat::Buffer<int>, float>{test::program(), "add"}), "int amount", "float");
    CHECK_ERROR((cleat::TypedKernel<cleat::Buffer<int>>{test::program(), "add"}), "takes 2", "got 1");
    CHECK_ERROR(cleat::TypedKernel<>{}(test::queue(), 1), "TypedKernel", "empty");
}

TEST_CASE("a bound kernel and a run-time list hold their arguments") {
    NEEDS_SIGNATURES();
    auto data = test::filled(4, 0);
    const cleat::Buffer<int> kept = data;
    int amount = 1;
    const auto step =
        cleat::TypedKernel<cleat::Buffer<int>, int>{test::program(), "add"}.bind(4, data, std::ref(amount));
    cleat::Arguments list;
    list.add(data).add(100U);
    data.reset();
    step(test::queue());
    amount = 10;
    step(test::queue().async()).wait();
    test::kernel("add")(test::queue(), 4, list);
    CHECK(kept.read(test::queue()) == std::vector<int>(4, 111));
    CHECK_ERROR(test::kernel("add")(test::queue(), 4, list.add(1)), "takes 2", "got 3");
    CHECK_ERROR(test::kernel("add")(test::queue(), 4, cleat::Arguments{}.add(1).add(1)), "int* data");
}

namespace {
/// A user's argument: a host integer that travels through a buffer.
struct Counter {
    std::shared_ptr<std::array<int, 1>> value = std::make_shared<std::array<int, 1>>();
};
} // namespace

template <>
struct cleat::KernelArgument<Counter> {
    static constexpr ArgumentType type = KernelArgument<Buffer<int>>::type;

    static Buffer<int> before(Launch& launch, const ArgumentSlot&, const Counter& counter) {
        Buffer<int> buffer{launch.queue().context(), 1};
        launch.keep_alive(counter.value);
        launch.wait_for(buffer.write(launch.async(), borrow(*counter.value)));
        return buffer;
    }

    static void after(Launch& launch, const ArgumentSlot&, const Counter& counter, const Buffer<int>& buffer) {
        launch.finish_with(buffer.read(launch.async(), borrow(*counter.value)));
    }
};

TEST_CASE("a user's type works before and after a launch through the trait") {
    const cleat::Queue queue{test::context(), {.out_of_order = GENERATE(false, true)}};
    const cleat::Kernel add = test::kernel("add");
    const Counter counter;
    add(queue, 1, counter, 3);
    CHECK(counter.value->at(0) == 3);
    add(queue.async(), 1, cleat::Arguments{}.add(counter).add(4)).wait();
    CHECK(counter.value->at(0) == 7);
    CHECK(counter.value.use_count() == 1);
}

TEST_CASE("a type of the right size and the wrong meaning is refused") {
    NEEDS_SIGNATURES();
    const cleat::Queue& queue = test::queue();
    const cleat::Kernel triples = test::kernel("triples");
    const auto points = test::filled(1, cleat::float3{});
    triples(queue, 1, points.as<std::array<float, 4>>(), std::array{1.0F, 2.0F, 3.0F, 0.0F});
    CHECK(points.read_at(queue, 0) == cleat::float3{1, 2, 3});
    CHECK_ERROR(triples(queue, 1, points, std::array{1, 2, 3, 0}), "float3 shift", "of int");
    CHECK_ERROR(test::kernel("add")(queue, 1, points.as<std::array<float, 1>>(), 1), "int* data", "of float");
    CHECK_ERROR(test::kernel("numbers")(queue, 1, points.as<cl_long>(), 0, 0, 0, std::chrono::seconds{2}, 0),
                "ulong big");
}

TEST_CASE("a slice of mapped elements, and misaligned borrowed memory on a CPU, are refused") {
    const auto data = test::filled(8, 0);
    const auto view = data.map(test::queue());
    CHECK_ERROR(test::kernel("add")(test::queue(), 4, data.slice(0, 4), 1), "mapped");

    SKIP_UNLESS(test::device().is(cleat::DeviceType::cpu), "only a CPU works on borrowed memory in place");
    alignas(16) std::array<std::array<float, 4>, 3> host{};
    const cleat::Buffer shifted{test::context(), cleat::Borrowed{&host[0][1], 4}};
    CHECK_ERROR(test::kernel("triples")(test::queue(), 1, shifted.as<cl_float4>(), cleat::float3{}), "aligned to 16");
}

TEST_CASE("a wrapped kernel's earlier local arguments do not count against the limit") {
    const cleat::Kernel reverse = test::kernel("reverse");
    const auto data = test::filled(4, 0);
    const cleat::Local<int> most{test::device().local_memory() / 6};
    reverse(test::queue(), cleat::Range{4}.group(4), data, most);
    CHECK_NOTHROW(cleat::Kernel::retain(reverse.native())(test::queue(), cleat::Range{4}.group(4), data, most));
}
