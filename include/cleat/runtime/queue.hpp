/// \file
/// Queues, and `queue.async(...)`.
#pragma once

#include <cleat/runtime/detail/queue_state.hpp>

namespace cleat::inline CLEAT_ABI {

class Async;

/// Runs commands on one device. The last copy of a queue that cleat made waits for its work.
class Queue : public detail::Object<Queue, cl_command_queue, detail::QueueState> {
public:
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

    /// The context that it belongs to.
    [[nodiscard]] Context context() const;
    /// The device that it runs on.
    [[nodiscard]] Device device() const;
    /// How it behaves.
    [[nodiscard]] QueueOptions options() const;

    /// Sends the commands so far to the device, without waiting.
    void flush() const;

    /// Blocks until all its commands are done. Throws for one that was cancelled unseen.
    void finish() const;

    /// Given to a command in the queue's place: it waits on the device for these events, or ranges of them, and
    /// returns an `Event` or a `Future`. The host waits only for a program that the command must first build.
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
    static constexpr const char* class_name = "Queue";
    static Queue from_handle(detail::Handle<cl_command_queue> handle);
    void create_with(const Context& in, const Device& on, const QueueOptions& with,
                     const std::vector<QueueProperty>& properties,
                     decltype(detail::api::clCreateCommandQueueWithProperties) call);
    void attach(const Context& in, const Device& on);
    void note_flags(cl_command_queue_properties flags);
    void trace();

    /// Sets up all but the handle, and returns the flags to create that with.
    cl_command_queue_properties prepare(const Context& in, const Device& on, const QueueOptions& with);

    void start(detail::Handle<cl_command_queue> handle);
    void own(detail::Handle<cl_command_queue> handle);
    [[nodiscard]] Event mark(bool holds_back, const std::vector<Event>& events) const;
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

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/queue.ipp>
#endif
