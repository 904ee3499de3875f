#pragma once

#include <cleat/core/detail/fail.hpp>
#include <cleat/core/detail/os/fork.hpp>
#include <cleat/core/detail/os/module.hpp>
#include <cleat/core/detail/process.hpp>
#include <cleat/core/detail/resident.hpp>

#include <bit>

namespace cleat::inline CLEAT_ABI::detail {

inline bool& thread_is_in_callback() noexcept {
    static thread_local bool inside = false;
    return inside;
}

inline void note_fork() noexcept {
    Process& own = process();
    own.forked = true;
    if (own.queue_count != 0)
        own.driver_lost = true;
}

CLEAT_INLINE Process& process() {
    void* agreed = module_anchor.load(std::memory_order_acquire);
    if (!agreed) [[unlikely]] {
        stay_loaded();
        auto fresh = std::make_unique<Process>();
        fresh->inside_callback = thread_is_in_callback;
        agreed = agree_on(fresh.get());
        if (agreed == fresh.get()) {
            static_cast<void>(fresh.release());
            call_in_forked_children(note_fork);
        }
    }
    return *static_cast<Process*>(agreed);
}

CLEAT_INLINE void fail_forked() {
    fail(CL_INVALID_OPERATION, {"cannot use OpenCL in the child of a fork, as its parent had started the driver: fork "
                                "before any use of OpenCL, or exec in the child"});
}

CLEAT_INLINE void check_driver_usable() {
    if (process().driver_lost)
        fail_forked();
}

CLEAT_INLINE bool watch_this_thread() noexcept {
    struct Watch {
        ~Watch() {
            if (const auto* own = static_cast<Process*>(module_anchor.load()))
                if (const auto renew = own->register_exit_wait.load())
                    renew();
        }
    };
    [[maybe_unused]] static thread_local const Watch watch;
    return true;
}

CLEAT_PER_MODULE inline const bool main_thread_is_watched = in_main_program() && watch_this_thread();

CLEAT_INLINE void renew_exit_wait() {
    if (const auto renew = process().register_exit_wait.load()) {
        renew();
        watch_this_thread();
    }
}

CLEAT_INLINE void note_wait() {
    if (std::has_single_bit(process().waits_since_build.fetch_add(1, std::memory_order_relaxed) + 1))
        renew_exit_wait();
}

CLEAT_INLINE Logger& logger() {
    static auto* const instance = new Logger;
    return *instance;
}

} // namespace cleat::inline CLEAT_ABI::detail
