/// \file
/// The observer behind a `Profiler`.
#pragma once

#include <cleat/runtime/detail/callback.hpp>
#include <cleat/runtime/detail/piece.hpp>
#include <cleat/runtime/detail/queue_state.hpp>
#include <cleat/runtime/queue.hpp>
#include <cleat/tune/command_total.hpp>

#include <map>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

class CommandTotals {
public:
    /// Notes a piece that the queue has enqueued.
    CLEAT_SETUP void add(const CommandPiece& piece) {
        const Label& label = piece.label;
        const bool is_kernel = label.kind == CommandKind::kernel;
        if (!is_kernel && label.kind != CommandKind::transfer)
            return;
        const std::lock_guard lock{mutex_};
        while (!pending_.empty() && !process().inside_callback() && try_count(pending_.front()))
            pending_.pop_front();
        pending_.push_back({piece.event,
                            is_kernel,
                            {.name = label.title(),
                             .count = label.continues ? 0U : 1U,
                             .items = is_kernel ? label.amount : 0,
                             .bytes = is_kernel ? 0 : label.amount}});
    }

    /// Returns the events of the pieces that have not been counted yet.
    [[nodiscard]] CLEAT_SETUP EventList uncounted() {
        const std::lock_guard lock{mutex_};
        EventList events;
        for (const Pending& piece : pending_)
            events.push_back(piece.event);
        return events;
    }

    /// Returns the totals of the pieces that have ended. Their times are 0 if the driver `gives_no_times`.
    [[nodiscard]] CLEAT_SETUP std::vector<CommandTotal> ended() {
        const std::lock_guard lock{mutex_};
        pending_.remove_if([&](const Pending& one) { return try_count(one); });
        std::vector<CommandTotal> all;
        for (const auto& row : rows_)
            all.push_back(row.second);
        return all;
    }

private:
    struct Pending {
        EventPtr event;
        bool is_kernel;
        CommandTotal amounts;
    };

    /// Adds a piece to its row, and returns whether the piece has ended.
    CLEAT_SETUP bool try_count(const Pending& piece) {
        if (raw_status(piece.event->handle.get()) > CL_COMPLETE)
            return false;
        try {
            const EventState& event = *piece.event;
            const auto time = event.quirks.gives_no_times ? std::chrono::nanoseconds{}
                                                          : time_of(event, CL_PROFILING_COMMAND_END) -
                                                                time_of(event, CL_PROFILING_COMMAND_START);
            const CommandTotal& more = piece.amounts;
            CommandTotal& row = rows_[{piece.is_kernel, more.name}];
            row = {more.name, row.count + more.count, row.time + time, row.items + more.items, row.bytes + more.bytes};
        } catch (const Error& error) {
            log(LogLevel::warn, {"a Profiler leaves out a command: ", error.what()});
        }
        return true;
    }

    std::mutex mutex_;
    std::list<Pending> pending_;
    std::map<std::pair<bool, std::string>, CommandTotal> rows_; ///< The key says whether the name is a kernel's.
};

/// Observes a queue with profiling for as long as it lives.
struct ProfilerState {
    Queue queue;
    std::shared_ptr<CommandTotals> totals = share<CommandTotals>();

    CLEAT_SETUP explicit ProfilerState(Queue given) : queue{std::move(given)} {
        QueueState& own = Internals::state(queue);
        const std::lock_guard lock{own.mutex};
        own.observers.push_back({this, [all = totals](QueueState&, const CommandPiece& piece) { all->add(piece); }});
    }
    ProfilerState(const ProfilerState&) = delete;
    ProfilerState& operator=(const ProfilerState&) = delete;

    CLEAT_SETUP ~ProfilerState() {
        if (process().forked)
            return;
        QueueState& own = Internals::state(queue);
        const std::lock_guard lock{own.mutex};
        own.observers.remove_if([&](const Observer& observer) { return observer.owner == this; });
    }

    /// Waits for the commands that no user event holds back, and returns the totals.
    [[nodiscard]] CLEAT_SETUP std::vector<CommandTotal> finished_totals() const {
        const EventList events = totals->uncounted();
        if (Internals::state(queue).may_finish())
            queue.finish();
        for (const EventPtr& event : events) // even after `finish`, a driver may not have updated an event's status
            if (may_wait(*event))
                await(*event);
        return totals->ended();
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
