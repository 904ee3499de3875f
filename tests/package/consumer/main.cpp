#include <cleat/program/kernel.hpp>

int main() {
    const cleat::Queue queue{cleat::devices().at(0)};
    const cleat::Program program{queue.context(), "kernel void twice(global int* x) { x[get_global_id(0)] *= 2; }"};
    const cleat::Buffer values{queue, std::vector{1, 2, 3}};
    cleat::Kernel{program, "twice"}(queue, values.size(), values);
    return values.read(queue) == std::vector{2, 4, 6} ? 0 : 1;
}
