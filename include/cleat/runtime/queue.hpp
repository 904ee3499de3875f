/// \file
/// Queues, and `queue.async(...)`.
#pragma once

#include <cleat/runtime/event.hpp>

namespace cleat::inline CLEAT_ABI {

class Async;

/// Runs commands on one device. Destroying the last copy of a queue that cleat made blocks until its commands have
/// ended.
///
/// \snippet runtime.cpp Queue
class Queue : public DriverObject<Queue, cl_command_queue, detail::QueueState> {
public:
    /// Makes an empty `Queue`, which converts to false.
    Queue() = default;

    /// A queue on a device, in a context of its own.
    explicit Queue(const Device& on, const QueueOptions& with = {});

    /// A queue on the context's first device.
    explicit Queue(const Context& in, const QueueOptions& with = {});

    /// A queue on one of the context's devices.
    Queue(const Context& in, const Device& on, const QueueOptions& with = {});

    /// A queue with extra properties, which needs OpenCL 2.0.
    Queue(const Context& in, const Device& on, const QueueOptions& with, const std::vector<QueueProperty>& properties) {
        create_with(in, on, with, properties, detail::api::clCreateCommandQueueWithProperties);
    }

    /// Returns the raw handle without adding a reference. `CLEAT_CHECK` then looks for no races with this queue.
    [[nodiscard]] cl_command_queue native() const;

    /// Returns the context that the queue belongs to.
    [[nodiscard]] Context context() const;
    /// Returns the device that the queue runs on.
    [[nodiscard]] Device device() const;
    /// Returns the options in effect. `out_of_order` is false where the device does not have that mode.
    [[nodiscard]] QueueOptions options() const;

    /// Sends the commands so far to the device, without waiting.
    void flush() const;

    /// Blocks until all the queue's commands have ended. Throws for a failure that no event has reported.
    void finish() const;

    /// Returns an argument that makes a command asynchronous, when the command takes it in place of the queue. The
    /// command waits on the device for these events, or ranges of them, and returns an `Event` or a `Future`. The host
    /// waits only for a program that the command must first build.
    template <Events... Lists>
    [[nodiscard]] Async async(const Lists&... events) const;

    /// Returns an event that completes after these events, or if none is given, after all earlier commands.
    /// Does not block. Throws if one of the events has failed already.
    template <Events... Lists>
    [[nodiscard]] Event marker(const Lists&... events) const {
        return mark(detail::CommandKind::marker, detail::gather(events...));
    }

    /// Makes the queue's later commands wait for these events, or if none is given, for all earlier commands. Returns
    /// an event as `marker` does.
    template <Events... Lists>
    Event barrier(const Lists&... events) const { // NOLINT(modernize-use-nodiscard)
        return mark(detail::CommandKind::barrier, detail::gather(events...));
    }

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Queue";
    static Queue from_handle(detail::Handle<cl_command_queue> handle);
    void create_with(const Context& in, const Device& on, const QueueOptions& with,
                     const std::vector<QueueProperty>& properties,
                     decltype(detail::api::clCreateCommandQueueWithProperties) call);
    void attach(const Context& in, const Device& on);
    void note_flags(cl_command_queue_properties flags);

    /// Sets up all but the handle, and returns the flags to create that with.
    cl_command_queue_properties prepare(const Context& in, const Device& on, const QueueOptions& with);

    void start(detail::Handle<cl_command_queue> handle, bool is_owned);
    [[nodiscard]] Event mark(detail::CommandKind kind, const std::vector<Event>& events) const;
};

/// A queue and the events that a command is to wait for: what `queue.async(...)` returns.
class Async {
public:
    /// Returns the queue that the command goes to.
    [[nodiscard]] const Queue& queue() const noexcept { return queue_; }
    /// Returns the events that the command waits for.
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

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/queue.ipp>
#endif
