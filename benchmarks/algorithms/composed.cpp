// The calls that are composed of other algorithms.
#include "opencl.hpp"

#include <cleat/algorithm.hpp>

Trial composed_trial(const cleat::Queue& queue, const Case& one, const Data& data) {
    const OnDevice on{queue, one, data};
    const std::size_t n = one.n, number = one.number();
    const auto a = on.a.as<cl_uint>(), b = on.b.as<cl_uint>(), out = on.out.as<cl_uint>(),
               second = on.second_out.as<cl_uint>();
    const auto low = a.slice(0, n / 2), high = a.slice(n / 2, n - n / 2);
    Choice offer{one.call()};
    offer("top_k", [=] { cleat::top_k(queue, a, out.slice(0, number), second.slice(0, number)); });
    offer("nth_value", [=] { return cleat::nth_value(queue, a, n / 2); });
    offer("argsort", [=] { cleat::argsort(queue, a, out); });
    offer("merge_by_key",
          [=] { cleat::merge_by_key(queue, low, b.slice(0, n / 2), high, b.slice(n / 2, n - n / 2), second, out); });
    offer("set_union", [=] { return cleat::set_union(queue, low, high, out); });
    offer("set_intersection", [=] { return cleat::set_intersection(queue, low, high, out); });
    offer("set_difference", [=] { return cleat::set_difference(queue, low, high, out); });
    offer("set_symmetric_difference", [=] { return cleat::set_symmetric_difference(queue, low, high, out); });
    offer("remove_if", [=] { return cleat::remove_if(queue, out, "x % 2"); });
    offer("unique", [=] { return cleat::unique(queue, out); });
    offer("weighted_histogram",
          [=] { cleat::weighted_histogram(queue, a, b.as<float>(), out.as<float>().slice(0, number)); });
    return on.trial("cleat", offer.chosen);
}
