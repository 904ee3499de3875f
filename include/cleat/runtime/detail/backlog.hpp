/// \file
/// The commands of one queue that a failing user event may cancel.
///
/// A driver may cancel all that stands behind such a command in its queue, and tell only those who ask each event. So
/// every command here has an event, and the queue reports the loss of one that its user has not seen.
#pragma once

#include <cleat/runtime/detail/gates.hpp>
#include <cleat/runtime/detail/losses.hpp>

#include <algorithm>
#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

/// All members need the lock of its `Gates`, which keep it for as long as it has commands.
class Backlog {
public:
    using Events = std::vector<std::shared_ptr<EventState>>;

    struct Entry : Enqueued {
        bool bars = false; ///< Later commands wait for it.
        Events waits{};    ///< Only where the driver `cancels_early`.
    };

    /// Null once the queue has ended.
    cl_command_queue queue = nullptr;
    std::atomic<bool>* busy = nullptr;

    bool in_order = true;
    bool cancels_early = false;
    bool has_gap = true; ///< The queue may have pending commands that are not here.

    GateList ahead;   ///< Of any command.
    GateList barring; ///< Of every later command.
    std::shared_ptr<EventState> last_barrier;
    std::list<Enqueued> sequences; ///< Those being enqueued: what they wait for, and as head what has made it fail.

    explicit Backlog(Gates& gates) : gates_{gates} {}

    /// A gate has failed, and the driver has yet to cancel what was behind it.
    [[nodiscard]] bool is_settling() const noexcept {
        return !entries_.empty() && entries_.front().event->serial <= last_doomed_;
    }

    [[nodiscard]] bool is_empty() const noexcept { return entries_.empty(); }

    CLEAT_SETUP void add(Entry&& entry) {
        entry.event->cancellable = true;
        entry.event->serial = ++count_;
        last_doomed_ = is_doomed(entry) ? count_ : last_doomed_;
        gates_.add(ahead, entry.event->ahead);
        if (entry.bars || in_order) {
            gates_.add(barring, entry.event->ahead);
            last_barrier = entry.event;
        }
        entries_.push_back(std::move(entry));
        update_busy();
    }

    /// For the library's own markers and barriers.
    CLEAT_SETUP void add_barrier(cl_event raw, const GateList& behind) {
        Handle handle{raw};
        auto event = share<EventState>();
        event->handle = std::move(handle);
        event->context = gates_.context;
        gates_.add(event->ahead, behind);
        add({{std::move(event)}, true});
    }

    /// Makes this thread's commands since `head` its pieces.
    CLEAT_SETUP void join(const std::shared_ptr<EventState>& head) {
        const auto adopt = [&](auto& list) {
            for (auto entry = list.rbegin(); entry != list.rend() && entry->event->serial > head->serial; ++entry)
                if (entry->thread == std::this_thread::get_id())
                    entry->head = head;
        };
        adopt(entries_);
        adopt(losses_.lost);
    }

    /// Drops the commands that have ended. It looks past a pending one only as often as that stays linear.
    CLEAT_SETUP void sweep(bool whole = false) {
        whole = whole || (!in_order && ++sweeps_ >= survivors_);
        bool passed = false;

        for (auto entry = entries_.begin(); entry != entries_.end() && (whole || !passed);) {
            const cl_int status = outcome(*entry);

            if (status < CL_COMPLETE && gates_.any_failed) {
                losses_.add(*entry);
                entry->name.clear();
            }
            if (status > CL_COMPLETE || (status < CL_COMPLETE && cancels_early && (passed || is_awaiting(*entry)))) {
                passed = true;
                ++entry;
                continue;
            }
            if (status < CL_COMPLETE && cancels_early)
                retire(entry->event);
            entry = entries_.erase(entry);
        }
        if (whole) {
            sweeps_ = 0;
            survivors_ = entries_.size();
        }
        if (entries_.empty()) {
            has_gap = true;
            ahead.clear();
            barring.clear();
            last_barrier.reset();
        }
        update_busy();
    }

    /// What is running ahead of the commands behind a gate.
    CLEAT_SETUP void list_running(const std::shared_ptr<Gate>& gate, Events& running) const {
        if (!cancels_early || std::count(ahead.begin(), ahead.end(), gate) == 0)
            return;
        const auto consider = [&](const std::shared_ptr<EventState>& event) {
            if (!event->foreign && !any_open(event->ahead) && !has_ended(*event))
                running.push_back(event);
        };
        for (const Entry& entry : entries_) {
            consider(entry.event);
            std::for_each(entry.waits.begin(), entry.waits.end(), consider);
        }
    }

    /// To call once a gate has failed.
    CLEAT_SETUP void recover() {
        const bool unbarred = last_barrier && status_of(*last_barrier) < CL_COMPLETE;
        sweep(true);
        ahead.clear();
        barring.clear();
        std::shared_ptr<EventState> pending;
        for (const Entry& entry : entries_) {
            if (!has_ended(*entry.event)) {
                pending = entry.event;
                last_doomed_ = is_doomed(entry) ? pending->serial : last_doomed_;
                gates_.add(ahead, pending->ahead);
                gates_.add(barring, entry.bars || in_order ? pending->ahead : GateList{});
            }
        }
        // The cancelled command was all that held later ones behind those that are still pending.
        if (cancels_early && unbarred && pending && queue) {
            cl_event last = pending->handle.get();
            cl_event raw = nullptr;
            check(api::clEnqueueBarrierWithWaitList(queue, in_order ? 1 : 0, in_order ? &last : nullptr, &raw),
                  "enqueue a barrier");
            add_barrier(raw, GateList{ahead});
        }
    }

    /// The queue takes its slow path for as long as there are any.
    CLEAT_SETUP Losses& losses() {
        losses_.first_unseen();
        update_busy();
        return losses_;
    }

private:
    static bool is_doomed(const Entry& entry) { return any_failed(entry.event->ahead); }
    static bool is_awaiting(const Entry& entry) {
        return !std::all_of(entry.waits.begin(), entry.waits.end(), [](const auto& wait) { return has_ended(*wait); });
    }

    CLEAT_SETUP static cl_int outcome(const Entry& entry) {
        const cl_int status = status_of(*entry.event);
        return status == CL_COMPLETE && is_doomed(entry) && process().may_block() ? await(*entry.event) : status;
    }

    void update_busy() noexcept {
        if (busy)
            *busy = !entries_.empty() || !losses_.lost.empty() || !sequences.empty();
    }

    Gates& gates_;
    std::list<Entry> entries_;
    Losses losses_;
    std::size_t count_ = 0, last_doomed_ = 0, sweeps_ = 0, survivors_ = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
