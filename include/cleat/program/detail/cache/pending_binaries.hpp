/// \file
/// Adds binaries to the cache's entries when the process exits, for a driver whose `binaries_are_slow`.
///
/// PoCL compiles every kernel again when it is asked for a binary, and holds up all builds and launches meanwhile. So
/// not even another thread can ask while the application is working. Until an entry has its binary, the driver's own
/// cache supplies the code.
#pragma once

#include <cleat/program/detail/cache/cache_slot.hpp>
#include <cleat/program/detail/source/flags.hpp>
#include <cleat/runtime/detail/exit.hpp>

#include <chrono>

namespace cleat::inline CLEAT_ABI::detail {

/// The facts from which `is_worth_binary` decides.
struct BuildCost {
    std::size_t source_bytes = 0, kernels = 0;
    bool is_repeat = false; ///< The cache had an entry, so the source is no longer being edited.
    std::chrono::nanoseconds time{};
};

/// Whether a binary is worth a second compilation. It saves each later run some tens of milliseconds, which repays only
/// a small program. If a repeated build was slow, the driver's own cache is not working, and the binary saves far more.
constexpr bool is_worth_binary(const BuildCost& cost) {
    if (!cost.is_repeat)
        return cost.source_bytes <= 8 << 10 && cost.kernels <= 4;
    return cost.source_bytes <= 64 << 10 || cost.time.count() > 250'000'000;
}

/// Makes an entry's program again. Returns a null handle if that fails.
using RemakeProgram = Handle<cl_program> (*)(const Context&, const SavedProgram& entry);

/// An entry that waits for its binary, in the `Process`'s list. It keeps neither the program nor its context alive.
struct PendingBinary {
    Cache cache;
    std::uint64_t key = 0;
    std::vector<Device> devices;
    RemakeProgram remake = nullptr;
    PendingBinary* next = nullptr;
};

/// Logs no progress, because the log's sink may refer to the variables of `main`.
CLEAT_SETUP inline void add_binary(const PendingBinary& pending) noexcept {
    try {
        SavedProgram entry = decode(pending.cache.read(pending.key), {});
        if (checksum(build_inputs(entry)) != pending.key || has_binaries(entry.devices) || !driver_flags().empty())
            return;
        const Context context{pending.devices};
        if (const Handle<cl_program> program = pending.remake(context, entry)) {
            read_binaries(context, program.get(), entry.devices);
            if (pending.cache.store(pending.key, encode(entry)))
                pending.cache.evict(pending.key);
        }
    } catch (const std::exception&) { // the entry is gone, or goes on working without a binary
    }
}

/// Starts on no further entry after a second. The next run that uses such an entry tries again.
CLEAT_SETUP inline void add_pending_binaries() noexcept {
    const auto start = std::chrono::steady_clock::now();
    Process& own = process();
    std::unique_lock lock{own.mutex};
    for (const PendingBinary* pending = own.pending_binaries; pending; pending = pending->next) {
        lock.unlock();
        add_binary(*pending);
        if (std::chrono::nanoseconds{std::chrono::steady_clock::now() - start}.count() > 1'000'000'000)
            return;
        lock.lock();
    }
}

CLEAT_SETUP inline void add_binary_at_exit(const CacheSlot& slot, const Context& context, RemakeProgram remake) {
    constexpr std::size_t most = 64; // more than the exit has time for
    if (!run_at_exit(add_pending_binaries))
        return;
    const std::lock_guard lock{process().mutex};
    PendingBinary** end = &process().pending_binaries;
    for (std::size_t count = 1; *end; end = &(*end)->next, ++count)
        if (count == most || ((*end)->key == slot.key() && (*end)->cache.folder == slot.cache().folder))
            return;
    *end = new PendingBinary{slot.cache(), slot.key(), context.devices(), remake};
}

} // namespace cleat::inline CLEAT_ABI::detail
