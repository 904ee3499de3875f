#include "support/test.hpp"

#include <cleat/core/detail/os/threads.hpp>

#include <stdexcept>

TEST_CASE("parallel jobs all run, and the lowest job's exception is rethrown") {
    std::thread::id ran_on[4];
    const auto job = [&](std::size_t index) {
        ran_on[index] = std::this_thread::get_id();
        if (index >= 2)
            throw std::runtime_error{std::to_string(index)};
    };
    CHECK_THROWS_WITH(cleat::detail::run_in_parallel(4, job), "2");
    CHECK(ran_on[0] == std::this_thread::get_id());
    for (std::size_t index = 1; index < 4; ++index)
        CHECK((ran_on[index] != std::thread::id{} && ran_on[index] != ran_on[0]));
}
