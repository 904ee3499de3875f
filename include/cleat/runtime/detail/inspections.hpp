/// \file
/// The checked launches of a context that could not be waited for, as a user event was unset.
#pragma once

#include <cleat/runtime/detail/event_state.hpp>

#include <functional>
#include <list>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

struct Inspection {
    std::shared_ptr<EventState> event;
    cl_command_queue queue = nullptr;
    std::function<void()> verdict; ///< Throws for a fault, once the event is complete.
    bool has_dialogue = false;     ///< Its kernel may wait for the host.
};

class Inspections {
public:
    void add(Inspection inspection);

    /// Whether such a kernel has yet to end.
    [[nodiscard]] bool has_dialogue();

    /// Blocks until those of this queue have ended.
    void await_those_of(cl_command_queue queue);

    /// Drops those that have ended, of any queue or of one, and throws for the first with a fault.
    void report(cl_command_queue only = nullptr) {
        if (any_.load(std::memory_order_relaxed)) [[unlikely]]
            report_ended(only);
    }

private:
    void report_ended(cl_command_queue only);

    std::atomic<bool> any_{false};
    std::mutex mutex_;
    std::list<Inspection> pending_;
    bool dialogues_ = false; ///< There has been one.
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/inspections.ipp>
#endif
