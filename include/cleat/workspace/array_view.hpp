/// \file
/// A scope over the host copy of an `Array`.
#pragma once

#include <cleat/memory/mapping.hpp>
#include <cleat/workspace/detail/array_state.hpp>

namespace cleat::inline CLEAT_ABI {

/// A contiguous range over an `Array`'s host copy: `ArrayView<const T>` from `view()`, `ArrayView<T>` from `edit()`.
/// Move-only. It keeps its array alive, and while it is open a launch that conflicts with it throws.
template <class T>
class ArrayView {
public:
    using value_type = std::remove_const_t<T>; ///< The element type.

    ArrayView() = default;
    /// \cond
    ArrayView(std::shared_ptr<detail::ArrayState> array, Access access, detail::Span part)
        : array_{std::move(array)}, part_{part} {
        array_->open(access, part);
    }
    /// \endcond
    /// Leaves the other empty.
    ArrayView(ArrayView&&) noexcept = default;
    /// Closes this view, and leaves the other empty.
    ArrayView& operator=(ArrayView&& other) noexcept {
        part_ = other.part_;
        ArrayView{std::move(other)}.array_.swap(array_);
        return *this;
    }
    ~ArrayView() { close(); }

    /// The first element. Throws once the view is empty.
    [[nodiscard]] T* data() const { return static_cast<T*>(array().host) + part_.begin / sizeof(T); }
    /// The number of elements.
    [[nodiscard]] std::size_t size() const { return part_.size() / array().element(); }
    /// Whether there are no elements.
    [[nodiscard]] bool empty() const { return size() == 0; }
    /// The first element.
    [[nodiscard]] T* begin() const { return data(); }
    /// Past the last element.
    [[nodiscard]] T* end() const { return data() + size(); }

    /// An element. Throws for an index past the end.
    T& operator[](Size index) const {
        if (index >= size()) [[unlikely]]
            detail::fail(CL_INVALID_VALUE,
                         {"index ", std::size_t{index}, " is past the ", size(), " elements of the Array",
                          part_.size() == array().buffer->bytes ? "" : "'s view"});
        return data()[index];
    }

    /// False when default-constructed, moved from or closed.
    explicit operator bool() const noexcept { return array_ != nullptr; }

    /// Ends the scope early.
    void close() noexcept {
        if (const auto ending = std::move(array_))
            ending->close(std::is_const_v<T> ? Access::read_only : Access::read_write);
    }

private:
    [[nodiscard]] const detail::ArrayState& array() const {
        if (!array_) [[unlikely]]
            detail::fail_empty("ArrayView");
        return *array_;
    }

    std::shared_ptr<detail::ArrayState> array_;
    detail::Span part_;
};

} // namespace cleat::inline CLEAT_ABI
