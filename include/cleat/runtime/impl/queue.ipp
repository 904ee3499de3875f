#pragma once

#include <cleat/runtime/detail/exclusive_scope.hpp>
#include <cleat/runtime/detail/exit.hpp>
#include <cleat/runtime/detail/observers/launch_order.hpp>
#include <cleat/runtime/detail/observers/trace.hpp>
#include <cleat/runtime/detail/queue_properties.hpp>
#include <cleat/runtime/detail/waits/sleeping.hpp>
#include <cleat/runtime/queue.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE Queue::Queue(const Device& on, const QueueOptions& with) : Queue{Context{on}, on, with} {}

CLEAT_INLINE Queue::Queue(const Context& in, const QueueOptions& with) : Queue{in, in.devices().front(), with} {}

CLEAT_INLINE Queue::Queue(const Context& in, const Device& on, const QueueOptions& with) {
    const cl_command_queue_properties flags = prepare(in, on, with);
    start(detail::create("create a queue", detail::api::clCreateCommandQueue, in.native(), on.native(), flags), true);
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
        detail::fail(CL_INVALID_OPERATION, {"queue properties need OpenCL 2.0, which ", on.name(),
                                            " lacks; create the queue without the list of properties"});
    // PoCL 3 ends the process if it is asked for such a queue.
    if ((flags & on_device) != 0 &&
        detail::query_or<cl_uint>(on.native(), detail::later::device_max_on_device_queues) == 0)
        detail::fail(CL_INVALID_QUEUE_PROPERTIES,
                     {"cannot create a queue with CL_QUEUE_ON_DEVICE: ", on.name(),
                      " has no device-side queues; leave the flag out, and launch the kernels from the host"});
    for (const QueueProperty& property : properties) {
        if (property.name != CL_QUEUE_PROPERTIES) {
            list.push_back(property.name);
            list.push_back(property.value);
        }
    }
    list.push_back(0);
    note_flags(list[1] & out_of_order);
    cl_int code = CL_SUCCESS;
    cl_command_queue made = call(in.native(), on.native(), list.data(), &code);
    if (code != CL_SUCCESS)
        detail::fail_queue_properties(code, on, properties);
    start(detail::Handle{made}, true);
}

CLEAT_INLINE cl_command_queue Queue::native() const {
    state().is_exposed = true;
    state().note_sync_point();
    return state().handle.get();
}

CLEAT_INLINE Context Queue::context() const { return state().context; }

CLEAT_INLINE Device Queue::device() const { return state().device; }

CLEAT_INLINE QueueOptions Queue::options() const { return state().options; }

CLEAT_INLINE void Queue::flush() const { detail::check(state().flush(), "flush a queue"); }

CLEAT_INLINE void Queue::finish() const {
    const std::size_t verdicts_before = state().errors.verdict_count();
    const bool has_unmarked = state().errors.has_unmarked();
    detail::check(state().finish(), "finish a queue");
    if (has_unmarked)
        detail::settle_unmarked(state(), verdicts_before);
    state().await_lagging_verdicts(verdicts_before);
    state().after_wait(detail::Report::all);
}

CLEAT_INLINE Queue Queue::from_handle(detail::Handle<cl_command_queue> handle) {
    Queue queue;
    queue.attach(Context::retain(detail::query<CL_QUEUE_CONTEXT>(handle.get())),
                 Device::retain(detail::query<CL_QUEUE_DEVICE>(handle.get())));
    queue.note_flags(detail::query<CL_QUEUE_PROPERTIES>(handle.get()));
    queue.state_->has_times = queue.options().profiling;
    queue.start(std::move(handle), false);
    return queue;
}

CLEAT_INLINE void Queue::attach(const Context& in, const Device& on) {
    detail::check_driver_usable();
    state_ = detail::share<detail::QueueState>();
    state_->self = state_;
    state_->context = in;
    state_->device = on;
    state_->check = detail::Internals::state(in).check;
    state_->raw_context = in.native();
    state_->raw_device = on.native();
    state_->raw_root = detail::root_of(on.native());
    state_->limits = detail::read_limits(on);
    state_->quirks = detail::quirks_of(on);
    state_->user_events = detail::UserEventTracker::of(in.native());
    detail::orphaned_handles().release_finished(false);
}

CLEAT_INLINE void Queue::note_flags(cl_command_queue_properties flags) {
    state_->options.profiling |= (flags & CL_QUEUE_PROFILING_ENABLE) != 0;
    state_->options.out_of_order |= (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
}

CLEAT_INLINE cl_command_queue_properties Queue::prepare(const Context& in, const Device& on, const QueueOptions& with) {
    attach(in, on);
    // A wrapped context of sub-devices may list their root, as PoCL's does.
    const auto is_it = [&](const Device& listed) { return listed == on || listed.native() == state_->raw_root; };
    if (std::none_of(in.devices().begin(), in.devices().end(), is_it))
        detail::fail(CL_INVALID_DEVICE, {"cannot create a queue: ", on.name(), " is not in its context"});
    state_->options = with;
    state_->has_times = detail::TraceFile::get() || with.profiling;
    cl_command_queue_properties flags = state_->has_times ? CL_QUEUE_PROFILING_ENABLE : 0;
    // Running in order is one of the orders allowed, so a device without the mode needs no error.
    if (with.out_of_order && !state_->quirks.breaks_out_of_order)
        flags |= on.info<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    state_->options.out_of_order = (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
    return flags;
}

CLEAT_INLINE void Queue::start(detail::Handle<cl_command_queue> handle, bool is_owned) {
    detail::QueueState& made = *state_;
    made.tracked.handle = handle.get();
    made.tracked.in_order = !made.options.out_of_order;
    made.tracked.is_owned = is_owned;
    made.handle = std::move(handle);
    made.progress = detail::new_progress(made.quirks, made.options.spin);
    if (made.has_times)
        detail::install_trace(made);
    if (made.check != detail::CheckMode::off)
        detail::LaunchOrder::install(made);
    if (is_owned)
        detail::finish_at_exit(state_);
    detail::ContextMemory& memory = *detail::Internals::state(made.context).memory;
    memory.add(memory.queues, state_);
}

CLEAT_INLINE Event Queue::mark(detail::CommandKind kind, const std::vector<Event>& events) const {
    using detail::CommandKind;
    detail::QueueState& own = state();
    detail::check_not_forked(own.process);
    const auto call = [&](const detail::Ticket& t) {
        // A barrier for everything might wait for a user event. There the tracker adds the previous barrier to the wait
        // list instead.
        if (kind == CommandKind::marker || !own.quirks.barriers_forget || !own.options.out_of_order ||
            t.wait_count == 0 || t.is_cancellable)
            return enqueue_marker_or_barrier(kind, t);
        const cl_int code = enqueue_marker_or_barrier(CommandKind::marker, t);
        return code == CL_SUCCESS ? enqueue_marker_or_barrier(CommandKind::barrier, {t.queue}) : code;
    };
    detail::CommandPiece piece{{kind}, call, detail::CommandForm::async, {}, own.new_event()};
    for (const Event& event : events)
        own.prepare_dependency(piece.waits.emplace_back(detail::Internals::shared_state(event)));
    for (const detail::EventPtr& wait : piece.waits)
        if (has_failed(*wait))
            throw_failure(*wait);
    own.user_events->collect_cancelled(own.tracked);
    const detail::ExclusiveScope scope{own};
    detail::check(own.enqueue(piece), kind == CommandKind::barrier ? "enqueue a barrier" : "enqueue a marker");
    if (!piece.obstacle)
        own.notify_observers(piece);
    return detail::Internals::wrap<Event>(piece.obstacle ? piece.obstacle : piece.event);
}

} // namespace cleat::inline CLEAT_ABI
