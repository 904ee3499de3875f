// Expressions as users get them: with nothing forced, on several million elements.
#include "algorithm/rigs.hpp"

#include <cleat/expression.hpp>

TEST_CASE("at a real size: a formula, a transpose, and the lines of a matrix") {
    const cleat::Queue& queue = test::queue();
    const std::size_t width = test::simulated() ? 37 : GENERATE(5U, 2237U, 1'000'003U);
    const std::size_t height = test::simulated() ? 53 : 5'000'020 / width, n = width * height;
    CAPTURE(width);
    const std::vector<cl_uint> host = test::random_bits<cl_uint>(n);
    std::vector<cl_uint> row_sums(height), column_sums(width), down(n), transposed(n), centred(n);
    for (std::size_t i = 0; i < n; ++i) {
        row_sums[i / width] += host[i] / 3;
        down[i] = column_sums[i % width] += host[i];
        transposed[i % width * height + i / width] = host[i];
    }
    for (std::size_t i = 0; i < n; ++i)
        centred[i] = host[i] % 2 != 0 ? host[i] - column_sums[i % width] : 7 * row_sums[i / width];

    const auto m = cleat::lazy(cleat::Buffer{queue, host}, {height, width});
    const cleat::Buffer<cl_uint> rows{queue.context(), height}, columns{queue.context(), width};
    const cleat::Buffer<cl_uint> out{queue.context(), n};
    cleat::reduce_into(queue, (m / 3).along(1), rows);
    CHECK(test::first_difference(rows.read(queue), row_sums) == -1);
    cleat::reduce_into(queue, m.along(0), columns);
    CHECK(test::first_difference(columns.read(queue), column_sums) == -1);
    cleat::inclusive_scan(queue, m.along(0), out);
    CHECK(test::first_difference(out.read(queue), down) == -1);
    CHECK(test::first_difference(m.transposed().read(queue), transposed) == -1);
    cleat::assign(queue, m, cleat::where(m % 2 != 0, m - columns, 7 * cleat::lazy(rows, {height, 1})));
    CHECK(test::first_difference(m.read(queue), centred) == -1);
}
