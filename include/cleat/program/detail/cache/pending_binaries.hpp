/// \file
/// Adds binaries to the cache's entries when the process exits, for a driver whose `binaries_are_slow`.
///
/// PoCL compiles every kernel again when it is asked for a binary, and holds up all builds and launches meanwhile. So
/// not even another thread can ask while the application is working. Until an entry has its binary, the driver's own
/// cache supplies the code.
///
/// Nothing predicts the cost of a binary. Two sources of one size, which both build in 0.1 s, may need 0.03 s and 8 s.
/// So a child process asks for the binary and is killed after a second, and the cache remembers that result.
#pragma once

#include <cleat/core/detail/os/child_process.hpp>
#include <cleat/core/detail/scope_exit.hpp>
#include <cleat/program/detail/cache/cache_slot.hpp>
#include <cleat/program/detail/source/flags.hpp>
#include <cleat/runtime/detail/exit.hpp>

#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

/// Whether a program's first build should try for the binary. A large source would probably use up the exit's second in
/// vain, and do so again after each edit, so it waits until it is built a second time.
constexpr bool is_small_program(std::size_t source_bytes, std::size_t kernels) {
    return source_bytes <= 8 << 10 && kernels <= 4;
}

/// The key of the cache's note that an entry's binary took too long.
constexpr std::uint64_t too_slow_key(std::uint64_t entry_key) { return ~entry_key; }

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

/// Runs in the child process.
CLEAT_SETUP inline void add_binary(const PendingBinary& pending, const Context& context) noexcept {
    process().driver_lost.by_fork = false; // if the fork has left the driver locked, the deadline ends this process
    try {
        SavedProgram entry = decode(pending.cache.read(pending.key), {});
        if (checksum(build_inputs(entry)) != pending.key || has_binaries(entry.devices) || !driver_flags().empty())
            return;
        if (const Handle<cl_program> program = pending.remake(context, entry)) {
            read_binaries(context, program.get(), entry.devices);
            if (pending.cache.store(pending.key, encode(entry)))
                pending.cache.evict(pending.key);
        }
    } catch (const std::exception&) { // the entry is gone, or goes on working without a binary
    }
}

/// Returns false if the child process was killed. A thread of the driver may still be releasing the user's context, and
/// a child would inherit its lock. Creating a context before the fork waits for that thread.
CLEAT_SETUP inline bool add_binary_in_child(const PendingBinary& pending,
                                            std::chrono::steady_clock::time_point deadline) noexcept {
    try {
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
        const Context context{pending.devices};
        return run_in_child(deadline, [&] { add_binary(pending, context); });
    } catch (const std::exception&) { // the entry goes on working without a binary
        return true;
    }
}

CLEAT_SETUP inline void note_too_slow(const PendingBinary& pending) noexcept {
    try {
        pending.cache.store(too_slow_key(pending.key), "the binary took too long");
    } catch (const std::exception&) { // the next run finds it out again
    }
}

/// Takes about a second at most. Only the first entry has the whole second, so a later run tries the others again.
CLEAT_SETUP inline void add_pending_binaries() noexcept {
    if (!can_run_in_child()) // the application may have changed its signals since the builds
        return;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds{1000};
    // The sink may refer to the variables of `main`, and in a child it could write the parent's buffered text again.
    mute_sink(true);
    const ScopeExit unmute{[] { mute_sink(false); }};
    Process& own = process();
    std::unique_lock lock{own.mutex};
    const PendingBinary* const first = own.pending_binaries;
    for (const PendingBinary* pending = first; pending; pending = pending->next) {
        lock.unlock();
        if (!add_binary_in_child(*pending, deadline)) {
            if (pending == first)
                note_too_slow(*pending);
            return;
        }
        lock.lock();
    }
}

CLEAT_SETUP inline void add_binary_at_exit(const CacheSlot& slot, const Context& context, RemakeProgram remake) {
    constexpr std::size_t most = 64; // more than the exit has time for
    if (!can_run_in_child() || !slot.cache().read(too_slow_key(slot.key())).empty() ||
        !run_at_exit(add_pending_binaries))
        return;
    const std::lock_guard lock{process().mutex};
    PendingBinary** end = &process().pending_binaries;
    for (std::size_t count = 1; *end; end = &(*end)->next, ++count)
        if (count == most || ((*end)->key == slot.key() && (*end)->cache.folder == slot.cache().folder))
            return;
    *end = new PendingBinary{slot.cache(), slot.key(), context.devices(), remake};
}

} // namespace cleat::inline CLEAT_ABI::detail
