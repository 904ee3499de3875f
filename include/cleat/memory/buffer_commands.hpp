/// \file
/// The commands that buffers and slices share.
#pragma once

#include <cleat/core/detail/misuse_hint.hpp>
#include <cleat/core/detail/number.hpp>
#include <cleat/memory/detail/buffer/copies.hpp>
#include <cleat/memory/detail/buffer/rect_transfer.hpp>
#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/memory/detail/host/held_memory.hpp>
#include <cleat/memory/mapping.hpp>

#include <cstring>

namespace cleat::inline CLEAT_ABI {

template <class T>
class Buffer;
template <class T>
class Slice;

/// A `Buffer` or a `Slice`.
template <class R>
concept DeviceRange = std::same_as<R, Buffer<typename R::value_type>> || std::same_as<R, Slice<typename R::value_type>>;

/// The commands of `Buffer<T>` and `Slice<T>`. Each takes a `Queue` first, and then blocks only if it touches host
/// memory; or `queue.async(...)`, and then returns an `Event` or a `Future`. Sizes must agree, or it throws.
template <class Derived, DeviceData T>
class BufferCommands {
public:
    using value_type = T; ///< The element type.

    /// Copies a host range in. An asynchronous write takes an rvalue container or `borrow(range)`.
    template <QueueOrAsync On, HostRange<T> R>
    auto write(const On& on, R&& host) const {
        detail::Command command = prepare(on, "write a buffer", Access::write_only);
        detail::check_unmapped(region(), "write a buffer");
        detail::check_same_size("write a buffer", region().count(), "the host range", std::size(host));
        detail::enqueue_write(command, region(), detail::HostMemory<On, R>{command, host}.data());
        return command.result<On>();
    }

    /// Copies a block of a host range in.
    template <QueueOrAsync On, HostRange<T> R>
    auto write(const On& on, R&& host, const Rect& rect) const {
        detail::Command command = prepare(on, "write a buffer", Access::write_only);
        const detail::RectPlan plan = detail::plan_rect(rect, {std::size(host), 0}, space(), sizeof(T));
        detail::enqueue_write(command, region().memory(), detail::HostMemory<On, R>{command, host}.data(), plan);
        return command.result<On>();
    }

    /// All elements, as a `std::vector<T>` or a `Future` of one.
    template <QueueOrAsync On>
    [[nodiscard]] auto read(const On& on) const {
        detail::Command command = prepare(on, "read a buffer", Access::read_only);
        detail::check_unmapped(region(), "read a buffer");
        return detail::produce<On>(command, detail::new_host_vector<T>(region().count()),
                                   [&](std::vector<T>& host) { detail::enqueue_read(command, region(), host.data()); });
    }

    /// Copies into a host range. An asynchronous read takes `borrow(range)` and returns an `Event`, or takes an
    /// rvalue container and returns a `Future` of it.
    template <QueueOrAsync On, WritableHostRange<T> R>
    auto read(const On& on, R&& host) const {
        detail::Command command = prepare(on, "read a buffer", Access::read_only);
        detail::check_unmapped(region(), "read a buffer");
        detail::check_same_size("read a buffer", region().count(), "the host range", std::size(host));
        detail::HostMemory<On, R> memory{command, host};
        detail::enqueue_read(command, region(), memory.data());
        return memory.filled();
    }

    /// Copies a block into a host range.
    template <QueueOrAsync On, WritableHostRange<T> R>
    auto read(const On& on, R&& host, const Rect& rect) const {
        detail::Command command = prepare(on, "read a buffer", Access::read_only);
        const detail::RectPlan plan = detail::plan_rect(rect, space(), {std::size(host), 0}, sizeof(T));
        detail::HostMemory<On, R> memory{command, host};
        detail::enqueue_read(command, region().memory(), memory.data(), plan);
        return memory.filled();
    }

    /// One element, as a `T` or a `Future` of one.
    template <QueueOrAsync On>
    [[nodiscard]] auto read_at(const On& on, Size index) const {
        detail::Command command = prepare(on, "read a buffer", Access::read_only);
        const Slice<T> one = static_cast<const Derived&>(*this).slice(index, 1);
        detail::check_unmapped(one.region(), "read a buffer");
        return detail::produce<On>(command, T{}, [&](T& host) { detail::enqueue_read(command, one.region(), &host); });
    }

    /// Sets one element. A number of another type converts as a kernel's argument does.
    template <QueueOrAsync On>
    auto write_at(const On& on, Size index, const detail::Checked<T>& value) const {
        if (index >= region().count())
            detail::fail(CL_INVALID_VALUE, {"cannot write a buffer: index ", std::size_t{index}, " is past the ",
                                            region().count(), " elements"});
        return static_cast<const Derived&>(*this).slice(index, 1).write(on, std::array<T, 1>{value});
    }

    /// Sets every element.
    template <QueueOrAsync On>
    auto fill(const On& on, const T& value) const {
        detail::Command command = prepare(on, "fill a buffer");
        detail::check_unmapped(region(), "fill a buffer");
        detail::enqueue_fill(command, region(), &value);
        return command.result<On>();
    }

    /// Sets every element from another type of number. Throws as a kernel's argument does if meaning would be lost.
    template <QueueOrAsync On, detail::ScalarData U>
    requires(std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && !std::is_same_v<T, U>) auto fill(const On& on,
                                                                                                     U value) const {
        return fill(on, detail::converted<T>(value, "fill a buffer", false));
    }

    /// Sets every element from a Khronos vector.
    template <QueueOrAsync On, detail::KhronosVector U>
    requires SameDeviceType<U, T>
    auto fill(const On& on, const U& value) const { return fill(on, std::bit_cast<T>(value)); }

    /// Copies to another buffer or slice, which must not overlap this one.
    template <QueueOrAsync On, DeviceRange To>
    requires SameDeviceType<T, typename To::value_type>
    auto copy_to(const On& on, const To& to) const {
        detail::Command command{on};
        detail::check_source(command, *region().buffer, "copy a buffer");
        detail::check_use(command, *to.region().buffer, "copy to a buffer");
        detail::check_unmapped(region(), "copy a buffer");
        detail::check_unmapped(to.region(), "copy to a buffer");
        detail::check_same_size("copy a buffer", region().count(), "the destination", to.size());
        detail::enqueue_copy(command, region(), to.region());
        return command.result<On>();
    }

    /// Copies a block to another buffer or slice.
    template <QueueOrAsync On, DeviceRange To>
    requires SameDeviceType<T, typename To::value_type>
    auto copy_to(const On& on, const To& to, const Rect& rect) const {
        detail::Command command{on};
        detail::check_source(command, *region().buffer, "copy a buffer");
        detail::check_use(command, *to.region().buffer, "copy to a buffer");
        detail::enqueue_copy(command, region().memory(), to.region().memory(),
                             detail::plan_rect(rect, space(), to.space(), sizeof(T)));
        return command.result<On>();
    }

    /// Copies to a buffer or slice of any context, after the earlier commands of both queues. Blocks until it is done.
    template <DeviceRange To>
    requires SameDeviceType<T, typename To::value_type>
    void copy_to(const Queue& queue, const Queue& other_queue, const To& to) const {
        detail::copy_between(queue, region(), other_queue, to.region());
    }

    /// A new buffer with the same options and `count` elements, or a `Future` of one. It begins with as many of these
    /// as fit, and any more are not set.
    template <QueueOrAsync On>
    [[nodiscard]] auto clone(const On& on, Size count) const {
        detail::Command command{on};
        auto copy = detail::Internals::wrap<Buffer<T>>(detail::enqueue_clone(command, region(), count));
        if constexpr (detail::is_async<On>)
            return Future<Buffer<T>>{command.event(), detail::share<Buffer<T>>(std::move(copy))};
        else
            return copy;
    }

    /// The same with all the elements.
    template <QueueOrAsync On>
    [[nodiscard]] auto clone(const On& on) const {
        return clone(on, region().count());
    }

    /// The elements as a `Mapping<T>`, or a `Future` of one, to read and write. No kernel may use them meanwhile.
    template <QueueOrAsync On>
    [[nodiscard]] auto map(const On& on) const {
        return detail::map_as<Mapping<T>, detail::MappedRegion>(on, region(), Access::read_write);
    }

    /// Like `map`, as a `Mapping<const T>`: nothing is copied back.
    template <QueueOrAsync On>
    [[nodiscard]] auto map_read(const On& on) const {
        return detail::map_as<Mapping<const T>, detail::MappedRegion>(on, region(), Access::read_only);
    }

    /// Like `map`, to overwrite every element: the old values are not fetched.
    template <QueueOrAsync On>
    [[nodiscard]] auto map_write(const On& on) const {
        return detail::map_as<Mapping<T>, detail::MappedRegion>(on, region(), Access::write_only);
    }

    /// \cond
    CLEAT_MISUSE_HINT("write takes a queue and a HostRange of the buffer's element type: write(queue, vector), or "
                      "write(queue, std::span{pointer, count})",
                      class = void)
    void write(...) const = delete;
    CLEAT_MISUSE_HINT("read takes a queue, and may take a WritableHostRange of the buffer's element type: read(queue), "
                      "read(queue, vector), or read(queue, std::span{pointer, count})",
                      class = void)
    void read(...) const = delete;
    CLEAT_MISUSE_HINT("write read_at(queue, index)", class = void)
    void read_at(...) const = delete;
    CLEAT_MISUSE_HINT("write write_at(queue, index, value)", class = void)
    void write_at(...) const = delete;
    CLEAT_MISUSE_HINT("fill takes a queue and one element: fill(queue, value)", class = void)
    void fill(...) const = delete;
    CLEAT_MISUSE_HINT(
        "copy_to takes a queue and a Buffer or Slice of the same element type: copy_to(queue, other); as<U>() "
        "reinterprets",
        class = void)
    void copy_to(...) const = delete;
    CLEAT_MISUSE_HINT("write map(queue)", class = void)
    void map(...) const = delete;
    /// \endcond

private:
    template <class, DeviceData>
    friend class BufferCommands;

    [[nodiscard]] detail::Region region() const {
        const auto& self = static_cast<const Derived&>(*this);
        if constexpr (std::same_as<Derived, Slice<T>>)
            return {detail::Internals::shared_state(self.buffer()), self.offset() * sizeof(T), self.size() * sizeof(T),
                    sizeof(T)};
        else
            return {detail::Internals::shared_state(self), 0, self.size_bytes(), sizeof(T)};
    }

    [[nodiscard]] detail::RectSpace space() const { return {region().count(), region().offset}; }

    template <class On>
    detail::Command prepare(const On& on, const char* action, Access host = Access::none) const {
        detail::Command command{on};
        detail::check_use(command, *region().buffer, action, host);
        return command;
    }
};

} // namespace cleat::inline CLEAT_ABI
