/// \file
/// The ranges that algorithms take, with their types erased, and the checks made before anything is enqueued.
#pragma once

#include <cleat/memory/buffer.hpp>

#include <cstring>

namespace cleat::inline CLEAT_ABI {
namespace detail {

using Bytes = Buffer<unsigned char>;

/// Any element as a kernel argument, so that one launch serves all types.
using ElementBits = Vector<std::uint64_t, 4>;

constexpr bool is_real(const TypeInfo& type) { return type.scalar >= Scalar::f16; }

template <class T>
constexpr bool is_numeric() {
    constexpr TypeInfo type = type_of<T>;
    return !std::is_same_v<T, bool> && type.lanes != 0 && type.size <= sizeof(ElementBits) &&
           (type.scalar != Scalar::f16 || type.lanes == 1);
}

} // namespace detail

/// What algorithms compute with: any scalar of OpenCL C, or a vector of up to 32 bytes whose lanes are not `half`.
template <class T>
concept Numeric = DeviceData<T> && detail::is_numeric<T>();

/// A `Buffer` or a `Slice` of such elements.
template <class R>
concept NumericRange = DeviceRange<R> && Numeric<typename R::value_type>;

namespace detail {

template <class From, class To>
constexpr void check_lanes() {
    static_assert(type_of<From>.lanes == type_of<To>.lanes,
                  "cleat: the input and the result must have the same number of lanes");
}

/// Kernels compute with `float` where elements are `half`.
template <Numeric T>
ElementBits element_bits(const T& value) {
    const std::conditional_t<std::is_same_v<T, half>, float, T> computed = value;
    ElementBits bits{};
    std::memcpy(static_cast<void*>(&bits), &computed, sizeof computed);
    return bits;
}

/// Kernels take the whole buffer and an offset, since a sub-buffer cannot start just anywhere.
struct Operand {
    const char* role = "";
    Bytes bytes{};
    std::uint64_t offset = 0; ///< In bytes.
    std::size_t count = 0;
    TypeInfo type{};

    [[nodiscard]] std::size_t size_bytes() const { return count * type.size; }
};

template <DeviceRange R>
Operand operand(const char* role, const R& range) {
    using T = typename R::value_type;
    const Slice<T>& slice = range;
    return {role, slice.buffer().template as<unsigned char>(), slice.offset() * sizeof(T), slice.size(), type_of<T>};
}

/// One call of an algorithm, whose name its errors give.
struct Call {
    const char* name;
    const Queue& queue;

    /// Throws unless kernels on the queue may use the operand in this way.
    void check(const Operand& operand, Access use) const {
        if (operand.bytes.context().native() != queue.context().native())
            fail(CL_INVALID_CONTEXT, {name, ": the buffer of ", operand.role, " is of another context than the queue"});
        if (const Access access = operand.bytes.options().access; access != Access::read_write && access != use)
            fail(CL_INVALID_OPERATION, {name, ": the buffer of ", operand.role, " is ",
                                        access == Access::read_only ? "read_only" : "write_only"});
    }

    void check_same_count(const Operand& a, const Operand& b) const {
        if (a.count != b.count)
            fail(CL_INVALID_VALUE, {name, ": there are ", a.count, " elements in ", a.role, " and ", b.count, " in ",
                                    b.role, "; use slice() for a part"});
    }

    void check_apart(const Operand& a, const Operand& b, const char* advice = "") const {
        if (a.count != 0 && b.count != 0 && a.bytes.native() == b.bytes.native() &&
            a.offset < b.offset + b.size_bytes() && b.offset < a.offset + a.size_bytes())
            fail(CL_MEM_COPY_OVERLAP, {name, ": ", a.role, " and ", b.role, " overlap", advice});
    }

    /// For algorithms that write element i from element i, and so may work in place.
    void check_elementwise(const Operand& in, const Operand& out) const {
        check(in, Access::read_only);
        check(out, Access::write_only);
        check_same_count(in, out);
        if (in.offset != out.offset || in.type.size != out.type.size)
            check_apart(in, out, "; to work in place, they must be the very same elements");
    }
};

/// A `Queue` or an `Async`, with its type erased. What takes one returns an `Event`, which is empty in the plain form.
struct Form {
    Form(const Queue& plain) noexcept : queue{plain} {}
    Form(const Async& on) noexcept : queue{on.queue()}, async{&on} {}

    const Queue& queue;
    const Async* async = nullptr;
};

/// What an algorithm returns to the user: nothing, or its event.
template <QueueOrAsync On>
auto result_of([[maybe_unused]] Event event) {
    if constexpr (is_async<On>)
        return event;
}

/// Where an algorithm leaves the one value that it returns.
struct HostResult {
    TypeInfo type;
    void* data;
    std::shared_ptr<const void> owner; ///< In the asynchronous form.
};

/// Calls `run(HostResult)`, and returns the value, or a `Future` of it.
template <class T, QueueOrAsync On, class Run>
auto value_of(const Run& run) {
    if constexpr (is_async<On>) {
        const auto value = std::make_shared<T>();
        return Future<T>{run(HostResult{type_of<T>, value.get(), value}), value};
    } else {
        T value{};
        run(HostResult{type_of<T>, &value, nullptr});
        return value;
    }
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
