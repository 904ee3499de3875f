#pragma once

#include <cleat/core/detail/os/thread_id.hpp>

#include <cstring>
#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE ThreadId current_thread() noexcept {
    const std::thread::id id = std::this_thread::get_id();
    ThreadId result{};
    static_assert(sizeof id <= sizeof result);
    std::memcpy(&result, &id, sizeof id);
    return result;
}

} // namespace cleat::inline CLEAT_ABI::detail
