/// \file
/// Totals of a queue's kernels and transfers, inside the program.
#pragma once

#include <cleat/runtime/queue.hpp>

namespace cleat::inline CLEAT_ABI {

namespace detail {
struct ProfilerState;
} // namespace detail

/// All the launches of one kernel, or all the transfers of one kind.
struct CommandTotal {
    std::string name{};              ///< The kernel's, or such as "write a buffer".
    std::size_t count = 0;           ///< How many there were.
    std::chrono::nanoseconds time{}; ///< On the device's clock.
    std::uint64_t items = 0;         ///< A kernel's work-items.
    std::uint64_t bytes = 0;         ///< A transfer's bytes.

    /// Work-items or bytes in a second.
    [[nodiscard]] double rate() const noexcept {
        return time.count() > 0 ? 1e9 * static_cast<double>(items + bytes) / static_cast<double>(time.count()) : 0;
    }
};

/// Adds up the commands that are given to a queue for as long as it lives. Copies share the totals.
class Profiler : public detail::Shared<Profiler, detail::ProfilerState> {
public:
    Profiler() = default;

    /// Throws unless the queue has `profiling`.
    explicit Profiler(const Queue& queue);

    /// The slowest first. Blocks until the queue is done; behind an unset `UserEvent` it counts only what has ended.
    [[nodiscard]] std::vector<CommandTotal> totals() const;

    /// Prints those as a table.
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
