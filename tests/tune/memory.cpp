// What tune remembers from one call to the next.
#include "program/source/scratch.hpp"

#include <cleat/cleat.hpp>
#include <cleat/tune.hpp>

#include <map>
#include <set>

namespace {

/// STEP 2 is far faster than STEP 1 and STEP 3.
struct Steps {
    cleat::Buffer<int> x{test::context(), 1}, spare{test::context(), 1};
    std::set<int> ran;
    std::function<void(int)> meanwhile = [](int) {};

    int fastest(cleat::TuneOptions options) {
        ran.clear();
        options.prepare = [&](const cleat::Queue& queue) { x.fill(queue, 0); };
        const auto work = [&](const cleat::Queue& timed, const cleat::Variant& variant) {
            ran.insert(variant["STEP"]);
            meanwhile(variant["STEP"]);
            x.fill(timed, variant["STEP"]);
            for (int more = 0; variant["STEP"] != 2 && more < 200; ++more)
                x.copy_to(timed, spare);
        };
        return cleat::tune(test::queue(), "kernel void k(global int* x) { *x = STEP; }", {{"STEP", {1, 2, 3}}}, work,
                           options)["STEP"];
    }
};

/// Returns the files that a crash during this step would leave in the cache.
std::map<std::filesystem::path, std::string> files_during(int step, const scratch::Cache& cache,
                                                          const std::string& name) {
    std::map<std::filesystem::path, std::string> files;
    Steps steps;
    steps.meanwhile = [&](int now) {
        if (now == step && files.empty())
            for (const std::filesystem::path& file : cache.files())
                files[file] = scratch::read(file);
    };
    steps.fastest({.name = name});
    return files;
}

} // namespace

#define NEEDS_MEMORY() SKIP_UNLESS(!std::getenv("CLEAT_CHECK"), "what is learned under CLEAT_CHECK is not kept")

TEST_CASE("a search that was cut short or narrowed serves only a call that asks for no more") {
    NEEDS_MEMORY();
    const scratch::Cache cache;
    cleat::TuneOptions limited{.name = "steps"};
    if (GENERATE(false, true))
        limited.time_limit = std::chrono::seconds{0};
    else
        limited.filter = [](const cleat::Variant& variant) { return variant["STEP"] != 2; };
    Steps steps;
    const int slower = steps.fastest(limited);
    CHECK(slower != 2);
    CHECK(steps.fastest(limited) == slower);
    CHECK(steps.ran.empty());
    CHECK(steps.fastest({.name = "steps"}) == 2);
    CHECK(steps.fastest({.name = "steps"}) == 2);
    CHECK(steps.ran.empty());
    CHECK((steps.fastest(limited) == 2) == !limited.filter);
}

TEST_CASE("a remembered winner is checked, and a later search builds no variant that was clearly slower") {
    NEEDS_MEMORY();
    const scratch::Cache cache;
    Steps steps;
    const auto refuse = [&](int step) {
        return [&, step](const cleat::Queue& queue) { return steps.x.read_at(queue, 0) != step; };
    };
    CHECK(steps.fastest({.name = "steps"}) == 2);
    CHECK(steps.fastest({.name = "steps", .check = refuse(1)}) == 2);
    CHECK(steps.ran == std::set{2});
    CHECK(steps.fastest({.name = "steps", .check = refuse(2)}) != 2);

    // The builds run ahead of the timing, so only the later ones of many can be left out.
    std::set<int> ran;
    const auto work = [&](const cleat::Queue& timed, const cleat::Variant& variant) {
        ran.insert(variant["SIZE"]);
        for (int copy = 0; copy < (variant["SIZE"] == 0 ? 1 : 200); ++copy)
            steps.x.copy_to(timed, steps.spare);
    };
    const std::vector<cleat::Choices> sizes{{.name = "SIZE", .values = test::iota(6, 0), .host_only = true}};
    const auto is_first_or_last = [](const cleat::Variant& variant) { return variant["SIZE"] % 5 == 0; };
    const char* const source = "kernel void k(global int* x) { *x = 1; }";
    static_cast<void>(cleat::tune(test::queue(), source, sizes, work, {.name = "sizes", .filter = is_first_or_last}));
    ran.clear();
    CHECK(cleat::tune(test::queue(), source, sizes, work, {.name = "sizes"})["SIZE"] == 0);
    CHECK(ran == std::set{0, 1, 2, 3, 4});
}

TEST_CASE("a variant during which a process ended is named and passed over, until its file is deleted") {
    const scratch::Cache cache;
    const std::string name = GENERATE("", "steps");
    const auto files = files_during(2, cache, name);
    CHECK((!name.empty() || cache.files().empty()));
    for (const std::filesystem::path& file : cache.files())
        std::filesystem::remove(file);
    for (const auto& [file, bytes] : files) {
        scratch::write(file, bytes);
        std::filesystem::permissions(file, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
    }

    Steps steps;
    const test::LogCapture log;
    std::string failure;
    CHECK(steps.fastest({.name = name, .progress = [&](auto& now) { failure += now.failure; }}) != 2);
    CHECK(steps.ran == std::set{1, 3});
    CHECK(log.holds("passes over STEP=2: an earlier run crashed"));
    CHECK(steps.fastest({.name = name}) != 2);
    CHECK_FALSE(steps.ran.contains(2));
    CHECK_ERROR(steps.fastest({.name = name, .filter = [](auto& variant) { return variant["STEP"] == 2; }}),
                "1 did not end in an earlier run, such as STEP=2");

    for (const std::filesystem::path& file : cache.files())
        if (scratch::holds(failure, file.filename().string()))
            std::filesystem::remove(file);
    CHECK(steps.fastest({.name = name}) == 2);
}

TEST_CASE("a variant that another search is trying, or whose work threw, has not crashed") {
    const scratch::Cache cache;
    Steps outer, inner;
    outer.meanwhile = [&](int step) {
        if (step != 2)
            return;
        CHECK(inner.fastest({}) == 2);
        throw std::runtime_error{"not an Error"};
    };
    CHECK_THROWS_AS(outer.fastest({}), std::runtime_error);
    CHECK(inner.fastest({}) == 2);
}
