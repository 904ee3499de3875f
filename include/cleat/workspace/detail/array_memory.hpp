/// \file
/// The memory of an `Array`'s host copy, which is allocated and initialised only where the host needs it.
#pragma once

#include <cleat/core/detail/process/module_pin.hpp>
#include <cleat/workspace/detail/spans.hpp>

#include <string>

namespace cleat::inline CLEAT_ABI::detail {

/// What an array's elements are at first.
struct ArrayOrigin {
    enum class Kind {
        value,    ///< Each element is a copy of the one at `data`.
        range,    ///< The elements are copied from `data`.
        vector,   ///< The array may take over `data`, which `owner` will keep alive.
        borrowed, ///< `data` is the host copy.
    };

    Kind kind = Kind::value;
    std::size_t count = 0, element = 0, alignment = 0;
    const void* data = nullptr;
    std::shared_ptr<void> owner{};
};

/// The system gives a large block pages only where it is written. So the parts that hold no values cost no memory.
class ArrayMemory {
public:
    /// With `needs_page_alignment`, a vector is copied instead of being taken over. A range is not copied yet.
    ArrayMemory(const ArrayOrigin& origin, std::size_t bytes, bool needs_page_alignment);

    /// The address of the first element. It is null until a part is needed, and then never changes.
    [[nodiscard]] char* data() const noexcept { return data_; }
    /// What keeps `data()` alive. It is null for borrowed memory.
    [[nodiscard]] const std::shared_ptr<void>& owner() const noexcept { return owner_; }
    [[nodiscard]] bool is_borrowed() const noexcept { return is_borrowed_; }

    /// Whether every element has a value, even if that is still only the array's first value.
    [[nodiscard]] bool has_all_values() const { return !first_value_.empty() || covers(written_, {0, bytes_}); }

    /// Allocates the memory unless it exists. Returns false if the system has no room.
    [[nodiscard]] bool allocate();

    /// Returns the address of a part that is about to be overwritten. `note_written` must follow.
    [[nodiscard]] char* for_writing(Span part);
    void note_written(Span part) { add_span(written_, part); }

    /// Returns the address of a part, once each of its elements that was never written holds the array's first value.
    char* for_reading(Span part);

    /// Sets all the elements.
    void assign(const void* values);

private:
    std::size_t bytes_, alignment_;
    bool is_borrowed_;
    char* data_ = nullptr;
    std::shared_ptr<void> owner_;
    std::string first_value_; ///< The bytes of one element, or empty.
    Spans written_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/array_memory.ipp>
#endif
