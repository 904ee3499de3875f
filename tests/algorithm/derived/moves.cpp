#include "records.hpp"

using cleat::detail::Family;
using test::Guarded;
using test::Item;

TEST_CASE("iota, generate and for_each reach each index once", "[kernels]") {
    test::for_each_size(Family::transform, 4, [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        const Guarded data{queue, std::vector<int>(n), margin};
        cleat::iota(queue, data.slice, -7);
        data.check(test::iota<int>(n, -7));
        cleat::for_each(queue, n, cleat::Snippet{"p[i] += 10"}.writing("p", data.slice));
        data.check(test::iota<int>(n, 3));
        cleat::generate(queue, data.slice, "i + 5");
        data.check(test::iota<int>(n, 5));
    });
}

TEST_CASE("iota wraps integers and counts in floating point") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer<std::int8_t> bytes{queue.context(), 3};
    cleat::iota(queue.async(), bytes, 126).wait();
    CHECK(bytes.read(queue) == std::vector<std::int8_t>{126, 127, -128});
    const cleat::Buffer<float> reals{queue.context(), 3};
    cleat::iota(queue, reals, -0.5);
    CHECK(reals.read(queue) == std::vector{-0.5F, 0.5F, 1.5F});
    CHECK_ERROR(cleat::iota(queue, bytes, 200), "200", "out of range");
}

TEST_CASE("a plain number stands for a half") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer<cleat::half> halves{queue.context(), 3};
    cleat::iota(queue, halves, -1000);
    CHECK(static_cast<float>(halves.read_at(queue, 2)) == -998);
}

TEST_CASE("gather and scatter move whole elements, and can skip indices out of range", "[kernels]") {
    test::for_each_size(Family::each, 1, [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        const std::vector<Item> in = test::random_items(n), old = test::random_items(n, 9);
        std::vector<int> indices = test::iota<int>(n);
        std::shuffle(indices.begin(), indices.end(), std::mt19937{3});
        for (std::size_t i = 1; i < n; i += 7)
            indices[i] = i % 2 == 0 ? -1 : static_cast<int>(n);
        std::vector<Item> gathered = old, scattered = old;
        for (std::size_t i = 0; i < n; ++i) {
            if (const auto index = static_cast<std::size_t>(indices[i]); index < n) {
                gathered[i] = in[index];
                scattered[index] = in[i];
            }
        }
        const Guarded on_in{queue, in, margin}, first{queue, old, margin}, second{queue, old};
        const Guarded on_indices{queue, indices};
        cleat::gather(queue, on_indices.slice, on_in.slice, first.slice, cleat::BadIndex::skip);
        cleat::scatter(queue, on_in.slice, on_indices.slice, second.slice, cleat::BadIndex::skip);
        first.check(gathered);
        second.check(scattered);
    });
}

TEST_CASE("of several values scattered to one index, one stays whole") {
    const cleat::Queue queue = test::own_rig().queue;
    const std::vector<Item> in = test::random_items(test::some_size());
    const auto indices = test::random_below<int>(in.size(), 3);
    const cleat::Buffer<Item> out{queue.context(), 3};
    cleat::scatter(queue, cleat::Buffer{queue, in}, cleat::Buffer{queue, indices}, out);
    const std::vector<Item> stayed = out.read(queue);
    for (std::size_t place = 0; place < 3; ++place) {
        CHECK(indices.at(stayed[place].tag) == static_cast<int>(place));
        CHECK(stayed[place].key == in.at(stayed[place].tag).key);
    }
    const cleat::Buffer words{queue, std::vector{0U, 0U, 0U}};
    cleat::scatter(queue, cleat::Buffer{queue, std::vector{7U, 8U}}, cleat::Buffer{queue, std::vector<cl_uchar>{2, 0}},
                   words);
    CHECK(words.read(queue) == std::vector{8U, 0U, 7U});
}

TEST_CASE("reverse agrees with the standard library", "[kernels]") {
    test::for_each_size(Family::each, 1, [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        auto host = test::random_bits<cl_ushort>(n);
        const Guarded data{queue, host, margin};
        cleat::reverse(queue, data.slice);
        std::reverse(host.begin(), host.end());
        data.check(host);
    });
}
