#pragma once

#include <cleat/core/detail/process/exit_order.hpp>
#include <cleat/core/detail/process/modules.hpp>

#include <bit>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_PER_MODULE inline constinit std::atomic<bool> module_is_ending{false};

CLEAT_INLINE bool is_module_ending() noexcept { return module_is_ending; }

CLEAT_INLINE void watch_this_thread() noexcept {
    if (module_is_ending) // the destructor below would run after its code is unloaded
        return;
    struct RenewAtThreadEnd {
        ~RenewAtThreadEnd() {
            if (const auto* own = static_cast<Process*>(module_anchor.load()))
                if (const auto renew = own->register_exit_wait.load())
                    renew(true);
        }
    };
    [[maybe_unused]] static thread_local const RenewAtThreadEnd renewal;
    keep_marker_linked();
}

#if defined(__GNUC__) && !defined(_WIN32)
/// A module that is loaded with the program runs this on the main thread. Such a module is never unloaded, so the watch
/// cannot delay its unloading.
[[gnu::constructor(101)]] CLEAT_PER_MODULE inline void watch_main_thread() noexcept {
    if (loaded_with_program())
        watch_this_thread();
}

/// Runs before the destructors of a module that is being unloaded.
[[gnu::destructor]] CLEAT_PER_MODULE inline void note_module_ending() noexcept { module_is_ending = true; }
#endif

CLEAT_INLINE void renew_exit_wait() {
    if (const auto renew = process().register_exit_wait.load())
        renew(false);
}

CLEAT_INLINE void note_wait() {
    if (std::has_single_bit(process().waits_since_build.fetch_add(1, std::memory_order_relaxed) + 1))
        renew_exit_wait();
}

} // namespace cleat::inline CLEAT_ABI::detail
