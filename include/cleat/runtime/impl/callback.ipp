#pragma once

#include <cleat/runtime/detail/callback.hpp>

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

/// The driver is given only a number, so that cleat may run a callback in its place, and neither runs it twice.
struct Callbacks {
    struct Entry {
        std::shared_ptr<Handle<cl_event>> event;
        std::shared_ptr<void> function;
        void (*run)(void*, cl_int);
    };
    std::mutex mutex;
    std::map<std::uintptr_t, Entry> pending;
    std::uintptr_t count = 0;
    std::atomic<int> running{0};

    CLEAT_SETUP static Callbacks& get() {
        Process& own = process();
        const std::lock_guard lock{own.mutex};
        if (!own.callbacks)
            own.callbacks = new Callbacks;
        return *own.callbacks;
    }

    CLEAT_SETUP auto take(std::uintptr_t number) {
        const std::lock_guard lock{mutex};
        return pending.extract(number);
    }

    CLEAT_SETUP void run(std::uintptr_t number, cl_int status) {
        bool& inside_callback = process().inside_callback();
        const bool outer = std::exchange(inside_callback, true);
        ++running;
        try {
            if (const auto taken = take(number))
                taken.mapped().run(taken.mapped().function.get(), status);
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
        from_driver(event, std::min<cl_int>(status(event), code), number);
    }

    static cl_int status(cl_event event) {
        return try_query<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS).value_or(CL_QUEUED);
    }
};

CLEAT_INLINE cl_int add_callback(cl_event event, bool ask, std::shared_ptr<void> function, void (*run)(void*, cl_int)) {
    Callbacks& all = Callbacks::get();
    Callbacks::Entry entry{share<Handle<cl_event>>(Handle<cl_event>::retain(event)), std::move(function), run};
    std::unique_lock lock{all.mutex};
    const std::uintptr_t number = ++all.count;
    all.pending.emplace(number, std::move(entry));
    lock.unlock();
    // Oclgrind never calls back for an event that has already ended.
    if (const cl_int status = Callbacks::status(event); status <= CL_COMPLETE) {
        all.run(number, status);
        return CL_SUCCESS;
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    void* const token = reinterpret_cast<void*>(number);
    const cl_int code =
        api::clSetEventCallback(event, CL_COMPLETE, ask ? Callbacks::asking : Callbacks::from_driver, token);
    if (code != CL_SUCCESS)
        all.take(number);
    return code;
}

/// Those of the events whose status is `highest` or less.
CLEAT_SETUP inline void call_back_up_to(cl_int highest) {
    Callbacks& all = Callbacks::get();
    std::vector<std::pair<std::uintptr_t, std::shared_ptr<Handle<cl_event>>>> events;
    std::unique_lock lock{all.mutex};
    for (const auto& [number, entry] : all.pending)
        events.emplace_back(number, entry.event);
    lock.unlock();
    for (const auto& [number, event] : events)
        if (const cl_int status = Callbacks::status(event->get()); status <= highest)
            all.run(number, status);
}

CLEAT_INLINE void call_back_for_failures() { call_back_up_to(CL_COMPLETE - 1); }

CLEAT_INLINE void call_back_at_exit() {
    call_back_up_to(CL_COMPLETE);
    for (int tries = 0; tries < 1000 && Callbacks::get().running != 0; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
}

} // namespace cleat::inline CLEAT_ABI::detail
