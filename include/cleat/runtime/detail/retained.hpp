/// \file
/// What a queue keeps alive until its commands have ended.
#pragma once

#include <cleat/runtime/detail/event_state.hpp>

#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

/// Commands of an out-of-order queue end in any order, so a scan of them must sometimes look past a pending one. This
/// allows such a scan only as often as keeps the total work linear.
class ScanSchedule {
public:
    [[nodiscard]] bool is_full_scan_due() noexcept { return ++scans_ >= left_by_full_scan_; }

    void note_full_scan(std::size_t left) noexcept {
        scans_ = 0;
        left_by_full_scan_ = left;
    }

private:
    std::size_t scans_ = 0, left_by_full_scan_ = 0;
};

struct Retained {
    EventPtr event;
    std::shared_ptr<const void> object;
};

/// The objects are released on the user's threads, at later commands and waits, because their destructors may call the
/// driver in ways that a callback must not.
class RetainedObjects {
public:
    [[nodiscard]] bool is_empty() const noexcept { return is_empty_.load(std::memory_order_relaxed); }

    /// Takes the entries out of the list. It allocates nothing, so it cannot fail once the driver has the command.
    void add(std::list<Retained>&& entries) noexcept;

    /// Releases the objects whose commands have ended.
    void release_finished(bool in_order);

    /// Leaves each object to a callback of its event, for a queue that is destroyed while it cannot wait.
    void release_by_callbacks();

private:
    std::mutex mutex_;
    std::list<Retained> entries_;
    ScanSchedule schedule_;
    std::atomic<bool> is_empty_{true};
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/retained.ipp>
#endif
