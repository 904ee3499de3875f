#include "support/test.hpp"

#include <cleat/memory/detail/buffer/pool_state.hpp>
#include <cleat/memory/pool.hpp>
#include <cleat/runtime/user_event.hpp>

#include <array>
#include <set>

TEST_CASE("a block wastes at most an eighth") {
    std::mt19937_64 random{5};
    for (int round = 0; round < 2000; ++round) {
        const std::size_t bytes = round < 100 ? static_cast<std::size_t>(round) : random() >> (1 + random() % 60);
        const std::size_t block = cleat::detail::pool_block_size(bytes);
        REQUIRE((block >= bytes && block - bytes <= block / 8 && cleat::detail::pool_block_size(block) == block));
    }
}

TEST_CASE("a pool reuses a block once no buffer, slice or view of it lives") {
    const cleat::Pool pool{test::queue()};
    auto buffer = pool.allocate<float>(1000);
    cl_mem raw = buffer.native();
    CHECK(buffer.size() == 1000);
    auto slice = buffer.slice(1, 2);
    auto view = buffer.as<int>().map_read(test::queue());
    buffer.reset();
    slice = {};
    CHECK(pool.held_bytes() == 0);
    view.unmap();
    CHECK(pool.held_bytes() == 4096);
    CHECK(pool.allocate<int>(1010).native() == raw);
    CHECK(pool.allocate<int>(0).read(test::queue()).empty());
}

TEST_CASE("a pooled buffer refuses another queue, and outlives its pool") {
    cleat::Pool pool{test::queue()};
    const auto buffer = pool.allocate<int>(8);
    pool.reset();
    CHECK_ERROR(pool.trim(), "Pool", "empty");
    CHECK_ERROR(buffer.fill(cleat::Queue{test::context()}, 1), "Pool", "another queue");
    buffer.fill(test::queue(), 2);
    CHECK(buffer.read(test::queue()) == std::vector<int>(8, 2));
}

TEST_CASE("a pool is capped and trimmed") {
    const cleat::Pool pool{test::queue(), {.max_held_bytes = 3072}};
    for (const int bytes : {1024, 2048, 512, 4096})
        static_cast<void>(pool.allocate<char>(bytes));
    CHECK(pool.held_bytes() == 2048 + 512);
    pool.trim(1000);
    CHECK(pool.held_bytes() == 512);
    pool.trim();
    CHECK(pool.held_bytes() == 0);
}

TEST_CASE("by default a pool's idle memory follows its recent use") {
    constexpr std::size_t mebibyte = 1 << 20;
    SKIP_UNLESS(test::device().global_memory() >= 512 * mebibyte,
                "a pool keeps at most a quarter of this small device");
    const cleat::Pool pool{test::queue()};
    for (std::size_t size = 1; size <= 24; ++size)
        static_cast<void>(pool.allocate<char>(size * mebibyte));
    CHECK(pool.held_bytes() >= 24 * mebibyte);
    CHECK(pool.held_bytes() <= 48 * mebibyte);

    const auto use_three = [&] {
        const std::array all{pool.allocate<char>(16 * mebibyte), pool.allocate<char>(16 * mebibyte),
                             pool.allocate<char>(16 * mebibyte)};
        return std::set{all[0].native(), all[1].native(), all[2].native()};
    };
    const std::set<cl_mem> blocks = use_three();
    CHECK(pool.held_bytes() >= 48 * mebibyte);
    CHECK(use_three() == blocks);

    for (int round = 0; round < 2048; ++round)
        static_cast<void>(pool.allocate<char>(16));
    CHECK(pool.held_bytes() <= 32 * mebibyte);
    CHECK(cleat::detail::Internals::state(pool).max_held == test::device().global_memory() / 4);
}

TEST_CASE("a reused block's new work waits for its old, on an out-of-order queue too") {
    const cleat::Queue queue{test::context(), {.out_of_order = true}};
    const cleat::Pool pool{queue};
    const cleat::UserEvent gate{test::context()};
    auto first = pool.allocate<int>(256);
    first.fill(queue, 1);
    auto old = first.read(queue.async(gate));
    first.reset();
    const cleat::Event overwritten = pool.allocate<int>(256).fill(queue.async(), 2);
    gate.complete();
    overwritten.wait();
    CHECK(old.get() == std::vector<int>(256, 1));
}
