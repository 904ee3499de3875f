#pragma once

// Turns a function that throws Failure into an entry point that is locked, counted and can be made to fail.

#include "driver.hpp"

namespace fake {

inline std::vector<Counter*>& counters() {
    static auto* all = new std::vector<Counter*>{&platform_list_counter};
    return *all;
}

/// The entry point that this thread is in, for messages.
[[gnu::tls_model("initial-exec")]] inline thread_local const char* current_call = "";

inline void count(Counter& counter) {
    // Not an atomic increment, which alone would cost more than the rest of a launch.
    counter.calls.store(counter.calls.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    current_call = counter.name;
}

template <auto function, bool locked>
struct Entry;

template <class Result, class... Args, Result (*function)(Args...), bool locked>
struct Entry<function, locked> {
    static inline Counter counter;

    static void set_code([[maybe_unused]] cl_int code, [[maybe_unused]] Args... args) {
        if constexpr (std::is_same_v<decltype((..., +args)), cl_int*>) {
            cl_int* out = nullptr;
            const auto keep = [&out](auto arg) {
                if constexpr (std::is_same_v<decltype(arg), cl_int*>)
                    out = arg;
            };
            (..., keep(args));
            if (out != nullptr)
                *out = code;
        }
    }

    static Result CL_API_CALL call(Args... args) {
        try {
            set_code(CL_SUCCESS, args...);
            if constexpr (locked) {
                const Lock lock;
                count(counter);
                watch(counter.name);
                return function(args...);
            } else {
                count(counter);
                if (watching.load(std::memory_order_relaxed)) {
                    const Lock lock;
                    watch(counter.name);
                }
                return function(args...);
            }
        } catch (const Failure& failure) {
            set_code(failure.code, args...);
            if constexpr (std::is_same_v<Result, cl_int>)
                return failure.code;
            else
                return Result();
        }
    }
};

template <auto function, bool locked = true>
auto entry(const char* name) {
    using Wrapper = Entry<function, locked>;
    Wrapper::counter.name = name;
    counters().push_back(&Wrapper::counter);
    return &Wrapper::call;
}

} // namespace fake

#define FAKE_ENTRY(name, ...) table.name = entry<__VA_ARGS__>(#name)
