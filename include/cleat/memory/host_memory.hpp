/// \file
/// Host memory that commands accept: any contiguous range, which an asynchronous command must own or borrow.
#pragma once

#include <cleat/core/type_info.hpp>
#include <cleat/runtime/future.hpp>
#include <cleat/runtime/sequence.hpp>

namespace cleat::inline CLEAT_ABI {

/// A contiguous range: a vector, an array, a span, a string.
template <class R>
concept ContiguousRange = requires(R& range) {
    requires std::is_pointer_v<decltype(std::data(range))>;
    { std::size(range) } -> std::convertible_to<std::size_t>;
};

/// The element type of a contiguous range, without any `const`.
template <ContiguousRange R>
using RangeValue = std::remove_cvref_t<decltype(*std::data(std::declval<R&>()))>;

namespace detail {

/// A range's element type, including any `const`.
template <ContiguousRange R>
using Element = std::remove_pointer_t<decltype(std::data(std::declval<R&>()))>;

/// A range that owns its elements. A const container has const elements, which tells it apart from a view.
template <class R>
concept Container = ContiguousRange<R> && !std::is_const_v<Element<R>> && std::is_const_v<Element<const R>>;

} // namespace detail

/// A contiguous range of `T`, or of the matching Khronos type, such as `cl_float4` for `float4`.
template <class R, class T>
concept HostRange = ContiguousRange<R> && SameDeviceType<RangeValue<R>, T>;

/// A `HostRange` that may be written.
template <class R, class T>
concept WritableHostRange = HostRange<R, T> && !std::is_const_v<detail::Element<R>>;

/// Host memory that the caller has promised to keep alive. `borrow` returns this type.
template <class T>
class Borrowed {
public:
    /// Refers to the `count` elements that start at `first`.
    constexpr Borrowed(T* first, Size count) noexcept : data_{first}, size_{count} {}
    /// The address of the first element.
    [[nodiscard]] constexpr T* data() const noexcept { return data_; }
    /// The number of elements.
    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }

private:
    T* data_;
    std::size_t size_;
};

/// Lends host memory to an asynchronous command or a buffer. Returns a `Borrowed` that refers to the range's elements.
/// Keep the memory alive, at the same address, until the command is done or the buffer and its commands are gone.
///
/// \snippet memory.cpp borrow
template <ContiguousRange R>
[[nodiscard]] constexpr auto borrow(R&& range) {
    static_assert(std::is_lvalue_reference_v<R> || !detail::Container<std::remove_cv_t<R>>,
                  "cleat: a temporary container cannot be borrowed; pass it without borrow(), and the command owns it");
    return Borrowed<detail::Element<R>>{std::data(range), std::size(range)};
}

} // namespace cleat::inline CLEAT_ABI
