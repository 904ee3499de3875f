/// \file
/// One array on the host and the device, copied only when the other side is stale.
#pragma once

#include <cleat/program/basic_arguments.hpp>
#include <cleat/workspace/array_view.hpp>

namespace cleat::inline CLEAT_ABI {

/// Elements that both the host and kernels use. A launch uploads the elements if the host has changed them, and a view
/// downloads them if a kernel may have changed them. Any queue of the array's context may use the array, and events
/// keep the uses in order.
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
    Array(const Queue& queue, Size count, const CheckedValue<T>& given = {}) {
        const T& value = given;
        static_cast<void>(detail::allocation_bytes(queue.context(), count, sizeof(T))); // before the host allocates
        own(queue, std::vector<T>(count, value));
        this->state_->fill_device();
    }

    /// Creates a copy of a host range.
    template <HostRange<T> R>
    Array(const Queue& queue, const R& host) {
        std::vector<T> copy(std::size(host));
        if (!copy.empty())
            std::memcpy(static_cast<void*>(copy.data()), std::data(host), copy.size() * sizeof(T));
        own(queue, std::move(copy));
    }

    /// Takes over a vector's memory. If the constructor throws, the vector is unchanged.
    Array(const Queue& queue, std::vector<T>&& host) { own(queue, std::move(host)); }

    /// Uses the caller's memory as the host copy. That memory must outlive every copy and view of the array, and
    /// meanwhile may be accessed only through views. Destroying the last copy or view blocks until the memory is
    /// current.
    template <class U>
    requires HostRange<Borrowed<U>, T> Array(const Queue& queue, Borrowed<U> host) {
        static_assert(!std::is_const_v<U>,
                      "cleat: an Array cannot live in const memory; leave out borrow() to copy it");
        this->state_ = detail::share<detail::ArrayState>(queue, host.size(), sizeof(T), host.data(), nullptr);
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

    /// Makes the device copy current, calls `commands(buffer)`, and returns the result of that call. `commands` may
    /// enqueue plain commands on this queue, and must not keep the buffer. Unless `access` is `read_only`, the host
    /// copy becomes stale. Throws if a view conflicts with `access`, or the queue belongs to another context.
    template <std::invocable<const Buffer<T>&> Commands>
    auto with_buffer(const Queue& queue, Access access, Commands&& commands) const {
        const auto array = this->shared_state();
        const bool writes = access != Access::read_only;
        if (const char* reason = array->refusal(queue, writes))
            detail::fail(array->refusal_code(queue), {"cannot use an Array's buffer: ", reason});
        if (const std::vector<Event> events = array->acquire(queue, writes, false); !events.empty())
            queue.barrier(events);
        const detail::ArrayUse use{*array, queue, writes};
        const auto buffer = detail::Internals::wrap<Buffer<T>>(array->buffer);
        return commands(buffer);
    }

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Array";

    void own(const Queue& queue, std::vector<T>&& host) {
        const auto owner = detail::share<std::vector<T>>();
        this->state_ = detail::share<detail::ArrayState>(queue, host.size(), sizeof(T), host.data(), owner);
        owner->swap(host);
    }
};

/// \cond
template <ContiguousRange R>
Array(const Queue&, const R&) -> Array<RangeValue<R>>;
template <class T>
Array(const Queue&, Size, const T&) -> Array<T>;

template <>
struct KernelArgument<detail::ArrayUse> {
    static constexpr ArgumentType type{.kind = ParameterKind::memory, .name = "Array"};

    static void set(const ArgumentSlot& slot, const detail::ArrayUse& use) {
        detail::BufferSetter::set(slot, use.array().buffer, use.array().element(), Scalar::none);
    }
};

template <class T>
struct KernelArgument<Array<T>> {
    static constexpr ArgumentType type{.kind = ParameterKind::memory, .type = type_of<T>, .name = "Array"};

    static detail::ArrayUse before(Launch& launch, const ArgumentSlot& slot, const Array<T>& array) {
        if (!array)
            slot.refuse("this Array is empty: it was default-constructed, moved from or reset");
        detail::ArrayState& state = detail::Internals::state(array);
        const bool writes = detail::can_write(slot.parameter().access);
        if (const char* reason = state.refusal(launch.queue(), writes))
            slot.refuse(reason, state.refusal_code(launch.queue()));
        for (const Event& event : state.acquire(launch.queue(), writes, launch.is_async()))
            launch.wait_for(event);
        return {state, launch.queue(), writes};
    }

    static void after(Launch& launch, const ArgumentSlot&, const Array<T>&, detail::ArrayUse& use) {
        use.end(launch.event());
    }
};
/// \endcond

} // namespace cleat::inline CLEAT_ABI
