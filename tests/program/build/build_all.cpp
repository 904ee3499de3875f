#include "program/build/common.hpp"

#include <cleat/program/build_all.hpp>

#include <thread>

namespace {

std::vector<std::string> numbered_texts(int count) {
    std::vector<std::string> texts;
    for (const int number : test::iota<int>(static_cast<std::size_t>(count)))
        texts.push_back("kernel void k(global int* out) { *out = BASE + " + std::to_string(number) + "; }");
    return texts;
}

} // namespace

TEST_CASE("build_all returns the programs in order, and counts them on the calling thread") {
    const scratch::Cache cache;
    const std::vector<std::string> texts = numbered_texts(3);
    std::vector<std::size_t> counts;
    const auto note = [&, caller = std::this_thread::get_id()](std::size_t done, std::size_t total) {
        counts.push_back(total == 3 && std::this_thread::get_id() == caller ? done : 0);
    };
    const std::vector<cleat::Program> all = cleat::build_all(test::context(), texts, {.flags = "-DBASE=10"}, note);
    CHECK(counts == std::vector<std::size_t>{1, 2, 3});
    REQUIRE(all.size() == 3);
    for (const int index : {0, 1, 2})
        CHECK(building::output<int>(all[static_cast<std::size_t>(index)], "k") == 10 + index);

    const std::vector<cleat::Source> sources{texts.begin(), texts.end()};
    CHECK(cleat::build_all(test::context(), sources, {.flags = "-DBASE=10"}).at(2).from_cache());
    CHECK_FALSE(cleat::build_all(test::context(), {sources[0]}, {"-DBASE=10", false}).at(0).from_cache());
    CHECK(cleat::build_all(test::context(), {}, {}, note).empty());
    CHECK(counts.size() == 3);
    CHECK_ERROR(cleat::build_all(cleat::Context{}, sources), "Context", "empty");
}

TEST_CASE("build_all throws for the first source that fails, or what its callback throws") {
    const std::vector<cleat::Source> sources{"kernel void k() {}", "#error first", "#error second"};
    CHECK_THROWS_AS(cleat::build_all(test::context(), sources), cleat::BuildError);
    CHECK_ERROR(cleat::build_all(test::context(), sources), "index 1", "first");

    const scratch::Cache cache;
    const std::size_t count = 4 * std::size_t{std::thread::hardware_concurrency()} + 64;
    const auto give_up = [](std::size_t, std::size_t) { throw std::logic_error{"enough"}; };
    CHECK_THROWS_AS(cleat::build_all(test::context(), numbered_texts(static_cast<int>(count)), {"-DBASE=0"}, give_up),
                    std::logic_error);
    CHECK(cache.files().size() < count);
}
