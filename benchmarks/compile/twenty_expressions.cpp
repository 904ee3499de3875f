// Twenty formulas as expressions. twenty_snippets.cpp does the same work.
#include <cleat/expression.hpp>

std::size_t twenty_expressions(const cleat::Queue& queue, const cleat::Buffer<float>& x, const cleat::Buffer<float>& y,
                               const cleat::Buffer<int>& k, const cleat::Buffer<float>& out, float a) {
    const auto u = cleat::lazy(x), v = cleat::lazy(y);
    cleat::assign(queue, out, a * u + y);
    cleat::assign(queue, out, u * u - v * v);
    cleat::assign(queue, out, sqrt(u * u + v * v));
    cleat::assign(queue, out, cleat::where(u > 0, u, 0));
    cleat::assign(queue, out, 1 / (1 + exp(-u)));
    cleat::assign(queue, out, clamp(u, 0, 1));
    cleat::assign(queue, out, sin(u) * cos(v));
    cleat::assign(queue, out, (u - a) / (v + a));
    cleat::assign(queue, out, pow(u, a));
    cleat::assign(queue, out, maximum(u, v));
    cleat::assign(queue, out, u[k] + y);
    cleat::assign(queue, k, cleat::indices<int>(k.size()) % 7);
    cleat::assign(queue, k, (cleat::lazy(k) >> 4) & 15);
    cleat::assign(queue, k, cleat::cast<int>(floor(u)));
    a += cleat::reduce(queue, u * v);
    a += cleat::reduce(queue, abs(u - v), 0.0F, cleat::max);
    cleat::reduce_into(queue, u * u, out.slice(0, 1));
    std::size_t count = cleat::count_if(queue, x, u > 0 && u < 1);
    count += cleat::copy_if(queue, x, out, u > a);
    return count + cleat::find_if(queue, x, isnan(u));
}
