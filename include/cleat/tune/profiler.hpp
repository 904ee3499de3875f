/// \file
/// Measures the total time of a queue's kernels and transfers from inside the program.
#pragma once

#include <cleat/runtime/queue.hpp>
#include <cleat/tune/command_total.hpp>

namespace cleat::inline CLEAT_ABI {

namespace detail {
struct ProfilerState;
} // namespace detail

/// Adds up the commands that are enqueued on a queue while the profiler exists. Copies share the totals.
///
/// \snippet workspace.cpp Profiler
class Profiler : public SharedObject<Profiler, detail::ProfilerState> {
public:
    /// Makes an empty `Profiler`, which converts to false.
    Profiler() = default;

    /// Starts counting the queue's commands. Throws unless the queue was made with the `profiling` option, and its
    /// driver times commands.
    explicit Profiler(const Queue& queue);

    /// Returns the totals, with the longest time first. Blocks until the queue's commands have ended, whatever other
    /// threads do. A command that a pending `UserEvent` may hold back is not waited for, and counts once it has run.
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
