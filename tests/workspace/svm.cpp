#include "workspace/support.hpp"

using cleat::SvmLevel;
using test::Ints;

#define NEEDS_SVM(level) SKIP_UNLESS(cleat::svm_level(test::device()) >= (level), "the device lacks this level of SVM")

TEST_CASE("SVM is written, mapped, passed to kernels and read") {
    const SvmLevel level = GENERATE(SvmLevel::coarse, SvmLevel::fine, SvmLevel::atomics);
    NEEDS_SVM(level);
    const cleat::Queue& queue = test::queue();
    const cleat::SvmBuffer memory{queue, Ints{1, 2, 3}, level};
    CHECK(memory.level() == level);
    memory.map(queue)[0] = 5;
    const cleat::TypedKernel<int, cleat::Buffer<int>> add{test::kernel("add")};
    add(queue, 3, 10, memory);
    CHECK(memory.read(queue) == Ints{15, 12, 13});
    CHECK(memory.map_read(queue).data() == memory.native());

    // The same parameter takes a buffer afterwards.
    const cleat::Buffer buffer{queue, Ints{1}};
    add(queue, 1, 1, buffer);
    CHECK(buffer.read(queue) == Ints{2});

    const cleat::SvmBuffer<int> other{test::context(), 3, level};
    other.fill(queue, 4);
    CHECK(other.map_read(queue)[2] == 4);
    memory.copy_to(queue, other);
    Ints host(3);
    other.read(queue, host);
    CHECK(host == Ints{15, 12, 13});
}

TEST_CASE("fine-grained SVM needs no mapping") {
    NEEDS_SVM(SvmLevel::fine);
    const cleat::SvmBuffer<int> memory{test::context(), 4, SvmLevel::fine};
    std::iota(memory.span().begin(), memory.span().end(), 0);
    test::kernel("add")(test::queue().async(), 4, 2, memory).wait();
    CHECK(Ints(memory.native(), memory.native() + 4) == test::iota(4, 2));
}

TEST_CASE("a kernel follows the host's pointers into SVM") {
    NEEDS_SVM(SvmLevel::coarse);
    struct Node {
        Node* next;
        cl_long value;
    };
    const cleat::SvmBuffer<Node> list{test::context(), 4};
    {
        const auto nodes = list.map_write(test::queue());
        nodes[0] = {&nodes[3], 1};
        nodes[1] = {&nodes[1], 20};
        nodes[2] = {nullptr, -1};
        nodes[3] = {&nodes[1], 300};
    }
    std::vector<cl_long> sum(1);
    test::kernel("walk")(test::queue(), 1, list, cleat::out(sum));
    CHECK(sum[0] == 321);

    const cleat::SvmBuffer<int> nothing{test::context(), 0};
    nothing.fill(test::queue(), 1);
    CHECK(nothing.map(test::queue()).empty());
    CHECK(nothing.read(test::queue().async()).get().empty());
    test::kernel("total")(test::queue(), 1, nothing, 0, cleat::out(sum));
    CHECK(sum[0] == 0);
}

TEST_CASE("SVM fills with an element of any size") {
    NEEDS_SVM(SvmLevel::coarse);
    using Triple = std::array<int, 3>;
    const cleat::SvmBuffer<Triple> memory{test::context(), 7};
    memory.fill(test::queue(), {1, 2, 3});
    CHECK(memory.read(test::queue()) == std::vector<Triple>(7, {1, 2, 3}));
}

template <class From, class To>
constexpr bool copies = requires(const From& from, const To& to) {
    from.copy_to(test::queue(), to);
};
static_assert(copies<cleat::SvmBuffer<int>, cleat::SvmBuffer<int>>);
static_assert(!copies<cleat::SvmBuffer<int>, cleat::Buffer<int>> && !copies<cleat::Buffer<int>, cleat::SvmBuffer<int>>);
static_assert(!std::is_copy_constructible_v<cleat::Mapping<int>>);

TEST_CASE("SVM converts a fill value as a buffer does") {
    NEEDS_SVM(SvmLevel::coarse);
    const cleat::SvmBuffer<cleat::half> halves{test::context(), 2};
    halves.fill(test::queue(), 1.5f);
    CHECK(static_cast<float>(halves.read_at(test::queue(), 1)) == 1.5f);
    const cleat::SvmBuffer<int> ints{test::context(), 2};
    CHECK_ERROR(ints.fill(test::queue(), 0.5), "floating-point");
}

TEST_CASE("SVM commands chain across queues, and the memory may be dropped meanwhile") {
    NEEDS_SVM(SvmLevel::coarse);
    const cleat::Queue other{test::context()};
    constexpr std::size_t n = 100'000;
    cleat::SvmBuffer<int> memory{test::context(), n};
    test::Gate gate;
    const cleat::Event sent = memory.write(other.async(gate), test::iota(n, 0));
    const cleat::Event ran = test::kernel("add")(test::queue().async(sent), n, 7, memory);
    auto values = memory.read(other.async(ran));
    auto mapped = memory.map_read(other.async());
    memory.reset();
    gate.open();
    CHECK((values.get() == test::iota(n, 7)));
    CHECK(mapped.get()[1] == 8);
}

TEST_CASE("misused SVM says why") {
    NEEDS_SVM(SvmLevel::coarse);
    const cleat::Kernel add = test::kernel("add");
    const cleat::SvmBuffer<int> memory{test::queue(), Ints{1, 2}};
    CHECK_ERROR(memory.write(test::queue(), Ints(3)), "2 elements", "has 3");
    CHECK_ERROR(memory.span(), "map()");
    CHECK_ERROR(memory.copy_to(test::queue(), memory), "itself");
    CHECK_ERROR(add(test::queue(), 1, 1, cleat::SvmBuffer<float>{test::context(), 1}), "SvmBuffer<float>");
    CHECK_ERROR(add(test::queue(), 1, 1, cleat::SvmBuffer<int>{}), "argument 2", "empty");
    CHECK_ERROR((cleat::SvmBuffer<int>{test::context(), SIZE_MAX / 2}), "over the limit");
    CHECK_ERROR((cleat::SvmBuffer<int>{test::context(), 1, SvmLevel::none}), "cannot be none");

    const cleat::SvmBuffer<int> foreign{cleat::Context{test::device()}, 1};
    CHECK_ERROR(add(test::queue(), 1, 1, foreign), "argument 2", "context");
    CHECK_ERROR(foreign.fill(test::queue(), 1), "context");
    {
        const auto view = memory.map_read(test::queue());
        CHECK_ERROR(add(test::queue(), 2, 1, memory), "argument 2", "mapped");
    }
    add(test::queue(), 2, 1, memory);
    CHECK(memory.read(test::queue()) == Ints{2, 3});
}
