/// \file
/// What algorithms take and return, with the types erased.
#pragma once

#include <cleat/algorithm/detail/element_type.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class ArrayState;
class LazyRange;

/// A range that an algorithm reads or writes. Kernels take the whole buffer and an offset, because the start of a
/// sub-buffer must be aligned.
struct Operand {
    const char* role = "";
    std::shared_ptr<BufferState> buffer{};
    std::shared_ptr<ArrayState> array{}; ///< Null unless the range is an `Array`.
    std::size_t offset = 0;              ///< In bytes.
    std::size_t count = 0;
    ElementType element{};
    /// Set instead of `buffer` for an `Expression`, unless it is a window of contiguous elements.
    std::shared_ptr<const LazyRange> lazy{};
    bool is_internal = false; ///< The library made the range, so it needs no checks.

    [[nodiscard]] std::size_t size_bytes() const { return count * element.size; }
    [[nodiscard]] Region region() const { return {buffer, offset, size_bytes(), element.size}; }
    /// Returns a number with the alignment of the first element, whether the device uses borrowed memory in place or
    /// copies it. Memory that the driver allocates is aligned for every type.
    [[nodiscard]] std::uintptr_t start() const {
        return reinterpret_cast<std::uintptr_t>(buffer->user_memory) | offset;
    }
};

/// Sets the members one by one, because GCC would first clear the whole aggregate with a slow string instruction.
inline Operand stored_operand(const char* role, const std::shared_ptr<BufferState>& buffer, std::size_t offset,
                              std::size_t count, const ElementType& element) {
    Operand made;
    made.role = role;
    made.buffer = buffer;
    made.offset = offset;
    made.count = count;
    made.element = element;
    return made;
}

template <DataRange R>
Operand operand(const char* role, const R& range) {
    using T = typename R::value_type;
    if constexpr (std::is_same_v<R, Buffer<T>>) {
        return stored_operand(role, Internals::shared_state(range), 0, range.size(), element_of<T>);
    } else if constexpr (std::is_same_v<R, Slice<T>>) {
        return stored_operand(role, Internals::shared_state(range.buffer()), range.offset() * sizeof(T), range.size(),
                              element_of<T>);
    } else if constexpr (std::is_same_v<R, Expression<T>>) {
        return expression_operand(role, Internals::shared_state(range)); // found by argument-dependent lookup
    } else {
        const auto& array = Internals::shared_state(range);
        return {role, array->buffer, array, 0, range.size(), element_of<T>};
    }
}

template <DataRange R>
Operand input(const R& range) {
    return detail::operand("the input", range);
}

template <DataRange R>
Operand output(const R& range) {
    return detail::operand("the output", range);
}

/// Describes the elements as the widest words in which kernels can copy them between `a` and `b`.
inline ElementType words_of(const Operand& a, const Operand& b) {
    if (a.lazy || b.lazy)
        return stored_form(a.element);
    const int bits = std::countr_zero(a.element.size | a.start() | b.start() | sizeof(cl_uint4));
    return {.word = 1U << bits, .size = a.element.size};
}

/// A `Queue` or an `Async`, with its type erased. A function that takes this type returns an `Event`, which is empty if
/// the function was given a plain `Queue`.
struct AnyQueue {
    AnyQueue(const Queue& plain) noexcept : queue{plain} {}
    AnyQueue(const Async& on) noexcept : queue{on.queue()}, async{&on} {}

    const Queue& queue;
    const Async* async = nullptr;
};

/// Returns what the user receives from an algorithm: its event in the asynchronous form, and otherwise nothing.
template <QueueOrAsync On>
auto result_of([[maybe_unused]] Event event) {
    if constexpr (is_async<On>)
        return event;
}

/// The destination of an algorithm's single result: a range of one element, or host memory.
struct Result {
    Result(const Operand& on_device) noexcept : range{&on_device}, element{on_device.element} {}
    Result(ElementType type, void* on_host, std::shared_ptr<const void> holder) noexcept
        : element{type}, data{on_host}, owner{std::move(holder)} {}

    const Operand* range = nullptr;
    ElementType element;
    void* data = nullptr;              ///< The host memory, which is all zeros at first.
    std::shared_ptr<const void> owner; ///< Keeps `data` alive in the asynchronous form.
};

/// Calls `run(Result)` with a result on the host, and returns the value or a `Future` of the value.
template <class T, QueueOrAsync On, class Run>
auto value_of(const Run& run) {
    if constexpr (is_async<On>) {
        const auto value = detail::share<T>();
        return Future<T>{run(Result{element_of<T>, value.get(), value}), value};
    } else {
        T value{};
        run(Result{element_of<T>, &value, nullptr});
        return value;
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
