// A program with no cleat of its own, which links the plug-in. Only a worker that never ends uses it.
#include "plugin.hpp"

#include <cstdio>
#include <future>
#include <thread>

int main() {
    static std::promise<void> started;
    std::thread{[] {
        plugin.leave_work_running();
        started.set_value();
        std::promise<void> never;
        never.get_future().wait();
    }}.detach();
    started.get_future().wait();

    static const struct Newest {
        ~Newest() { std::puts("static destroyed"); }
    } newest;
}
