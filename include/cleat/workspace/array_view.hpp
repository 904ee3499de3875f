/// \file
/// A view of the host copy of an `Array`.
#pragma once

#include <cleat/memory/mapping.hpp>
#include <cleat/workspace/detail/array_state.hpp>

namespace cleat::inline CLEAT_ABI {

template <class T>
class Array;

/// A contiguous range over an `Array`'s host copy: `ArrayView<const T>` from `view()`, `ArrayView<T>` from `edit()`.
/// A view is move-only, and keeps its array alive. While a view is open, a launch that conflicts with it throws.
template <class T>
class ArrayView {
public:
    using value_type = std::remove_const_t<T>; ///< The element type.

    /// Makes an empty `ArrayView`, which converts to false.
    ArrayView() = default;
    /// Takes over the other view, and leaves it empty.
    ArrayView(ArrayView&&) noexcept = default;
    /// Closes this view, takes over the other view, and leaves the other view empty.
    ArrayView& operator=(ArrayView&& other) noexcept {
        part_ = other.part_;
        ArrayView{std::move(other)}.array_.swap(array_);
        return *this;
    }
    /// Closes the view, so that kernels may use the array again.
    ~ArrayView() { close(); }

    /// The address of the first element. Throws if the view is default-constructed, moved from or closed.
    [[nodiscard]] T* data() const { return static_cast<T*>(array().host()) + part_.begin / sizeof(T); }
    /// The number of elements.
    [[nodiscard]] std::size_t size() const { return part_.size() / array().element(); }
    /// Whether there are no elements.
    [[nodiscard]] bool empty() const { return size() == 0; }
    /// An iterator to the first element.
    [[nodiscard]] T* begin() const { return data(); }
    /// An iterator past the last element.
    [[nodiscard]] T* end() const { return data() + size(); }

    /// Returns one element. Throws for an index past the end.
    T& operator[](Size index) const {
        if (index >= size()) [[unlikely]]
            detail::fail(CL_INVALID_VALUE, {"index ", std::size_t{index}, " is past the ", size(),
                                            " elements of the Array", detail::quoted_name(array().buffer->record.get()),
                                            part_.size() == array().buffer->bytes ? "" : "'s view"});
        return data()[index];
    }

    /// False if the view is empty: default-constructed, moved from or closed.
    explicit operator bool() const noexcept { return array_ != nullptr; }

    /// Closes the view before it is destroyed, so that kernels may use the array again.
    void close() noexcept {
        if (const auto released = std::move(array_))
            released->close(std::is_const_v<T> ? Access::read_only : Access::read_write);
    }

private:
    friend Array<value_type>;
    ArrayView(std::shared_ptr<detail::ArrayState> array, Access access, detail::Span part)
        : array_{std::move(array)}, part_{part} {
        array_->open(access, part);
    }

    [[nodiscard]] const detail::ArrayState& array() const {
        if (!array_) [[unlikely]]
            detail::fail_empty("ArrayView");
        return *array_;
    }

    std::shared_ptr<detail::ArrayState> array_;
    detail::Span part_;
};

} // namespace cleat::inline CLEAT_ABI
