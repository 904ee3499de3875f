/// \file
/// Measures the total time of a queue's kernels and transfers from inside the program.
#pragma once

#include <cleat/runtime/queue.hpp>

namespace cleat::inline CLEAT_ABI {

namespace detail {
struct ProfilerState;
} // namespace detail

/// The total of all launches of one kernel, or of all transfers of one kind.
struct CommandTotal {
    std::string name{};              ///< The kernel's name, or a kind of transfer such as "write a buffer".
    std::size_t count = 0;           ///< The number of commands.
    std::chrono::nanoseconds time{}; ///< The commands' total time on the device's clock.
    std::uint64_t items = 0;         ///< For a kernel, the total number of work-items.
    std::uint64_t bytes = 0;         ///< For a transfer, the total number of bytes.

    /// Returns the work-items or bytes per second, or 0 if no time was measured.
    [[nodiscard]] double rate() const noexcept {
        return time.count() > 0 ? 1e9 * static_cast<double>(items + bytes) / static_cast<double>(time.count()) : 0;
    }
};

/// Adds up the commands that are enqueued on a queue while the profiler exists. Copies share the totals.
class Profiler : public detail::Shared<Profiler, detail::ProfilerState> {
public:
    Profiler() = default;

    /// Starts counting the queue's commands. Throws unless the queue was made with the `profiling` option.
    explicit Profiler(const Queue& queue);

    /// Returns the totals, with the longest time first. Blocks until the queue has finished. If the queue may be
    /// waiting for a pending `UserEvent`, the call does not block, and counts only the commands that have finished.
    [[nodiscard]] std::vector<CommandTotal> totals() const;

    /// Prints the totals as a table. Blocks as `totals` does.
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                        const Profiler& profiler) {
        return out << profiler.table();
    }

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Profiler";
    [[nodiscard]] std::string table() const;
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/tune/impl/profiler.ipp>
#endif
