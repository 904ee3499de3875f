/// \file
/// Large asynchronous transfers: a thread makes each as a plain one on a queue of its own, while the user's queue waits
/// for an event that the thread then sets. No user event is ever ahead of one, so each is sure to end.
#pragma once

#include <cleat/memory/detail/buffer/staging.hpp>
#include <cleat/runtime/detail/tally.hpp>

#include <condition_variable>
#include <list>

namespace cleat::inline CLEAT_ABI::detail {

struct Delivery {
    Transfer transfer;
    Handle<cl_mem> memory;
    Event start;
    Handle<cl_event> done;
    std::list<std::shared_ptr<Tally>> tallies; ///< Of the `Profiler`s that its queue had when it was given.
    std::mutex ending;                         ///< Held while the thread sets `done` and lets go of these handles.
};

/// Held by the user's queue, so that whoever has waited for a delivery may end the process.
struct Receipt {
    std::shared_ptr<Delivery> delivery;

    ~Receipt() {
        if (process().may_block()) {
            const std::lock_guard lock{delivery->ending};
        }
    }
};

/// One queue's thread.
class Courier {
public:
    CLEAT_SETUP explicit Courier(const QueueState& served) {
        round_->lane = Queue{served.context, served.device, {.profiling = served.options.profiling}};
        thread_ = std::make_unique<std::thread>([round = round_] { serve(*round); });
    }
    Courier(const Courier&) = delete;
    Courier& operator=(const Courier&) = delete;

    CLEAT_SETUP ~Courier() {
        if (process().forked) { // the thread is gone
            [[maybe_unused]] const std::thread* const left = thread_.release();
            return;
        }
        {
            const std::lock_guard lock{round_->mutex};
            round_->is_closing = true;
        }
        round_->changed.notify_one();
        process().may_block() ? thread_->join() : thread_->detach();
    }

    /// False if the caller should make the driver's own call instead.
    CLEAT_SETUP static bool try_send(Command& command, const Transfer& transfer) {
        QueueState& queue = command.state();
        if (queue.check != CheckMode::off || !queue.timeline.process.may_block())
            return false;
        Event start;
        command.never_block();
        if (const QueueHold hold{queue.timeline};
            hold && (queue.courier || hire(queue)) && (start = command.hand_over()))
            static_cast<Courier*>(queue.courier.get())->send(command, transfer, start);
        command.catch_up({"transfer", transfer.direction == Direction::to_device ? "write a buffer" : "read a buffer"});
        return static_cast<bool>(start);
    }

private:
    struct Round {
        Queue lane;
        std::mutex mutex;
        std::condition_variable changed;
        std::list<std::shared_ptr<Delivery>> waiting;
        bool is_closing = false;
    };

    CLEAT_SETUP static bool hire(QueueState& queue) {
        try {
            queue.courier = share<Courier>(queue);
        } catch (const std::runtime_error& error) { // there are no more queues or threads
            log(LogLevel::info, {"an asynchronous transfer is not staged: ", error.what()});
        }
        return queue.courier != nullptr;
    }

    CLEAT_SETUP void send(Command& command, const Transfer& transfer, const Event& start) {
        std::list<std::shared_ptr<Delivery>> one{share<Delivery>()};
        Delivery& delivery = *one.front();
        delivery.transfer = transfer;
        delivery.memory = Handle<cl_mem>::retain(transfer.memory);
        delivery.start = start;
        if (const std::shared_ptr<Tallies>& tallies = command.state().tallies)
            tallies->edit([&](const auto& all) { delivery.tallies = all; });
        delivery.done = create("create a user event", api::clCreateUserEvent, command.state().raw_context);
        try {
            const auto receipt = share<Receipt>();
            receipt->delivery = one.front();
            command.take_back(delivery.done.get());
            command.keep_alive(receipt);
        } catch (...) {
            api::clSetUserEventStatus(delivery.done.get(), CL_COMPLETE);
            throw;
        }
        const std::lock_guard lock{round_->mutex};
        round_->waiting.splice(round_->waiting.end(), one);
        round_->changed.notify_one();
    }

    CLEAT_SETUP static void serve(Round& round) noexcept {
        for (std::unique_lock lock{round.mutex};; lock.lock()) {
            round.changed.wait(lock, [&] { return round.is_closing || !round.waiting.empty(); });
            if (round.waiting.empty())
                return;
            const std::shared_ptr<Delivery> delivery = std::move(round.waiting.front());
            round.waiting.pop_front();
            lock.unlock();
            const cl_int status = deliver(round.lane, *delivery);
            const std::lock_guard ending{delivery->ending};
            api::clSetUserEventStatus(delivery->done.get(), status);
            delivery->done = {};
            delivery->memory = {};
            delivery->start.reset();
        }
    }

    CLEAT_SETUP static cl_int deliver(const Queue& lane, const Delivery& delivery) noexcept {
        try {
            if (const cl_int failure = await(Internals::state(delivery.start)); failure != CL_SUCCESS)
                return failure;
            if (const std::shared_ptr<Tallies>& tallies = Internals::state(lane).tallies)
                tallies->edit([&](auto& all) { all = delivery.tallies; });
            Command command{lane};
            if (!try_staged(command, delivery.transfer, std::chrono::milliseconds{100}))
                enqueue_direct(command, delivery.transfer);
            return CL_COMPLETE;
        } catch (const std::exception& error) {
            log(LogLevel::warn, {"an asynchronous transfer failed: ", error.what()});
            return CL_OUT_OF_RESOURCES;
        }
    }

    std::shared_ptr<Round> round_ = share<Round>();
    std::unique_ptr<std::thread> thread_;
};

} // namespace cleat::inline CLEAT_ABI::detail
