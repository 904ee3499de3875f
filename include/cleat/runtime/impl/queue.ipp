#pragma once

#include <cleat/runtime/detail/exit.hpp>
#include <cleat/runtime/detail/trace.hpp>
#include <cleat/runtime/detail/wait_list.hpp>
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
    std::vector<cl_ulong> list{CL_QUEUE_PROPERTIES, prepare(in, on, with)};
    if (!detail::supports(on, {2, 0}))
        detail::fail(CL_INVALID_OPERATION, {"queue properties need OpenCL 2.0, which ", on.name(), " lacks"});
    for (const QueueProperty& property : properties) {
        if (property.name == CL_QUEUE_PROPERTIES)
            list[1] |= property.value;
        else
            list.insert(list.end(), {property.name, property.value});
    }
    list.push_back(0);
    note_flags(list[1] & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    own(detail::create("create a queue with these properties", call, in.native(), on.native(), list.data()));
}

CLEAT_INLINE Context Queue::context() const { return state().context; }

CLEAT_INLINE Device Queue::device() const { return state().device; }

CLEAT_INLINE QueueOptions Queue::options() const { return state().options; }

CLEAT_INLINE void Queue::flush() const { detail::check(state().timeline.flush(), "flush a queue"); }

CLEAT_INLINE void Queue::finish() const {
    detail::check(state().timeline.finish(), "finish a queue");
    state().timeline.waited();
}

CLEAT_INLINE Queue Queue::from_handle(detail::Handle<cl_command_queue> handle) {
    Queue queue;
    queue.attach(Context::retain(detail::query<CL_QUEUE_CONTEXT>(handle.get())),
                 Device::retain(detail::query<CL_QUEUE_DEVICE>(handle.get())));
    queue.note_flags(detail::query<CL_QUEUE_PROPERTIES>(handle.get()));
    if (queue.options().profiling)
        queue.trace();
    queue.state_->timeline.queue = handle.get();
    queue.state_->handle = std::move(handle);
    return queue;
}

CLEAT_INLINE void Queue::attach(const Context& in, const Device& on) {
    detail::check_driver_usable();
    state_ = detail::share<detail::QueueState>();
    state_->context = in;
    state_->device = on;
    state_->raw_context = in.native();
    state_->raw_device = on.native();
    state_->limits = detail::read_limits(on);
    state_->timeline.quirks = state_->quirks = detail::quirks_of(on);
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
    if (!in.contains(on))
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

CLEAT_INLINE void Queue::own(detail::Handle<cl_command_queue> handle) {
    state_->timeline.queue = handle.get();
    state_->timeline.finish_at_end = true;
    state_->handle = std::move(handle);
    detail::finish_at_exit({state_, &state_->timeline});
}

CLEAT_INLINE Event Queue::mark(bool holds_back, const std::vector<Event>& events) const {
    detail::check_not_forked(state().timeline.process);
    for (const Event& event : events)
        detail::admit(state(), event, true);
    const detail::WaitList waits{events};
    cl_event raw = nullptr;
    const auto enqueue =
        holds_back ? detail::api::clEnqueueBarrierWithWaitList : detail::api::clEnqueueMarkerWithWaitList;
    detail::check(enqueue(native(), waits.size(), waits.data(), &raw),
                  holds_back ? "enqueue a barrier" : "enqueue a marker");
    return detail::Internals::wrap<Event>(detail::make_event(state_, raw));
}

} // namespace cleat::inline CLEAT_ABI
