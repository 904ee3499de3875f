/// \file
/// Values, buffers, slices, local memory and `nullptr` as kernel arguments.
#pragma once

#include <cleat/core/number.hpp>
#include <cleat/memory/buffer.hpp>
#include <cleat/program/kernel_argument.hpp>

namespace cleat::inline CLEAT_ABI {

/// An argument that gives each work-group `count` elements of local memory.
template <DeviceData T>
struct Local {
    Size count{}; ///< The number of elements.
};

namespace detail {

/// Plain data, but for views such as spans, which hold a host address.
template <class T>
concept ValueArgument = DeviceData<T> &&(!ContiguousRange<T> || Container<T>);

inline void set_number(const ArgumentSlot& slot, const Number& number, Scalar to) {
    ScalarBytes bytes;
    if (!convert(number, to, bytes)) [[unlikely]]
        slot.refuse(explain_refusal(number, to));
    slot.set_bytes(bytes, row_of(to).size);
}

template <class T>
CLEAT_HOT inline const BufferState& checked_buffer(const ArgumentSlot& slot, const Buffer<T>& buffer) {
    if (!buffer) [[unlikely]]
        slot.refuse("this Buffer is empty: it was default-constructed, moved from or reset");
    const BufferState& state = Internals::state(buffer);
    if (const char* reason = unusable_on(Internals::state(slot.queue()), state)) [[unlikely]]
        slot.refuse(reason, CL_INVALID_CONTEXT);
    if (state.options.access == Access::write_only && slot.parameter().access == Access::read_only) [[unlikely]]
        slot.refuse("the buffer is write_only, and the kernel can only read it");
    return state;
}

/// The checks for a buffer that the host has mapped or lent.
CLEAT_COLD inline void check_host_side(const ArgumentSlot& slot, const BufferState& buffer, std::size_t offset,
                                       std::size_t bytes) {
    if (buffer.writable_mappings.overlap(offset, bytes))
        slot.refuse(still_mapped, CL_INVALID_OPERATION);
    // A CPU works on borrowed memory in place, with instructions that fault on a misaligned vector.
    const TypeInfo& type = slot.parameter().type;
    if (type.lanes > 1 && Internals::state(slot.queue()).limits.is_cpu &&
        reinterpret_cast<std::uintptr_t>(buffer.user_memory) % type.size != 0)
        slot.refuse(text({"the buffer lies over host memory that is not aligned to ", type.size, " bytes"}));
}

/// A sub-buffer over a part of a buffer, which may be a sub-buffer itself.
inline std::shared_ptr<BufferState> sub_buffer(const ArgumentSlot& slot, const BufferState& whole, std::size_t offset,
                                               std::size_t bytes) {
    auto part = new_buffer_state(whole.context, bytes, whole.options);
    if (bytes == 0)
        return part;
    cl_mem parent = query<CL_MEM_ASSOCIATED_MEMOBJECT>(whole.handle.get());
    const cl_buffer_region region{offset + (parent ? query<CL_MEM_OFFSET>(whole.handle.get()) : 0), bytes};
    const QueueState& queue = Internals::state(slot.queue());
    if (region.origin % queue.limits.alignment != 0)
        slot.refuse(
            text({"the slice starts at byte ", region.origin, ", and ", queue.device.name(), " needs an alignment of ",
                  queue.limits.alignment, " bytes; pass its buffer() and offset() instead"}),
            CL_MISALIGNED_SUB_BUFFER_OFFSET);
    part->handle = create("create a sub-buffer", api::clCreateSubBuffer, parent ? parent : whole.handle.get(),
                          cl_mem_flags{0}, cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION}, &region);
    return part;
}

} // namespace detail

/// \cond
template <detail::ValueArgument T>
struct KernelArgument<T> {
    static constexpr ArgumentType type{.kind = ParameterKind::value, .type = type_of<T>};

    static void set(const ArgumentSlot& slot, const T& value) {
        if constexpr (detail::ScalarData<T>) {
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

    CLEAT_HOT static void set(const ArgumentSlot& slot, const Buffer<T>& buffer) {
        const detail::BufferState& state = detail::checked_buffer(slot, buffer);
        if (state.writable_mappings.any() || state.user_memory) [[unlikely]]
            detail::check_host_side(slot, state, 0, state.bytes);
        cl_mem raw = state.handle.get();
        slot.set_bytes(&raw, sizeof(cl_mem));
    }
};

template <class T>
struct KernelArgument<Slice<T>> {
    static constexpr ArgumentType type{.kind = ParameterKind::memory, .type = type_of<T>, .name = "Slice"};

    static Buffer<T> before(Launch&, const ArgumentSlot& slot, const Slice<T>& slice) {
        const detail::BufferState& whole = detail::checked_buffer(slot, slice.buffer());
        detail::check_host_side(slot, whole, slice.offset() * sizeof(T), slice.size() * sizeof(T));
        if (slice.size() == slice.buffer().size())
            return slice.buffer();
        return detail::Internals::wrap<Buffer<T>>(
            detail::sub_buffer(slot, whole, slice.offset() * sizeof(T), slice.size() * sizeof(T)));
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
        if (slot.parameter().kind == ParameterKind::local) // no such pointer can be null: it gets the least there is
            return slot.set_local(1);
        slot.check_type({.kind = ParameterKind::memory, .name = type.name});
        cl_mem none = nullptr;
        slot.set_bytes(&none, sizeof(cl_mem));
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
