/// \file
/// Makes a staged transfer one command of the user's queue.
///
/// The chunks move on a side queue, while the user's queue waits for a signal. The caller moves the chunks of a plain
/// transfer, and a thread that the queue keeps moves those of an asynchronous one. No `UserEvent` is ever ahead of such
/// a transfer.
#pragma once

#include <cleat/memory/detail/buffer/staging.hpp>
#include <cleat/runtime/detail/side_work.hpp>

#include <condition_variable>
#include <list>

namespace cleat::inline CLEAT_ABI::detail {

struct PendingTransfer {
    Transfer transfer;
    Handle<cl_mem> memory;
    EventPtr start;                ///< The transfer waits for this event.
    EventPtr signal;               ///< The user's queue waits for this event.
    EventPtr end;                  ///< The command's event.
    std::list<Observer> observers; ///< Those that the user's queue had when the transfer was enqueued.
    std::mutex completing;         ///< Held while the thread completes the signal and releases these handles.

    /// Takes the command's place in its queue, after which the signal must be completed. Needs the queue's lock.
    CLEAT_SETUP void enqueue(Command& command, const SideWork& work) {
        memory = Handle<cl_mem>::retain(transfer.memory);
        start = work.start();
        observers = command.state().observers;
        signal = new_signal(command.state());
        try {
            work.end_with(signal, transfer.label());
        } catch (...) {
            complete_signal(*signal);
            throw;
        }
        end = command.last_piece();
    }

    /// Blocks until the bytes have moved, and returns the driver's code. The transfers of one queue never overlap.
    CLEAT_SETUP cl_int run(const Queue& side, bool may_stage, std::chrono::milliseconds patience) noexcept {
        QueueState& own = Internals::state(side);
        const NoBlockingRecovery awaited{*Internals::state(own.context).memory};
        try {
            own.observers.swap(observers);
            if (Command command{side}; !may_stage || !stager_of(own, transfer).transfer(command, transfer, patience))
                enqueue_direct(command, transfer);
            own.collect_finished();
            return CL_SUCCESS;
        } catch (const std::exception& error) {
            log(LogLevel::info, {"a transfer is not staged: ", error.what()});
        }
        const cl_int code = call_driver({.queue = own.handle.get(), .blocking = CL_TRUE}, transfer);
        return code == CL_SUCCESS ? own.finish() : code;
    }
};

/// The side queue of one user's queue, and the thread that makes its asynchronous transfers.
class TransferThread {
public:
    CLEAT_SETUP explicit TransferThread(const QueueState& served) {
        // A thread that slept would leave the bus idle between its chunks.
        work_->side = Queue{served.context, served.device, {.profiling = served.has_times, .spin = true}};
        work_->in_order = !served.options.out_of_order;
    }
    TransferThread(const TransferThread&) = delete;
    TransferThread& operator=(const TransferThread&) = delete;

    CLEAT_SETUP ~TransferThread() {
        if (process().forked) // the thread does not exist here, so it can be neither joined nor detached
            std::construct_at(&thread_);
        if (!thread_.joinable())
            return;
        {
            const std::lock_guard lock{work_->mutex};
            work_->is_closing = true;
        }
        work_->changed.notify_one();
        if (process().may_block())
            thread_.join();
        else
            thread_.detach();
    }

    /// Returns the queue's object, or null if the system has no more queues or threads.
    CLEAT_SETUP static TransferThread* of(QueueState& queue, bool needs_thread) {
        try {
            std::shared_ptr<void> made; // its side queue must not be destroyed under the lock
            std::unique_lock lock{queue.mutex};
            if (!queue.transfers) {
                lock.unlock();
                made = share_untyped<TransferThread>(queue);
                lock.lock();
                queue.transfers = queue.transfers ? queue.transfers : made;
            }
            auto* const own = static_cast<TransferThread*>(queue.transfers.get());
            if (needs_thread && !own->thread_.joinable())
                own->thread_ = std::thread{[work = own->work_] { serve(*work); }};
            return own;
        } catch (const std::runtime_error& error) {
            log(LogLevel::info, {"a transfer is not staged: ", error.what()});
            return nullptr;
        }
    }

    [[nodiscard]] const Queue& side() const noexcept { return work_->side; }

    /// Takes the transfers out of the list. It allocates nothing, so every signal is sure to be completed.
    void add(std::list<std::shared_ptr<PendingTransfer>>& transfers) noexcept {
        const std::lock_guard lock{work_->mutex};
        work_->waiting.splice(work_->waiting.end(), transfers);
        work_->changed.notify_one();
    }

private:
    struct Work {
        Queue side;
        bool in_order = true;
        std::mutex mutex;
        std::condition_variable changed;
        std::list<std::shared_ptr<PendingTransfer>> waiting;
        bool is_closing = false;
    };

    CLEAT_SETUP static void serve(Work& work) noexcept {
        // Out of order, a later transfer may be able to start first. The thread polls for that, as a driver may call
        // back only after many milliseconds.
        const auto may_start = [&](const auto& one) {
            return work.in_order || raw_status(one->start->handle.get()) <= CL_COMPLETE;
        };
        std::unique_lock lock{work.mutex};
        while (!work.is_closing || !work.waiting.empty()) {
            const auto next = std::find_if(work.waiting.begin(), work.waiting.end(), may_start);
            if (work.waiting.empty()) {
                work.changed.wait(lock);
            } else if (next == work.waiting.end()) {
                work.changed.wait_for(lock, std::chrono::microseconds{200});
            } else {
                const std::shared_ptr<PendingTransfer> transfer = std::move(*next);
                work.waiting.erase(next);
                lock.unlock();
                complete(work.side, *transfer);
                lock.lock();
            }
        }
    }

    CLEAT_SETUP static void complete(const Queue& side, PendingTransfer& pending) noexcept {
        cl_int code = CL_OUT_OF_HOST_MEMORY;
        try {
            code = await_event(*pending.start);
            const bool may_stage = stager_of(Internals::state(side), pending.transfer).wants(pending.transfer.bytes);
            code = code != CL_SUCCESS ? code : pending.run(side, may_stage, std::chrono::milliseconds{100});
        } catch (const std::exception& error) {
            code = code != CL_SUCCESS ? code : CL_OUT_OF_HOST_MEMORY;
            log(LogLevel::warn, {"an asynchronous transfer failed: ", error.what()});
        }
        // The signal never fails, as some drivers would then cancel the queue's other commands unseen.
        const std::lock_guard lock{pending.completing};
        if (code != CL_SUCCESS)
            pending.end->failure = code;
        complete_signal(*pending.signal);
        pending.memory = {};
        pending.start = pending.signal = pending.end = nullptr;
    }

    std::shared_ptr<Work> work_ = share<Work>();
    std::thread thread_;
};

/// The user's queue retains this with the command. Once it is destroyed the thread has left the driver, so whoever has
/// waited for the transfer may end the process.
struct CompletionGuard {
    std::shared_ptr<PendingTransfer> pending;

    explicit CompletionGuard(std::shared_ptr<PendingTransfer> transfer) noexcept : pending{std::move(transfer)} {}
    ~CompletionGuard() {
        if (process().may_block()) {
            const std::lock_guard lock{pending->completing};
        }
    }
};

/// For an asynchronous command. Returns false if the caller should make the driver's own call instead.
CLEAT_SETUP inline bool try_stage_on_thread(Command& command, const Transfer& transfer) {
    QueueState& queue = command.state();
    // A driver may hold back a semaphore's signal that is behind a user event, and the transfer's own signal is one.
    if (queue.check != CheckMode::off || !queue.process.may_block() || queue.user_events->has_semaphores())
        return false;
    TransferThread* const thread = TransferThread::of(queue, true);
    if (!thread)
        return false;
    const ExclusiveScope scope{queue};
    const SideWork work{command};
    if (!work.start())
        return false;
    const auto pending = share<PendingTransfer>();
    std::list<std::shared_ptr<PendingTransfer>> one{pending};
    pending->transfer = transfer;
    command.keep_alive(share_untyped<CompletionGuard>(pending));
    pending->enqueue(command, work);
    thread->add(one);
    scope.add({command.last_piece(), [end = command.last_piece(), action = transfer.label().title()] {
                   if (end->failure != CL_SUCCESS)
                       fail(end->failure, {"an asynchronous command on this queue could not ", action});
               }});
    return true;
}

/// For a plain command, so it blocks. Returns false if the caller should make the driver's own call instead.
CLEAT_SETUP inline bool try_stage_here(Command& given, const Transfer& transfer) {
    QueueState& queue = given.state();
    const TransferThread* const thread =
        stager_of(queue, transfer).wants(transfer.bytes) ? TransferThread::of(queue, false) : nullptr;
    if (!thread)
        return false;
    Command command{given.queue()};
    command.leave_waiting_to_caller();
    for (const EventPtr& wait : given.waits())
        command.follow(wait);
    PendingTransfer pending{};
    pending.transfer = transfer;
    if (const SideWork work{command}; work.start())
        pending.enqueue(command, work);
    else
        return false;
    const ScopeExit complete{[&] { complete_signal(*pending.signal); }};
    cl_int code = await_event(*pending.start);
    queue.after_wait(Report::all);
    code = code != CL_SUCCESS ? code : pending.run(thread->side(), true, {});
    if (code != CL_SUCCESS)
        fail(code, {"cannot ", transfer.label().title(), " (", transfer.bytes, " bytes)"});
    return true;
}

} // namespace cleat::inline CLEAT_ABI::detail
