/// \file
/// An `Array` as a kernel argument.
#pragma once

#include <cleat/program/basic_arguments.hpp>
#include <cleat/workspace/array_view.hpp>

namespace cleat::inline CLEAT_ABI {

/// \cond
template <>
struct KernelArgument<detail::ArrayUse> {
    static constexpr ArgumentType type{.kind = ParameterKind::memory, .name = "Array"};

    static const detail::BufferState* buffer_state(const detail::ArrayUse& use) { return use.array().buffer.get(); }

    static void set(const ArgumentSlot& slot, const detail::ArrayUse& use) {
        detail::BufferSetter::set(slot, use.array().buffer, use.array().element(), Scalar::none);
    }
};

template <class T>
struct KernelArgument<Array<T>> {
    static constexpr ArgumentType type{.kind = ParameterKind::memory, .type = type_of<T>, .name = "Array"};

    static const detail::BufferState* buffer_state(const Array<T>& array) {
        return array ? detail::Internals::state(array).buffer.get() : nullptr;
    }

    static detail::ArrayUse before(Launch& launch, const ArgumentSlot& slot, const Array<T>& array) {
        if (!array)
            slot.refuse("this Array is empty: it was default-constructed, moved from or reset");
        detail::ArrayState& state = detail::Internals::state(array);
        const bool writes = detail::can_write(slot.parameter().access);
        if (const char* reason = state.refusal(launch.queue(), writes))
            slot.refuse(reason, state.refusal_code(launch.queue()));
        detail::check_buffer(slot, *state.buffer);
        if (state.buffer->user_memory)
            detail::check_host_side(slot, *state.buffer, 0, state.buffer->bytes, alignof(T));
        for (const Event& event : state.acquire(launch.queue(), writes, launch.is_async()))
            launch.wait_for(event);
        return {state, launch.queue(), writes};
    }

    static void after(Launch& launch, const ArgumentSlot&, const Array<T>&, detail::ArrayUse& use) {
        use.end(launch.event());
    }
};
/// \endcond

} // namespace cleat::inline CLEAT_ABI
