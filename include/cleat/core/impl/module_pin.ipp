#pragma once

#include <cleat/core/detail/process/module_pin.hpp>
#include <cleat/core/detail/process/modules.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_PER_MODULE inline constinit std::atomic<bool> module_is_pinned{false};

// This takes no lock of its own. Pinning takes the loader's lock, and a thread that holds that lock may call this too.
CLEAT_INLINE void keep_module_loaded() noexcept {
    if (!module_is_pinned.load(std::memory_order_acquire)) {
        pin_module();
        module_is_pinned.store(true, std::memory_order_release);
    }
}

CLEAT_INLINE std::shared_ptr<void> take_over(void* object, void (*destroy)(void*)) {
    keep_module_loaded();
    return {object, destroy};
}

} // namespace cleat::inline CLEAT_ABI::detail
