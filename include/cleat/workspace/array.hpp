/// \file
/// One array on the host and the device, copied only when the other side is stale.
#pragma once

#include <cleat/program/basic_arguments.hpp>
#include <cleat/workspace/array_view.hpp>

namespace cleat::inline CLEAT_ABI {

/// Elements that both the host and kernels use. A launch uploads them if the host has changed them, and a view
/// downloads them if a kernel may have. Any queue of its context may use it: events keep the uses in order.
///
/// Copies share the elements. Many threads may read them at once; a write, by either side, needs them alone.
template <class T>
class Array : public detail::Shared<Array<T>, detail::ArrayState> {
    static_assert(DeviceData<T>, "cleat: the elements must be DeviceData: plain data that is no pointer");

public:
    using value_type = T; ///< The element type.

    Array() = default;

    /// `count` copies of a value, with no upload. Throws over the device's allocation limit.
    Array(const Queue& queue, Size count, const detail::Checked<T>& given = {}) {
        const T& value = given;
        static_cast<void>(detail::allocation_bytes(queue.context(), count, sizeof(T))); // before the host allocates
        own(queue, std::vector<T>(count, value));
        this->state_->fill_device();
    }

    /// Starts as a copy of a host range.
    template <HostRange<T> R>
    Array(const Queue& queue, const R& host) {
        std::vector<T> copy(std::size(host));
        if (!copy.empty())
            std::memcpy(static_cast<void*>(copy.data()), std::data(host), copy.size() * sizeof(T));
        own(queue, std::move(copy));
    }

    /// Takes over a vector's memory. If it throws, the vector is as it was.
    Array(const Queue& queue, std::vector<T>&& host) { own(queue, std::move(host)); }

    /// Lives in the caller's memory, which must outlive every copy and view, and be touched only through views until
    /// then. The last of them to end leaves that memory current, and blocks for it.
    template <class U>
    requires HostRange<Borrowed<U>, T> Array(const Queue& queue, Borrowed<U> host) {
        static_assert(!std::is_const_v<U>,
                      "cleat: an Array cannot live in const memory; leave out borrow() to copy it");
        this->state_ = detail::share<detail::ArrayState>(queue, host.size(), sizeof(T), host.data(), nullptr);
    }

    /// \cond
    CLEAT_MISUSE_HINT("an Array is made on a queue: write Array<T>{queue, count}", std::same_as<Context> In, class What)
    Array(const In&, const What&) = delete;
    /// \endcond

    /// The number of elements.
    [[nodiscard]] std::size_t size() const { return this->state().buffer->bytes / sizeof(T); }
    /// The context that it belongs to.
    [[nodiscard]] Context context() const { return this->state().buffer->context; }

    /// The host copy, to read. If it is stale, blocks for the kernel that wrote last and a download.
    [[nodiscard]] ArrayView<const T> view() const {
        return {this->shared_state(), Access::read_only, this->state().whole()};
    }
    /// Like `view`, to read and write: the device copy becomes stale.
    [[nodiscard]] ArrayView<T> edit() const {
        return {this->shared_state(), Access::read_write, this->state().whole()};
    }
    /// Like `edit`, to write every element: the old values are not fetched.
    [[nodiscard]] ArrayView<T> overwrite() const {
        return {this->shared_state(), Access::write_only, this->state().whole()};
    }

    /// Like `view`, of `count` elements from `offset`, and only those are downloaded. Throws past the end.
    [[nodiscard]] ArrayView<const T> view(Size offset, Size count) const {
        return {this->shared_state(), Access::read_only, this->state().part(offset, count)};
    }
    /// Like `edit`, and only those elements move, in either direction.
    [[nodiscard]] ArrayView<T> edit(Size offset, Size count) const {
        return {this->shared_state(), Access::read_write, this->state().part(offset, count)};
    }

    /// Calls `commands(buffer)` with the current device copy, for plain commands on this queue, and returns its
    /// result. The buffer must not be kept. Unless `access` is `read_only`, the host copy becomes stale.
    template <std::invocable<const Buffer<T>&> Commands>
    auto with_buffer(const Queue& queue, Access access, Commands&& commands) const {
        const auto array = this->shared_state();
        const bool writes = access != Access::read_only;
        if (const char* reason = array->obstacle(queue, writes))
            detail::fail(array->obstacle_code(queue), {"cannot use an Array's buffer: ", reason});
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
Array(const Queue&, const R&) -> Array<detail::Value<R>>;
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
        if (const char* reason = state.obstacle(launch.queue(), writes))
            slot.refuse(reason, state.obstacle_code(launch.queue()));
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
