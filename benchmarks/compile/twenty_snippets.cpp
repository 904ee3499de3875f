// Twenty formulas as snippets. twenty_expressions.cpp does the same work.
#include <cleat/algorithm.hpp>

std::size_t twenty_snippets(const cleat::Queue& queue, const cleat::Buffer<float>& x, const cleat::Buffer<float>& y,
                            const cleat::Buffer<int>& k, const cleat::Buffer<float>& out, float a) {
    cleat::transform(queue, x, y, out, cleat::Snippet{"a * x + y"}.with("a", a));
    cleat::transform(queue, x, y, out, "x * x - y * y");
    cleat::transform(queue, x, y, out, "sqrt(x * x + y * y)");
    cleat::transform(queue, x, out, "x > 0 ? x : 0");
    cleat::transform(queue, x, out, "1 / (1 + exp(-x))");
    cleat::transform(queue, x, out, "clamp(x, 0.0f, 1.0f)");
    cleat::transform(queue, x, y, out, "sin(x) * cos(y)");
    cleat::transform(queue, x, y, out, cleat::Snippet{"(x - a) / (y + a)"}.with("a", a));
    cleat::transform(queue, x, out, cleat::Snippet{"pow(x, a)"}.with("a", a));
    cleat::transform(queue, x, y, out, "fmax(x, y)");
    cleat::transform(queue, k, y, out, cleat::Snippet{"p[x] + y"}.with("p", x));
    cleat::generate(queue, k, "i % 7");
    cleat::transform(queue, k, k, "(x >> 4) & 15");
    cleat::transform(queue, x, k, "(int)floor(x)");
    a += cleat::transform_reduce(queue, x, y, 0.0F, cleat::plus, "x * y");
    a += cleat::transform_reduce(queue, x, y, 0.0F, cleat::max, "fabs(x - y)");
    cleat::transform_reduce_into(queue, x, out.slice(0, 1), 0, cleat::plus, "x * x");
    std::size_t count = cleat::count_if(queue, x, "x > 0 && x < 1");
    count += cleat::copy_if(queue, x, out, cleat::Snippet{"x > a"}.with("a", a));
    return count + cleat::find_if(queue, x, "isnan(x)");
}
