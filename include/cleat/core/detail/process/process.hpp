/// \file
/// The one place for what belongs to the process. None of it is ever destroyed: drivers' threads and users' statics may
/// need it while the program exits.
#pragma once

#include <cleat/core/detail/process/module_pin.hpp>

#include <atomic>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

struct Callbacks;
struct PendingBinary;
class ReleaseHook;
class TraceFile;

/// An object that the process knows of without owning it.
struct WeakEntry {
    std::weak_ptr<void> object;
    cl_context context = nullptr;
    std::string_view name{};
};

/// Tells a destructor not to call the driver. It is true after a fork. It is also true at the end of a process on
/// Windows, which ends the other threads and may shut the driver down before it destroys a DLL's statics.
struct DriverGone {
    std::atomic<bool> by_fork{false};

    explicit operator bool() const noexcept;
};

/// Shared by a program and all its shared libraries, whatever their visibility.
struct Process {
    /// Returns the `thread_local` flag that says whether a thread is in a callback. All modules use one module's flag.
    std::atomic<bool& (*)() noexcept> callback_flag{nullptr};

    /// This is the child of a fork, and its parent had used OpenCL. It has none of the driver's threads.
    DriverGone forked;
    /// A queue was open at that fork, so those threads may have left the driver locked.
    DriverGone driver_lost;
    std::atomic<int> queue_count{0};
    std::atomic<std::size_t> queues_made{0};

    /// Some drivers start up inside their first enumeration, and show no device to a second thread meanwhile.
    std::mutex enumeration_mutex;

    std::mutex mutex; ///< Guards the members that follow, up to the blank line.
    Callbacks* callbacks = nullptr;
    std::list<WeakEntry> by_context; ///< See `shared_by_context`.
    bool trace_is_decided = false;
    TraceFile* trace = nullptr;
    std::list<WeakEntry> unfinished;           ///< The queues to wait for at exit.
    PendingBinary* pending_binaries = nullptr; ///< The first of a list that only grows.

    /// Set at its first use, so that a program with none refers to no driver call. See runtime/detail/exit.hpp.
    std::atomic<void (*)(bool thread_ends) noexcept> register_exit_wait{nullptr};
    std::atomic<void (*)() noexcept> exit_task{nullptr}; ///< See `run_at_exit`.
    std::atomic<std::size_t> waits_since_build{0};
    std::atomic<ReleaseHook*> release_hook{nullptr}; ///< Null until a semaphore needs it.

    /// Drops the entries whose objects are destroyed. Needs the lock.
    void forget_ended() noexcept;

    /// Whether this thread is inside a driver's callback, where nothing may block.
    bool& inside_callback() noexcept;

    /// Whether this thread may wait at all. The tracker of user events says whether a given wait would end.
    [[nodiscard]] bool may_block() noexcept;
};

/// Only code that uses OpenCL may call this, as a later fork then counts as having lost the driver.
Process& process();

std::shared_ptr<void> find_by_context(cl_context context, std::string_view name, std::shared_ptr<void> (*make)());

/// The one `T` of this name that all wrappers of a `cl_context` share. It lives for as long as one of them holds it.
template <class T>
std::shared_ptr<T> shared_by_context(cl_context context, std::string_view name) {
    std::shared_ptr<void> found = find_by_context(context, name, share_untyped<T>);
    T* const object = static_cast<T*>(found.get());
    return {std::move(found), object};
}

[[noreturn]] CLEAT_COLD void fail_forked();

/// Throws in the child of a fork. To call before a command or a wait.
inline void check_not_forked(const Process& own) {
    if (own.forked.by_fork.load(std::memory_order_relaxed)) [[unlikely]]
        fail_forked();
}

/// Throws if a fork may have left the driver locked. To call before the driver is asked to make something.
void check_driver_usable();

/// To call before the `Process` gets a pointer into this module.
CLEAT_PER_MODULE void register_module() noexcept;

/// Tells threads apart, without the cost of `<thread>` in the separately compiled mode.
enum class ThreadId : std::uint64_t {};

ThreadId current_thread() noexcept;

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/process.ipp>
#endif
