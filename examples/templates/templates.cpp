// One source gives a kernel for each element type and operation.
#include <cleat/cleat.hpp>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <vector>

namespace {

constexpr const char* combine_source = R"(
    kernel void combine(global const T* a, global const T* b, global T* out) {
        size_t i = get_global_id(0);
        out[i] = OP(a[i], b[i]) + BIAS;
    })";

/// Runs `expression` of x and y on the device, and compares with `on_host`.
template <class T, class Operation>
bool combine(const cleat::Queue& queue, const char* expression, Operation on_host, T bias) {
    const cleat::Program program{
        queue.context(),
        cleat::Source{combine_source}.type<T>("T").define("OP", {"x", "y"}, expression).define("BIAS", bias)};
    constexpr std::size_t n = 1000;
    std::vector<T> a(n);
    std::vector<T> b(n);
    std::vector<T> expected(n);
    for (std::size_t i = 0; i < n; ++i) {
        a[i] = static_cast<T>(i);
        b[i] = static_cast<T>(n - i);
        expected[i] = on_host(a[i], b[i]) + bias;
    }

    const cleat::Buffer<T> out{queue.context(), n};
    cleat::Kernel{program, "combine"}(queue, n, cleat::Buffer{queue, a}, cleat::Buffer{queue, b}, out);
    const bool right = out.read(queue) == expected;
    std::printf("%-6s %-12s %s\n", cleat::type_name(cleat::type_of<T>).c_str(), expression, right ? "right" : "WRONG");
    return right;
}

} // namespace

int main() try {
    const cleat::Queue queue{cleat::best_device()};
    bool right = combine(queue, "((x) + (y))", std::plus{}, 0.1F);
    right &= combine(
        queue, "max(x, y)", [](int x, int y) { return std::max(x, y); }, -5);
    right &= combine(queue, "((x) * (y))", std::multiplies{}, std::uint64_t{1} << 63);
    if (queue.device().has_fp64())
        right &= combine(queue, "((x) - (y))", std::minus{}, 1.0 / 3);
    return right ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "templates: %s\n", error.what());
    return 1;
}
