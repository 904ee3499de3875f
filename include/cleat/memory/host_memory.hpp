/// \file
/// Host memory as commands take it: any contiguous range, and for asynchronous ones, owned or borrowed.
#pragma once

#include <cleat/core/type_info.hpp>
#include <cleat/runtime/command.hpp>
#include <cleat/runtime/future.hpp>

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

namespace detail {

template <class R>
inline constexpr bool is_borrowed = false;
template <class T>
inline constexpr bool is_borrowed<Borrowed<T>> = true;

/// The host memory of one command. `R` is a forwarded range's deduced type.
template <QueueOrAsync On, class R>
class HostMemory {
    static constexpr bool owned = is_async<On> && !is_borrowed<std::remove_cvref_t<R>>;
    static_assert(!owned || (!std::is_reference_v<R> && Container<R>),
                  "cleat: an asynchronous command must own its host memory: pass std::move(container), or "
                  "cleat::borrow(range) and keep the range alive until the command is done");

public:
    /// Moves a container in, so check sizes first: a refused command must not lose the user's data.
    HostMemory(Command& command, std::remove_reference_t<R>& range) : command_{command}, data_{std::data(range)} {
        if constexpr (owned) {
            owner_ = std::make_shared<std::remove_cvref_t<R>>(std::move(range));
            data_ = std::data(*owner_);
            command.keep_alive(owner_);
        }
    }

    [[nodiscard]] Element<R>* data() const noexcept { return data_; }

    /// What a command that filled the memory returns: nothing, an `Event`, or a `Future` of the owned container.
    auto filled() {
        if constexpr (owned)
            return Future<std::remove_cvref_t<R>>{command_.event(), std::move(owner_)};
        else
            return command_.result<On>();
    }

private:
    Command& command_;
    Element<R>* data_;
    std::conditional_t<owned, std::shared_ptr<std::remove_cvref_t<R>>, std::nullptr_t> owner_{};
};

/// Runs `fill(value)` on a new value, and returns that, or in the asynchronous form a `Future` of it.
template <QueueOrAsync On, class T, class Fill>
auto produce(Command& command, T value, Fill fill) {
    if constexpr (is_async<On>) {
        auto owner = std::make_shared<T>(std::move(value));
        command.keep_alive(owner);
        fill(*owner);
        return Future<T>{command.event(), std::move(owner)};
    } else {
        fill(value);
        return value;
    }
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
