// Solves a sparse system A x = b by conjugate gradients, with no kernel of its own.
// The scalars stay on the device, so the host waits only when it looks at the residual.
#include <cleat/cleat.hpp>
#include <cleat/expression.hpp>

#include <cmath>
#include <cstdio>

namespace {

/// Row r has the entries from `starts[r]` up to `starts[r + 1]`.
struct SparseMatrix {
    std::vector<int> starts{0};
    std::vector<int> columns;
    std::vector<float> values;
};

/// One implicit step of diffusion on a square grid: symmetric and positive definite.
SparseMatrix diffusion(int side) {
    SparseMatrix matrix;
    for (int cell = 0; cell < side * side; ++cell) {
        for (const auto& [dx, dy] : {std::pair{0, -1}, {-1, 0}, {0, 0}, {1, 0}, {0, 1}}) {
            const int x = cell % side + dx, y = cell / side + dy;
            if (x >= 0 && x < side && y >= 0 && y < side) {
                matrix.columns.push_back(y * side + x);
                matrix.values.push_back(dx == 0 && dy == 0 ? 4.05F : -1.0F);
            }
        }
        matrix.starts.push_back(static_cast<int>(matrix.columns.size()));
    }
    return matrix;
}

/// Between two looks at the residual it may reach 0, and then there is nothing to divide by.
cleat::Expression<float> ratio(const cleat::Buffer<float>& a, const cleat::Buffer<float>& b) {
    return cleat::where(cleat::lazy(b) > 0, cleat::lazy(a) / b, 0);
}

/// Returns the number of iterations that brought the residual below `tolerance` times the length of `b`.
int solve(const cleat::Queue& queue, const SparseMatrix& matrix, const cleat::Buffer<float>& b,
          const cleat::Buffer<float>& x, float tolerance) {
    const cleat::Context context = queue.context();
    const cleat::Buffer<float> r = b.clone(queue), p = b.clone(queue), ap{context, b.size()};
    cleat::Buffer<float> rr{context, 1}, old_rr{context, 1}, pap{context, 1};
    const cleat::Buffer starts{queue, matrix.starts}, columns{queue, matrix.columns};
    const cleat::Buffer values{queue, matrix.values};

    x.fill(queue, 0);
    cleat::reduce_into(queue, cleat::lazy(r) * r, rr);
    const float enough = tolerance * tolerance * rr.read_at(queue, 0);
    for (int iteration = 1; iteration <= 1000; ++iteration) {
        cleat::segmented_reduce(queue, values * cleat::lazy(p)[columns], starts, ap);
        cleat::reduce_into(queue, cleat::lazy(p) * ap, pap);
        const auto alpha = ratio(rr, pap);
        cleat::assign(queue, std::tie(x, r), std::tuple{x + alpha * p, r - alpha * ap});
        std::swap(rr, old_rr);
        cleat::reduce_into(queue, cleat::lazy(r) * r, rr);
        cleat::assign(queue, p, r + ratio(rr, old_rr) * p);
        if (iteration % 10 == 0 && rr.read_at(queue, 0) <= enough)
            return iteration;
    }
    throw std::runtime_error{"there is no solution after 1000 iterations"};
}

/// The length of b - A x, over that of b.
double residual_on_host(const SparseMatrix& matrix, const std::vector<float>& b, const std::vector<float>& x) {
    double left = 0, whole = 0;
    std::size_t k = 0;
    for (std::size_t row = 0; row < b.size(); ++row) {
        double rest = b[row];
        whole += rest * rest;
        for (; std::cmp_less(k, matrix.starts[row + 1]); ++k)
            rest -= static_cast<double>(matrix.values[k] * x[static_cast<std::size_t>(matrix.columns[k])]);
        left += rest * rest;
    }
    return std::sqrt(left / whole);
}

} // namespace

int main() try {
    const cleat::Queue queue{cleat::best_device()};
    const SparseMatrix matrix = diffusion(100);
    const cleat::Buffer<float> b{queue.context(), matrix.starts.size() - 1}, x{queue.context(), b.size()};
    cleat::Random{2024}.uniform(queue, b, -1, 1);

    const int iterations = solve(queue, matrix, b, x, 1e-5F);
    const double residual = residual_on_host(matrix, b.read(queue), x.read(queue));
    std::printf("%zu unknowns: a residual of %.1e after %d iterations\n", x.size(), residual, iterations);
    return residual < 1e-4 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "conjugate_gradients: %s\n", error.what());
    return 1;
}
