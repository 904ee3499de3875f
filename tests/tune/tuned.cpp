#include "program/source/scratch.hpp"

#include <cleat/cleat.hpp>

#include <thread>

namespace {

constexpr const char* counting_source = R"(
    #define AT (get_global_id(1) * width + get_global_id(0))
    kernel void count(global int* x, int width) { x[AT] = 3 * x[AT] % 1001 + 1; }
    kernel void bounded(global int* x, int width) { if (get_global_id(0) < width) x[AT] = 3 * x[AT] % 1001 + 1; }
    kernel void sized(global int* x, int width) { x[AT] = 3 * x[AT] % 1001 + (get_global_size(0) == width); }
    kernel void grouped(global int* x, local int* unused) { x[get_global_id(0)] = get_local_size(0); }
    __attribute__((reqd_work_group_size(2, 1, 1))) kernel void pairs(global int* x) { x[get_global_id(0)] = get_local_size(0); })";

cleat::Kernel counting(const char* name) {
    static const cleat::Program program{test::context(), counting_source, {.cache = false}};
    return {program, name};
}

/// What so many launches make of a value. One that is added, lost or out of order shows.
int after_steps(int steps, int value = 0) { return steps == 0 ? value : after_steps(steps - 1, 3 * value % 1001 + 1); }

/// Launches until the log says that it has settled, and returns how many that took.
int launches_to_settle(const std::function<void()>& launch) {
    const test::LogCapture log;
    int launches = 0;
    for (; launches < 200 && !log.holds("tuned() settles") && !log.holds("tuned() remembers"); ++launches) {
        launch();
        test::queue().finish();
    }
    return launches;
}

} // namespace

#define NEEDS_TIMES() SKIP_UNLESS(!test::early_rusticl(), "Rusticl 22 does not time commands")

TEST_CASE("each tuned launch runs once and in order, on any queue and in any form") {
    const cleat::Kernel count = counting("count");
    int height = 1;
    for (const cleat::QueueOptions& options : {cleat::QueueOptions{}, {.profiling = true}, {.out_of_order = true}}) {
        const cleat::Queue queue{test::context(), options};
        height *= 2; // a size of its own, which has yet to settle
        const cleat::Buffer<int> x = cleat::Pool{queue}.allocate<int>(16 * height);
        const cleat::Range range = cleat::tuned(16, height);
        for (int round = 0; round < 4; ++round) {
            x.fill(queue, round);
            count(queue, range, x, 16);
            count.bind(range, x, 16)(queue);
            const cleat::Event third = count(queue.async(), range, cleat::Arguments{}.add(x).add(16));
            CHECK(x.read(queue.async(count(queue.async(third), range, x, 16))).get() ==
                  std::vector(x.size(), after_steps(4, round)));
        }
    }
}

TEST_CASE("a size that no shape divides gets exactly its work-items, or whole groups if asked") {
    constexpr int width = 6, height = 3;
    const cleat::Buffer x{test::queue(), std::vector(width * height + 8, 0)};
    for (int round = 0; round < 3; ++round) {
        counting("count")(test::queue(), cleat::tuned(width, height - 1).offset(0, 1), x, width);
        counting("sized")(test::queue(), cleat::tuned(width, height), x, width);
        counting("bounded")(test::queue(), cleat::tuned(width).round_up(), x, width);
    }
    std::vector expected(width * height, after_steps(6));
    expected.resize(x.size());
    CHECK(x.read(test::queue()) == expected);
}

TEST_CASE("a kernel with a group or local memory of its own is launched plainly, in the range's group") {
    const cleat::Buffer<int> x{test::context(), 64};
    const test::LogCapture log;
    counting("pairs")(test::queue(), cleat::tuned(64), x);
    CHECK(x.read_at(test::queue(), 63) == 2);
    counting("grouped")(test::queue(), cleat::tuned(64), x, cleat::Local<int>{1});
    CHECK((log.holds("\"grouped\": tuned() launches it plainly") || test::early_rusticl()));
    counting("grouped")(test::queue(), cleat::tuned(64).group(8), x, cleat::Local<int>{1});
    CHECK(x.read_at(test::queue(), 63) == 8);
    CHECK_ERROR(counting("pairs")(test::queue(), cleat::tuned(64).group(8), x), "requires work-groups of 2");
    counting("count")(test::queue(), cleat::tuned(0, 5), x, 1);
    CHECK(x.read_at(test::queue(), 0) > 0);
}

TEST_CASE("the range's group is the one to beat, and has a search of its own") {
    NEEDS_TIMES();
    const cleat::Queue& queue = test::queue();
    const cleat::Program program{test::context(),
                                 R"(
        kernel void report(global volatile int* x, int quick) {
            for (int k = 0; k < 30000 && get_global_id(0) == 0 && get_local_size(0) != quick; ++k)
                x[1] = k;
            x[0] = get_local_size(0);
        })",
                                 {.cache = false}};
    const cleat::Kernel report{program, "report"};
    const cleat::Buffer<int> x{test::context(), 2};
    const auto settled_group = [&](int given, int quick) {
        const auto launch = [&] { report(queue, cleat::tuned(96).group(given), x, quick); };
        launch();
        CHECK(x.read_at(queue, 0) == given);
        CHECK(launches_to_settle(launch) < 200);
        launch();
        return x.read_at(queue, 0);
    };
    CHECK(settled_group(3, 3) == 3);
    CHECK(settled_group(6, 96) == 96);
    CHECK_ERROR(report(queue, cleat::tuned(96).group(7), x, 0), "does not divide", "round_up");
}

TEST_CASE("a tuned launch does not block behind a user event") {
    const cleat::Queue queue{test::context()};
    const cleat::Buffer x{queue, std::vector(4, 0)};
    const cleat::UserEvent gate{test::context()};
    const cleat::Event held = counting("count")(queue.async(gate), cleat::tuned(4), x, 4);
    counting("count")(queue, cleat::tuned(4), x, 4);
    CHECK(held.status() != cleat::EventStatus::complete);
    gate.complete();
    CHECK(x.read(queue) == std::vector(4, after_steps(2)));
}

TEST_CASE("threads tune one kernel at once") {
    NEEDS_THREADS();
    const cleat::Buffer x{test::queue(), std::vector(8, 0)};
    const auto run = [&] {
        for (int round = 0; round < 40; ++round)
            counting("count")(test::queue(), cleat::tuned(8), x, 8);
    };
    std::thread other{run};
    run();
    other.join();
    CHECK(x.read(test::queue()) == std::vector(8, after_steps(80)));
}

TEST_CASE("another thread's commands never run beside a trial") {
    NEEDS_THREADS();
    const cleat::Program program{test::context(),
                                 R"(
        kernel void slow(global volatile int* x) {
            const int old = x[0];
            for (int k = 0; k < 20000 && get_global_id(0) == 0; ++k)
                x[1] = k;
            if (get_global_id(0) == 0)
                x[0] = old + 1;
        })",
                                 {.cache = false}};
    const cleat::Buffer x{test::queue(), std::vector(2, 0)};
    const auto run = [&](bool tunes) {
        const cleat::Kernel slow{program, "slow"};
        for (int round = 0; round < 600; ++round) {
            slow(test::queue(), tunes ? cleat::tuned(2) : 2, x);
            if (round % 10 == 0)
                test::queue().finish();
        }
    };
    std::thread other{run, false};
    run(true);
    other.join();
    CHECK(x.read_at(test::queue(), 0) == 1200);
}

TEST_CASE("a size that no shape suits teaches nothing about those like it") {
    NEEDS_TIMES();
    const cleat::Buffer x{test::queue(), std::vector(2048, 0)};
    CHECK(launches_to_settle([&] { counting("sized")(test::queue(), cleat::tuned(1031), x, 1031); }) == 200);
    CHECK(launches_to_settle([&] { counting("sized")(test::queue(), cleat::tuned(2000), x, 2000); }) < 80);
}

TEST_CASE("sizes that are alike settle together, and the disk cache keeps that unless it is damaged or off") {
    NEEDS_TIMES();
    SKIP_UNLESS(!std::getenv("CLEAT_CHECK"), "what is learned under CLEAT_CHECK is not kept");
    const scratch::Cache cache;
    const cleat::Buffer<int> x{test::context(), 64};
    x.fill(test::queue(), 0);
    const auto launches_of_new_program = [&](const char* flags = "") {
        const cleat::Kernel count{
            cleat::Program{test::context(), "kernel void k(global int* x) { ++x[get_global_id(0) % 64]; }", flags},
            "k"};
        return launches_to_settle(
            [&, turn = 0]() mutable { count(test::queue(), cleat::tuned(5 + turn++ % 2 * 3), x); });
    };
    const auto learns = [](int launches) { return launches > 2 && launches < 80; };
    CHECK(learns(launches_of_new_program()));
    CHECK(launches_of_new_program() == 1);
    for (const auto& file : cache.files())
        if (std::string bytes = scratch::read(file); scratch::holds(bytes, "groups for"))
            scratch::write(file, bytes.replace(bytes.find(" -1 "), 4, " -2 "));
    CHECK(learns(launches_of_new_program()));
    CHECK(launches_of_new_program() == 1);
    CHECK(learns(launches_of_new_program("-DOTHER")));
    const test::ScopedVariable off{"CLEAT_CACHE", "off"};
    CHECK(learns(launches_of_new_program()));
}

TEST_CASE("a kernel's classes of size share one cache entry, and a launch does not go through the cache's folder") {
    NEEDS_TIMES();
    SKIP_UNLESS(!std::getenv("CLEAT_CHECK"), "what is learned under CLEAT_CHECK is not kept");
    const scratch::Cache cache;
    const cleat::Buffer x{test::queue(), std::vector(8, 0)};
    const auto new_kernel = [] {
        return cleat::Kernel{cleat::Program{test::context(), "kernel void k(global int* x) { ++x[get_global_id(0)]; }"},
                             "k"};
    };
    const auto launches = [&](const cleat::Kernel& kernel, int size) {
        return launches_to_settle([&] { kernel(test::queue(), cleat::tuned(size), x); });
    };
    const cleat::Kernel first = new_kernel(), second = new_kernel(), later = new_kernel();
    const std::size_t programs = cache.files().size();
    // Going through the folder would remove this leftover.
    const std::filesystem::path leftover = cache.write("cleat-0123456789abcdef.program.1-1.tmp", "");
    std::filesystem::last_write_time(leftover, std::filesystem::file_time_type::clock::now() - std::chrono::hours{2});

    CHECK(launches(first, 2) > 2);
    CHECK(launches(second, 4) > 2);
    CHECK(launches(first, 8) > 2);
    CHECK(std::filesystem::exists(leftover));
    CHECK(cache.files().size() == programs + 2);
    for (const int size : {2, 4, 8})
        CHECK(launches(later, size) == 1);
}

TEST_CASE("a large prime is split from its first tuned launch on") {
    SKIP_UNLESS(!test::runs_on("Oclgrind"), "a million work-items take Oclgrind too long");
    constexpr int prime = 1'048'583;
    const cleat::Queue queue{test::context(), {.profiling = true}};
    const cleat::Buffer x{queue, std::vector(prime, 0)};
    const cleat::Event ran = counting("count")(queue.async(), cleat::tuned(prime), x, prime);
    CHECK(x.read(queue) == std::vector(prime, 1));
    NEEDS_TIMES();
    SKIP_UNLESS(!test::runs_on("Apple"), "its raw times may be ticks");
    CHECK(ran.times().started.count() < static_cast<std::int64_t>(ran.info<CL_PROFILING_COMMAND_START>()));
}

TEST_CASE("where the driver does not time commands, tuned learns nothing") {
    SKIP_UNLESS(test::early_rusticl(), "this driver times commands");
    const cleat::Buffer x{test::queue(), std::vector(300, 0)};
    CHECK(launches_to_settle([&] { counting("count")(test::queue(), cleat::tuned(300), x, 300); }) == 200);
    CHECK(x.read(test::queue()) == std::vector(300, after_steps(200)));
}
