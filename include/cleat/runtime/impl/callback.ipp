#pragma once

#include <cleat/core/detail/scope_exit.hpp>
#include <cleat/runtime/detail/callback.hpp>

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>
#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

/// The driver is given only a number, so that cleat may run a callback in the driver's place, and neither runs it
/// twice.
struct Callbacks {
    struct Entry {
        std::shared_ptr<Handle<cl_event>> event;
        std::shared_ptr<void> function;
        void (*run)(void*, cl_int);
        cl_int postponed_failure = CL_SUCCESS;
    };
    std::mutex mutex;
    std::map<std::uintptr_t, Entry> pending;
    std::uintptr_t count = 0;
    int failing = 0; ///< How many threads are inside `fail_without_callbacks`.
    std::atomic<int> running{0};

    CLEAT_SETUP static Callbacks& get() {
        Process& own = process();
        const std::lock_guard lock{own.mutex};
        if (!own.callbacks)
            own.callbacks = new Callbacks;
        return *own.callbacks;
    }

    /// The entry has no function if the callback has run already, or must not run yet.
    CLEAT_SETUP Entry take(std::uintptr_t number, cl_int status) {
        Entry taken{};
        const std::lock_guard lock{mutex};
        const auto found = pending.find(number);
        if (found != pending.end() && status < CL_COMPLETE && failing != 0) {
            found->second.postponed_failure = status;
        } else if (found != pending.end()) {
            taken = std::move(found->second);
            pending.erase(found);
        }
        return taken;
    }

    CLEAT_SETUP void run(std::uintptr_t number, cl_int status) {
        bool& inside_callback = process().inside_callback();
        const bool outer = std::exchange(inside_callback, true);
        ++running;
        try {
            if (const Entry taken = take(number, status); taken.function)
                taken.run(taken.function.get(), status);
        } catch (const std::exception& error) {
            log(LogLevel::warn, {"an event's callback threw: ", error.what()});
        } catch (...) {
            log(LogLevel::warn, {"an event's callback threw"});
        }
        --running;
        inside_callback = outer;
    }

    static void CL_CALLBACK from_driver(cl_event, cl_int code, void* number) {
        get().run(reinterpret_cast<std::uintptr_t>(number), code);
    }

    static void CL_CALLBACK asking(cl_event event, cl_int code, void* number) {
        from_driver(event, std::min<cl_int>(raw_status(event), code), number);
    }
};

CLEAT_INLINE cl_int raw_status(cl_event event) {
    cl_int status = CL_QUEUED;
    return read_info(event, CL_EVENT_COMMAND_EXECUTION_STATUS, status) == CL_SUCCESS ? status : CL_QUEUED;
}

CLEAT_INLINE cl_int add_callback(cl_event event, bool ask, std::shared_ptr<void> function, void (*run)(void*, cl_int)) {
    Callbacks& all = Callbacks::get();
    Callbacks::Entry entry{share<Handle<cl_event>>(Handle<cl_event>::retain(event)), std::move(function), run};
    std::unique_lock lock{all.mutex};
    const std::uintptr_t number = ++all.count;
    all.pending.emplace(number, std::move(entry));
    lock.unlock();
    // Oclgrind never calls back for an event that has already ended.
    if (const cl_int status = raw_status(event); status <= CL_COMPLETE) {
        all.run(number, status);
        return CL_SUCCESS;
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    void* const token = reinterpret_cast<void*>(number);
    const cl_int code =
        api::clSetEventCallback(event, CL_COMPLETE, ask ? Callbacks::asking : Callbacks::from_driver, token);
    if (code != CL_SUCCESS)
        all.take(number, CL_COMPLETE);
    return code;
}

/// Runs the callbacks of the events whose status is `highest` or less.
CLEAT_SETUP inline void call_back_up_to(cl_int highest) {
    Callbacks& all = Callbacks::get();
    for (std::uintptr_t number = 0;;) {
        std::unique_lock lock{all.mutex};
        const auto next = all.pending.upper_bound(number);
        if (next == all.pending.end())
            return;
        number = next->first;
        const auto event = next->second.event;
        const cl_int postponed = next->second.postponed_failure;
        lock.unlock();
        if (const cl_int status = postponed != CL_SUCCESS ? postponed : raw_status(event->get()); status <= highest)
            all.run(number, status);
    }
}

CLEAT_INLINE void call_back_for_failures() { call_back_up_to(CL_COMPLETE - 1); }

CLEAT_INLINE cl_int fail_without_callbacks(cl_event user_event, cl_int code) {
    const auto count = [&all = Callbacks::get()](int change) {
        const std::lock_guard lock{all.mutex};
        all.failing += change;
    };
    count(1);
    const ScopeExit uncount{[&] { count(-1); }};
    return api::clSetUserEventStatus(user_event, code);
}

CLEAT_INLINE void call_back_at_exit() {
    call_back_up_to(CL_COMPLETE);
    for (int tries = 0; tries < 1000 && Callbacks::get().running != 0; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
}

} // namespace cleat::inline CLEAT_ABI::detail
