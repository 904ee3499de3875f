// Queues under CLEAT_CHECK, whatever the environment says.
#pragma once

#include "support/test.hpp"

#include <cleat/algorithm.hpp>
#include <cleat/cleat.hpp>

namespace test {

using Floats = std::vector<float>;

inline cleat::Context checked_context(const std::string& mode = "1") {
    const ScopedVariable check{"CLEAT_CHECK", mode};
    return cleat::Context{device()};
}

/// A queue, and kernels that misbehave on request.
struct Checked {
    cleat::Context context;
    cleat::Queue queue{context};
    cleat::Program program{context, R"(
        kernel void poke(global float* out, int at, float value) { out[at] = value; }
        kernel void relay(global float* first, global const float* second, int at) {
            first[at] = 5;
            first[0] = second[0];
        }
        kernel void ratio(global const float* in, global float3* out) {
            out[get_global_id(0)] = (float3)(1, in[get_global_id(0)] / in[get_global_id(0)], 1);
        }
        kernel void bump(global int* counts, int at) { atomic_inc(counts + at); }
        kernel void spin(global volatile int* flag) { while (atomic_add(flag, 0) == 0); }
        kernel void accumulate(global float* sum) { *sum += 1; })"};
    cleat::Kernel poke{program, "poke"}, relay{program, "relay"}, ratio{program, "ratio"}, bump{program, "bump"};
};

// Never destroyed: Oclgrind corrupts its heap when it is called from a static's destructor.
inline const Checked& checked() {
    static const Checked& shared = *new Checked{checked_context()};
    return shared;
}

} // namespace test

#define NEEDS_GUARDS() SKIP_UNLESS(!test::runs_on("Oclgrind"), "Oclgrind gets no guards, and reports the access itself")
