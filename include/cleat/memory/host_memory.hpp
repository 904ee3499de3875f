/// \file
/// Host memory as commands take it: any contiguous range, and for asynchronous ones, owned or borrowed.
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

namespace detail {

/// With its constness.
template <ContiguousRange R>
using Element = std::remove_pointer_t<decltype(std::data(std::declval<R&>()))>;

template <ContiguousRange R>
using Value = std::remove_cv_t<Element<R>>;

/// A container passes its own constness on to its elements, and a view does not.
template <class R>
concept Container = ContiguousRange<R> && !std::is_const_v<Element<R>> && std::is_const_v<Element<const R>>;

} // namespace detail

/// A contiguous range of `T`, or of Khronos's spelling of it.
template <class R, class T>
concept HostRange = ContiguousRange<R> && SameDeviceType<detail::Value<R>, T>;

/// A `HostRange` that may be written.
template <class R, class T>
concept WritableHostRange = HostRange<R, T> && !std::is_const_v<detail::Element<R>>;

/// Host memory that the user has promised to keep alive: what `borrow` returns.
template <class T>
class Borrowed {
public:
    /// `count` elements from `first`.
    constexpr Borrowed(T* first, Size count) noexcept : data_{first}, size_{count} {}
    /// The first element.
    [[nodiscard]] constexpr T* data() const noexcept { return data_; }
    /// The number of elements.
    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }

private:
    T* data_;
    std::size_t size_;
};

/// Lends memory to an asynchronous command or a buffer. Keep it alive and in place until they are done with it.
template <ContiguousRange R>
[[nodiscard]] constexpr auto borrow(R&& range) {
    static_assert(std::is_lvalue_reference_v<R> || !detail::Container<std::remove_cv_t<R>>,
                  "cleat: a temporary container cannot be borrowed; pass it without borrow(), and the command owns it");
    return Borrowed<detail::Element<R>>{std::data(range), std::size(range)};
}

} // namespace cleat::inline CLEAT_ABI
