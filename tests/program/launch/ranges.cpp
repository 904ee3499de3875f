#include "program/launch/kernels.hpp"

#include <cleat/program/detail/launch/split.hpp>

#include <algorithm>
#include <thread>

TEST_CASE("a range's size, group and offset reach the kernel") {
    const cleat::Kernel shape = test::kernel("shape");
    const auto out = test::filled(6, 0U);
    shape(test::queue(), cleat::Range{8, 6}.group(4, 2).offset(3, 5), out);
    CHECK(out.read(test::queue()) == std::vector<unsigned>{8, 6, 4, 2, 3, 5});
    shape(test::queue(), cleat::Range{9, 5}.round_up().group(4, 2), out);
    CHECK(out.read(test::queue()) == std::vector<unsigned>{12, 6, 4, 2, 0, 0});
    shape(test::queue(), cleat::Range{1009}.round_up(), out);
    CHECK(out.read_at(test::queue(), 0) == 1024);
}

TEST_CASE("a range of zero runs nothing") {
    const auto data = test::filled(4, 1);
    test::kernel("add")(test::queue(), 0, data, 1);
    test::kernel("add")(test::queue().async(), cleat::Range{4, 0}.group(4, 4), data, 1).wait();
    test::kernel("add")(test::queue(), cleat::each(0), cleat::Buffer<int>{test::context(), 0}, 1);
    CHECK(data.read(test::queue()) == std::vector<int>(4, 1));
}

TEST_CASE("a bad group is refused with the sizes") {
    const cleat::Kernel add = test::kernel("add");
    const auto data = test::filled(100, 0);
    const std::size_t limit = test::device().max_group_size();
    CHECK_ERROR(add(test::queue(), cleat::Range{100}.group(64), data, 1), "add", "100", "64", "round_up");
    CHECK_ERROR(add(test::queue(), cleat::Range{limit, 2}.group(limit, 2), data, 1),
                "x2 = " + std::to_string(2 * limit), "over the " + std::to_string(limit), test::device().name());
    CHECK_ERROR((cleat::Range{8, 8}.group(8)), "2 dimensions", "got 1");
    CHECK_ERROR(cleat::Range{8}.group(0), "cannot be 0");
    CHECK_ERROR(add(test::queue(), SIZE_MAX, data, 1), "add", std::to_string(SIZE_MAX));
    CHECK_ERROR(add(test::queue(), {1ULL << 32, 1ULL << 32}, data, 1), "add", "4294967296x4294967296");
    CHECK_ERROR(add(test::queue(), -1, data, 1), "negative");
    CHECK_ERROR(add(test::queue(), cleat::Range{2}.offset(SIZE_MAX), data, 1), "add", "offset");
    CHECK(data.read(test::queue()) == std::vector<int>(100, 0));
}

TEST_CASE("a kernel's required group is the default") {
    const cleat::Kernel fixed = test::kernel("fixed");
    const auto out = test::filled(16, 0U);
    fixed(test::queue(), 16, out);
    CHECK(out.read(test::queue()) == std::vector<unsigned>(16, 8));
    CHECK(fixed.required_group() == cleat::Extent{8});
    CHECK_ERROR(fixed(test::queue(), cleat::Range{16}.group(4), out), "requires", "8x1x1");
    CHECK_ERROR(fixed(test::queue(), cleat::each(13), out), "13", "round_up");
}

TEST_CASE("sub-groups cover a work-group, or are reported missing") {
    const cleat::Kernel add = test::kernel("add");
    using cleat::detail::later::device_max_num_sub_groups; // which Apple's header lacks
    const bool by_extension =
        test::device().has_extension("cl_khr_subgroups") || test::device().has_extension("cl_intel_subgroups");
    if (!by_extension &&
        (test::device().version() < cleat::Version{2, 1} || test::device().info<device_max_num_sub_groups>() == 0)) {
        CHECK_ERROR(add.sub_groups(test::device(), 64), "sub-groups", test::device().name());
    } else {
        const cleat::SubGroups groups = add.sub_groups(test::device(), 64);
        CHECK(groups.size * groups.count >= 64);
    }
}

TEST_CASE("a split covers every item once, in whole groups within the limits") {
    std::mt19937 random{3};
    for (int round = 0; round < 300; ++round) {
        const cleat::detail::GroupPolicy policy{1 + random() % 1024, {1024, 1 + random() % 300, 4}, round % 2 == 0, 2};
        const std::size_t dimensions = 1 + random() % 3;
        const std::size_t widest = std::array<std::size_t, 3>{9000, 300, 30}[dimensions - 1];
        cleat::detail::Grid whole;
        for (std::size_t axis = 0; axis < dimensions; ++axis)
            whole.size[axis] = 1 + random() % widest;
        std::vector<char> visits(cleat::detail::volume(whole.size));
        const cleat::detail::Split split = split_range(whole, policy);
        for (std::size_t index = 0; index < split.count; ++index) {
            const auto& [offset, size, group] = split.grids[index];
            REQUIRE(cleat::detail::volume(group) <= policy.max_size);
            for (std::size_t axis = 0; axis < 3 && group[0] != 0; ++axis)
                REQUIRE((size[axis] % group[axis] == 0 && group[axis] <= policy.max_extent[axis]));
            for (std::size_t row = 0; row < size[1] * size[2]; ++row) {
                const std::size_t y = offset[1] + row % size[1];
                const std::size_t z = offset[2] + row / size[1];
                for (std::size_t x = 0; x < size[0]; ++x)
                    ++visits.at((z * whole.size[1] + y) * whole.size[0] + offset[0] + x);
            }
        }
        REQUIRE(visits == std::vector<char>(visits.size(), 1));
    }
}

TEST_CASE("the split of a huge range keeps its offsets within 31 bits") {
    constexpr std::size_t bulk = std::size_t{1} << 31;
    const cleat::detail::GroupPolicy gpu{1024, {1024, 1024, 64}, false, 132};
    const cleat::detail::Split split = split_range({.size = {bulk + 3, 1, 1}}, gpu);
    REQUIRE(split.count == 2);
    CHECK((split.grids[0].offset[0] == 3 && split.grids[0].size[0] == bulk));
    CHECK((split.grids[1].offset[0] == 0 && split.grids[1].size[0] == 3));
}

TEST_CASE("each() runs every item once, and its event spans the pieces") {
    NEEDS_SIGNATURES();
    const cleat::Queue queue{test::context(), {.profiling = true, .out_of_order = true}};
    const cleat::Kernel visit{cleat::Program{test::context(), R"(
        kernel void visit(global int* out, int width, int height) {
            out[(get_global_id(2) * height + get_global_id(1)) * width + get_global_id(0)] += 1;
        })"},
                              "visit"};
    REQUIRE(cleat::detail::may_split(cleat::detail::Internals::state(visit)));
    const cleat::Extent size = GENERATE(cleat::Extent{10007}, cleat::Extent(3, 4099), cleat::Extent(3, 3, 859));
    const auto out = test::filled(size[0] * size[1] * size[2], 0);
    visit(queue, cleat::each(size), out, size[0], size[1]);
    const cleat::Event ran = visit(queue.async(), cleat::each(size), out, size[0], size[1]);
    CHECK(out.read(queue.async(ran)).get() == std::vector<int>(out.size(), 2));
    SKIP_UNLESS(!test::early_rusticl(), "Rusticl 22 gives placeholder times");
    SKIP_UNLESS(!test::runs_on("Apple"), "its raw times may be ticks");
    CHECK(ran.times().started.count() < static_cast<std::int64_t>(ran.info<CL_PROFILING_COMMAND_START>()));
}

TEST_CASE("each() is one launch for a kernel that could tell") {
    const auto out = test::filled(6, 0U);
    test::kernel("shape")(test::queue(), cleat::each(4099), out);
    CHECK(out.read_at(test::queue(), 0) == 4099);
}

TEST_CASE("threads launch one kernel with their own arguments") {
    NEEDS_SIGNATURES();
    NEEDS_THREADS();
    const cleat::Kernel add = test::kernel("add");
    std::vector<std::vector<int>> results(4);
    std::vector<std::thread> threads;
    for (std::size_t id = 0; id < results.size(); ++id)
        threads.emplace_back([&, id] {
            const cleat::Queue queue{test::context()};
            const cleat::Buffer data{queue, std::vector<int>(4)};
            for (int step = 0; step < 200; ++step)
                add(queue, 4, data, id);
            results[id] = data.read(queue);
        });
    for (std::thread& thread : threads)
        thread.join();
    for (std::size_t id = 0; id < results.size(); ++id)
        CHECK(results[id] == std::vector<int>(4, 200 * static_cast<int>(id)));
}

TEST_CASE("a buffer may be dropped after its launch, and another queue sees a write") {
    NEEDS_SIGNATURES();
    const cleat::Queue other{test::context()};
    const cleat::Kernel saxpy = test::kernel("saxpy");
    const auto y = test::filled(1000, 0.0F);
    for (int round = 1; round <= 10; ++round)
        saxpy(other, 1000, 1, test::filled(1000, static_cast<float>(round)), y);
    CHECK(y.read(other) == std::vector<float>(1000, 55.0F));
}

TEST_CASE("a kernel that declares too much local memory is an error") {
    SKIP_UNLESS(test::personality() != "clvk", "cleat leaves this to clvk, and the PoCL that acts as clvk would abort");
    // Some compilers refuse it themselves.
    const auto run = [] {
        const cleat::Program program{test::context(), R"(
            kernel void greedy(global int* out) {
                local int tile[1 << 24];
                tile[out[0]] = 1;
                barrier(CLK_LOCAL_MEM_FENCE);
                out[0] = tile[out[1]];
            })"};
        cleat::Kernel{program, "greedy"}(test::queue(), 1, test::filled(2, 0));
    };
    CHECK_THROWS_AS(run(), cleat::Error);
}

TEST_CASE("each() splits a kernel beside one that uses local memory, saved or not, and the log says why not") {
    NEEDS_SIGNATURES(); // or the log names every kernel
    const test::LogCapture log;
    const cleat::Program built{test::context(), R"(
        #define CAT(a, b) a##b
        kernel void plain(global int* out) { out[CAT(get_, global_id)(0)] += 1; }
        kernel void grouped(global int* out) {
            local int first;
            if (get_local_id(0) == 0)
                first = get_global_size(0);
            barrier(CLK_LOCAL_MEM_FENCE);
            out[get_global_id(0)] = first;
        })"};
    const cleat::Program program =
        GENERATE(false, true) ? built
                              : cleat::Program::deserialize(test::context(), built.serialize({.source = false}));
    const auto out = test::filled(1031, 0);
    const cleat::Kernel plain{program, "plain"};
    plain(test::queue(), cleat::each(1031), out);
    CHECK(out.read(test::queue()) == std::vector<int>(1031, 1));
    CHECK(cleat::detail::may_split(cleat::detail::Internals::state(plain)));
    cleat::Kernel{program, "grouped"}(test::queue(), cleat::each(1031), out);
    CHECK(out.read(test::queue()) == std::vector<int>(1031, 1031));
    CHECK(log.holds("kernel \"grouped\": each() does not split it, as it can reach"));
    CHECK_FALSE(log.holds("kernel \"plain\""));
}

TEST_CASE("a bound kernel follows a range that it is given by reference") {
    const auto data = test::filled(4, 0);
    cleat::Range range{1};
    std::size_t count = 1;
    cleat::Arguments arguments;
    const auto by_range = test::kernel("add").bind(std::ref(range), data, 1);
    const auto by_count =
        cleat::TypedKernel<cleat::Buffer<int>, int>{test::kernel("add")}.bind(std::cref(count), data, 10);
    const auto by_list = test::kernel("add").bind(2, std::ref(arguments));
    range = 4;
    count = 3;
    arguments.add(data).add(100);
    by_range(test::queue());
    by_count(test::queue());
    by_list(test::queue());
    CHECK(data.read(test::queue()) == std::vector{111, 111, 11, 1});
}
