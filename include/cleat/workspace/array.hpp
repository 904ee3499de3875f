/// \file
/// One array on the host and the device, copied only when the other side is stale.
#pragma once

#include <cleat/workspace/array_view.hpp>
#include <cleat/workspace/detail/array_argument.hpp>

namespace cleat::inline CLEAT_ABI {

/// Elements that both the host and kernels use. A launch uploads the elements if the host has changed them, and a view
/// downloads them if a kernel may have changed them. Any queue of the array's context may use the array, and events
/// keep the uses in order.
///
/// The host copy takes memory only where the host has looked at it, unless the array was given a vector's or the
/// caller's memory. Each constructor takes `MemoryOptions` last. With `host_resident`, on devices that share the host's
/// memory, the host and the kernels use one copy.
///
/// Copies of an `Array` share the elements. Many threads may read the elements at once. A write, by the host or by a
/// kernel, needs exclusive access.
///
/// \snippet workspace.cpp Array
template <class T>
class Array : public SharedObject<Array<T>, detail::ArrayState> {
    static_assert(DeviceData<T>, "cleat: the elements must be DeviceData: plain data that is no pointer");

public:
    using value_type = T; ///< The element type.

    /// Makes an empty `Array`, which converts to false.
    Array() = default;

    /// Creates `count` copies of a value, without an upload. Throws if the size is over the device's allocation limit.
    Array(const Queue& queue, Size count, const CheckedValue<T>& given = {}, const MemoryOptions& with = {}) {
        const T& value = given;
        create(queue, Kind::value, count, std::addressof(value), with);
    }

    /// Creates `count` value-initialised elements, such as zeros, without an upload.
    template <class = void> // so that `{}` still means a value
    Array(const Queue& queue, Size count, const MemoryOptions& with) : Array(queue, count, CheckedValue<T>{}, with) {}

    /// Creates a copy of a host range. A range of 1 MiB or more goes straight to the device, and the call blocks.
    template <HostRange<T> R>
    Array(const Queue& queue, const R& host, const MemoryOptions& with = {}) {
        create(queue, Kind::range, std::size(host), std::data(host), with);
    }

    /// Takes over a vector's memory. If the constructor throws, the vector is unchanged.
    Array(const Queue& queue, std::vector<T>&& host, const MemoryOptions& with = {}) {
        const auto owner = detail::share<std::vector<T>>();
        create(queue, Kind::vector, host.size(), host.data(), with, owner);
        owner->swap(host);
    }

    /// Uses the caller's memory as the host copy. That memory must outlive every copy and view of the array, and
    /// meanwhile may be accessed only through views. Destroying the last copy or view blocks until the memory is
    /// current.
    template <class U>
    requires HostRange<Borrowed<U>, T> Array(const Queue& queue, Borrowed<U> host, const MemoryOptions& with = {}) {
        static_assert(!std::is_const_v<U>,
                      "cleat: an Array cannot live in const memory; leave out borrow() to copy it");
        create(queue, Kind::borrowed, host.size(), host.data(), with);
    }

    /// \cond
    CLEAT_MISUSE_HINT("an Array is made on a queue: write Array<T>{queue, count}", std::same_as<Context> In, class What)
    Array(const In&, const What&) = delete;
    CLEAT_MISUSE_HINT(
        "the host uses an Array through a view: write array.view()[index] to read, or array.edit()[index] to write",
        class Index)
    T& operator[](const Index&) const = delete;
    /// \endcond

    /// The number of elements.
    [[nodiscard]] std::size_t size() const { return this->state().buffer->bytes / sizeof(T); }
    /// The context that the array belongs to.
    [[nodiscard]] Context context() const { return this->state().buffer->context; }
    /// The options that the array was created with.
    [[nodiscard]] MemoryOptions options() const { return this->state().buffer->options; }

    /// Gives the array and its copies a name, which messages, traces and a `Profiler` show. "" removes the name.
    void set_name(std::string_view given) const { this->state().buffer->record->set_name(given); }
    /// Returns the name that `set_name` gave, or "".
    [[nodiscard]] std::string name() const { return this->state().buffer->record->name(); }

    /// Returns a read-only view of the host copy. If the host copy is stale, blocks until the last kernel that wrote
    /// the array is done and the elements are downloaded.
    [[nodiscard]] ArrayView<const T> view() const {
        return {this->shared_state(), Access::read_only, this->state().whole()};
    }
    /// Returns a view for reading and writing, and makes the device copy stale. Blocks as `view` does.
    [[nodiscard]] ArrayView<T> edit() const {
        return {this->shared_state(), Access::read_write, this->state().whole()};
    }
    /// Returns a view for writing every element, and makes the device copy stale. The old values are not downloaded.
    [[nodiscard]] ArrayView<T> overwrite() const {
        return {this->shared_state(), Access::write_only, this->state().whole()};
    }

    /// Returns a read-only view of the `count` elements that start at `offset`, and downloads only those elements.
    /// Blocks as `view()` does. Throws if the elements reach past the end.
    [[nodiscard]] ArrayView<const T> view(Size offset, Size count) const {
        return {this->shared_state(), Access::read_only, this->state().part(offset, count)};
    }
    /// Returns a view for reading and writing the `count` elements that start at `offset`. Only those elements are
    /// downloaded and later uploaded. Blocks as `view()` does. Throws if the elements reach past the end.
    [[nodiscard]] ArrayView<T> edit(Size offset, Size count) const {
        return {this->shared_state(), Access::read_write, this->state().part(offset, count)};
    }

    /// Downloads the elements if the host copy is stale, so that a later view finds the host copy current. Blocks and
    /// returns nothing, or with `queue.async(...)` returns an `Event`. A view waits for any prefetch that has not
    /// ended. Throws if the queue belongs to another context.
    ///
    /// \snippet workspace.cpp prefetch
    template <QueueOrAsync On>
    auto prefetch(const On& on) const {
        return prefetch(on, 0, size());
    }

    /// Prefetches the `count` elements that start at `offset`. Blocks and returns nothing, or with `queue.async(...)`
    /// returns an `Event`. Throws if the elements reach past the end.
    template <QueueOrAsync On>
    auto prefetch(const On& on, Size offset, Size count) const {
        if constexpr (detail::is_async<On>) {
            return this->state().prefetch(on, this->state().part(offset, count));
        } else {
            this->state().check_context(on);
            view(offset, count).close();
        }
    }

    /// Makes the device copy current, calls `commands(buffer)`, and returns the result of that call. `commands` may
    /// enqueue plain commands on this queue, and must not keep the buffer. Unless `access` is `read_only`, the host
    /// copy becomes stale. Throws if a view conflicts with `access`, or the queue belongs to another context.
    template <std::invocable<const Buffer<T>&> Commands>
    auto with_buffer(const Queue& queue, Access access, Commands&& commands) const {
        const auto array = this->shared_state();
        const bool writes = access != Access::read_only;
        if (const char* reason = array->refusal(queue, writes))
            detail::fail_action(array->refusal_code(queue), "use an Array's buffer", array->buffer->record.get(),
                                {reason});
        if (const std::vector<Event> events = array->acquire(queue, writes, false); !events.empty())
            queue.barrier(events);
        const detail::ArrayUse use{*array, queue, writes};
        const auto buffer = detail::Internals::wrap<Buffer<T>>(array->buffer);
        return commands(buffer);
    }

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Array";

    using Kind = detail::ArrayOrigin::Kind;

    void create(const Queue& queue, Kind kind, std::size_t count, const void* data, const MemoryOptions& with,
                const std::shared_ptr<void>& owner = nullptr) {
        const detail::ArrayOrigin origin{kind, count, sizeof(T), alignof(T), data, owner};
        this->state_ = detail::share<detail::ArrayState>(queue, origin, with);
    }
};

/// \cond
template <ContiguousRange R>
Array(const Queue&, const R&, const MemoryOptions& = {}) -> Array<RangeValue<R>>;
template <class T>
Array(const Queue&, Size, const T&, const MemoryOptions& = {}) -> Array<T>;
/// \endcond

} // namespace cleat::inline CLEAT_ABI
