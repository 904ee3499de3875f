/// \file
/// Asks the system to map the pages of new memory in advance.
#pragma once

#include <cleat/core/detail/os/threads.hpp>

#include <algorithm>
#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace cleat::inline CLEAT_ABI::detail {

/// Maps the pages of a block without changing any byte. Only Linux has a call for this, and it may decline.
CLEAT_SETUP inline void fault_in([[maybe_unused]] void* first, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t huge_page = 2 << 20;
    constexpr int populate_write = 23; // since Linux 5.14
    if (bytes < 16 * huge_page)        // the allocator reuses smaller blocks
        return;
    const std::size_t skipped = (huge_page - reinterpret_cast<std::uintptr_t>(first) % huge_page) % huge_page;
    char* const start = static_cast<char*>(first) + skipped;
    const std::size_t pages = (bytes - skipped) / huge_page;
    ::madvise(start, pages * huge_page, MADV_HUGEPAGE);
    // more threads contend for a lock
    const std::size_t threads = std::clamp(std::thread::hardware_concurrency(), 1U, 4U);
    run_in_parallel(threads, [&](std::size_t part) {
        const std::size_t from = pages * part / threads, to = pages * (part + 1) / threads;
        ::madvise(start + from * huge_page, (to - from) * huge_page, populate_write);
    });
#endif
}

} // namespace cleat::inline CLEAT_ABI::detail
