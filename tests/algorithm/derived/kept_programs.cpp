#include "algorithm/rigs.hpp"

#include <cleat/runtime/user_event.hpp>

#include <future>

namespace {

cleat::detail::AlgorithmPrograms& keep_two_programs(const cleat::Queue& queue) {
    auto& programs = queue.context().slot<cleat::detail::AlgorithmPrograms>();
    programs.capacity = 2;
    return programs;
}

} // namespace

TEST_CASE("the least recently used program goes") {
    const cleat::Queue queue{test::device()};
    auto& programs = keep_two_programs(queue);
    const auto program_of = [&](const char* statements) {
        cleat::detail::Recipe recipe{"for_each", programs.config(queue.device()), cleat::detail::Family::each, 0};
        recipe.function({.purpose = cleat::detail::Purpose::statements, .snippet = statements});
        cleat::detail::Scratch scratch{queue};
        cleat::detail::Plan plan{recipe, {}, scratch};
        plan.add_sources({"KERNEL cleat_each(PARAMETERS) {}\n"});
        const auto program = programs.get(queue.device(), recipe, plan, false);
        return std::weak_ptr{cleat::detail::Internals::shared_state(program->program)};
    };
    const auto first = program_of("int first;"), second = program_of("int second;");
    CHECK(program_of("int first;").lock() == first.lock());
    const auto third = program_of("int third;");
    CHECK((!first.expired() && second.expired() && !third.expired()));
    CHECK(programs.size() == 2);
}

TEST_CASE("a program may go while its launches wait, and while other threads use it") {
    const cleat::Queue queue{test::device()};
    keep_two_programs(queue);
    const std::array snippets{"x + 1", "x * 3", "x - 2"};
    const cleat::Buffer data{queue, std::vector(100, 1)};
    const cleat::UserEvent start{queue.context()};
    for (const char* snippet : snippets)
        cleat::transform(queue.async(start), data, data, snippet);
    start.complete();
    CHECK(data.read(queue) == std::vector(100, 4));

    NEEDS_THREADS();
    const auto run = [&](std::size_t first) {
        const cleat::Queue own{queue.context()};
        const cleat::Buffer x{own, std::vector(100, 1)};
        for (std::size_t step = 0; step < 3; ++step)
            cleat::transform(own, x, x, snippets.at((first + step) % 3));
        return x.read(own);
    };
    auto second = std::async(std::launch::async, run, 1U), third = std::async(std::launch::async, run, 2U);
    CHECK(run(0) == std::vector(100, 4));
    CHECK(second.get() == std::vector(100, 2));
    CHECK(third.get() == std::vector(100, 0));
}
