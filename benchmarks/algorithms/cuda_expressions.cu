// What CUB's and Thrust's iterators fuse.
#include "cuda.cuh"

#include <thrust/inner_product.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace {

/// One step of conjugate gradients, from a residual of ones.
Trial conjugate_gradients(const std::shared_ptr<State>& kept, int n) {
    State* const state = kept.get();
    state->second_out.resize(4 * sizeof(float) * n);
    const float* values = pointer<float>(state->a);
    const Uint *columns = pointer<Uint>(state->b), *starts = pointer<Uint>(state->spare);
    float *x = pointer<float>(state->second_out), *r = x + n, *p = r + n, *ap = p + n;
    const thrust::counting_iterator<int> rows{0};
    const auto residual = std::make_shared<float>();
    const auto multiply = [=] __device__(int row) {
        float sum = 0;
        for (Uint k = starts[row]; k < starts[row + 1]; ++k)
            sum += values[k] * p[columns[k]];
        ap[row] = sum;
    };
    const auto prepare = [kept, state, x, r, n] {
        THRUST(fill_n, x, n, 0.0F);
        THRUST(fill_n, r, 2 * n, 1.0F);
        check(cudaDeviceSynchronize());
    };
    const auto run = [=] {
        const auto rr = static_cast<float>(n);
        THRUST(for_each_n, rows, n, multiply);
        const float alpha = rr / THRUST(inner_product, p, p + n, ap, 0.0F);
        THRUST(for_each_n, rows, n, [=] __device__(int i) {
            x[i] += alpha * p[i];
            r[i] -= alpha * ap[i];
        });
        *residual = THRUST(inner_product, r, r + n, r, 0.0F);
        const float beta = *residual / rr;
        THRUST(for_each_n, rows, n, [=] __device__(int i) { p[i] = r[i] + beta * p[i]; });
        check(cudaDeviceSynchronize());
        return std::size_t{0};
    };
    return {"CUDA", prepare, run, [residual] { return rounded_magnitude(*residual); }};
}

} // namespace

Trial cuda_expression_trial(const Case& one, const Data& data) {
    const auto kept = state_for(one, data);
    State* const state = kept.get();
    const auto n = static_cast<int>(one.n);
    if (!data.starts.empty())
        state->spare = data.starts;
    if (one.call() == "conjugate_gradients")
        return conjugate_gradients(kept, n);
    const float* a = pointer<float>(state->a);
    const Uint *columns = pointer<Uint>(state->b), *starts = pointer<Uint>(state->spare);
    Uint *out = pointer<Uint>(state->out), *count = pointer<Uint>(state->second_out);
    const auto rows = static_cast<int>(data.starts.size() / sizeof(Uint)) - 1;
    const thrust::counting_iterator<int> indices{0};
    const auto squares = thrust::make_transform_iterator(
        a, [] __host__ __device__(float x) -> Uint { return static_cast<Uint>(x * x); });
    const auto passing = thrust::make_transform_iterator(a, [] __host__ __device__(float x) -> bool { return x > 4; });
    const auto products = thrust::make_transform_iterator(
        indices, [=] __host__ __device__(int k) -> float { return a[k] * a[columns[k]]; });
    Choice offer{one.call()};
    offer("scan_of_squares", [=] { CUB(DeviceScan::InclusiveSum, squares, out, n); });
    offer("indices_that_pass", [=] { CUB(DeviceSelect::Flagged, indices, passing, out, count, n); });
    offer("sparse_product",
          [=] { CUB(DeviceSegmentedReduce::Sum, products, reinterpret_cast<float*>(out), rows, starts, starts + 1); });
    return trial_of(kept, data, offer.chosen);
}
