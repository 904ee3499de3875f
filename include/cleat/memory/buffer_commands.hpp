/// \file
/// The commands that `Buffer`, `Slice` and `SvmBuffer` share.
#pragma once

#include <cleat/core/checked_value.hpp>
#include <cleat/core/detail/misuse_hint.hpp>
#include <cleat/memory/detail/buffer/copies.hpp>
#include <cleat/memory/detail/buffer/rect_transfer.hpp>
#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/memory/detail/host/held_memory.hpp>
#include <cleat/memory/mapping.hpp>

#include <cstring>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct SvmRegion;
class MappedSvm;

} // namespace detail

template <class T>
class Buffer;
template <class T>
class Slice;
template <class T>
class SvmBuffer;

/// A `Buffer` or a `Slice`.
template <class R>
concept DeviceRange = std::same_as<R, Buffer<typename R::value_type>> || std::same_as<R, Slice<typename R::value_type>>;

/// A type `To` that a `From` with elements of type `T` can copy to. Buffers and slices copy to each other, and an
/// `SvmBuffer` copies only to another `SvmBuffer`.
template <class To, class From, class T>
concept CopyDestination = (std::same_as<From, SvmBuffer<T>> && std::same_as<To, From>) ||
                          (!std::same_as<From, SvmBuffer<T>> && DeviceRange<To> &&
                           SameDeviceType<T, typename To::value_type>);

/// The commands of `Buffer<T>`, `Slice<T>` and `SvmBuffer<T>`. Given a `Queue`, a command blocks only if it reads or
/// writes host memory. Given `queue.async(...)`, it does not block, and returns an `Event` or a `Future`. A command
/// throws if the sizes of its source and its destination differ.
///
/// An `SvmBuffer` has no rectangular transfers, no `clone` and no copy between two queues.
template <class Derived, DeviceData T>
class BufferCommands {
    static constexpr bool is_svm = std::same_as<Derived, SvmBuffer<T>>;
    static constexpr bool is_number = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || std::is_same_v<T, half>;

public:
    using value_type = T; ///< The element type.

    /// Copies a host range into the buffer. Blocks and returns nothing. With `queue.async(...)`, it takes an rvalue
    /// container or `borrow(range)`, and returns an `Event`.
    template <QueueOrAsync On, HostRange<T> R>
    auto write(const On& on, R&& host) const {
        detail::Command command = prepare(on, "write a buffer", Access::write_only);
        check_unmapped(region(), "write a buffer");
        check_size("write a buffer", "the host range", std::size(host));
        enqueue_write(command, region(), detail::HostMemory<On, R>{command, host}.data());
        return command.result<On>();
    }

    /// Copies a rectangular block of a host range into the buffer. Throws if the block does not fit either side.
    /// Blocks and returns nothing. With `queue.async(...)`, it takes an rvalue container or `borrow(range)`, and
    /// returns an `Event`.
    template <QueueOrAsync On, HostRange<T> R>
    auto write(const On& on, R&& host, const Rect& rect) const requires(!is_svm) {
        detail::Command command = prepare(on, "write a buffer", Access::write_only);
        const detail::RectPlan plan = detail::plan_rect(rect, {std::size(host), 0}, space(), sizeof(T));
        detail::enqueue_write(command, region(), detail::HostMemory<On, R>{command, host}.data(), plan);
        return command.result<On>();
    }

    /// Reads all the elements. Blocks and returns a `std::vector<T>`, or with `queue.async(...)` returns a `Future` of
    /// the vector.
    template <QueueOrAsync On>
    [[nodiscard]] auto read(const On& on) const {
        detail::Command command = prepare(on, "read a buffer", Access::read_only);
        check_unmapped(region(), "read a buffer");
        return detail::produce<On>(command, detail::new_host_vector<T>(region().count()),
                                   [&](std::vector<T>& host) { enqueue_read(command, region(), host.data()); });
    }

    /// Copies the elements into a host range. Blocks and returns nothing. With `queue.async(...)`, it takes
    /// `borrow(range)` and returns an `Event`, or takes an rvalue container and returns a `Future` of the container.
    template <QueueOrAsync On, WritableHostRange<T> R>
    auto read(const On& on, R&& host) const {
        detail::Command command = prepare(on, "read a buffer", Access::read_only);
        check_unmapped(region(), "read a buffer");
        check_size("read a buffer", "the host range", std::size(host));
        detail::HostMemory<On, R> memory{command, host};
        enqueue_read(command, region(), memory.data());
        return memory.filled();
    }

    /// Copies a rectangular block of the elements into a host range. Throws if the block does not fit either side.
    /// Blocks and returns nothing. With `queue.async(...)`, it takes `borrow(range)` and returns an `Event`, or takes
    /// an rvalue container and returns a `Future` of the container.
    template <QueueOrAsync On, WritableHostRange<T> R>
    auto read(const On& on, R&& host, const Rect& rect) const requires(!is_svm) {
        detail::Command command = prepare(on, "read a buffer", Access::read_only);
        const detail::RectPlan plan = detail::plan_rect(rect, space(), {std::size(host), 0}, sizeof(T));
        detail::HostMemory<On, R> memory{command, host};
        detail::enqueue_read(command, region(), memory.data(), plan);
        return memory.filled();
    }

    /// Reads one element. Blocks and returns a `T`, or with `queue.async(...)` returns a `Future<T>`. Throws for an
    /// index past the end.
    template <QueueOrAsync On>
    [[nodiscard]] auto read_at(const On& on, Size index) const {
        detail::Command command = prepare(on, "read a buffer", Access::read_only);
        const Region one = region_at(index, "read a buffer");
        check_unmapped(one, "read a buffer");
        return detail::produce<On>(command, T{}, [&](T& host) { enqueue_read(command, one, &host); });
    }

    /// Sets one element. Throws for an index past the end. A number of another type converts as a kernel argument does.
    /// Blocks and returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On>
    auto write_at(const On& on, Size index, const CheckedValue<T>& value) const {
        const Region one = region_at(index, "write a buffer");
        detail::Command command = prepare(on, "write a buffer", Access::write_only);
        check_unmapped(one, "write a buffer");
        std::array<T, 1> host{value};
        enqueue_write(command, one, detail::HostMemory<On, std::array<T, 1>>{command, host}.data());
        return command.result<On>();
    }

    /// Sets every element to `value`.
    /// Does not block. Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On>
    auto fill(const On& on, const T& value) const {
        detail::Command command = prepare(on, "fill a buffer");
        check_unmapped(region(), "fill a buffer");
        enqueue_fill(command, region(), &value);
        return command.result<On>();
    }

    /// Sets every element to a number of another type. Throws if a kernel argument of type `T` would refuse the number.
    /// Does not block. Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, ScalarData U>
    auto fill(const On& on, U value) const requires(is_number && !std::is_same_v<T, U>) {
        return fill(on, detail::converted<T>(value, "fill a buffer", false));
    }

    /// Sets every element to a Khronos vector, such as a `cl_float4`.
    /// Does not block. Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, KhronosVector U>
    requires SameDeviceType<U, T>
    auto fill(const On& on, const U& value) const { return fill(on, std::bit_cast<T>(value)); }

    /// Copies the elements to another buffer or slice, or from one `SvmBuffer` to another. Throws if the two overlap.
    /// Does not block. Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, CopyDestination<Derived, T> To>
    auto copy_to(const On& on, const To& to) const {
        detail::Command command{on};
        check_source(command, *region().buffer, "copy a buffer");
        check_use(command, *to.region().buffer, "copy to a buffer");
        check_unmapped(region(), "copy a buffer");
        check_unmapped(to.region(), "copy to a buffer");
        check_size("copy a buffer", "the destination", to.size());
        enqueue_copy(command, region(), to.region());
        return command.result<On>();
    }

    /// Copies a rectangular block to another buffer or slice. Throws if the block does not fit either side, or if its
    /// source and its destination overlap.
    /// Does not block. Returns nothing, or with `queue.async(...)` an `Event`.
    template <QueueOrAsync On, CopyDestination<Derived, T> To>
    auto copy_to(const On& on, const To& to, const Rect& rect) const requires(!is_svm) {
        detail::Command command{on};
        detail::check_source(command, *region().buffer, "copy a buffer");
        detail::check_use(command, *to.region().buffer, "copy to a buffer");
        detail::enqueue_copy(command, region(), to.region(), detail::plan_rect(rect, space(), to.space(), sizeof(T)));
        return command.result<On>();
    }

    /// Copies the elements to a buffer or slice of any context, after the earlier commands of both queues. Blocks until
    /// the copy is done.
    template <CopyDestination<Derived, T> To>
    void copy_to(const Queue& queue, const Queue& other_queue, const To& to) const requires(!is_svm) {
        detail::copy_between(queue, region(), other_queue, to.region());
    }

    /// Returns a new `Buffer<T>` of `count` elements with the same options, or with `queue.async(...)` a `Future` of
    /// the buffer. As many elements as fit are copied into it, and any further elements are not initialised.
    template <QueueOrAsync On>
    [[nodiscard]] auto clone(const On& on, Size count) const requires(!is_svm) {
        detail::Command command{on};
        auto copy = detail::Internals::wrap<Buffer<T>>(detail::enqueue_clone(command, region(), count));
        if constexpr (detail::is_async<On>)
            return Future<Buffer<T>>{command.event(), detail::share<Buffer<T>>(std::move(copy))};
        else
            return copy;
    }

    /// Returns a new `Buffer<T>` with the same options and a copy of all the elements, or with `queue.async(...)` a
    /// `Future` of the buffer.
    template <QueueOrAsync On>
    [[nodiscard]] auto clone(const On& on) const requires(!is_svm) {
        return clone(on, region().count());
    }

    /// Maps the elements for reading and writing. Blocks and returns a `Mapping<T>`, or with `queue.async(...)` returns
    /// a `Future` of the mapping. No kernel may use the elements while they are mapped.
    template <QueueOrAsync On>
    [[nodiscard]] auto map(const On& on) const {
        return detail::map_as<Mapping<T>, Mapped>(on, region(), Access::read_write);
    }

    /// Maps the elements for reading only, so nothing is copied back. Blocks and returns a `Mapping<const T>`, or with
    /// `queue.async(...)` returns a `Future` of the mapping.
    template <QueueOrAsync On>
    [[nodiscard]] auto map_read(const On& on) const {
        return detail::map_as<Mapping<const T>, Mapped>(on, region(), Access::read_only);
    }

    /// Maps the elements without fetching their old values, so every element must be written. Blocks and returns a
    /// `Mapping<T>`, or with `queue.async(...)` returns a `Future` of the mapping.
    template <QueueOrAsync On>
    [[nodiscard]] auto map_write(const On& on) const {
        return detail::map_as<Mapping<T>, Mapped>(on, region(), Access::write_only);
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
    CLEAT_MISUSE_HINT("the elements are on the device: write read_at(queue, index) or write_at(queue, index, value) "
                      "for one, or read(queue) for all",
                      class Index)
    T& operator[](const Index&) const = delete;
    /// \endcond

private:
    template <class, DeviceData>
    friend class BufferCommands;

    // The unqualified calls of `check_...` and `enqueue_...` are overloaded on these types. The overloads for SVM are
    // found by argument-dependent lookup, so that only a file that includes svm.hpp compiles them.
    using Region = std::conditional_t<is_svm, detail::SvmRegion, detail::Region>;
    using Mapped = std::conditional_t<is_svm, detail::MappedSvm, detail::MappedRegion>;

    [[nodiscard]] Region region() const {
        const auto& self = static_cast<const Derived&>(*this);
        if constexpr (std::same_as<Derived, Slice<T>>)
            return {detail::Internals::shared_state(self.buffer()), self.offset() * sizeof(T), self.size() * sizeof(T),
                    sizeof(T)};
        else
            return {detail::Internals::shared_state(self), 0, self.size_bytes(), sizeof(T)};
    }

    [[nodiscard]] Region region_at(std::size_t index, const char* action) const {
        const Region all = region();
        if (index >= all.count())
            detail::fail_action(CL_INVALID_VALUE, action, all.record(),
                                {"index ", index, " is past the ", all.count(), " elements; it needs at least ",
                                 detail::saturating_add(index, 1)});
        return {all.buffer, all.offset + index * sizeof(T), sizeof(T), sizeof(T)};
    }

    [[nodiscard]] detail::RectSpace space() const { return {region().count(), region().start()}; }

    void check_size(const char* action, const char* other_name, std::size_t other) const {
        if (const std::size_t count = region().count(); count != other) [[unlikely]]
            detail::fail_action(CL_INVALID_VALUE, action, region().record(),
                                {"it has ", count, " elements and ", other_name, " has ", other,
                                 is_svm ? "" : "; use slice() for a part"});
    }

    template <class On>
    detail::Command prepare(const On& on, const char* action, Access host = Access::none) const {
        detail::Command command{on};
        check_use(command, *region().buffer, action, host);
        return command;
    }
};

} // namespace cleat::inline CLEAT_ABI
