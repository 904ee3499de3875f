/// \file
/// How the groups of one launch wait for the stores of earlier groups. It is for NVIDIA's devices, whose groups start
/// in order and keep running.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view steps_source = R"(
HELPER void cleat_fence(void) { __asm__ volatile("fence.acq_rel.gpu;" ::: "memory"); }

// Returns once `count` steps have been counted. The whole group then sees their stores.
HELPER void cleat_await_steps(global volatile uint* done, uint count) {
    if (ID == 0 && count != 0) {
        while (*done < count) {}
        cleat_fence();
    }
    cleat_sync_global();
}

// Counts the step that the group has made. Returns the new count to the first work-item, and 0 to the others.
HELPER uint cleat_count_step(global volatile uint* done) {
    cleat_sync_global();
    if (ID != 0)
        return 0;
    cleat_fence();
    return atomic_inc(done) + 1;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
