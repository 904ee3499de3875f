// Expressions, and what they are compared with on OpenCL. Each timed call also builds its expression, unless the case's
// name says that it is kept.
#include "opencl.hpp"

#include <cleat/expression.hpp>

using cleat::lazy;

namespace {

/// Five arrays, of which the first is the case's input.
std::array<cleat::Buffer<float>, 5> formula_inputs(const OnDevice& on) {
    const auto first = on.a.as<float>();
    return {first, first.clone(on.queue), first.clone(on.queue), first.clone(on.queue), first.clone(on.queue)};
}

/// One step of conjugate gradients, from a residual of ones.
Trial conjugate_gradients(const cleat::Queue& queue, std::size_t n, const Data& data) {
    const auto values = cleat::Buffer{queue, data.a}.as<float>();
    const auto columns = cleat::Buffer{queue, data.b}.as<cl_uint>(),
               starts = cleat::Buffer{queue, data.starts}.as<cl_uint>();
    const cleat::Context context = queue.context();
    const cleat::Buffer<float> x{context, n}, r{context, n}, p{context, n}, ap{context, n};
    const cleat::Buffer<float> rr{context, 1}, pap{context, 1}, next{context, 1};
    const auto prepare = [=] {
        x.fill(queue, 0);
        r.fill(queue, 1);
        p.fill(queue, 1);
        rr.fill(queue, n);
        queue.finish();
    };
    const auto run = [=] {
        cleat::segmented_reduce(queue, values * lazy(p)[columns], starts, ap);
        cleat::reduce_into(queue, lazy(p) * ap, pap);
        const auto alpha = lazy(rr) / pap;
        cleat::assign(queue, std::tie(x, r), std::tuple{x + alpha * p, r - alpha * ap});
        cleat::reduce_into(queue, lazy(r) * r, next);
        cleat::assign(queue, p, r + lazy(next) / rr * p);
        queue.finish();
        return std::size_t{0};
    };
    return {"cleat", prepare, run, [=] { return rounded_magnitude(next.read_at(queue, 0)); }};
}

} // namespace

Trial expression_trial(const cleat::Queue& queue, const Case& one, const Data& data) {
    if (one.call() == "conjugate_gradients")
        return conjugate_gradients(queue, one.n, data);
    const OnDevice on{queue, one, data};
    const std::size_t n = one.n, width = one.number(1);
    const auto a = on.a.as<float>(), out = on.out.as<float>();
    const auto columns = on.b.as<cl_uint>(), starts = cleat::Buffer{queue, data.starts}.as<cl_uint>(),
               count = on.second_out.as<cl_uint>();
    Choice offer{one.call()};
    if (one.call() == "formula") {
        const auto formula = [in = formula_inputs(on)] {
            return lazy(in[0]) * in[1] + 2 * (lazy(in[2]) - in[3]) * in[4];
        };
        if (one.has("kept"))
            offer("formula", [=, kept = formula()] { cleat::assign(queue, out, kept); });
        else
            offer("formula", [=] { cleat::assign(queue, out, formula()); });
    }
    offer("column_sums", [=] { cleat::reduce_into(queue, lazy(a, {n / width, width}).along(0), out.slice(0, width)); });
    offer("row_sums", [=] {
        cleat::reduce_into(queue, lazy(a, {n / width, width}).along(1), out.slice(0, n / width));
    });
    offer("transpose", [=] { cleat::assign(queue, out, lazy(a, {n / width, width}).transposed()); });
    offer("scan_of_squares", [=] { cleat::inclusive_scan(queue, lazy(a) * a, out.as<cl_uint>()); });
    offer("indices_that_pass",
          [=] { cleat::copy_if_into(queue, cleat::indices<int>(n), out.as<int>(), count.slice(0, 1), lazy(a) > 4); });
    offer("sparse_product",
          [=] { cleat::segmented_reduce(queue, a * lazy(a)[columns], starts, out.slice(0, starts.size() - 1)); });
    return on.trial("cleat", offer.chosen);
}

Trial expression_baseline(const cleat::Queue& queue, const Case& one, const Data& data) {
    const std::string call = one.call();
    if (call != "formula" && call != "transpose" && !call.ends_with("sums"))
        return {};
    const OnDevice on{queue, one, data};
    const auto a = on.a.as<float>(), out = on.out.as<float>();
    Choice offer{call};
    if (call == "formula") {
        const cleat::Program program{queue.context(), R"(
            kernel void formula(global const float* a, global const float* b, global const float* c,
                                global const float* d, global const float* e, float factor, global float* out) {
                const size_t i = get_global_id(0);
                out[i] = a[i] * b[i] + factor * (c[i] - d[i]) * e[i];
            })"};
        offer("formula", [=, n = one.n, in = formula_inputs(on), formula = cleat::Kernel{program, "formula"}] {
            formula(queue, n, in[0], in[1], in[2], in[3], in[4], 2.0F, out);
        });
        return on.trial("a kernel", offer.chosen);
    }
    offer("transpose", [=] { a.copy_to(queue, out); });
    for (const char* sums : {"column_sums", "row_sums"})
        offer(sums, [=] { cleat::reduce_into(queue, a, out.slice(0, 1)); });
    Trial other = on.trial(call == "transpose" ? "a copy" : "reduce", offer.chosen);
    other.first_output = {};
    return other;
}
