#include "cuda.cuh"

#include <curand_kernel.h>
#include <thrust/binary_search.h>
#include <thrust/count.h>
#include <thrust/find.h>
#include <thrust/gather.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/reverse.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/shuffle.h>
#include <thrust/tabulate.h>

namespace {

template <class T>
struct Affine {
    __device__ T operator()(T x) const { return 2 * x + 1; }
};

template <class T>
void offer_sweep(Choice& offer, State* state, int n) {
    T *a = pointer<T>(state->a), *out = pointer<T>(state->out);
    Uint *b = pointer<Uint>(state->b), *second = pointer<Uint>(state->second_out);
    offer("reduce", [=] { CUB(DeviceReduce::Sum, a, out, n); });
    offer("scan", [=] { CUB(DeviceScan::ExclusiveSum, a, out, n); });
    offer("copy_if", [=] { CUB(DeviceSelect::If, a, out, second, n, Passes<T>{}); });
    offer("transform", [=] { check(cub::DeviceTransform::Transform(a, out, n, Affine<T>{})); });
    offer("sort", [=] { CUB(DeviceRadixSort::SortKeys, a, out, n); });
    offer("sort_by_key", [=] { CUB(DeviceRadixSort::SortPairs, a, out, b, second, n); });
}

/// Four numbers from each block of cuRAND's Philox.
template <class Four, class Draw>
void offer_draw(Choice& offer, const char* call, State* state, int n, Draw draw) {
    Four* out = pointer<Four>(state->out);
    const auto fill = [=] __device__(int i) {
        curandStatePhilox4_32_10_t philox;
        curand_init(1, i, 0, &philox);
        out[i] = draw(&philox);
    };
    offer(call, [=] { check(cub::DeviceFor::Bulk(n / 4, fill)); });
}

void offer_others(Choice& offer, State* state, int n) {
    Uint *a = pointer<Uint>(state->a), *b = pointer<Uint>(state->b);
    Uint *out = pointer<Uint>(state->out), *second = pointer<Uint>(state->second_out);
    Uint* small = pointer<Uint>(state->spare);
    auto* index = pointer<std::int64_t>(state->spare) + 1;
    const int segments = static_cast<int>(state->b.size() / sizeof(Uint)) - 1;
    const Passes<Uint> odd;
    const auto thrice = [] __host__ __device__(int i) -> Uint { return 3U * i; };
    const auto add_index = [=] __device__(int i) { out[i] += i; };
    const auto less = [] __host__ __device__(Uint x, Uint y) -> bool { return x >> 4 < y >> 4; };
    const auto top_byte = [] __host__ __device__(Uint x) -> int { return x >> 24; };
    offer("iota", [=] { THRUST(sequence, out, out + n, 5U); });
    offer("generate", [=] { THRUST(tabulate, out, out + n, thrice); });
    offer("for_each", [=] { check(cub::DeviceFor::Bulk(n, add_index)); });
    offer("gather", [=] { THRUST(gather, b, b + n, a, out); });
    offer("scatter", [=] { THRUST(scatter, a, a + n, b, out); });
    offer("reverse", [=] { THRUST(reverse, out, out + n); });
    offer("count_if", [=] { return THRUST(count_if, a, a + n, odd); });
    offer("find_if", [=] { return THRUST(find, a, a + n, Uint{needle}) - a; });
    offer("min_element", [=] { return CUB(DeviceReduce::ArgMin, a, small, index, n), fetched(index); });
    offer("max_element", [=] { return CUB(DeviceReduce::ArgMax, a, small, index, n), fetched(index); });
    offer("reduce_max", [=] { return CUB(DeviceReduce::Max, a, small, n), fetched(small); });
    offer("partition", [=] { return THRUST(stable_partition, out, out + n, odd) - out; });
    offer("unique_copy", [=] { return CUB(DeviceSelect::Unique, a, out, small, n), fetched(small); });
    offer("copy_if_into", [=] { CUB(DeviceSelect::If, a, out, second, n, odd); });
    offer("reduce_by_key", [=] {
        return CUB(DeviceReduce::ReduceByKey, a, second, b, out, small, cuda::std::plus<>{}, n), fetched(small);
    });
    offer("inclusive_scan_by_key", [=] { CUB(DeviceScan::InclusiveSumByKey, a, b, out, n); });
    offer("exclusive_scan_by_key", [=] { CUB(DeviceScan::ExclusiveSumByKey, a, b, out, n); });
    offer("segmented_reduce", [=] { CUB(DeviceSegmentedReduce::Sum, a, out, segments, b, b + 1); });
    offer("segmented_sort", [=] { CUB(DeviceSegmentedSort::StableSortKeys, a, out, n, segments, b, b + 1); });
    offer("lower_bound", [=] { THRUST(lower_bound, a, a + n, b, b + n, out); });
    offer("upper_bound", [=] { THRUST(upper_bound, a, a + n, b, b + n, out); });
    offer("histogram", [=] {
        CUB(DeviceHistogram::HistogramEven, thrust::make_transform_iterator(b, top_byte), out, 257, 0, 256, n);
    });
    offer("merge", [=] { CUB(DeviceMerge::MergeKeys, a, n / 2, a + n / 2, n - n / 2, out); });
    offer("sort_by_snippet", [=] { CUB(DeviceMergeSort::StableSortKeys, out, n, less); });
    offer("shuffle", [=] { THRUST(shuffle, out, out + n, thrust::default_random_engine{}); });
    using Philox = curandStatePhilox4_32_10_t;
    offer_draw<uint4>(offer, "bits", state, n, [] __device__(Philox * philox) { return curand4(philox); });
    offer_draw<float4>(offer, "uniform", state, n, [] __device__(Philox * philox) { return curand_uniform4(philox); });
    offer_draw<float4>(offer, "normal", state, n, [] __device__(Philox * philox) { return curand_normal4(philox); });
}

void offer_real_data(Choice& offer, State* state, int n, int bins) {
    Uint *a = pointer<Uint>(state->a), *out = pointer<Uint>(state->out);
    Record *records = pointer<Record>(state->out), *values = pointer<Record>(state->b),
           *moved = pointer<Record>(state->second_out);
    const auto by_key = [] __host__ __device__(const Record& x, const Record& y) -> bool { return x.key < y.key; };
    offer("histogram", [=] { CUB(DeviceHistogram::HistogramEven, a, out, bins + 1, 0U, static_cast<Uint>(bins), n); });
    offer("sort_records", [=] { CUB(DeviceMergeSort::StableSortKeys, records, n, by_key); });
    offer("sort_records_by_key", [=] { CUB(DeviceRadixSort::SortPairs, a, out, values, moved, n); });
}

} // namespace

Trial cuda_trial(const Case& one, const Data& data) {
    if (one.group >= Group::composed_calls)
        return (one.group == Group::expressions ? cuda_expression_trial : cuda_composed_trial)(one, data);
    const auto state = state_for(one, data);
    const auto n = static_cast<int>(one.n);
    Choice choice{one.call()};
    if (one.is_typed())
        with_type(one, [&](auto type) { offer_sweep<decltype(type)>(choice, state.get(), n); });
    else
        offer_others(choice, state.get(), n);
    if (one.group == Group::real_data)
        offer_real_data(choice, state.get(), n, static_cast<int>(one.number()));
    return trial_of(state, data, choice.chosen);
}

std::string cuda_description() {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, 0));
    return "CUB and Thrust " + std::to_string(CUB_MAJOR_VERSION) + "." + std::to_string(CUB_MINOR_VERSION) + " on " +
           properties.name;
}
