/// \file
/// Values, buffers, slices, local memory and `nullptr` as kernel arguments.
#pragma once

#include <cleat/program/detail/launch/set_arguments.hpp>

namespace cleat::inline CLEAT_ABI {

/// An argument that gives each work-group `count` elements of local memory.
///
/// \snippet program.cpp Local
template <DeviceData T>
struct Local {
    Size count{}; ///< The number of elements.
};

/// \cond
template <detail::ValueArgument T>
struct KernelArgument<T> {
    static constexpr ArgumentType type{.kind = ParameterKind::value, .type = type_of<T>};

    static void set(const ArgumentSlot& slot, const T& value) {
        if constexpr (ScalarData<T>) {
            const Scalar wanted = slot.parameter().type.scalar;
            if (wanted != type.type.scalar && wanted != Scalar::none)
                return detail::set_number(slot, detail::Number::of(value), wanted);
        }
        slot.set_bytes(&value, sizeof value);
    }
};

template <class T>
struct KernelArgument<Buffer<T>> {
    static constexpr ArgumentType type{.kind = ParameterKind::memory, .type = type_of<T>, .name = "Buffer"};

    CLEAT_HOT static const detail::BufferState* buffer_state(const Buffer<T>& buffer) {
        return buffer ? &detail::Internals::state(buffer) : nullptr;
    }

    CLEAT_HOT static void set(const ArgumentSlot& slot, const Buffer<T>& buffer) {
        const detail::BufferState& state = detail::checked_buffer(slot, buffer);
        if (state.has_host_side()) [[unlikely]]
            detail::check_host_side(slot, state, 0, state.bytes, alignof(T));
        detail::BufferSetter::set(slot, detail::Internals::shared_state(buffer), sizeof(T), type.type.scalar);
    }
};

template <class T>
struct KernelArgument<Slice<T>> {
    static constexpr ArgumentType type{.kind = ParameterKind::memory, .type = type_of<T>, .name = "Slice"};

    static const detail::BufferState* buffer_state(const Slice<T>& slice) {
        return slice ? &detail::Internals::state(slice.buffer()) : nullptr;
    }

    static Buffer<T> before(Launch& launch, const ArgumentSlot& slot, const Slice<T>& slice) {
        const detail::BufferState& whole = detail::checked_buffer(slot, slice.buffer());
        detail::check_host_side(slot, whole, slice.offset() * sizeof(T), slice.size() * sizeof(T), alignof(T));
        if (slice.size() == slice.buffer().size())
            return slice.buffer();
        return detail::Internals::wrap<Buffer<T>>(
            detail::sub_buffer(launch, slot,
                               {detail::Internals::shared_state(slice.buffer()), slice.offset() * sizeof(T),
                                slice.size() * sizeof(T), sizeof(T)}));
    }
};

template <class T>
struct KernelArgument<Local<T>> {
    static constexpr ArgumentType type{.kind = ParameterKind::local, .type = type_of<T>, .name = "Local"};

    static void set(const ArgumentSlot& slot, const Local<T>& local) {
        // Drivers refuse a size of zero.
        slot.set_local(local.count == 0 ? sizeof(T) : detail::saturating_multiply(local.count, sizeof(T)));
    }
};

template <>
struct KernelArgument<std::nullptr_t> {
    static constexpr ArgumentType type{.kind = ParameterKind::unknown, .name = "nullptr"};

    static void set(const ArgumentSlot& slot, std::nullptr_t) {
        if (slot.parameter().kind == ParameterKind::local) // a local pointer cannot be null, so it gets one byte
            return slot.set_local(1);
        slot.check_kind({.kind = ParameterKind::memory, .name = type.name});
        slot.set_null();
    }
};

/// `std::ref(x)` lets `bind` and `Arguments` hold an argument by reference.
template <class T>
requires IsKernelArgument<std::remove_const_t<T>>
struct KernelArgument<std::reference_wrapper<T>> {
    static constexpr ArgumentType type = KernelArgument<std::remove_const_t<T>>::type;
};
/// \endcond

} // namespace cleat::inline CLEAT_ABI
