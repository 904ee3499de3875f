/// \file
/// A context's user events, and the one answer to whether it is safe to block.
///
/// A command is behind a user event, or gate, if it waits for it or for a command that is behind it. Whatever waits
/// without being asked to, as a destructor does, asks `may_wait` or `Timeline::may_finish` first.
#pragma once

#include <cleat/runtime/detail/inspections.hpp>

#include <list>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

class Backlog;

/// Shared by all that wrap one `cl_context`.
struct Gates {
    cl_context context = nullptr;
    std::atomic<int> open{0};
    std::atomic<int> escaped{0}; ///< Of the open ones.
    std::atomic<bool> any_failed{false};
    Inspections inspections;

    /// Held while a gate fails and, as long as one is open, while a command is enqueued. It guards all that follows.
    std::recursive_mutex mutex;
    std::list<std::shared_ptr<Backlog>> backlogs;
    int completing = 0; ///< How many gates the driver is opening just now.

    /// From now on it counts as ahead of everything in the context, as cleat cannot follow what waits for it.
    void escape(Gate& gate);

    /// Adds the open gates of `more`, and drops those that are set.
    void add(GateList& list, const GateList& more);
};

std::shared_ptr<Gates> gates_of(cl_context context);

/// Keeps a cancelled event for a second or more, if one is given, and lets go of those kept for longer. A driver that
/// `cancels_early` visits it just after each command that it waited for has ended, and nothing shows when that is over.
void retire(std::shared_ptr<EventState> event = nullptr);

bool any_open(const GateList& list) noexcept;

/// Whether a wait for the event is sure to end, and this thread may block.
bool may_wait(EventState& event);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/gates.ipp>
#endif
