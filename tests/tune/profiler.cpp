#include "program/source/scratch.hpp"

#include <cleat/cleat.hpp>
#include <cleat/tune.hpp>

#include <cmath>
#include <sstream>

TEST_CASE("a Profiler adds up each kernel and each kind of transfer while it lives") {
    CHECK_ERROR(cleat::Profiler{test::queue()}, "Profiler", ".profiling = true");
    const cleat::Queue queue{test::context(), {.profiling = true}};
    if (test::early_rusticl()) {
        CHECK_ERROR(cleat::Profiler{queue}, "Profiler", "does not time commands");
        return;
    }
    const cleat::Kernel advance{
        cleat::Program{test::context(), "kernel void advance(global int* x) { ++x[get_global_id(0)]; }"}, "advance"};
    const cleat::Buffer x{queue, std::vector<int>(1009)};
    const cleat::Profiler profiler{queue};
    advance(queue, cleat::each(1009), x);
    const cleat::Event timed = x.fill(queue.async(), 0);
    const cleat::Profiler later{queue};
    advance(queue, cleat::tuned(1), x);
    static_cast<void>(x.read(queue));

    const std::vector<cleat::CommandTotal> totals = profiler.totals();
    REQUIRE(totals.size() == 3);
    CHECK(std::is_sorted(totals.begin(), totals.end(), [](auto& a, auto& b) { return a.time > b.time; }));
    for (const cleat::CommandTotal& total : totals) {
        CAPTURE(total.name);
        CHECK(total.count == (total.name == "advance" ? 2 : 1));
        CHECK(total.items == (total.name == "advance" ? 1010 : 0));
        CHECK(total.bytes == (total.name == "advance" ? 0 : 4036));
        CHECK((total.name != "fill a buffer" || total.time == timed.duration()));
    }
    CHECK(cleat::CommandTotal{.time = std::chrono::milliseconds{2}, .bytes = 10}.rate() == 5000);
    CHECK(later.totals().size() == 2);
    const std::string table = (std::ostringstream{} << profiler).str();
    CHECK((scratch::holds(table, "\nadvance                 2") && scratch::holds(table, "B/s\n")));
}

TEST_CASE("a Profiler prints a slow rate in a unit that shows its digits") {
    SKIP_UNLESS(!test::early_rusticl(), "Rusticl 22 does not time commands");
    const cleat::Queue queue{test::context(), {.profiling = true}};
    const cleat::Program program{
        test::context(), "kernel void slow(global volatile int* x) { for (int k = 0; k < 30000; ++k) *x = k; }"};
    const cleat::Profiler profiler{queue};
    cleat::Kernel{program, "slow"}(queue, 1, cleat::Buffer<int>{test::context(), 1});
    const std::string table = (std::ostringstream{} << profiler).str();
    CAPTURE(table);
    std::istringstream row{table.substr(table.find("\nslow") + 5)};
    double count = 0, total = 0, mean = 0, rate = 0;
    std::string unit;
    row >> count >> total >> mean >> rate >> unit;
    CHECK((rate >= 1 && rate <= 1000));
    const double scale = unit == "items/s" ? 1 : unit == "k" ? 1e3 : 1e6;
    CHECK(std::abs(rate * scale / profiler.totals().at(0).rate() - 1) < 1e-3);
}
