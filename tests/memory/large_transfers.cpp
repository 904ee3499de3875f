#include "support/test.hpp"

#include <cleat/memory/detail/buffer/staging.hpp>
#include <cleat/memory/pinned.hpp>
#include <cleat/memory/stream.hpp>
#include <cleat/runtime/user_event.hpp>

#include <algorithm>

TEST_CASE("a pinned vector works with algorithms and transfers, and outlives its context's handle") {
    cleat::Queue queue{test::device()};
    cleat::PinnedVector<int> data(1000, queue.context());
    std::iota(data.rbegin(), data.rend(), 0);
    std::sort(data.begin(), data.end());
    const cleat::Buffer buffer{queue, data};
    CHECK(buffer.read(queue) == test::iota<int>(1000));
    buffer.fill(queue, 4);
    data = buffer.read(queue.async(), std::move(data)).get();
    queue.reset();
    data.push_back(4);
    CHECK(std::count(data.begin(), data.end(), 4) == 1001);
}

TEST_CASE("staged chunks move every byte, for any number of threads") {
    using namespace cleat::detail;
    const std::size_t threads = GENERATE(1U, 3U);
    if (threads > 1) {
        NEEDS_THREADS();
    }
    const std::size_t count = GENERATE(staging_chunk / 4, 5 * staging_chunk / 4 + 3);
    const cleat::Queue queue{test::context(), {.out_of_order = threads == 3}};
    std::vector<unsigned> source = test::iota<unsigned>(count);
    std::vector<unsigned> back(count);
    const cleat::Buffer<unsigned> buffer{test::context(), count + 1};
    cleat::PinnedVector<char> pinned(2 * threads * staging_chunk, test::context());
    const auto move = [&](Direction direction, std::vector<unsigned>& host) {
        stage(queue, {direction, buffer.native(), 4, 4 * count, reinterpret_cast<char*>(host.data())}, pinned.data(),
              threads);
    };
    move(Direction::to_device, source);
    CHECK((buffer.slice(1, count).read(queue) == source));
    move(Direction::to_host, back);
    CHECK((back == source));
}

TEST_CASE("large transfers on a separate device keep their data and their order") {
    SKIP_UNLESS(!test::device().shares_host_memory(), "the device shares the host's memory, so nothing is staged");
    const cleat::Queue queue{test::device()};
    const std::vector<unsigned> source = test::iota<unsigned>((40 << 20) + 5);
    const cleat::Buffer<unsigned> buffer{queue.context(), source.size()};
    const cleat::Buffer<unsigned> copy{queue.context(), source.size()};
    for (int round = 0; round < 3; ++round) {
        copy.fill(queue, 0);
        buffer.fill(queue, 0);
        buffer.write(queue, source);
        buffer.copy_to(queue, copy);
        CHECK((copy.read(queue) == source));
    }
}

TEST_CASE("large asynchronous transfers keep their order and own their memory, behind a user event too") {
    NEEDS_THREADS();
    const bool out_of_order = GENERATE(false, true);
    const std::vector<unsigned> source = test::iota<unsigned>((test::has_own_memory() ? 40 << 20 : 9 << 20) + 5);
    cleat::Queue queue{test::context(), {.profiling = true, .out_of_order = out_of_order}};
    cleat::detail::Internals::state(queue).limits.shares_host_memory = false; // so that any runtime takes this way
    const cleat::Buffer<unsigned> buffer{queue.context(), source.size()}, copy{queue.context(), source.size()};
    for (const bool gated : {false, false, true}) {
        const std::optional gate = gated ? std::optional{cleat::UserEvent{queue.context()}} : std::nullopt;
        const cleat::Event cleared = buffer.fill(queue.async(gate, copy.fill(queue.async(), 0)), 0);
        const cleat::Event written = buffer.write(queue.async(cleared), std::vector{source});
        auto result = copy.read(queue.async(buffer.copy_to(queue.async(written), copy)));
        if (gate)
            gate->complete();
        CHECK((result.get() == source));
    }
    buffer.fill(queue, 0);
    static_cast<void>(buffer.write(queue.async(), std::vector{source}));
    CHECK((buffer.read(queue) == source));

    copy.fill(queue, 0);
    static_cast<void>(copy.write(queue.async(), std::vector{source}));
    queue.reset();
    CHECK((copy.read(test::queue()) == source));
}

TEST_CASE("a stream passes every chunk once, in order") {
    const cleat::Queue queue{test::context()};
    const std::size_t total = GENERATE(0U, 1U, 100U, 101U, 750U);
    const std::vector<int> input = test::iota<int>(total);
    std::vector<int> output(total, -1);
    std::size_t expected_first = 0;
    cleat::stream(queue, input, output,
                  [&](const cleat::Slice<int>& in, const cleat::Slice<int>& out, std::size_t first) {
                      CHECK(first == expected_first);
                      expected_first += in.size();
                      in.copy_to(queue, out);
                  },
                  {.chunk_size = 100});
    CHECK(output == input);

    const cleat::Buffer<int> gathered{test::context(), total};
    cleat::stream(
        queue, input,
        [&](const cleat::Slice<int>& in, std::size_t first) { in.copy_to(queue, gathered.slice(first, in.size())); },
        {.chunk_size = 64});
    CHECK(gathered.read(queue) == input);
}

TEST_CASE("a stream moves nothing during its work where the driver takes one thread at a time") {
    SKIP_UNLESS(test::runs_on("Oclgrind"), "only Oclgrind is such a driver");
    const std::vector<int> input{1, 2, 3};
    std::vector<int> output(3);
    const auto work = [&](auto& in, auto& out, std::size_t first) {
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
        CHECK((first == 0 || output[first - 1] == 0));
        in.copy_to(test::queue(), out);
    };
    cleat::stream(test::queue(), input, output, work, {.chunk_size = 1});
    CHECK(output == input);
}

TEST_CASE("a stream reports unequal lengths, and what its work throws") {
    std::vector<int> data(10);
    const auto refuse = [](auto&, auto&, std::size_t) { throw cleat::Error{CL_INVALID_VALUE, "refused"}; };
    CHECK_ERROR(cleat::stream(test::queue(), data, std::vector<int>(9), refuse), "10", "9");
    CHECK_ERROR(cleat::stream(test::queue(), data, data, refuse, {.chunk_size = 3}), "refused");
}
