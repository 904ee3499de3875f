/// \file
/// The one place for what belongs to the process. None of it is ever destroyed: drivers' threads and users' statics may
/// need it while the program exits.
#pragma once

#include <cleat/core/config.hpp>

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string_view>

namespace cleat::inline CLEAT_ABI {

enum class LogLevel;

namespace detail {

struct Callbacks;
struct Gates;
class Timeline;
class TraceFile;

/// Tells a destructor to keep away from the driver. A fork raises it. So does the end of a process on Windows, which
/// ends the other threads and may shut the driver down before it destroys a DLL's statics.
struct DriverGone {
    std::atomic<bool> by_fork{false};

    explicit operator bool() const noexcept;
};

/// Shared by a program and all its shared libraries, whatever their visibility.
struct Process {
    /// One module's `thread_local` flag, which all use. Null until a module lends its own.
    std::atomic<bool& (*)() noexcept> callback_flag{nullptr};

    /// This is the child of a fork, and its parent had used OpenCL. It has none of the driver's threads.
    DriverGone forked;
    /// A queue was open at that fork, so those threads may have left the driver locked.
    DriverGone driver_lost;
    std::atomic<int> queue_count{0};

    /// Some drivers start up inside their first enumeration, and show no device to a second thread meanwhile.
    std::mutex enumeration_mutex;

    std::mutex mutex; ///< For those that follow, up to the blank line.
    Callbacks* callbacks = nullptr;
    std::list<std::weak_ptr<Gates>> gates; ///< One for each context.
    bool trace_is_decided = false;
    TraceFile* trace = nullptr;
    std::list<std::weak_ptr<Timeline>> unfinished; ///< The queues to wait for at exit.

    /// Set by the first queue, so that a program with none refers to no driver call. See runtime/detail/exit.hpp.
    std::atomic<void (*)() noexcept> register_exit_wait{nullptr};
    std::atomic<std::size_t> waits_since_build{0};

    /// Under the lock.
    void forget_ended() noexcept;

    /// Whether this thread is inside a driver's callback, where nothing may block.
    bool& inside_callback() noexcept;

    /// Whether this thread may wait at all. runtime/detail/gates.hpp has the rest of that question.
    [[nodiscard]] bool may_block() noexcept;
};

/// Only for code that uses OpenCL.
Process& process();

[[noreturn]] CLEAT_COLD void fail_forked();

/// Before a command or a wait.
inline void check_not_forked(const Process& own) {
    if (own.forked.by_fork.load(std::memory_order_relaxed)) [[unlikely]]
        fail_forked();
}

/// Before the driver is asked to make something.
void check_driver_usable();

/// To call before the `Process` gets a pointer into this module.
CLEAT_PER_MODULE void register_module() noexcept;

/// Each module has its own, unless it exports its symbols.
struct Logger {
    std::recursive_mutex mutex; ///< A sink may call the library.
    std::shared_ptr<const std::function<void(LogLevel, std::string_view)>> sink;
    LogLevel level{};
};

Logger& logger();

} // namespace detail

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/process.ipp>
#endif
