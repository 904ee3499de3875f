/// \file
/// Queues, and `queue.async(...)`.
#pragma once

#include <cleat/runtime/context.hpp>
#include <cleat/runtime/exit.hpp>
#include <cleat/runtime/trace.hpp>

namespace cleat::inline CLEAT_ABI {

/// How a queue behaves.
struct QueueOptions {
    bool profiling = false;    ///< Its events have times.
    bool out_of_order = false; ///< Its asynchronous commands may run in any order that their events allow.
    bool synchronous = false;  ///< For debugging: every command finishes before it returns, so it throws its own fault.
    bool staging = true;       ///< Large plain transfers go through pinned memory, where that is faster.
};

/// An extra property for a new queue, such as `CL_QUEUE_PRIORITY_KHR`.
struct QueueProperty {
    cl_ulong name = 0;  ///< A `CL_QUEUE_...` constant.
    cl_ulong value = 0; ///< Its value.
};

namespace detail {

struct QueueState {
    static constexpr const char* class_name = "Queue";
    Context context;
    Device device;
    cl_context raw_context = nullptr;
    cl_device_id raw_device = nullptr;
    DeviceLimits limits;
    QueueOptions options;
    bool borrows_samplers = false; ///< PoCL reads a kernel's sampler as it runs, but does not retain it.
    std::shared_ptr<Track> track;  ///< Null unless traced.
    Handle<cl_command_queue> handle;
    Timeline timeline; ///< Last, as its destructor uses the handle.
};

CLEAT_COLD inline std::string describe(const QueueState& state) { return text({"Queue on ", state.device.name()}); }

/// Oclgrind 21.10 ignores barriers in that mode. Intel's CPU runtime deadlocks when threads share such a queue.
CLEAT_COLD inline bool breaks_out_of_order(const Device& device) {
    const std::string platform = device.platform().name();
    return platform == "Oclgrind" || (platform.starts_with("Intel") && device.is(DeviceType::cpu));
}

/// Given an event that has failed already, drivers hang or run the command as if it had not. So they never get one.
inline bool has_failed(const Event& event) {
    return Internals::state(event).failure != CL_SUCCESS ||
           event.info<CL_EVENT_COMMAND_EXECUTION_STATUS>() < CL_COMPLETE;
}

/// Throws the event's failure, if it has one yet.
inline void check_not_failed(const Event& event) {
    if (has_failed(event))
        event.wait();
}

/// The raw handle of an event that a command of this queue is to wait for.
inline cl_event dependency(const QueueState& queue, const Event& event) {
    const EventState& state = Internals::state(event);
    if (state.context != queue.raw_context)
        fail(CL_INVALID_CONTEXT, {"a command cannot wait for an event of another context: call wait() on it first"});
    flush_producer(state, queue.handle.get());
    return state.handle.get();
}

/// Takes over the event of a command that was just enqueued.
inline std::shared_ptr<EventState> make_event(const std::shared_ptr<QueueState>& queue, cl_event raw) {
    Handle handle{raw};
    auto state = std::make_shared<EventState>();
    state->handle = std::move(handle);
    state->context = queue->raw_context;
    state->producer = std::shared_ptr<Timeline>{queue, &queue->timeline};
    if (queue->timeline.must_keep_events())
        queue->timeline.hold(state, nullptr);
    return state;
}

} // namespace detail

class Async;

/// Runs commands on one device. The last copy of a queue that cleat made waits for its work, and so, except on
/// Windows, does the end of the program.
class Queue : public detail::Object<Queue, cl_command_queue, detail::QueueState> {
public:
    Queue() = default;

    /// A queue on a device, in a context of its own.
    explicit Queue(const Device& on, const QueueOptions& with = {}) : Queue{Context{on}, on, with} {}

    /// A queue on the context's first device.
    explicit Queue(const Context& in, const QueueOptions& with = {}) : Queue{in, in.devices().front(), with} {}

    /// A queue on one of the context's devices.
    CLEAT_COLD Queue(const Context& in, const Device& on, const QueueOptions& with = {}) {
        const cl_command_queue_properties flags = prepare(in, on, with);
        own(detail::create("create a queue", detail::api::clCreateCommandQueue, in.native(), on.native(), flags));
    }

    /// A queue with extra properties, which needs OpenCL 2.0.
    CLEAT_COLD Queue(const Context& in, const Device& on, const QueueOptions& with,
                     const std::vector<QueueProperty>& properties) {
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
        own(detail::create("create a queue with these properties", detail::api::clCreateCommandQueueWithProperties,
                           in.native(), on.native(), list.data()));
    }

    /// The context that it belongs to.
    [[nodiscard]] Context context() const { return state().context; }
    /// The device that it runs on.
    [[nodiscard]] Device device() const { return state().device; }
    /// How it behaves.
    [[nodiscard]] QueueOptions options() const { return state().options; }

    /// Sends the commands so far to the device, without waiting.
    void flush() const { detail::check(state().timeline.flush(), "flush a queue"); }

    /// Blocks until all its commands are done.
    void finish() const {
        detail::check(state().timeline.finish(), "finish a queue");
        state().timeline.sweep();
    }

    /// Given to a command in the queue's place: it waits on the device for these events, or ranges of them, never
    /// blocks, and returns an `Event` or a `Future`.
    template <Events... Lists>
    [[nodiscard]] Async async(const Lists&... events) const;

    /// An event that is complete when these events are, or with none given, when all earlier commands are.
    template <Events... Lists>
    [[nodiscard]] Event marker(const Lists&... events) const {
        return mark(false, detail::gather(events...));
    }

    /// Like `marker`, and later commands wait for it.
    template <Events... Lists>
    Event barrier(const Lists&... events) const { // NOLINT(modernize-use-nodiscard)
        return mark(true, detail::gather(events...));
    }

private:
    friend detail::Internals;
    CLEAT_COLD static Queue from_handle(detail::Handle<cl_command_queue> handle) {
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

    CLEAT_COLD void attach(const Context& in, const Device& on) {
        state_ = std::make_shared<detail::QueueState>();
        state_->context = in;
        state_->device = on;
        state_->raw_context = in.native();
        state_->raw_device = on.native();
        state_->limits = detail::read_limits(on);
        const std::string platform = on.platform().name();
        state_->timeline.finish_needs_marker = platform == "rusticl";
        state_->timeline.needs_events_kept = platform == "Portable Computing Language";
        state_->timeline.flush_blocks = platform == "Oclgrind";
        state_->borrows_samplers = platform == "Portable Computing Language";
    }

    void note_flags(cl_command_queue_properties flags) {
        state_->options.profiling |= (flags & CL_QUEUE_PROFILING_ENABLE) != 0;
        state_->options.out_of_order |= (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
    }

    CLEAT_COLD void trace() {
        if (detail::TraceFile* file = detail::TraceFile::get())
            state_->track = std::make_shared<detail::Track>(*file, state_->device.name());
    }

    /// Sets up all but the handle, and returns the flags to create that with.
    CLEAT_COLD cl_command_queue_properties prepare(const Context& in, const Device& on, const QueueOptions& with) {
        attach(in, on);
        if (!in.contains(on))
            detail::fail(CL_INVALID_DEVICE, {"cannot create a queue: ", on.name(), " is not in its context"});
        state_->options = with;
        trace();
        cl_command_queue_properties flags = with.profiling || state_->track ? CL_QUEUE_PROFILING_ENABLE : 0;
        // Running in order is one of the orders allowed, so a device without the mode needs no error.
        if (with.out_of_order && !detail::breaks_out_of_order(on))
            flags |= on.info<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
        state_->options.out_of_order = (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
        return flags;
    }

    void own(detail::Handle<cl_command_queue> handle) {
        state_->timeline.queue = handle.get();
        state_->timeline.finish_at_end = true;
        state_->handle = std::move(handle);
        detail::finish_at_exit({state_, &state_->timeline});
    }

    [[nodiscard]] Event mark(bool holds_back, const std::vector<Event>& events) const {
        std::vector<cl_event> waits;
        waits.reserve(events.size());
        for (const Event& event : events) {
            detail::check_not_failed(event);
            waits.push_back(detail::dependency(state(), event));
        }
        cl_event raw = nullptr;
        auto& enqueue =
            holds_back ? detail::api::clEnqueueBarrierWithWaitList : detail::api::clEnqueueMarkerWithWaitList;
        detail::check(
            enqueue(native(), static_cast<cl_uint>(waits.size()), waits.empty() ? nullptr : waits.data(), &raw),
            holds_back ? "enqueue a barrier" : "enqueue a marker");
        return detail::Internals::wrap<Event>(detail::make_event(state_, raw));
    }
};

/// A queue and the events that a command is to wait for: what `queue.async(...)` returns.
class Async {
public:
    /// The queue that the command goes to.
    [[nodiscard]] const Queue& queue() const noexcept { return queue_; }
    /// What it waits for.
    [[nodiscard]] const std::vector<Event>& events() const noexcept { return events_; }

private:
    friend Queue;
    Async(Queue queue, std::vector<Event> events) noexcept : queue_{std::move(queue)}, events_{std::move(events)} {}

    Queue queue_;
    std::vector<Event> events_;
};

template <Events... Lists>
Async Queue::async(const Lists&... events) const {
    return {*this, detail::gather(events...)};
}

/// What a command takes first: a `Queue` for its plain form, or `queue.async(...)`.
template <class T>
concept QueueOrAsync = std::same_as<T, Queue> || std::same_as<T, Async>;

} // namespace cleat::inline CLEAT_ABI
