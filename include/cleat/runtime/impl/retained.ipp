#pragma once

#include <cleat/runtime/detail/callback.hpp>
#include <cleat/runtime/detail/retained.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Never throws, so that an object is not released early for an error of the driver's.
inline void wait_for(const Retained& entry) {
    cl_event raw = entry.event->handle.get();
    api::clWaitForEvents(1, &raw);
}

CLEAT_INLINE void RetainedObjects::add(std::list<Retained>&& entries) noexcept {
    const std::lock_guard lock{mutex_};
    entries_.splice(entries_.end(), entries);
    is_empty_.store(entries_.empty(), std::memory_order_relaxed);
}

CLEAT_INLINE void RetainedObjects::release_finished(bool in_order) {
    if (is_empty() || process().inside_callback())
        return;
    std::list<Retained> finished;
    {
        const std::lock_guard lock{mutex_};
        const bool is_full_scan = !in_order && schedule_.is_full_scan_due();
        for (auto entry = entries_.begin(); entry != entries_.end();) {
            if (raw_status(entry->event->handle.get()) <= CL_COMPLETE)
                finished.splice(finished.end(), entries_, entry++);
            else if (is_full_scan)
                ++entry;
            else
                break;
        }
        if (is_full_scan)
            schedule_.note_full_scan(entries_.size());
        is_empty_.store(entries_.empty(), std::memory_order_relaxed);
    }
    for (const Retained& entry : finished) // polling alone synchronises no memory
        wait_for(entry);
}

CLEAT_INLINE void RetainedObjects::release_by_callbacks() {
    for (const Retained& entry : entries_)
        if (call_when_done(*entry.event, [entry](cl_int) {}) != CL_SUCCESS && !process().inside_callback())
            wait_for(entry);
}

} // namespace cleat::inline CLEAT_ABI::detail
