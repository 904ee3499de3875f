/// \file
/// A user event that is not yet set.
#pragma once

#include <cleat/runtime/detail/backlog.hpp>
#include <cleat/runtime/detail/callback.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Counts a user event as open until it is set or dropped.
class OpenGate {
public:
    /// An event of cleat's own is failed if it is still open at the end, so that nothing waits for it for ever.
    CLEAT_SETUP explicit OpenGate(EventState& event)
        : gates_{gates_of(event.context)}, raw_{event.handle.get()}, owned_{!event.foreign} {
        event.ahead = {gate_};
        event.cancellable = true;
        ++gates_->open;
        if (!owned_)
            gates_->escape(*gate_);
    }
    OpenGate(const OpenGate&) = delete;
    OpenGate& operator=(const OpenGate&) = delete;

    CLEAT_SETUP ~OpenGate() {
        try {
            if (!gate_->is_open() || process().forked)
                return;
            const cl_int status = gate_->escaped ? query<CL_EVENT_COMMAND_EXECUTION_STATUS>(raw_) : CL_SUBMITTED;
            if (owned_ && status > CL_COMPLETE) {
                fail(CL_INVALID_EVENT);
            } else {
                const std::lock_guard lock{gates_->mutex};
                close(std::min<cl_int>(status, CL_COMPLETE));
            }
        } catch (const std::exception& error) { // it still counts as open, so no destructor waits behind it
            log(LogLevel::warn, {error.what()});
        }
    }

    CLEAT_SETUP void complete() {
        std::unique_lock lock{gates_->mutex};
        check_open();
        gate_->status = CL_COMPLETE;
        ++gates_->completing;
        lock.unlock(); // the driver may run the user's callbacks now
        cl_int code = CL_INVALID_OPERATION;
        try {
            code = api::clSetUserEventStatus(raw_, CL_COMPLETE);
        } catch (const Error& error) { // a library that is loaded at run time may lack the call
            log(LogLevel::warn, {error.what()});
        }
        lock.lock();
        --gates_->completing;
        if (code != CL_SUCCESS)
            gate_->status = CL_SUBMITTED;
        check(code, "set a UserEvent");
        close(CL_COMPLETE);
    }

    CLEAT_SETUP void fail(cl_int code) {
        {
            std::unique_lock lock{gates_->mutex};
            let_running_work_end(lock);
            check_open();
            check(api::clSetUserEventStatus(raw_, code), "set a UserEvent");
            close(code);
        }
        call_back_for_failures();
    }

private:
    void check_open() const {
        if (!gate_->is_open()) // not every driver refuses this
            detail::fail(CL_INVALID_OPERATION, {"cannot set a UserEvent twice"});
    }

    /// A driver that `cancels_early` may also start a command that it is cancelling, if the one before ends just then.
    CLEAT_SETUP void let_running_work_end(std::unique_lock<std::recursive_mutex>& lock) const {
        while (process().may_block() && gates_->escaped == 0) {
            Backlog::Events running;
            for (const auto& backlog : gates_->backlogs)
                backlog->list_running(gate_, running);
            const auto is_at_risk = [](const auto& backlog) { return backlog->cancels_early; };
            if (running.empty() &&
                (gates_->completing == 0 || std::none_of(gates_->backlogs.begin(), gates_->backlogs.end(), is_at_risk)))
                return;
            lock.unlock();
            std::this_thread::yield();
            for (const auto& event : running)
                await(*event);
            lock.lock();
        }
    }

    /// Under the lock.
    CLEAT_SETUP void close(cl_int status) {
        gate_->status = status;
        gates_->escaped -= gate_->escaped ? 1 : 0;
        --gates_->open;
        if (status < CL_COMPLETE)
            gates_->any_failed = true;
        for (const auto& backlog : gates_->backlogs)
            status < CL_COMPLETE ? backlog->recover() : backlog->sweep();
        gates_->backlogs.remove_if([](const auto& backlog) { return !backlog->queue && backlog->is_empty(); });
    }

    std::shared_ptr<Gates> gates_;
    std::shared_ptr<Gate> gate_ = share<Gate>();
    cl_event raw_;
    bool owned_;
};

} // namespace cleat::inline CLEAT_ABI::detail
