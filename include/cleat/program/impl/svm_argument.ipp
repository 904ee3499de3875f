#pragma once

#include <cleat/program/svm_argument.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void set_svm(const ArgumentSlot& slot, const SvmState& memory) {
    if (memory.raw_context != Internals::state(slot.queue()).raw_context)
        slot.refuse(detail::of_another_context, CL_INVALID_CONTEXT);
    if (memory.level == SvmLevel::coarse &&
        (can_write(slot.parameter().access) ? memory.mappings : memory.writable_mappings) != 0)
        slot.refuse("the SvmBuffer is mapped: end the mapping's scope first", CL_INVALID_OPERATION);
    if (memory.level == SvmLevel::atomics)
        BufferSetter::note_may_wait_for_host(slot);
    if (!memory.data || memory.as_buffer)
        return slot.set_memory(memory.as_buffer.get());
    if (const cl_int code = memory.calls.set_argument(slot.kernel(), slot.index(), memory.data); code != CL_SUCCESS)
        slot.refuse("the driver refuses this SvmBuffer", code);
}

} // namespace cleat::inline CLEAT_ABI::detail
