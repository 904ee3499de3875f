// What the trials that run on CUDA share.
#pragma once

#include "cases.hpp"

#include <cub/cub.cuh>
#include <thrust/device_vector.h>

#include <memory>
#include <stdexcept>

using Uint = std::uint32_t;
using Memory = thrust::device_vector<unsigned char>;

inline void check(cudaError_t code) {
    if (code != cudaSuccess)
        throw std::runtime_error{cudaGetErrorString(code)};
}

template <class T>
T* pointer(Memory& memory) {
    return reinterpret_cast<T*>(thrust::raw_pointer_cast(memory.data()));
}

template <class T>
std::size_t fetched(const T* value) {
    T host{};
    check(cudaMemcpy(&host, value, sizeof host, cudaMemcpyDeviceToHost));
    return host;
}

/// An allocator for Thrust that keeps its blocks, so that no run pays for `cudaMalloc`.
struct Blocks {
    using value_type = char;
    std::vector<std::pair<std::unique_ptr<Memory>, bool>> blocks;

    char* allocate(std::size_t bytes) {
        for (auto& [memory, used] : blocks)
            if (memory->size() >= bytes && !std::exchange(used, true))
                return pointer<char>(*memory);
        return pointer<char>(*blocks.emplace_back(std::make_unique<Memory>(bytes), true).first);
    }
    void deallocate(char* block, std::size_t) {
        for (auto& [memory, used] : blocks)
            used = used && pointer<char>(*memory) != block;
    }
};

struct State {
    Memory a, b, out, second_out, spare, scratch;
    Blocks blocks;

    /// Only the first call asks CUB how much memory it needs.
    template <class Call>
    void cub(const Call& call) {
        std::size_t bytes = scratch.size();
        if (bytes == 0) {
            check(call(nullptr, bytes));
            scratch.resize(bytes);
        }
        check(call(pointer<void>(scratch), bytes));
    }
};

#define CUB(function, ...)                                                                                             \
    state->cub([&](void* scratch, std::size_t& bytes) { return cub::function(scratch, bytes, __VA_ARGS__); })
#define THRUST(function, ...) thrust::function(thrust::cuda::par_nosync(state->blocks), __VA_ARGS__)

template <class T>
struct Passes {
    __host__ __device__ bool operator()(T x) const {
        if constexpr (std::is_integral_v<T>)
            return x % 2 != 0;
        else
            return x > 0;
    }
};

inline std::shared_ptr<State> state_for(const Case& one, const Data& data) {
    return std::make_shared<State>(State{data.a, data.b, Memory(data.a.size()), Memory(std::max(one.n * sizeof(Uint), data.b.size())), Memory(16)});
}

/// Makes a trial of commands, which may return a count or an index.
inline Trial trial_of(const std::shared_ptr<State>& state, const Data& data, const std::function<std::size_t()>& commands) {
    if (!commands)
        return {};
    const auto prepare = [state, in_place = data.in_place] {
        if (in_place)
            state->out = state->a;
        check(cudaDeviceSynchronize());
    };
    const auto run = [commands] {
        const std::size_t result = commands();
        check(cudaDeviceSynchronize());
        return result;
    };
    const auto first_output = [state] {
        Bytes host(state->out.size());
        thrust::copy_n(state->out.begin(), host.size(), host.begin());
        return host;
    };
    return {"CUDA", prepare, run, first_output};
}
