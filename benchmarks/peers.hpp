// One device, queue and program, as cleat, the C interface, opencl.hpp and Boost.Compute each see them.
#pragma once

#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_ENABLE_EXCEPTIONS
#include <cleat/cleat.hpp>

#include <CL/opencl.hpp>
#include <benchmark/benchmark.h>
#include <boost/compute/command_queue.hpp>
#include <boost/compute/kernel.hpp>

namespace bench {

namespace compute = boost::compute;

/// The C versions check their calls, as the wrappers do.
inline void ok(cl_int code) {
    if (code != CL_SUCCESS)
        throw cleat::Error{code, "a C call failed"};
}

struct Peers {
    cleat::Queue queue{cleat::best_device()};
    cleat::Context context = queue.context();
    cleat::Program program{context, R"(
        kernel void saxpy(global const float* x, global float* y, float a, int n) {
            int i = get_global_id(0);
            if (i < n)
                y[i] += a * x[i];
        }
        kernel void copy(global const float* x, global float* y, ulong width, ulong height) {
            size_t i = (get_global_id(2) * height + get_global_id(1)) * width + get_global_id(0);
            y[i] = x[i];
        }
        kernel void reverse_groups(global float* x, local float* tile) {
            tile[get_local_id(0)] = x[get_global_id(0)];
            barrier(CLK_LOCAL_MEM_FENCE);
            x[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
        }
        kernel void iterate(global const float* x, global float* y, int steps) {
            float value = x[get_global_id(0)];
            for (int step = 0; step < steps; ++step)
                value = value * value * 0.25f + 0.5f;
            y[get_global_id(0)] = value;
        })"};
    cl_command_queue raw_queue = queue.native();
    cl::CommandQueue hpp_queue{raw_queue, true};
    compute::command_queue boost_queue{raw_queue};

    [[nodiscard]] cleat::Buffer<float> zeros(std::size_t count) const {
        cleat::Buffer<float> buffer{context, count};
        buffer.fill(queue, 0);
        queue.finish();
        return buffer;
    }
};

inline Peers& peers() {
    static Peers shared;
    return shared;
}

template <class... Args>
void set_arguments(cl_kernel kernel, const Args&... arguments) {
    cl_uint index = 0;
    (ok(clSetKernelArg(kernel, index++, sizeof(Args), &arguments)), ...);
}

/// Times `work` after one untimed call, and reports the time of one of the `repeats` that it does.
template <class Work>
void run(benchmark::State& state, Work work, int repeats = 1) {
    work();
    while (state.KeepRunningBatch(repeats))
        work();
}

} // namespace bench

/// Wall-clock time, as the work is the device's.
#define PEER_BENCHMARK(function, name) BENCHMARK(function)->Name(name)->UseRealTime()
