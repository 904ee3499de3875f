// Thrust's way to do the calls that are composed of other algorithms.
#include "cuda.cuh"

#include <thrust/merge.h>
#include <thrust/remove.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

Trial cuda_composed_trial(const Case& one, const Data& data) {
    const auto kept = state_for(one, data);
    State* const state = kept.get();
    state->spare.resize(3 * one.n * sizeof(Uint));
    const auto n = static_cast<int>(one.n);
    const std::size_t bins = one.number();
    Uint *a = pointer<Uint>(state->a), *b = pointer<Uint>(state->b), *middle = a + n / 2;
    Uint *out = pointer<Uint>(state->out), *second = pointer<Uint>(state->second_out),
         *spare = pointer<Uint>(state->spare);
    Choice offer{one.call()};
    offer("argsort", [=] {
        THRUST(copy, a, a + n, second);
        THRUST(sequence, out, out + n);
        THRUST(stable_sort_by_key, second, second + n, out);
    });
    offer("merge_by_key", [=] { THRUST(merge_by_key, a, middle, middle, a + n, b, b + n / 2, second, out); });
    offer("set_union", [=] { return THRUST(set_union, a, middle, middle, a + n, out) - out; });
    offer("set_intersection", [=] { return THRUST(set_intersection, a, middle, middle, a + n, out) - out; });
    offer("set_difference", [=] { return THRUST(set_difference, a, middle, middle, a + n, out) - out; });
    offer("set_symmetric_difference",
          [=] { return THRUST(set_symmetric_difference, a, middle, middle, a + n, out) - out; });
    offer("remove_if", [=] { return THRUST(remove_if, out, out + n, Passes<Uint>{}) - out; });
    offer("unique", [=] { return THRUST(unique, out, out + n) - out; });
    offer("weighted_histogram", [=] {
        float *weights = reinterpret_cast<float*>(spare), *totals = weights + n, *sums = reinterpret_cast<float*>(out);
        Uint* used = spare + 2 * n;
        THRUST(copy, a, a + n, second);
        THRUST(copy, b, b + n, spare);
        THRUST(stable_sort_by_key, second, second + n, weights);
        const auto ends = THRUST(reduce_by_key, second, second + n, weights, used, totals);
        THRUST(fill_n, sums, bins, 0.0F);
        THRUST(scatter, totals, ends.second, used, sums);
    });
    return trial_of(kept, data, offer.chosen);
}
