// The items `warn` and `skip=` of CLEAT_CHECK.
#include "checked.hpp"

#include <cmath>
#include <thread>

using test::Floats;

namespace {

std::size_t times_in(const test::LogCapture& log, std::string_view part) {
    const std::string text = log.text();
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != text.npos; at = text.find(part, at + 1))
        ++count;
    return count;
}

} // namespace

TEST_CASE("with warn, each finding is printed once with its launch, and the program goes on") {
    const test::Checked on{test::checked_context("NaN, warn")};
    const cleat::Buffer x{on.queue, Floats(4)};
    const test::LogCapture log;
    on.poke(on.queue, 1, x, 0, 1);
    on.poke(on.queue, 1, x, 1, NAN);
    on.poke(on.queue, 1, x, 2, NAN);
    CHECK(log.holds("launch 2 of kernel \"poke\", argument 1 (global float* out): wrote a NaN to element 1 of 4"));
    CHECK(times_in(log, "NaN") == 1);
    CHECK(std::isnan(x.read_at(on.queue, 2)));

    const cleat::UserEvent gate{on.context};
    const cleat::Event late = cleat::Kernel{on.program, "poke"}(on.queue.async(gate), 1, x, 4, 1);
    gate.complete();
    late.wait();
    CHECK(log.holds("launch 4 of kernel \"poke\", argument 1 (global float* out): wrote element 4 of 4"));

    cleat::generate(on.queue, x, "sqrt(-1.0f - i)");
    CHECK(log.holds("launch 1 of generate"));

    NEEDS_THREADS();
    const cleat::Buffer counts{on.queue, std::vector<int>(2)};
    const auto overrun = [&] {
        for (int round = 0; round < 10; ++round)
            on.bump(on.queue, 1, counts, 2);
    };
    std::thread other{overrun};
    overrun();
    other.join();
    CHECK(times_in(log, "kernel \"bump\"") == 1);
}

TEST_CASE("a skipped kernel or algorithm runs unchecked, and the others are checked") {
    const test::Checked on{test::checked_context("skip=rat+poke,nan,skip=generate+bump")};
    const cleat::Buffer<float> x{on.context, 4};
    const test::LogCapture log;
    on.poke(on.queue, 1, x, 0, NAN);
    cleat::generate(on.queue, x.slice(1, 3), "i == 0 ? NAN : i");
    const Floats values = x.read(on.queue);
    CHECK((std::isnan(values[0]) && std::isnan(values[1]) && values[3] == 2));
    CHECK(log.text().find("nothing has written") == std::string::npos);
    CHECK_ERROR(on.ratio(on.queue, 1, x, cleat::Buffer<cleat::float3>{on.context, 1}), "kernel \"ratio\"", "NaN");
}

TEST_CASE("a skipped launch and a checked launch that change one element lose nothing") {
    NEEDS_THREADS();
    const cleat::Context context = test::checked_context("skip=plain");
    const cleat::Program program{context, R"(
        kernel void plain(global int* count) { atomic_inc(count); }
        kernel void guarded(global int* count) { atomic_inc(count); })"};
    const cleat::Queue queue{context};
    const cleat::Buffer count{queue, std::vector{0}};
    const auto bump_often = [&](const char* name) {
        const cleat::Queue own{context};
        const cleat::Kernel kernel{program, name};
        for (int round = 0; round < 200; ++round)
            kernel(own, 1, count);
    };
    std::thread other{bump_often, "plain"};
    bump_often("guarded");
    other.join();
    CHECK(count.read_at(queue, 0) == 400);
}

TEST_CASE("a list with an unknown item is refused") {
    for (const char* list : {"nan,wran", "skip=", "skip", "0,warn"})
        CHECK_ERROR(test::checked_context(list), list, "nan,warn,skip=");
}
