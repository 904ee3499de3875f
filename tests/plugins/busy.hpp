#pragma once

#include <cleat/program/kernel.hpp>
#include <cleat/select/best_device.hpp>

#include <cstdio>

/// A queue whose work outlasts this constructor: the driver must compile a kernel, and then run it for a while.
/// It prints "done" when that work is.
struct Busy {
    cleat::Queue queue{cleat::best_device()};
    cleat::Program program{queue.context(), R"(
        kernel void start(global float* x) { *x = 1; }
        kernel void spin(global float* x) { for (int i = 0; i < 3000000; ++i) *x = sin(*x) + 1; })"};
    cleat::Buffer<float> x{queue.context(), 1};

    Busy() {
        cleat::Kernel{program, "start"}(queue, 1, x);
        queue.finish();
        cleat::Kernel{program, "spin"}(queue.async(), 1, x).on_complete([](cl_int code) {
            std::puts(code == CL_SUCCESS ? "done" : "failed");
            std::fflush(stdout);
        });
    }
};
