#pragma once

#include <cleat/runtime/detail/exit.hpp>
#include <cleat/runtime/detail/parked_queues.hpp>
#include <cleat/runtime/detail/tally.hpp>
#include <cleat/runtime/detail/trace.hpp>
#include <cleat/runtime/detail/turn.hpp>
#include <cleat/runtime/queue.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE Queue::Queue(const Device& on, const QueueOptions& with) : Queue{Context{on}, on, with} {}

CLEAT_INLINE Queue::Queue(const Context& in, const QueueOptions& with) : Queue{in, in.devices().front(), with} {}

CLEAT_INLINE Queue::Queue(const Context& in, const Device& on, const QueueOptions& with) {
    const cl_command_queue_properties flags = prepare(in, on, with);
    own(detail::create("create a queue", detail::api::clCreateCommandQueue, in.native(), on.native(), flags));
}

CLEAT_INLINE void Queue::create_with(const Context& in, const Device& on, const QueueOptions& with,
                                     const std::vector<QueueProperty>& properties,
                                     decltype(detail::api::clCreateCommandQueueWithProperties) call) {
    constexpr cl_ulong out_of_order = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    QueueOptions asked = with;
    cl_ulong flags = 0;
    for (const QueueProperty& property : properties)
        flags |= property.name == CL_QUEUE_PROPERTIES ? property.value : 0;
    asked.out_of_order = asked.out_of_order || (flags & out_of_order) != 0;
    constexpr cl_ulong on_device = 1 << 2; // such a queue is out of order by definition
    std::vector<cl_ulong> list{CL_QUEUE_PROPERTIES,
                               prepare(in, on, asked) | ((flags & on_device) != 0 ? flags : flags & ~out_of_order)};
    if (!detail::supports(on, {2, 0}))
        detail::fail(CL_INVALID_OPERATION, {"queue properties need OpenCL 2.0, which ", on.name(), " lacks"});
    for (const QueueProperty& property : properties)
        if (property.name != CL_QUEUE_PROPERTIES)
            list.insert(list.end(), {property.name, property.value});
    list.push_back(0);
    note_flags(list[1] & out_of_order);
    own(detail::create("create a queue with these properties", call, in.native(), on.native(), list.data()));
}

CLEAT_INLINE Context Queue::context() const { return state().context; }

CLEAT_INLINE Device Queue::device() const { return state().device; }

CLEAT_INLINE QueueOptions Queue::options() const { return state().options; }

CLEAT_INLINE void Queue::flush() const { detail::check(state().timeline.flush(), "flush a queue"); }

CLEAT_INLINE void Queue::finish() const {
    detail::check(state().timeline.finish(), "finish a queue");
    state().timeline.waited();
    state().timeline.report_loss();
    state().timeline.gates->inspections.report();
}

CLEAT_INLINE Queue Queue::from_handle(detail::Handle<cl_command_queue> handle) {
    Queue queue;
    queue.attach(Context::retain(detail::query<CL_QUEUE_CONTEXT>(handle.get())),
                 Device::retain(detail::query<CL_QUEUE_DEVICE>(handle.get())));
    queue.note_flags(detail::query<CL_QUEUE_PROPERTIES>(handle.get()));
    if (queue.options().profiling)
        queue.trace();
    queue.start(std::move(handle));
    return queue;
}

CLEAT_INLINE void Queue::attach(const Context& in, const Device& on) {
    detail::check_driver_usable();
    state_ = detail::share<detail::QueueState>();
    state_->context = in;
    state_->device = on;
    state_->check = detail::Internals::state(in).check;
    state_->raw_context = in.native();
    state_->raw_device = on.native();
    state_->raw_root = detail::root_of(on.native());
    state_->limits = detail::read_limits(on);
    state_->timeline.quirks = state_->quirks = detail::quirks_of(on);
    state_->timeline.gates = detail::gates_of(in.native());
    if (state_->quirks.release_blocks)
        detail::ParkedQueues::release_drained();
}

CLEAT_INLINE void Queue::note_flags(cl_command_queue_properties flags) {
    state_->options.profiling |= (flags & CL_QUEUE_PROFILING_ENABLE) != 0;
    state_->options.out_of_order |= (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
}

CLEAT_INLINE void Queue::trace() {
    if (detail::TraceFile* file = detail::TraceFile::get())
        state_->track = detail::share<detail::Track>(*file, state_->device.name());
}

CLEAT_INLINE cl_command_queue_properties Queue::prepare(const Context& in, const Device& on, const QueueOptions& with) {
    attach(in, on);
    // A wrapped context of sub-devices may list their root, as PoCL's does.
    if (!in.contains(on) &&
        !in.contains(detail::Internals::from_handle<Device>(detail::Handle<cl_device_id>::uncounted(state_->raw_root))))
        detail::fail(CL_INVALID_DEVICE, {"cannot create a queue: ", on.name(), " is not in its context"});
    state_->options = with;
    trace();
    cl_command_queue_properties flags = with.profiling || state_->track ? CL_QUEUE_PROFILING_ENABLE : 0;
    // Running in order is one of the orders allowed, so a device without the mode needs no error.
    if (with.out_of_order && !state_->quirks.breaks_out_of_order)
        flags |= on.info<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    state_->options.out_of_order = (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
    return flags;
}

CLEAT_INLINE void Queue::start(detail::Handle<cl_command_queue> handle) {
    detail::QueueState& made = *state_;
    made.tallies = made.options.profiling ? detail::share<detail::Tallies>() : nullptr;
    made.ordinary = !made.options.out_of_order && !made.tallies && !made.options.synchronous && !made.track &&
                    made.check == detail::CheckMode::off && !made.quirks.needs_events_kept &&
                    !made.quirks.keeps_arguments;
    made.timeline.in_order = !made.options.out_of_order;
    made.timeline.queue = handle.get();
    made.handle = std::move(handle);
}

CLEAT_INLINE void Queue::own(detail::Handle<cl_command_queue> handle) {
    state_->timeline.owned = true;
    start(std::move(handle));
    detail::finish_at_exit({state_, &state_->timeline});
}

CLEAT_INLINE Event Queue::mark(bool holds_back, const std::vector<Event>& events) const {
    detail::check_not_forked(state().timeline.process);
    for (const Event& event : events)
        detail::admit(state(), event);
    if (state().timeline.has_backlog)
        state().timeline.sweep();
    detail::Turn turn{state(), events};
    if (const Event failed = detail::first_failed(events)) {
        turn = {};
        failed.wait();
    }
    if (Event lost = turn.loss())
        return lost;
    cl_event raw = nullptr;
    if (holds_back) {
        raw = turn.barrier(events);
    } else {
        const detail::WaitList waits{events};
        detail::check(detail::api::clEnqueueMarkerWithWaitList(native(), waits.size(), waits.data(), &raw),
                      "enqueue a marker");
    }
    const auto event = detail::make_event(state_, raw);
    turn.note(event, events, {.follows_all = events.empty() || !holds_back, .bars = holds_back, .is_async = true});
    return detail::Internals::wrap<Event>(event);
}

} // namespace cleat::inline CLEAT_ABI
