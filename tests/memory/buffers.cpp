#include "support/test.hpp"

#include <cleat/memory/buffer.hpp>
#include <cleat/runtime/user_event.hpp>

#include <algorithm>
#include <span>

namespace {
/// A container that says when it is destroyed.
struct Watched {
    std::vector<int> values;
    std::shared_ptr<int> witness = std::make_shared<int>();
    int* data() { return values.data(); }
    [[nodiscard]] const int* data() const { return values.data(); }
    [[nodiscard]] std::size_t size() const { return values.size(); }
};
} // namespace

TEST_CASE("a buffer is made from any contiguous range and read back") {
    const cleat::Queue& queue = test::queue();
    const int plain[] = {1, 2, 3};
    CHECK(cleat::Buffer{queue, plain}.read(queue) == std::vector{1, 2, 3});
    CHECK(cleat::Buffer{queue, std::span{plain}.last(2)}.read(queue) == std::vector{2, 3});
    const cleat::Buffer buffer{queue, std::array{1.5F, 2.5F}};
    static_assert(std::is_same_v<decltype(buffer), const cleat::Buffer<float>>);
    CHECK(buffer.size() == 2);
    CHECK(buffer.info<CL_MEM_SIZE>() == 8);
    float back[2] = {};
    buffer.read(queue, back);
    CHECK(back[1] == 2.5F);
    CHECK(buffer.read_at(queue.async(), 0).get() == 1.5F);
}

TEST_CASE("Khronos's vectors stand for cleat's") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer<cleat::float3> buffer{queue, std::vector<cl_float3>(2, {{1, 2, 3}})};
    buffer.slice(1, 1).fill(queue, cl_float3{{4, 5, 6}});
    CHECK(buffer.read(queue) == std::vector<cleat::float3>{{1, 2, 3}, {4, 5, 6}});
}

TEST_CASE("sizes that disagree are refused, and nothing is lost") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer buffer{queue, test::iota<int>(10)};
    std::vector<int> host(12, 7);
    CHECK_ERROR(buffer.read(queue, host), "10", "12");
    CHECK_ERROR(buffer.write(queue, host), "10", "12");
    CHECK_ERROR(buffer.write(queue.async(), std::move(host)), "10", "12");
    CHECK(host.size() == 12); // NOLINT(bugprone-use-after-move)
    CHECK_ERROR(buffer.copy_to(queue, buffer.slice(0, 4)), "10", "4");
    CHECK_ERROR(buffer.slice(8, 5), "13", "10");
    CHECK_ERROR(buffer.slice(SIZE_MAX, 2), "10");
    CHECK_ERROR(buffer.slice(-1, 2), "negative");
    CHECK_ERROR(buffer.read_at(queue, 10), "11", "10");
    CHECK_ERROR(buffer.slice(0, 5).copy_to(queue, buffer.slice(4, 5)), "overlap");
    CHECK_ERROR(buffer.read(cleat::Queue{test::device()}), "context");
    CHECK(buffer.read(queue) == test::iota<int>(10));
}

TEST_CASE("a buffer of zero elements works") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer buffer{queue, std::vector<float>{}};
    CHECK(buffer);
    CHECK(buffer != cleat::Buffer<float>{test::context(), 0});
    buffer.fill(queue, 1.0F);
    buffer.copy_to(queue.async(), buffer).wait();
    CHECK(buffer.read(queue).empty());
    CHECK(buffer.read(queue.async()).get().empty());
    CHECK(buffer.map(queue).empty());
}

TEST_CASE("an allocation over the limit is refused with both sizes") {
    const std::uint64_t limit = test::device().max_allocation();
    CHECK_ERROR((cleat::Buffer<char>{test::context(), limit + 1}), std::to_string(limit + 1), std::to_string(limit));
    CHECK_ERROR((cleat::Buffer<double>{test::context(), SIZE_MAX / 8 + 2}), std::to_string(SIZE_MAX / 8 + 2),
                std::to_string(limit));
    CHECK_ERROR((cleat::Buffer<int>{test::context(), -1}), "negative");
    CHECK_ERROR(cleat::Buffer<int>{}.size(), "Buffer", "empty");
    CHECK_ERROR(cleat::Slice<int>{}.read(test::queue()), "Slice", "empty");
}

TEST_CASE("random commands on slices agree with a vector") {
    const cleat::Queue& queue = test::queue();
    std::mt19937 random{7};
    std::vector<short> model(301);
    const cleat::Buffer buffer{queue, model};
    for (int step = 0; step < 150; ++step) {
        const std::size_t count = random() % 100;
        const std::size_t at = random() % (150 - count);
        const auto value = static_cast<short>(random());
        const std::span part = std::span{model}.subspan(at, count);
        const cleat::Slice slice = buffer.slice(0, 150).slice(at, count);
        if (step % 3 == 0) {
            slice.fill(queue, value);
            std::fill(part.begin(), part.end(), value);
        } else if (step % 3 == 1) {
            std::iota(part.begin(), part.end(), static_cast<short>(value / 2));
            slice.write(queue, part);
        } else {
            slice.copy_to(queue, buffer.slice(151 + at, count));
            std::copy(part.begin(), part.end(), &model[151 + at]);
        }
        REQUIRE(buffer.read(queue) == model);
    }
}

TEMPLATE_TEST_CASE_SIG("fill takes elements of any size", "", ((std::size_t N), N), 3, 12, 256) {
    using Bytes = std::array<unsigned char, N>;
    Bytes value;
    std::iota(value.begin(), value.end(), static_cast<unsigned char>(1));
    const cleat::Buffer<Bytes> buffer{test::context(), 23};
    buffer.fill(test::queue(), Bytes{});
    buffer.slice(1, 21).fill(test::queue().async(), value).wait();
    std::vector<Bytes> expected(23, value);
    expected.front() = expected.back() = Bytes{};
    CHECK(buffer.read(test::queue()) == expected);
}

TEST_CASE("as<U>() shares the memory") {
    const cleat::Buffer buffer{test::queue(), std::vector<float>(6, 1.0F)};
    CHECK(buffer.as<std::uint32_t>().read(test::queue()) == std::vector<std::uint32_t>(6, 0x3f800000));
    CHECK(buffer.slice(2, 4).as<cleat::float2>().offset() == 1);
    CHECK_ERROR(buffer.as<cleat::float4>(), "24 bytes", "16 bytes");
    CHECK_ERROR(buffer.slice(1, 2).as<cleat::float2>(), "4 bytes", "8 bytes");
}

TEST_CASE("an asynchronous command owns its memory exactly until it is done") {
    const cleat::Queue queue{test::context()};
    const cleat::Buffer<int> buffer{test::context(), 1 << 16};
    Watched data{test::iota<int>(1 << 16)};
    const std::weak_ptr<int> witness = data.witness;
    static_cast<void>(buffer.write(queue.async(), std::move(data)));
    for (int round = 0; round < 8; ++round)
        static_cast<void>(buffer.read(queue.async()));
    CHECK(buffer.read(queue.async(), std::vector<int>(1 << 16)).get() == test::iota<int>(1 << 16));
    CHECK(witness.expired());

    std::vector<int> lent(1 << 16);
    buffer.read(queue.async(), cleat::borrow(lent)).wait();
    CHECK(lent == test::iota<int>(1 << 16));
}

TEST_CASE("access flags reach the driver and are enforced") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer buffer{
        queue, test::iota<int>(4), {.access = cleat::Access::read_only, .host_access = cleat::Access::read_only}};
    CHECK((buffer.info<CL_MEM_FLAGS>() & CL_MEM_READ_ONLY) != 0);
    CHECK(buffer.read(queue) == test::iota<int>(4));
    CHECK_ERROR(buffer.write(queue, test::iota<int>(4)), "host_access");
    CHECK_ERROR(buffer.map(queue), "host_access");
    const auto wrapped = cleat::Buffer<short>::retain(buffer.native());
    CHECK(wrapped.size() == 8);
    CHECK(wrapped.options().access == cleat::Access::read_only);
}

TEST_CASE("a mapping reads and writes, and outlives its buffer and queue") {
    const cleat::Buffer buffer{test::queue(), test::iota<int>(100)};
    {
        const auto view = buffer.slice(10, 5).map(test::queue());
        std::reverse(view.begin(), view.end());
        CHECK_ERROR(view[5], "index 5");
    }
    CHECK(buffer.map_read(test::queue().async()).get()[10] == 14);
    static_cast<void>(buffer.map(test::queue().async()));
    auto whole = buffer.map_write(test::queue());
    std::fill(whole.begin(), whole.end(), 3);
    whole.unmap();
    CHECK_ERROR(whole.size(), "Mapping");
    CHECK(buffer.read(cleat::Queue{test::context()}) == std::vector<int>(100, 3));

    cleat::Mapping<int> survivor;
    {
        const cleat::Queue queue{test::device()};
        survivor = cleat::Buffer{queue, test::iota<int>(1000)}.map(queue);
    }
    CHECK(std::accumulate(survivor.begin(), survivor.end(), 0) == 499500);
}

TEST_CASE("a buffer lives over the user's own memory") {
    std::vector<int> own = test::iota<int>(1024);
    const cleat::Buffer buffer{test::context(), cleat::borrow(own)};
    buffer.slice(0, 2).fill(test::queue(), 9);
    const auto view = buffer.map_read(test::queue());
    CHECK(view.data() == own.data());
    CHECK(own[1] == 9);
    CHECK(own[2] == 2);
}

TEST_CASE("commands keep off what is mapped for writing") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer buffer{queue, test::iota<int>(100)};
    const auto view = buffer.slice(10, 10).map(queue);
    CHECK_ERROR(buffer.fill(queue, 0), "mapped");
    CHECK_ERROR(buffer.read(queue), "mapped");
    CHECK_ERROR(buffer.slice(19, 1).write(queue, std::array{1}), "mapped");
    CHECK_ERROR(buffer.slice(50, 5).copy_to(queue, buffer.slice(6, 5)), "mapped");
    CHECK_ERROR(buffer.slice(15, 10).map_read(queue), "mapped");
    CHECK(buffer.read_at(queue, 20) == 20);
}

TEST_CASE("a map's future is dropped without waiting for later work") {
    const cleat::Queue queue{test::context()};
    const cleat::Buffer buffer{queue, test::iota<int>(8)};
    const cleat::Buffer<int> other{test::context(), 8};
    auto pending = buffer.map(queue.async());
    pending.event().wait();
    const cleat::UserEvent gate{test::context()};
    const cleat::Event held = other.fill(queue.async(gate), 1);
    pending = {};
    gate.complete();
    CHECK(buffer.read(queue) == test::iota<int>(8));
}

TEST_CASE("fill converts a number only where no meaning is lost") {
    const cleat::Buffer<std::uint8_t> bytes{test::context(), 2};
    bytes.fill(test::queue(), 200);
    CHECK_ERROR(bytes.fill(test::queue(), 300), "300", "uchar");
    CHECK_ERROR(bytes.fill(test::queue(), 0.5), "floating-point");
    CHECK(bytes.read_at(test::queue(), 1) == 200);
}
