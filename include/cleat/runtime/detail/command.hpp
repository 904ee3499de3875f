/// \file
/// The one place that gives a command its plain and its asynchronous form.
#pragma once

#include <cleat/runtime/detail/queue_hold.hpp>
#include <cleat/runtime/detail/turn.hpp>
#include <cleat/runtime/queue.hpp>

namespace cleat::inline CLEAT_ABI::detail {

template <class On>
inline constexpr bool is_async = std::same_as<On, Async>;

/// The arguments that every `clEnqueue...` function takes.
struct Ticket {
    cl_command_queue queue = nullptr;
    cl_bool blocking = CL_FALSE; ///< For calls that touch host memory: true in the plain form.
    cl_uint wait_count = 0;
    const cl_event* waits = nullptr;
    cl_event* event = nullptr;
};

/// One command on its way to the driver, in one piece or in several that run one after another.
/// On an ordinary queue its plain form allocates nothing and makes no event.
class Command {
public:
    /// Throws for an earlier command of the queue that was cancelled unseen.
    explicit Command(const Queue& queue) : queue_{queue}, state_{Internals::state(queue)}, direct_{state_.ordinary} {
        check_not_forked(state_.timeline.process);
        if (state_.timeline.minds_gates()) [[unlikely]]
            mind_gates();
    }

    explicit Command(const Async& on);

    /// For a plain command of the library's own. It passes over failed events, and neither reports a loss nor is one.
    struct Chore {};
    Command(const Queue& queue, Chore);

    [[nodiscard]] const Queue& queue() const noexcept { return queue_; }
    [[nodiscard]] QueueState& state() const noexcept { return state_; }
    [[nodiscard]] bool is_async() const noexcept { return async_; }
    /// Whether the driver's call is all there is to do.
    [[nodiscard]] bool is_direct() const noexcept { return direct_; }
    /// What the next piece will wait for: after a piece with an event, that event.
    [[nodiscard]] const std::vector<Event>& waits() const noexcept { return waits_; }

    /// Those, and the unset user events that it was given.
    [[nodiscard]] std::vector<Event> waits_and_gates() const;

    void need_event() noexcept {
        direct_ = false;
        wants_event_ = true;
    }

    /// For pieces that are enqueued under a lock. They have events, and `conclude` or `catch_up` does any waiting.
    void never_block() noexcept {
        need_event();
        ++never_blocks_;
    }

    /// Ends that.
    void catch_up(const Label& label);

    void wait_for(Event event);

    /// False if an event that it waits for has failed already, or an earlier command was cancelled unseen.
    [[nodiscard]] bool will_run() const noexcept { return !failed_; }

    /// Keeps something alive until the pieces so far, and those to come, are done.
    void keep_alive(std::shared_ptr<const void> thing);

    /// Enqueues one piece through `call(ticket)`, and returns the driver's code.
    template <class Call>
    [[nodiscard]] cl_int try_enqueue(const Label& label, const Call& call) {
        if (direct_) [[likely]] {
            const Passage passage{state_.timeline};
            return call(Ticket{.queue = state_.handle.get(), .blocking = CL_TRUE});
        }
        return enqueue_piece(label, &call, [](const void* own, const Ticket& ticket) -> cl_int {
            return (*static_cast<const Call*>(own))(ticket);
        });
    }

    /// Like `try_enqueue`, and throws "cannot LABEL of N bytes".
    template <class Call>
    void enqueue(const Label& label, Call&& call) {
        if (const cl_int code = try_enqueue(label, call); code != CL_SUCCESS)
            fail(code, {"cannot ", label.name, " (", label.amount, " bytes)"});
    }

    /// In the plain form, blocks until every queue sees the effect, which a blocking write does not promise.
    void settle() const;

    /// An event that spans all the pieces. For a command that had nothing to do, it stands for the waits.
    [[nodiscard]] Event event();

    /// For work that is done elsewhere, under a `QueueHold`: an event that it must wait for. Empty if a user event may
    /// be ahead of that.
    [[nodiscard]] Event hand_over();
    /// The piece that ends with that work.
    void take_back(cl_event done);

    /// For `CLEAT_CHECK`: blocks until it is done and runs the verdict, or leaves that to a later wait and returns
    /// false.
    bool conclude(std::string_view name, bool has_dialogue, std::function<void()> verdict);

    /// What the command returns to the user: nothing, or its event.
    template <QueueOrAsync On>
    auto result() {
        if constexpr (detail::is_async<On>)
            return event();
    }

private:
    struct Piecework {
        Turn turn;
        WaitList waits;
        bool must_wait = false; ///< The call is to block, but not during its turn.
        cl_event event = nullptr;
        std::chrono::nanoseconds queued{};
    };

    cl_int enqueue_piece(const Label& label, const void* call, cl_int (*invoke)(const void*, const Ticket&));
    void mind_gates();
    void enqueue_marker();
    /// Plain commands keep their order on an out-of-order queue.
    void fence(const Turn& turn) const;
    /// False if there is nothing to enqueue.
    bool begin(const Label& label, Ticket& ticket, Piecework& work);
    void end(const Label& label, Piecework& work);
    void record(const Label& label, const Piecework& work);
    void finish_now(const Label& label) const;

    const Queue& queue_;
    QueueState& state_;
    bool direct_;
    bool async_ = false;
    bool is_chore_ = false;
    bool wants_event_ = false;
    unsigned char never_blocks_ = 0;
    bool is_tallied_ = false; ///< A `Profiler` has counted one of its pieces.
    std::vector<Event> waits_;
    std::vector<Event> gates_; ///< Every piece waits for them, where the driver `cancels_one_step`.
    std::vector<std::shared_ptr<const void>> kept_;
    std::shared_ptr<EventState> last_;
    Event failed_; ///< An event that had failed when it was given. Nothing is enqueued, and it stands for the command.
};

/// A queue of the same context and device on which a command that needs no earlier one runs at once: this one, unless a
/// user event or a loss is in the way. Inside a callback, this one.
Queue unhindered(const Queue& queue);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/command.ipp>
#endif
