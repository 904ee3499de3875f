#pragma once

#include <cleat/core/detail/fail.hpp>
#include <cleat/core/detail/process/modules.hpp>
#include <cleat/core/detail/process/process.hpp>

#include <cstdlib>
#include <cstring>
#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

inline bool& thread_is_in_callback() noexcept {
    static thread_local bool inside = false;
    return inside;
}

inline void note_fork() noexcept {
    Process& own = process();
    own.forked.by_fork = true;
    if (own.queue_count != 0)
        own.driver_lost.by_fork = true;
}

CLEAT_PER_MODULE inline constinit std::atomic<bool> module_is_registered{false};

/// A module that first uses cleat while it is being unloaded is too late to stay, and must take its pointers back.
/// Otherwise this runs at exit, where another module then takes its place.
CLEAT_PER_MODULE CLEAT_SETUP inline void withdraw_module() noexcept {
    module_is_registered = false;
    if (!module_anchor.load())
        return;
    Process& own = *static_cast<Process*>(module_anchor.load());
    auto flag = &thread_is_in_callback;
    own.callback_flag.compare_exchange_strong(flag, nullptr);
    own.register_exit_wait = nullptr; // the next queue sets it again
    if (const std::unique_lock lock{own.mutex, std::try_to_lock})
        own.forget_ended();
}

CLEAT_INLINE void register_module() noexcept {
    keep_module_loaded();
    if (!module_is_registered.exchange(true))
        std::atexit(withdraw_module);
}

CLEAT_INLINE void Process::forget_ended() noexcept {
    const auto ended = [](const WeakEntry& entry) { return entry.object.expired(); };
    unfinished.remove_if(ended);
    by_context.remove_if(ended);
}

CLEAT_INLINE std::shared_ptr<void> find_by_context(cl_context context, std::string_view name,
                                                   std::shared_ptr<void> (*make)()) {
    register_module();
    Process& own = process();
    const std::lock_guard lock{own.mutex};
    own.forget_ended();
    for (const WeakEntry& entry : own.by_context)
        if (entry.context == context && entry.name == name)
            if (std::shared_ptr<void> found = entry.object.lock())
                return found;
    std::shared_ptr<void> fresh = make();
    own.by_context.push_back({fresh, context, name});
    return fresh;
}

CLEAT_INLINE bool& Process::inside_callback() noexcept {
    auto flag = callback_flag.load();
    if (!flag) [[unlikely]] {
        register_module();
        if (callback_flag.compare_exchange_strong(flag, thread_is_in_callback)) {
            flag = thread_is_in_callback;
            call_in_forked_children(note_fork);
        }
    }
    return flag();
}

CLEAT_INLINE DriverGone::operator bool() const noexcept { return by_fork || system_is_ending_process(); }

CLEAT_INLINE bool Process::may_block() noexcept { return !forked && !inside_callback(); }

CLEAT_INLINE Process& process() {
    void* agreed = module_anchor.load(std::memory_order_acquire);
    if (!agreed) [[unlikely]] {
        auto* const fresh = new Process;
        agreed = agree_on(fresh);
        if (agreed != fresh)
            delete fresh;
    }
    Process& own = *static_cast<Process*>(agreed);
    if (!own.callback_flag.load(std::memory_order_relaxed)) [[unlikely]]
        own.inside_callback(); // this also registers the handler for forks
    return own;
}

CLEAT_INLINE void fail_forked() {
    fail(CL_INVALID_OPERATION, {"cannot use OpenCL in the child of a fork, as its parent had started the driver: fork "
                                "before any use of OpenCL, or exec in the child"});
}

CLEAT_INLINE void check_driver_usable() {
    if (process().driver_lost.by_fork)
        fail_forked();
}

CLEAT_INLINE ThreadId current_thread() noexcept {
    const std::thread::id id = std::this_thread::get_id();
    ThreadId result{};
    static_assert(sizeof id <= sizeof result);
    std::memcpy(&result, &id, sizeof id);
    return result;
}

} // namespace cleat::inline CLEAT_ABI::detail
