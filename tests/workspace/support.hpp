// The kernels that this folder's tests share, and counts of what reaches the real driver.
#pragma once

#include "support/test.hpp"

#include <cleat/cleat.hpp>

namespace test {

using Ints = std::vector<int>;

inline constexpr const char* kernel_source = R"(
    kernel void saxpy(float a, global const float* x, global float* y) { y[get_global_id(0)] += a * x[get_global_id(0)]; }
    kernel void add(int k, global int* v) { v[get_global_id(0)] += k; }
    kernel void copy(global const int* from, global int* to) { to[get_global_id(0)] = from[get_global_id(0)]; }
    kernel void mix_in(constant int* from, global int* to, uchar k) {
        to[get_global_id(0)] = (to[get_global_id(0)] * 3 + from[get_global_id(0)] + k) % 1009;
    }
    kernel void total(global const int* terms, int count, global long* sum) {
        *sum = 0;
        for (int k = 0; k < count; ++k)
            *sum += terms[k];
    }
    typedef struct Node { global struct Node* next; long value; } Node;
    kernel void walk(global const void* list, global long* sum) {
        *sum = 0;
        // The last node points to itself, as Mesa 26.2 loads through a null pointer even where the kernel tests it.
        for (global const Node *node = list, *last = 0; node != last; last = node, node = node->next)
            *sum += node->value;
    })";

/// One of those kernels, in `context()`.
cleat::Kernel kernel(std::string_view name);

/// Those kernels on two devices of one context; empty where the platform has only one.
const cleat::Workspace& two_devices();

/// The calls since it was made.
class Traffic {
public:
    Traffic();
    [[nodiscard]] int uploads() const;
    [[nodiscard]] int downloads() const;

private:
    int uploads_;
    int downloads_;
};

/// Holds commands back until it is opened, which its end does too, so that a failing test cannot hang.
class Gate : public cleat::UserEvent {
public:
    explicit Gate(const cleat::Context& in = test::context()) : UserEvent{in} {}
    Gate(const Gate&) = delete;
    Gate& operator=(const Gate&) = delete;
    ~Gate() { open(); }

    void open() {
        if (!std::exchange(is_open_, true))
            complete();
    }

    /// Gives a command that wrongly ignores the gate the time to run, then opens.
    void open_late();

private:
    bool is_open_ = false;
};

template <class T>
std::vector<T> values(const cleat::Array<T>& array) {
    const auto view = array.view();
    return {view.begin(), view.end()};
}

} // namespace test
