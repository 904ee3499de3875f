#include "program/source/scratch.hpp"

#include <cleat/cleat.hpp>
#include <cleat/tune.hpp>

#include <set>
#include <sstream>

namespace {

/// WAY 1 does not build, 2 takes other arguments, 3 is wrong, 4 runs more often, and -5 is as it should be.
constexpr const char* ways_source = R"(
    #if WAY == 1
    #error no such way
    #endif
    kernel void go(global int* x
    #if WAY == 2
                   , int more
    #endif
    ) { x[0] += WAY == 3 ? 2 : 1; })";

struct Ways {
    cleat::Buffer<int> x{test::context(), 1}, spare{test::context(), 1};
    int runs = 0;

    cleat::Variant fastest(std::vector<int> ways, cleat::TuneOptions options = {}) {
        options.prepare = [&](const cleat::Queue& queue) { x.fill(queue, 0); };
        options.check = [&](const cleat::Queue& queue) { return x.read_at(queue, 0) == 1; };
        return cleat::tune(
            test::queue(), ways_source, {{"WAY", std::move(ways)}, {.name = "HOST", .values = {7}, .host_only = true}},
            [&](const cleat::Queue& timed, const cleat::Variant& variant) {
                ++runs;
                cleat::Kernel{variant.program(), "go"}(timed, 1, x);
                for (int more = 0; variant["WAY"] == 4 && more < 200; ++more)
                    x.copy_to(timed, spare);
            },
            options);
    }
};

} // namespace

TEST_CASE("tune passes over what does not build, launch or check, and remembers the fastest by name") {
    const scratch::Cache cache;
    Ways ways;
    std::multiset<int> failed;
    const auto note = [&](const cleat::TuneProgress& now) {
        CHECK(now.planned == 5);
        if (!now.failure.empty())
            failed.insert(now.latest["WAY"]);
    };
    const cleat::Variant best = ways.fastest({4, 3, 2, 1, -5, 1}, {.name = "ways", .progress = note});
    CHECK((std::ostringstream{} << best).str() == "WAY=-5 HOST=7");
    CHECK(best.time().count() > 0);
    CHECK(failed == std::multiset{1, 2, 3});
    CHECK_ERROR(best["TYPO"], "TYPO", "WAY=-5");

    SKIP_UNLESS(!std::getenv("CLEAT_CHECK"), "what is learned under CLEAT_CHECK is not kept");
    const int runs = ways.runs;
    const cleat::Variant again = ways.fastest({4, 3, 2, 1, -5}, {.name = "ways"});
    CHECK((again["WAY"] == -5 && again.time() == best.time() && again.program() && ways.runs == runs + 1));
    CHECK(ways.fastest({4, 3, 2, 1, -5}, {.name = "ways", .filter = [](auto& v) { return v["WAY"] == 4; }})["WAY"] ==
          4);
    CHECK(ways.fastest({-5}, {.name = "ways"})["WAY"] == -5);
    CHECK(ways.runs > runs + 2);
}

TEST_CASE("tune says why where nothing works, and refuses bad lists") {
    Ways ways;
    CHECK_ERROR(ways.fastest({1, 2, 3}), "none of the 3", "1 did not build", "no such way",
                "1 did not launch, such as WAY=2", "takes 2 arguments", "1 failed the check, such as WAY=3");
    CHECK_ERROR(ways.fastest({4}, {.filter = [](const cleat::Variant&) { return false; }}), "allows no variant");
    CHECK_ERROR(ways.fastest({}), "WAY", "empty list");
    const auto idle = [](const cleat::Queue&, const cleat::Variant&) {};
    CHECK_ERROR((cleat::tune(test::queue(), "", {{"A B", {1}}}, idle)), "A B", "no identifier");
    CHECK_ERROR((cleat::tune(test::queue(), "", {{"A", {1}}, {"A", {2}}}, idle)), "\"A\" is given twice");
    CHECK_ERROR((cleat::tune(test::queue(), ways_source, {{"WAY", {4}}}, idle)), "no command");
    const cleat::TuneOptions unprepared{.check = [](const cleat::Queue&) { return true; }};
    CHECK_ERROR((cleat::tune(test::queue(), ways_source, {{"WAY", {4}}}, idle, unprepared)), "a check needs a prepare");
}

TEST_CASE("a variant that fails only in the last turns is passed over") {
    const cleat::Buffer<int> x{test::context(), test::runs_on("Oclgrind") ? 1000 : 1 << 20};
    bool is_late = false;
    const auto work = [&](const cleat::Queue& timed, const cleat::Variant& variant) {
        if (std::exchange(is_late, false))
            throw cleat::Error{CL_OUT_OF_RESOURCES, std::to_string(variant["WAY"])};
        x.fill(timed, 0);
    };
    CHECK(cleat::tune(test::queue(), ways_source, {{"WAY", {5, 6, 7}}}, work,
                      {.progress = [&](auto& now) { is_late = now.tried == 3; }})
              .time()
              .count() > 0);
}

TEST_CASE("tune stops at its time limit, once a variant has worked") {
    cleat::TuneProgress last;
    const cleat::Variant best = Ways{}.fastest(
        test::iota(1000, 5), {.time_limit = std::chrono::seconds{0}, .progress = [&](auto& now) { last = now; }});
    CHECK((last.tried == 1 && last.planned == 200 && last.best["WAY"] == best["WAY"]));
}
