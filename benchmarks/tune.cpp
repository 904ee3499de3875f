// `tune` on the matmul example, beside the untuned kernel, a search of every variant, and CLBlast.
//
//     bench_tune [the matrices' side]
#include "../examples/matmul/product.hpp"

#ifdef WITH_CLBLAST
#include <clblast.h>
#endif

#include <algorithm>
#include <cstdio>
#include <map>
#include <sstream>

namespace {

using Clock = std::chrono::steady_clock;

/// The best of each part that is small enough for `tune` to try all of.
std::vector<cleat::Variant> full_search(const cleat::Queue& queue, const Product& product) {
    std::vector<cleat::Variant> bests;
    const std::vector<cleat::Choices> all = Product::choices();
    for (const int first : all[0].values) {
        for (const int second : all[1].values) {
            std::vector<cleat::Choices> part = all;
            part[0].values = {first};
            part[1].values = {second};
            try {
                bests.push_back(product.fastest(queue, part));
            } catch (const cleat::Error& error) {
                std::fprintf(stderr, "%s\n", error.what());
            }
        }
    }
    return bests;
}

std::string text_of(const cleat::Variant& variant) { return (std::ostringstream{} << variant).str(); }

} // namespace

int main(int argc, char** argv) try {
    const std::size_t n = cleat::Size{argc > 1 ? std::stoi(argv[1]) : 2048};
    const cleat::Queue queue{cleat::best_device()};
    const cleat::Buffer ones{queue, std::vector<float>(n * n, 1)};
    const Product product{n, n, n, ones, ones.clone(queue), ones.clone(queue)};

    std::size_t tried = 0;
    const Clock::time_point start = Clock::now();
    const cleat::Variant tuned = product.fastest(
        queue, Product::choices(),
        {.time_limit = std::chrono::hours{1}, .progress = [&](const cleat::TuneProgress& now) { tried = now.tried; }});
    std::printf("%s, side %zu: tune tried %zu variants in %.0f s\n\n", queue.device().name().c_str(), n, tried,
                std::chrono::duration<double>{Clock::now() - start}.count());

    std::map<std::string, std::function<void()>> works;
    const auto add = [&](const std::string& name, const cleat::Variant& variant) {
        works[name + ", " + text_of(variant)] = [&, variant] { product.run(queue, variant); };
    };
    add("tuned", tuned);
    add("untuned", product.fastest(queue, Product::untuned()));
    std::vector<cleat::Variant> bests = full_search(queue, product);
    std::sort(bests.begin(), bests.end(), [](const auto& a, const auto& b) { return a.time() < b.time(); });
    for (std::size_t rank = 0; rank < 3 && rank < bests.size(); ++rank)
        add("of a full search, " + std::to_string(rank + 1), bests[rank]);
#ifdef WITH_CLBLAST
    works["CLBlast"] = [&, raw = queue.native()]() mutable {
        const auto status =
            clblast::Gemm(clblast::Layout::kRowMajor, clblast::Transpose::kNo, clblast::Transpose::kNo, n, n, n, 1.0F,
                          product.a.native(), 0, n, product.b.native(), 0, n, 0.0F, product.c.native(), 0, n, &raw);
        if (status != clblast::StatusCode::kSuccess)
            throw cleat::Error{static_cast<cl_int>(status), "CLBlast's Gemm failed"};
    };
#endif

    // They take turns, and a time is the median on the host's clock.
    constexpr std::size_t turns = 15;
    std::map<std::string, std::vector<Clock::duration>> times;
    for (std::size_t turn = 0; turn < turns; ++turn) {
        for (const auto& [name, work] : works) {
            const Clock::time_point before = Clock::now();
            work();
            queue.finish();
            times[name].push_back(Clock::now() - before);
            if (product.c.read_at(queue, n * n - 1) != static_cast<float>(n))
                throw std::runtime_error{name + " gives a wrong product"};
        }
    }
    std::printf("| product | GFLOPS |\n|---|---|\n");
    for (auto& [name, all] : times) {
        std::sort(all.begin(), all.end());
        std::printf("| %s | %.1f |\n", name.c_str(), product.gflops(all[turns / 2]));
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_tune: %s\n", error.what());
    return 1;
}
