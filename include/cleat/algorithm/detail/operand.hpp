/// \file
/// What algorithms take and return, with the types erased.
#pragma once

#include <cleat/algorithm/numeric.hpp>
#include <cleat/memory/buffer.hpp>

namespace cleat::inline CLEAT_ABI::detail {

using Bytes = Buffer<unsigned char>;

constexpr bool is_real(const TypeInfo& type) { return type.scalar >= Scalar::f16; }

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
        const auto value = detail::share<T>();
        return Future<T>{run(HostResult{type_of<T>, value.get(), value}), value};
    } else {
        T value{};
        run(HostResult{type_of<T>, &value, nullptr});
        return value;
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
