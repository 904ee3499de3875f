#include "algorithms_cub.hpp"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include <algorithm>
#include <stdexcept>

static void check(cudaError_t code) {
    if (code != cudaSuccess)
        throw std::runtime_error{cudaGetErrorString(code)};
}

Cub::Cub(const std::vector<std::uint32_t>& input) : count_{static_cast<int>(input.size())} {
    const std::size_t bytes = input.size() * sizeof(std::uint32_t);
    check(cudaMalloc(&in_, bytes));
    check(cudaMalloc(&out_, bytes));
    check(cudaMemcpy(in_, input.data(), bytes, cudaMemcpyHostToDevice));
    std::size_t needs[3] = {};
    check(cub::DeviceReduce::Sum(nullptr, needs[0], in_, out_, count_));
    check(cub::DeviceScan::ExclusiveSum(nullptr, needs[1], in_, out_, count_));
    check(cub::DeviceRadixSort::SortKeys(nullptr, needs[2], in_, out_, count_));
    scratch_bytes_ = std::max({needs[0], needs[1], needs[2]});
    check(cudaMalloc(&scratch_, scratch_bytes_));
}

Cub::~Cub() {
    cudaFree(in_);
    cudaFree(out_);
    cudaFree(scratch_);
}

std::string Cub::description() {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, 0));
    return std::to_string(CUB_MAJOR_VERSION) + "." + std::to_string(CUB_MINOR_VERSION) + " on " + properties.name;
}

void Cub::reduce() {
    check(cub::DeviceReduce::Sum(scratch_, scratch_bytes_, in_, out_, count_));
    check(cudaDeviceSynchronize());
}

void Cub::reduce_to_host() {
    std::uint32_t sum = 0;
    check(cub::DeviceReduce::Sum(scratch_, scratch_bytes_, in_, out_, count_));
    check(cudaMemcpy(&sum, out_, sizeof sum, cudaMemcpyDeviceToHost));
}

void Cub::scan() {
    check(cub::DeviceScan::ExclusiveSum(scratch_, scratch_bytes_, in_, out_, count_));
    check(cudaDeviceSynchronize());
}

void Cub::sort() {
    check(cub::DeviceRadixSort::SortKeys(scratch_, scratch_bytes_, in_, out_, count_));
    check(cudaDeviceSynchronize());
}

std::vector<std::uint32_t> Cub::output(std::size_t count) const {
    std::vector<std::uint32_t> host(count);
    check(cudaMemcpy(host.data(), out_, count * sizeof(std::uint32_t), cudaMemcpyDeviceToHost));
    return host;
}
