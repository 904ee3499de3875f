#include "support/test.hpp"

#include <cleat/memory/buffer.hpp>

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
