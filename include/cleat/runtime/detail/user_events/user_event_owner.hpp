/// \file
/// Sets a user event, and keeps the tracker informed.
#pragma once

#include <cleat/runtime/detail/callback.hpp>
#include <cleat/runtime/detail/user_events/cancellable_commands.hpp>

#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

/// Counts a user event as pending until it is set or dropped.
class UserEventOwner {
public:
    CLEAT_SETUP explicit UserEventOwner(EventState& event)
        : tracker_{UserEventTracker::of(event.context)}, raw_{event.handle.get()}, is_foreign_{event.is_foreign} {
        static constexpr UserEventTracker::Functions functions{
            CancellableCommands::enqueue, [](CancellableCommands& commands) { commands.drop_finished(); },
            [](CancellableCommands& commands) noexcept { commands.detach(); }};
        if (event.quirks.cancels_one_step)
            state_->handle = Handle<cl_event>::retain(raw_);
        event.ahead.push_back(state_);
        event.is_cancellable = true;
        keep_for_a_second();
        const std::lock_guard lock{tracker_->mutex_};
        tracker_->functions_ = &functions;
        ++tracker_->pending_;
        if (is_foreign_)
            tracker_->expose(*state_);
    }
    UserEventOwner(const UserEventOwner&) = delete;
    UserEventOwner& operator=(const UserEventOwner&) = delete;

    /// An event that cleat made fails if it is still pending, so that no command waits for it for ever.
    CLEAT_SETUP ~UserEventOwner() {
        try {
            if (!state_->is_pending() || process().forked)
                return;
            const cl_int status = state_->is_exposed ? query<CL_EVENT_COMMAND_EXECUTION_STATUS>(raw_) : CL_SUBMITTED;
            if (!is_foreign_ && status > CL_COMPLETE) {
                fail(CL_INVALID_EVENT);
                return;
            }
            const std::lock_guard lock{tracker_->mutex_};
            note_set(std::min<cl_int>(status, CL_COMPLETE));
        } catch (const std::exception& error) { // it still counts as pending, so no destructor waits behind it
            log(LogLevel::warn, {error.what()});
        }
    }

    CLEAT_SETUP void complete() {
        std::unique_lock lock{tracker_->mutex_};
        check_pending();
        state_->status = CL_COMPLETE;
        ++tracker_->completing_;
        lock.unlock(); // the driver may run the user's callbacks now
        cl_int code = CL_INVALID_OPERATION;
        try {
            code = api::clSetUserEventStatus(raw_, CL_COMPLETE);
        } catch (const Error& error) { // a library that is loaded at run time may lack the call
            log(LogLevel::warn, {error.what()});
        }
        lock.lock();
        --tracker_->completing_;
        if (code != CL_SUCCESS)
            state_->status = CL_SUBMITTED;
        check(code, "set a UserEvent");
        note_set(CL_COMPLETE);
    }

    CLEAT_SETUP void fail(cl_int code) {
        {
            std::unique_lock lock{tracker_->mutex_};
            let_running_work_end(lock);
            check_pending();
            check(fail_without_callbacks(raw_, code), "set a UserEvent");
            note_set(code);
        }
        call_back_for_failures();
        let_cancellation_end();
    }

private:
    void check_pending() const {
        if (!state_->is_pending()) // not every driver refuses this
            detail::fail(CL_INVALID_OPERATION, {"cannot set a UserEvent twice"});
    }

    /// A driver that `cancels_early` may also start a command that it is cancelling, if the one before ends just then.
    CLEAT_SETUP void let_running_work_end(std::unique_lock<Mutex>& lock) const {
        while (process().may_block() && tracker_->exposed_ == 0) {
            EventList running;
            bool is_at_risk = false;
            for (const auto& commands : tracker_->queues_) {
                commands->list_running(state_, running);
                is_at_risk = is_at_risk || commands->cancels_early();
            }
            if (running.empty() && (tracker_->completing_ == 0 || !is_at_risk))
                return;
            lock.unlock();
            std::this_thread::yield();
            for (const EventPtr& event : running)
                await(*event);
            lock.lock();
        }
    }

    /// A driver that `cancels_late` would otherwise also cancel the commands that are enqueued after this returns.
    CLEAT_SETUP void let_cancellation_end() const {
        constexpr int most_rounds = 100; // NVIDIA's driver needs three
        for (int round = 0; round < most_rounds && process().may_block(); ++round) {
            EventList probes;
            {
                const std::lock_guard lock{tracker_->mutex_};
                for (const auto& commands : tracker_->queues_)
                    if (EventPtr probe = commands->probe())
                        probes.push_back(std::move(probe));
            }
            if (probes.empty())
                return;
            for (const EventPtr& probe : probes)
                await(*probe);
        }
    }

    /// Needs the tracker's lock.
    CLEAT_SETUP void note_set(cl_int status) {
        state_->status = status;
        if (status < CL_COMPLETE)
            tracker_->any_failed_ = true;
        tracker_->exposed_ -= state_->is_exposed ? 1 : 0;
        --tracker_->pending_;
        for (const auto& commands : tracker_->queues_) {
            if (status < CL_COMPLETE)
                commands->recover();
            else
                commands->drop_finished();
        }
        CancellableCommands::remove_unused(*tracker_);
    }

    std::shared_ptr<UserEventTracker> tracker_;
    std::shared_ptr<UserEventState> state_ = share<UserEventState>();
    cl_event raw_;
    bool is_foreign_;
};

} // namespace cleat::inline CLEAT_ABI::detail
