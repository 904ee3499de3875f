/// \file
/// One call of a `clEnqueue...` function. A command is one such piece, or several.
#pragma once

#include <cleat/runtime/detail/event_state.hpp>
#include <cleat/runtime/detail/label.hpp>

#include <functional>

namespace cleat::inline CLEAT_ABI::detail {

/// The arguments that every `clEnqueue...` function takes.
struct Ticket {
    cl_command_queue queue = nullptr;
    cl_uint wait_count = 0;
    const cl_event* waits = nullptr;
    cl_event* event = nullptr;
    bool is_cancellable = false; ///< A user event may be ahead of the piece.
    cl_bool blocking = CL_FALSE; ///< It is true only for a call that is made under no lock.
};

/// Refers to a function that passes a `Ticket` to the driver and returns the driver's code. It never allocates.
class DriverCall {
public:
    template <class Call>
    DriverCall(const Call& call) noexcept
        : call_{&call}, invoke_{[](const void* own, const Ticket& ticket) -> cl_int {
              return (*static_cast<const Call*>(own))(ticket);
          }} {}

    cl_int operator()(const Ticket& ticket) const { return invoke_(call_, ticket); }

private:
    const void* call_;
    cl_int (*invoke_)(const void*, const Ticket&);
};

/// How a command treats failures that came before it.
enum class CommandForm {
    plain,    ///< It throws for them.
    async,    ///< It is left out, and its event fails.
    internal, ///< It is a plain command of the library's own, which passes over them and is never reported.
};

struct CommandPiece {
    Label label;
    DriverCall call;
    CommandForm form;
    EventList waits{};
    EventPtr event{};    ///< Made before the call, so that nothing can throw after it. Null if none is wanted.
    EventPtr obstacle{}; ///< Set if the piece was left out: the failed event that stands for the command.

    /// Makes the call, and returns the driver's code. The extra events join the wait list.
    [[nodiscard]] cl_int enqueue(cl_command_queue queue, std::vector<cl_event> extra = {}) {
        for (const EventPtr& wait : waits)
            extra.push_back(wait->handle.get());
        cl_event raw = nullptr;
        const cl_int code = call({queue, static_cast<cl_uint>(extra.size()), extra.empty() ? nullptr : extra.data(),
                                  event ? &raw : nullptr, event && event->is_cancellable});
        if (event)
            event->handle = Handle{raw};
        return code;
    }
};

/// The driver's call for a marker or a barrier.
inline cl_int enqueue_marker_or_barrier(CommandKind kind, const Ticket& t) {
    return kind == CommandKind::barrier ? api::clEnqueueBarrierWithWaitList(t.queue, t.wait_count, t.waits, t.event)
                                        : api::clEnqueueMarkerWithWaitList(t.queue, t.wait_count, t.waits, t.event);
}

/// Is told of each piece that a queue enqueues. The piece has an event. The threads of a staged transfer call an
/// observer at the same time, so it must guard its own state.
struct Observer {
    const void* owner = nullptr; ///< Identifies the observer for removal.
    std::function<void(QueueState&, const CommandPiece&)> on_enqueued;
};

} // namespace cleat::inline CLEAT_ABI::detail
