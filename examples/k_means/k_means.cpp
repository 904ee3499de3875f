// Groups points into clusters by Lloyd's k-means method, with no kernel of its own.
#include <cleat/cleat.hpp>
#include <cleat/expression.hpp>

#include <cmath>
#include <cstdio>

namespace {

constexpr int count = 20'000, dimensions = 3, clusters = 5;

/// Moves the centres until no point changes its cluster, and returns the number of rounds.
int find_clusters(const cleat::Queue& queue, const cleat::Expression<float>& points,
                  const cleat::Expression<float>& centres, const cleat::Buffer<int>& labels) {
    const cleat::Context context = queue.context();
    const cleat::Buffer<float> distances{context, count * clusters}, least{context, count};
    const cleat::Buffer<float> sums{context, clusters * dimensions};
    const cleat::Buffer<int> nearest{context, count}, sizes{context, clusters};

    // An expression reads its buffers each time that it is used, so every round can use these.
    const auto offsets = points.reshaped({count, 1, dimensions}) - centres; // count x clusters x dimensions
    const auto table = cleat::lazy(distances, {count, clusters});
    const auto candidates =
        cleat::where(table == cleat::lazy(least, {count, 1}), cleat::indices<int>(clusters), clusters);
    const auto bins = cleat::lazy(labels, {count, 1}) * dimensions + cleat::indices<int>(dimensions);
    const auto members = cleat::lazy(sizes, {clusters, 1});
    const auto means = cleat::lazy(sums, {clusters, dimensions}) / members;

    cleat::assign(queue, labels, -1);
    for (int round = 1; round <= 100; ++round) {
        cleat::reduce_into(queue, (offsets * offsets).along(2), distances);
        cleat::reduce_into(queue, table.along(1), least, cleat::min);
        cleat::reduce_into(queue, candidates.along(1), nearest, cleat::min);
        if (cleat::reduce(queue, cleat::lazy(nearest) != labels, 0) == 0)
            return round;
        nearest.copy_to(queue, labels);
        cleat::histogram(queue, labels, sizes);
        cleat::weighted_histogram(queue, bins, points, sums);
        cleat::assign(queue, centres, cleat::where(members > 0, means, centres));
    }
    throw std::runtime_error{"the clusters still change after 100 rounds"};
}

} // namespace

int main() try {
    const cleat::Queue queue{cleat::best_device()};
    const std::vector<float> truth{0, 0, 0, 9, 0, 0, 0, 9, 0, 0, 0, 9, 9, 9, 9};
    const auto true_centres = cleat::lazy(cleat::Buffer{queue, truth}, {clusters, dimensions});

    // Point k is scattered about the true centre k % clusters.
    const auto points = cleat::lazy(cleat::Buffer<float>{queue.context(), count * dimensions}, {count, dimensions});
    const auto noise = cleat::Random{2024}.normal<float>(points.size()).reshaped(points.shape());
    cleat::assign(queue, points, true_centres[cleat::indices<int>(count) % clusters] + noise);

    const auto centres = cleat::lazy(cleat::Buffer<float>{queue.context(), truth.size()}, {clusters, dimensions});
    cleat::assign(queue, centres, points.slice(0, clusters));
    const int rounds = find_clusters(queue, points, centres, cleat::Buffer<int>{queue.context(), count});

    const std::vector<float> found = centres.read(queue);
    float error = 0;
    for (std::size_t k = 0; k < found.size(); ++k)
        error += std::abs(found[k] - truth[k]) / static_cast<float>(found.size());
    std::printf("%d points: after %d rounds, the centres are off by %.3f on average\n", count, rounds,
                static_cast<double>(error));
    return error < 0.05F ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "k_means: %s\n", error.what());
    return 1;
}
