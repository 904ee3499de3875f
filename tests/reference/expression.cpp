#include "example.hpp"

#include <cleat/expression.hpp>

EXAMPLE("Expression") {
    // [Expression]
    cleat::Buffer x{queue, std::vector{3, 1, 2, 6, 5, 4}};
    cleat::Expression<int> m = cleat::lazy(x, {2, 3});
    CHECK(m.transposed().read(queue) == std::vector{3, 6, 1, 5, 2, 4});
    CHECK(cleat::reduce(queue, m.at(0, 0) * m.at(0, 1)) == 31);
    // [Expression]
}

EXAMPLE("lazy") {
    // [lazy]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    CHECK(cleat::reduce(queue, cleat::lazy(x) * x) == 14);
    // [lazy]
}

EXAMPLE("indices") {
    // [indices]
    CHECK(cleat::indices<int>({2, 3}, 1).read(queue) == std::vector{0, 1, 2, 0, 1, 2});
    // [indices]
}

EXAMPLE("field") {
    // [field]
    cleat::Buffer points{queue, std::vector<cleat::int2>{{1, 2}, {3, 4}}};
    CHECK(cleat::field(points, &cleat::int2::y).read(queue) == std::vector{2, 4});
    // [field]
}

EXAMPLE("cast") {
    // [cast]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    CHECK((cleat::cast<float>(x) * 0.5).read(queue) == std::vector{0.5F, 1.0F, 1.5F});
    // [cast]
}

EXAMPLE("where") {
    // [where]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    CHECK(cleat::where(cleat::lazy(x) > 1, x, -1).read(queue) == std::vector{-1, 2, 3});
    // [where]
}

EXAMPLE("minimum") {
    // [minimum]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    CHECK(minimum(cleat::lazy(x), 2).read(queue) == std::vector{1, 2, 2});
    // [minimum]
}

EXAMPLE("apply") {
    // [apply]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    CHECK(cleat::apply<int>("popcount(x) + y", x, 10).read(queue) == std::vector{11, 11, 12});
    // [apply]
}

EXAMPLE("assign") {
    // [assign]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    cleat::assign(queue, x, 10 * cleat::lazy(x));
    cleat::assign(queue, cleat::lazy(x).slice({.step = 2}), 0);
    CHECK(x.read(queue) == std::vector{0, 20, 0});
    // [assign]
}

EXAMPLE("operators") {
    // [operators]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    CHECK((cleat::lazy(x, {3, 1}) * x + 1).at(0, 2).read(queue) == std::vector{4, 7, 10});
    // [operators]
}

EXAMPLE("maths") {
    // [maths]
    cleat::Buffer x{queue, std::vector{-1.5F, 2.5F}};
    CHECK(floor(abs(cleat::lazy(x))).read(queue) == std::vector{1.0F, 2.0F});
    // [maths]
}

EXAMPLE("reduce_along") {
    // [reduce_along]
    cleat::Buffer x{queue, std::vector{3, 1, 2, 6, 5, 4}};
    cleat::Buffer<int> sums{context, 3};
    cleat::reduce_into(queue, cleat::lazy(x, {2, 3}).along(0), sums);
    CHECK(sums.read(queue) == std::vector{9, 6, 6});
    // [reduce_along]
}

EXAMPLE("scan_along") {
    // [scan_along]
    cleat::Buffer x{queue, std::vector{3, 1, 2, 6, 5, 4}};
    cleat::inclusive_scan(queue, cleat::lazy(x, {2, 3}).along(1), x);
    CHECK(x.read(queue) == std::vector{3, 4, 6, 6, 11, 15});
    // [scan_along]
}

EXAMPLE("sort_along") {
    // [sort_along]
    cleat::Buffer x{queue, std::vector{3, 1, 2, 6, 5, 4}};
    cleat::sort(queue, cleat::lazy(x, {2, 3}).along(1));
    CHECK(x.read(queue) == std::vector{1, 2, 3, 4, 5, 6});
    // [sort_along]
}
