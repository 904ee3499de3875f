/// \file
/// Brings what `CLEAT_CHECK` has found on the device to the host, and reports it.
#pragma once

#include <cleat/runtime/detail/command.hpp>
#include <cleat/runtime/detail/observers/launch_order.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// What an inspecting kernel leaves where it has found nothing.
inline constexpr cl_uint nothing_found = CL_UINT_MAX;

/// Enqueues a read of `count` words, which are there once the command has ended.
CLEAT_SETUP inline std::shared_ptr<std::vector<cl_uint>> fetch_findings(Command& command, std::string_view name,
                                                                        cl_mem memory, std::size_t count) {
    auto words = share<std::vector<cl_uint>>(count, nothing_found);
    command.keep_alive(words);
    command.enqueue({CommandKind::check, name, count * sizeof(cl_uint)}, [&](const Ticket& t) {
        return api::clEnqueueReadBuffer(t.queue, memory, CL_FALSE, 0, count * sizeof(cl_uint), words->data(),
                                        t.wait_count, t.waits, t.event);
    });
    return words;
}

/// Has `judge` called once the command is complete. If a wait for the command is sure to end, the outermost
/// `ExclusiveScope` waits and throws what `judge` throws. Otherwise that becomes a pending error of the queue.
CLEAT_SETUP inline void add_verdict(Command& command, std::string_view name, std::function<void()> judge) {
    QueueState& queue = command.state();
    const ExclusiveScope scope{queue};
    const EventPtr event = Internals::shared_state(command.event());
    if (!command.will_run())
        return;
    const auto judge_launch = [event, judge = std::move(judge), name = std::string{name}, device = queue.device] {
        if (event->failure == CL_SUCCESS)
            judge();
        else if (!event->is_cancellable)
            fail(event->failure, {"kernel \"", name, "\" failed on ", device.name(),
                                  ", as one does that reaches far outside its memory"});
    };
    const bool may_hang =
        queue.user_events->has_pending() || queue.is_held_back() || queue.launch_order->may_wait_for_host();
    const bool waits = queue.options.synchronous || (queue.process.may_block() && !may_hang);
    if (waits)
        scope.defer(deferred_wait({event}, Report::verdicts));
    scope.add({.event = event, .judge = judge_launch, .is_reserved = waits});
}

} // namespace cleat::inline CLEAT_ABI::detail
