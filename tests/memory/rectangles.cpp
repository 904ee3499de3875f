#include "support/test.hpp"

#include <cleat/memory/buffer.hpp>

#include <algorithm>
#include <array>

TEST_CASE("random blocks move as they do on the host") {
    const cleat::Queue& queue = test::queue();
    std::mt19937 random{11};
    constexpr std::size_t count = 1200;
    constexpr std::size_t shift = 7; // the slices start off a row's edge
    for (int round = 0; round < 40; ++round) {
        const bool flat = round % 2 == 0;
        const cleat::Extent size{1 + random() % 4, 1 + random() % 4, flat ? 1 : 1 + random() % 3};
        const auto layout = [&] {
            const std::size_t row = 7 + random() % 4;
            return cleat::RectLayout{{random() % 4, random() % 4, flat ? 0 : random() % 3}, row, flat ? 0 : row * 8};
        };
        const cleat::Rect rect{.size = size, .from = layout(), .to = layout()};
        const std::vector<int> source = test::iota<int>(count, 1);
        std::vector<int> expected(count);
        for (std::size_t item = 0; item < size[0] * size[1] * size[2]; ++item) {
            const auto at = [&](const cleat::RectLayout& side) {
                return side.origin[0] + item % size[0] + (side.origin[1] + item / size[0] % size[1]) * side.row_pitch +
                       (side.origin[2] + item / size[0] / size[1]) * side.slice_pitch;
            };
            expected[at(rect.to)] = source[at(rect.from)];
        }
        const auto from = cleat::Buffer<int>{test::context(), count + shift}.slice(shift, count);
        const auto to = cleat::Buffer<int>{test::context(), count + shift}.slice(shift, count);
        from.write(queue, source);

        REQUIRE(from.read(queue.async(), std::vector<int>(count), rect).get() == expected);
        to.fill(queue, 0);
        to.write(queue, source, rect);
        REQUIRE(to.read(queue) == expected);
        to.fill(queue, 0);
        from.copy_to(queue, to, rect);
        REQUIRE(to.read(queue) == expected);
    }
}

TEST_CASE("a block that does not fit is refused with the numbers") {
    const cleat::Buffer buffer{test::queue(), test::iota<int>(16)};
    std::vector<int> host(4);
    buffer.read(test::queue(), host, {.size = {2, 2}, .from = {.origin = {2, 2}, .row_pitch = 4}});
    CHECK(host == std::vector{10, 11, 14, 15});
    CHECK_ERROR(buffer.read(test::queue(), host, {.size = {2, 2}, .from = {.origin = {2, 3}, .row_pitch = 4}}), "20",
                "16");
    CHECK_ERROR(buffer.read(test::queue(), host, {.size = {2, 2}, .from = {.origin = {3, 0}, .row_pitch = 4}}),
                "row_pitch");
    CHECK_ERROR(buffer.read(test::queue(), host, {.size = {2, 3}}), "6", "destination has 4");
    CHECK_ERROR(buffer.read(test::queue(), host, {.size = {2, SIZE_MAX / 2 + 2}}), "source has 16");
    CHECK_NOTHROW(buffer.read(test::queue(), host, {.size = {0, 3}}));
}

TEST_CASE("a block of a sub-buffer moves as a block of a slice does") {
    const cleat::Queue& queue = test::queue();
    const std::size_t step = std::max<std::size_t>(cleat::slice_alignment<int>(test::context()), 32);
    std::vector<int> model = test::iota<int>(3 * step);
    const cleat::Buffer whole{queue, model};
    const cleat::Buffer<int> made = whole.slice(step, 24).sub_buffer(),
                             sibling = whole.slice(2 * step, 24).sub_buffer();
    const cleat::Buffer<int> part = GENERATE(false, true) ? cleat::Buffer<int>::retain(made.native()) : made;
    const cleat::RectLayout inner{.origin = {1, 1}, .row_pitch = 4};
    const int at = static_cast<int>(step);

    const cleat::Buffer<int> other{test::context(), 4};
    part.copy_to(queue, other, {.size = {2, 2}, .from = inner});
    CHECK(other.read(queue) == std::vector{at + 5, at + 6, at + 9, at + 10});
    other.copy_to(queue, part, {.size = {4, 1}});
    std::ranges::copy(std::array{at + 5, at + 6, at + 9, at + 10}, &model[step]);
    part.copy_to(queue.async(), sibling, {.size = {2, 2}, .from = inner, .to = {.row_pitch = 3}}).wait();
    std::ranges::copy(std::array{at + 5, at + 6}, &model[2 * step]);
    std::ranges::copy(std::array{at + 9, at + 10}, &model[2 * step + 3]);
    part.copy_to(queue, whole.slice(step + 2, 24), {.size = {2, 2}, .from = inner, .to = inner}); // the rows interleave
    std::ranges::copy(std::array{at + 5, at + 6}, &model[step + 7]);
    std::ranges::copy(std::array{at + 9, at + 10}, &model[step + 11]);
    CHECK_ERROR(part.copy_to(queue, whole.slice(step + 1, 24), {.size = {2, 2}, .from = inner, .to = inner}),
                "overlap");
    CHECK(whole.read(queue) == model);

    using Triple = std::array<int, 3>; // the sub-buffer's origin is not a whole number of these
    std::vector<Triple> triples(2);
    part.as<Triple>().read(queue, triples, {.size = {1, 2}, .from = {.origin = {1, 2}, .row_pitch = 2}});
    CHECK(triples == std::vector<Triple>{{at + 15, at + 16, at + 17}, {at + 21, at + 22, at + 23}});
}

TEST_CASE("a block is refused only if one of its rows is mapped for writing") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer buffer{queue, test::iota<int>(16)}, other{queue, test::iota<int>(16)};
    const auto mapped = buffer.slice(6, 1).map(queue);
    const cleat::RectLayout left{.row_pitch = 4}, right{.origin = {2, 0}, .row_pitch = 4};
    std::vector<int> host(4);
    CHECK_ERROR(buffer.read(queue, host, {.size = {2, 2}, .from = right}), "mapped");
    CHECK_ERROR(buffer.write(queue, host, {.size = {2, 2}, .to = right}), "mapped");
    CHECK_ERROR(buffer.copy_to(queue, other, {.size = {2, 2}, .from = right}), "mapped");
    CHECK_ERROR(other.copy_to(queue, buffer, {.size = {2, 2}, .to = right}), "mapped");
    buffer.read(queue, host, {.size = {2, 2}, .from = left});
    CHECK(host == std::vector{0, 1, 4, 5});
}

TEST_CASE("a rectangle copies between two halves of a buffer whatever its pitch") {
    const cleat::Queue& queue = test::queue();
    constexpr std::size_t half = 256, width = 26, rows = 4;
    for (std::size_t pitch = width; pitch < 40; ++pitch) {
        std::vector<int> expected = test::iota<int>(2 * half);
        const cleat::Buffer whole{queue, expected};
        for (std::size_t at = 0; at < rows * pitch; ++at)
            if (at % pitch < width)
                expected[half + at] = expected[at];
        whole.slice(0, half).copy_to(queue, whole.slice(half, half),
                                     {.size = {width, rows}, .from = {{0, 0}, pitch}, .to = {{0, 0}, pitch}});
        CHECK(whole.read(queue) == expected);
    }
}
