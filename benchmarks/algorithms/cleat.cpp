#include "opencl.hpp"

#include <cleat/algorithm.hpp>

CLEAT_STRUCT(Record, key, rest);

namespace {

template <class T>
void offer_sweep(Choice& offer, const OnDevice& on) {
    const cleat::Queue queue = on.queue;
    const auto a = on.a.as<T>(), out = on.out.as<T>();
    const auto second = on.second_out.as<cl_uint>();
    const auto sum = out.slice(0, 1);
    const auto count = second.slice(0, 1);
    offer("reduce", [=] { cleat::reduce_into(queue, a, sum); });
    offer("scan", [=] { cleat::exclusive_scan(queue, a, out); });
    offer("copy_if", [=] { cleat::copy_if_into(queue, a, out, count, std::is_integral_v<T> ? "x % 2" : "x > 0"); });
    offer("transform", [=] { cleat::transform(queue, a, out, "2 * x + 1"); });
    offer("sort", [=] { cleat::sort(queue, out); });
    offer("sort_by_key", [=] { cleat::sort_by_key(queue, out, second); });
}

std::size_t launches_of(const Case& one) { return one.work == "new_value" ? 1 : 1000; }

void offer_others(Choice& offer, const OnDevice& on, const Case& one) {
    const cleat::Queue queue = on.queue;
    const std::size_t n = one.n;
    const auto a = on.a.as<cl_uint>(), b = on.b.as<cl_uint>();
    const auto out = on.out.as<cl_uint>(), second = on.second_out.as<cl_uint>();
    const auto random = std::make_shared<cleat::Random>(1);
    offer("iota", [=] { cleat::iota(queue, out, 5); });
    offer("generate", [=] { cleat::generate(queue, out, "3 * i"); });
    offer("for_each", [=, step = cleat::Snippet{"p[i] += i;"}.writing("p", out)] { cleat::for_each(queue, n, step); });
    offer("gather", [=] { cleat::gather(queue, b, a, out); });
    offer("scatter", [=] { cleat::scatter(queue, a, b, out); });
    offer("reverse", [=] { cleat::reverse(queue, out); });
    offer("count_if", [=] { return cleat::count_if(queue, a, "x % 2"); });
    offer("find_if", [=, test = cleat::Snippet{"x == y"}.with("y", needle)] { return cleat::find_if(queue, a, test); });
    offer("min_element", [=] { return cleat::min_element(queue, a); });
    offer("max_element", [=] { return cleat::max_element(queue, a); });
    offer("reduce_max", [=] { return cleat::reduce(queue, a, cleat::max); });
    offer("partition", [=] { return cleat::partition(queue, out, "x % 2"); });
    offer("unique_copy", [=] { return cleat::unique_copy(queue, a, out); });
    offer("copy_if_into", [=] { cleat::copy_if_into(queue, a, out, second.slice(0, 1), "x % 2"); });
    offer("reduce_by_key", [=] { return cleat::reduce_by_key(queue, a, b, second, out); });
    offer("inclusive_scan_by_key", [=] { cleat::inclusive_scan_by_key(queue, a, b, out); });
    offer("exclusive_scan_by_key", [=] { cleat::exclusive_scan_by_key(queue, a, b, out); });
    offer("segmented_reduce", [=] { cleat::segmented_reduce(queue, a, b, out.slice(0, b.size() - 1)); });
    offer("segmented_sort", [=] { cleat::segmented_sort(queue, out, b); });
    offer("lower_bound", [=] { cleat::lower_bound(queue, a, b, out); });
    offer("upper_bound", [=] { cleat::upper_bound(queue, a, b, out); });
    if (one.group == Group::real_data)
        offer("histogram", [=, bins = one.number()] { cleat::histogram(queue, a, out.slice(0, bins)); });
    else
        offer("histogram", [=] { cleat::histogram(queue, b, out.slice(0, 256), "x >> 24"); });
    offer("merge", [=] { cleat::merge(queue, a.slice(0, n / 2), a.slice(n / 2, n - n / 2), out); });
    offer("sort_records", [=, bytes = on.out] { cleat::sort(queue, bytes.as<Record>(), "a.key < b.key"); });
    offer("sort_records_by_key", [=, bytes = on.second_out] { cleat::sort_by_key(queue, out, bytes.as<Record>()); });
    offer("sort_by_snippet", [=] { cleat::sort(queue, out, "a >> 4 < b >> 4"); });
    offer("bits", [=] { random->bits(queue, out); });
    offer("uniform", [=] { random->uniform(queue, out.as<float>(), 0, 1); });
    offer("normal", [=] { random->normal(queue, out.as<float>()); });
    offer("shuffle", [=] { random->shuffle(queue, out); });
    offer("new_value", [=, axpy = cleat::Snippet{"alpha * x + y"}] {
        for (cl_uint alpha = 1; alpha <= launches_of(one); ++alpha)
            cleat::transform(queue, a, b, out, axpy.with("alpha", alpha));
    });
}

} // namespace

OnDevice::OnDevice(const cleat::Queue& on, const Case& one, const Data& data)
    : queue{on}, a{on, data.a}, b{on, data.b}, out{on.context(), data.a.size()},
      second_out{on.context(), std::max(one.n * sizeof(cl_uint), data.b.size())}, in_place{data.in_place} {
    out.fill(queue, 0);
    queue.finish();
}

Trial OnDevice::trial(std::string library, const std::function<std::size_t()>& commands) const {
    if (!commands)
        return {};
    const auto prepare = [*this] {
        if (!in_place)
            return;
        a.copy_to(queue, out);
        if (b.size() == second_out.size())
            b.copy_to(queue, second_out);
        queue.finish();
    };
    const auto run = [commands, on = queue] {
        const std::size_t result = commands();
        on.finish();
        return result;
    };
    return {std::move(library), prepare, run, [*this] { return out.read(queue); }};
}

Trial cleat_trial(const cleat::Queue& queue, const Case& one, const Data& data) {
    if (one.group >= Group::composed_calls)
        return (one.group == Group::expressions ? expression_trial : composed_trial)(queue, one, data);
    const OnDevice on{queue, one, data};
    Choice choice{one.call()};
    if (one.is_typed())
        with_type(one, [&](auto type) { offer_sweep<decltype(type)>(choice, on); });
    else
        offer_others(choice, on, one);
    return on.trial("cleat", choice.chosen);
}

Trial baseline_trial(const cleat::Queue& queue, const Case& one, const Data& data) {
    if (one.group == Group::expressions)
        return expression_baseline(queue, one, data);
    if (one.call() == "top_k" || one.call() == "nth_value") {
        const char* const call = one.call() == "top_k" ? "max_element" : "sort";
        Trial whole = cleat_trial(queue, {call, one.type, one.n}, {data.a, data.b, {}, true});
        whole.library = call;
        whole.first_output = {};
        return whole;
    }
    if (one.work == "sort of 12 bits") {
        Trial full = cleat_trial(queue, one, {data.b, data.b, {}, true});
        full.library = "full keys";
        return full;
    }
    if (one.call() == "gather" || one.call() == "scatter" || one.call().starts_with("segmented")) {
        const OnDevice on{queue, one, data};
        const auto a = on.a.as<cl_uint>(), b = on.b.as<cl_uint>(), out = on.out.as<cl_uint>();
        Choice offer{one.call()};
        offer("gather", [=] { cleat::gather(queue, b, a, out, cleat::BadIndex::skip); });
        offer("scatter", [=] { cleat::scatter(queue, a, b, out, cleat::BadIndex::skip); });
        offer("segmented_reduce", [=] {
            cleat::segmented_reduce(queue, a, b, out.slice(0, b.size() - 1), 0, cleat::plus, cleat::BadIndex::skip);
        });
        offer("segmented_sort", [=] { cleat::segmented_sort(queue, out, b, {}, cleat::BadIndex::skip); });
        return on.trial("BadIndex::skip", offer.chosen);
    }
    if (one.call() != "new_value")
        return {};
    const OnDevice on{queue, one, data};
    const cleat::Program program{queue.context(), R"(
        kernel void axpy(uint alpha, global const uint* x, global const uint* y, global uint* out) {
            const size_t i = get_global_id(0);
            out[i] = alpha * x[i] + y[i];
        })"};
    return on.trial("a kernel", [=, axpy = cleat::Kernel{program, "axpy"}, a = on.a.as<cl_uint>(),
                                 b = on.b.as<cl_uint>(), out = on.out.as<cl_uint>()] {
        for (cl_uint alpha = 1; alpha <= launches_of(one); ++alpha)
            axpy(queue, one.n, alpha, a, b, out);
        return std::size_t{0};
    });
}
