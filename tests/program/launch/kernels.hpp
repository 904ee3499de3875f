// The program that the tests of this folder share.
#pragma once

#include "support/test.hpp"

#include <cleat/program/typed_kernel.hpp>

namespace test {

inline const cleat::Program& program() {
    static const cleat::Program shared{context(), R"(
        kernel void saxpy(float a, global const float* x, global float* y) {
            size_t i = get_global_id(0);
            y[i] += a * x[i];
        }
        kernel void numbers(global long* out, char c, ushort s, int i, ulong big, float f) {
            out[0] = c; out[1] = s; out[2] = i; out[3] = big; out[4] = as_int(f);
        }
        kernel void add(global int* data, int amount) { data[get_global_id(0)] += amount; }
        kernel void triples(global float3* points, float3 shift) { points[get_global_id(0)] += shift; }
        kernel void untyped(global void* data, global int* optional, global int* out) {
            out[0] = *(global int*)data + (optional ? 100 : 0);
        }
        kernel void widen(global const half* in, global float* out) { out[0] = vload_half(0, in); }
        kernel void shape(global uint* out) {
            if (get_global_id(0) == get_global_offset(0) && get_global_id(1) == get_global_offset(1))
                for (int d = 0; d < 2; ++d) {
                    out[d] = get_global_size(d); out[2 + d] = get_local_size(d); out[4 + d] = get_global_offset(d);
                }
        }
        kernel void reverse(global int* data, local int* scratch) {
            scratch[get_local_id(0)] = data[get_global_id(0)];
            barrier(CLK_LOCAL_MEM_FENCE);
            data[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)];
        }
        __attribute__((reqd_work_group_size(8, 1, 1)))
        kernel void fixed(global uint* out) { out[get_global_id(0)] = get_local_size(0); }
    )"};
    return shared;
}

inline cleat::Kernel kernel(std::string_view name) { return {program(), name}; }

template <class T>
cleat::Buffer<T> filled(std::size_t count, T value) {
    return {queue(), std::vector<T>(count, value)};
}

} // namespace test
