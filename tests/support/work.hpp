// Kernels that take their time, and a guard against a test that hangs.
#pragma once

#include "support/test.hpp"

#include <cleat/program/kernel.hpp>
#include <cleat/runtime/user_event.hpp>

#include <future>

namespace test {

/// Intel's CPU runtime cancels only the first command of a chain.
inline bool cancels_soundly() { return !runs_on("Intel"); }

/// In a context of its own, as a driver may refuse all later work there once a user event has failed.
struct Work {
    cleat::Context context{device()};
    cleat::Program program{context, R"(
        kernel void add(global int* x, int amount, int rounds) {
            uint spin = get_global_id(0);
            for (int i = 0; i < rounds; ++i)
                spin = spin * 1664525 + (spin >> 7) + 1;
            x[get_global_id(0)] += amount + (spin == 0x12345678 && rounds < 0);
            if (spin == 0x9e3779b9 && amount == -12345)
                x[0] = 0;
        }
        kernel void copy(global const int* from, global int* to) { to[get_global_id(0)] = from[get_global_id(0)]; })"};
    cleat::Kernel add{program, "add"};
    cleat::Kernel copy{program, "copy"};

    /// Some milliseconds' worth of `rounds`.
    int slow = runs_on("Oclgrind") ? 100 : runs_on("rusticl") ? 20'000 : 5'000'000;
};

/// Opens the gate after a long while, so that code which wrongly waits behind it fails the test and does not hang it.
class Watchdog {
public:
    explicit Watchdog(const cleat::UserEvent& gate)
        : thread_{[gate, ended = ended_.get_future(), this] {
              if (ended.wait_for(std::chrono::seconds{20}) == std::future_status::timeout) {
                  fired_ = true;
                  gate.complete();
              }
          }} {}
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog() {
        ended_.set_value();
        thread_.join();
        CHECK_FALSE(fired_.load());
    }

private:
    std::promise<void> ended_;
    std::atomic<bool> fired_{false};
    std::thread thread_;
};

} // namespace test
