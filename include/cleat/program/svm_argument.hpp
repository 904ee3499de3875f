/// \file
/// Shared virtual memory as a kernel argument.
#pragma once

#include <cleat/memory/svm.hpp>
#include <cleat/program/basic_arguments.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

inline void set_svm(const ArgumentSlot& slot, const SvmState& memory) {
    if (memory.raw_context != Internals::state(slot.queue()).raw_context)
        slot.refuse("the SvmBuffer belongs to another context than the queue", CL_INVALID_CONTEXT);
    if (memory.level == SvmLevel::coarse &&
        (can_write(slot.parameter().access) ? memory.mappings : memory.writable_mappings) != 0)
        slot.refuse("the SvmBuffer is mapped: end the mapping's scope first", CL_INVALID_OPERATION);
    if (!memory.data)
        return slot.set(nullptr);
    if (cl_mem buffer = memory.as_buffer.get())
        return slot.set_bytes(&buffer, sizeof(cl_mem));
    if (const cl_int code = api::clSetKernelArgSVMPointer(slot.kernel(), slot.index(), memory.data); code != CL_SUCCESS)
        slot.refuse("the driver refuses this SvmBuffer", code);
}

} // namespace detail

/// \cond
template <class T>
struct KernelArgument<SvmBuffer<T>> {
    static constexpr ArgumentType type{.kind = ParameterKind::memory, .type = type_of<T>, .name = "SvmBuffer"};

    static void before(Launch& launch, const ArgumentSlot& slot, const SvmBuffer<T>& memory) {
        if (!memory)
            slot.refuse("this SvmBuffer is empty: it was default-constructed, moved from or reset");
        launch.keep_alive(detail::Internals::shared_state(memory));
    }

    static void set(const ArgumentSlot& slot, const SvmBuffer<T>& memory) {
        detail::set_svm(slot, *detail::Internals::shared_state(memory));
    }
};
/// \endcond

} // namespace cleat::inline CLEAT_ABI
