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
    std::chrono::steady_clock::duration time{};
};

/// Whether a binary is worth a second compilation. It saves each later run some tens of milliseconds, which repays only
/// a small program. If a repeated build was slow, the driver's own cache is not working, and the binary saves far more.
constexpr bool is_worth_binary(const BuildCost& cost) {
    if (!cost.is_repeat)
        return cost.source_bytes <= 8 << 10 && cost.kernels <= 4;
    return cost.source_bytes <= 64 << 10 || cost.time > std::chrono::milliseconds{250};
}

/// An entry that waits for its binary. It keeps neither the program nor its context alive.
struct PendingBinary {
    CacheSlot slot;
    std::vector<Device> devices;
    /// Makes the entry's program again. Returns a null handle if that fails.
    std::function<Handle<cl_program>(const Context&, const SavedProgram& entry)> make;
};

struct PendingBinaries {
    std::list<PendingBinary> all;
};

/// Logs nothing, because the log's sink may refer to the variables of `main`.
CLEAT_SETUP inline void add_binary(const PendingBinary& pending) noexcept {
    try {
        SavedProgram entry = pending.slot.read();
        if (entry.devices.empty() || has_binaries(entry.devices) || !driver_flags().empty())
            return;
        const Context context{pending.devices};
        if (const Handle<cl_program> program = pending.make(context, entry)) {
            read_binaries(context, program.get(), entry.devices);
            pending.slot.cache().store(pending.slot.key(), encode(entry));
            pending.slot.evict();
        }
    } catch (const std::exception&) { // the entry works without a binary
    }
}

/// Starts on no further entry after a second. The next run that uses such an entry tries again.
CLEAT_SETUP inline void add_pending_binaries() noexcept {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{1};
    std::list<PendingBinary> all;
    {
        const std::lock_guard lock{process().mutex};
        if (PendingBinaries* const pending = process().pending_binaries)
            all.swap(pending->all);
    }
    for (const PendingBinary& pending : all)
        if (std::chrono::steady_clock::now() < deadline)
            add_binary(pending);
}

CLEAT_SETUP inline void add_binary_at_exit(PendingBinary&& entry) {
    constexpr std::size_t most = 64; // more than the exit has time for
    if (!run_at_exit(add_pending_binaries))
        return;
    Process& own = process();
    const std::lock_guard lock{own.mutex};
    if (!own.pending_binaries)
        own.pending_binaries = new PendingBinaries;
    std::list<PendingBinary>& all = own.pending_binaries->all;
    for (const PendingBinary& other : all)
        if (other.slot.path() == entry.slot.path())
            return;
    if (all.size() < most)
        all.push_back(std::move(entry));
}

} // namespace cleat::inline CLEAT_ABI::detail
