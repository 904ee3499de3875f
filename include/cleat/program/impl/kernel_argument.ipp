#pragma once

#include <cleat/program/detail/build/layout.hpp>
#include <cleat/program/detail/build/packing.hpp>
#include <cleat/program/detail/launch/launch_check.hpp>
#include <cleat/program/kernel_argument.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

CLEAT_INLINE std::string argument_subject(const Signature& signature, std::size_t index, bool from_zero) {
    const std::string declaration = to_string(signature.parameters[index]);
    return text({"kernel \"", signature.name, "\", argument ", from_zero ? "at index " : "",
                 index + (from_zero ? 0 : 1), declaration.empty() ? "" : " (", declaration,
                 declaration.empty() ? "" : ")"});
}

CLEAT_INLINE void fail_argument(const Signature& signature, std::size_t index, cl_int code, std::string_view reason) {
    fail(code, {argument_subject(signature, index), ": ", reason});
}

} // namespace detail

CLEAT_INLINE Async Launch::async() const {
    std::vector<Event> events;
    for (const detail::EventPtr& wait : command_.waits())
        events.push_back(detail::Internals::wrap<Event>(wait));
    return queue().async(events);
}

CLEAT_INLINE void Launch::wait_for(const Event& event) { command_.wait_for(event); }

CLEAT_INLINE Event Launch::event() { return command_.event(); }

CLEAT_INLINE void Launch::finish_with(const Event& event) { tails_.push_back(event); }

CLEAT_INLINE void ArgumentSlot::set_local(std::size_t bytes) const {
    const detail::QueueState& on = launch_.command_.state();
    const std::uint64_t used = launch_.limits_.local_memory + launch_.local_bytes_;
    if (bytes > on.limits.local_memory || used + bytes > on.limits.local_memory)
        refuse(detail::text({bytes, " bytes of local memory, beside ", used, " that the kernel uses, is over the ",
                             on.limits.local_memory, " that ", on.device.name(), " has"}),
               CL_OUT_OF_RESOURCES);
    launch_.local_bytes_ += bytes;
    set_bytes(nullptr, bytes);
}

CLEAT_INLINE cl_mem ArgumentSlot::no_memory() const {
    detail::KernelState& state = launch_.kernel_;
    const detail::Quirks& quirks = launch_.command_.state().quirks;
    if (!quirks.refuses_null &&
        !(quirks.loads_from_null && state.functions->use_of_pointer(state, index_) == detail::PointerUse::followed))
        return nullptr;
    if (state.functions->use_of_pointer(state, index_) == detail::PointerUse::tested)
        refuse_null();
    if (!state.stand_in) {
        unsigned char zeros[sizeof(cl_ulong16)]{};
        state.stand_in = detail::create("create a buffer", detail::api::clCreateBuffer, state.raw_context,
                                        cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR}, sizeof zeros, zeros);
    }
    return state.stand_in.get();
}

CLEAT_INLINE void ArgumentSlot::note_unguarded(cl_mem memory) const {
    if (memory)
        launch_.check_->raw_buffers.push_back(memory);
}

CLEAT_INLINE void ArgumentSlot::set_null() const {
    if (launch_.command_.state().quirks.refuses_null &&
        launch_.kernel_.functions->use_of_pointer(launch_.kernel_, index_) != detail::PointerUse::followed)
        refuse_null();
    set_memory(nullptr);
}

CLEAT_INLINE void ArgumentSlot::refuse_null() const {
    refuse(detail::text({queue().device().name(), " has no null pointers, and the kernel may test this one; let it "
                                                  "test a flag or a count, and pass an empty Buffer"}),
           CL_INVALID_MEM_OBJECT);
}

CLEAT_INLINE void ArgumentSlot::refuse(std::string_view reason, cl_int code) const {
    detail::fail(code, {subject(), ": ", reason});
}

CLEAT_INLINE std::string ArgumentSlot::subject() const {
    return detail::text({detail::argument_subject(launch_.kernel_.signature, index_, launch_.from_zero_),
                         detail::quoted_name(buffer_ ? buffer_->record.get() : nullptr, ", buffer ")});
}

CLEAT_INLINE void ArgumentSlot::check_layout(const StructInfo& host) const {
    const detail::KernelState& state = launch_.kernel_;
    const detail::ProgramState& program = detail::Internals::state(state.program);
    if (const std::string fault = detail::layout_fault(program, state.signature.name, parameter(), host);
        !fault.empty())
        refuse(fault);
}

CLEAT_INLINE void ArgumentSlot::check_packing(const TypeInfo& host) const {
    if (!launch_.command_.state().quirks.misreads_packed)
        return;
    const detail::KernelState& state = launch_.kernel_;
    const detail::ProgramState& program = detail::Internals::state(state.program);
    if (const std::string fault = detail::packing_fault(program, state.signature.name, parameter(), host);
        !fault.empty())
        refuse(fault);
}

CLEAT_INLINE void ArgumentSlot::check_match(const ArgumentType& type) const {
    if (detail::match(type, parameter()) != detail::Mismatch::none)
        refuse(detail::explain_mismatch(type, parameter()));
}

CLEAT_INLINE void ArgumentSlot::refuse_bytes(cl_int code, std::size_t size) const {
    refuse(detail::text({"the driver refuses this argument of ", size, " bytes",
                         parameter().kind == ParameterKind::unknown
                             ? ". It gives no signature, so nothing is converted: pass the parameter's own type"
                             : ""}),
           code);
}

} // namespace cleat::inline CLEAT_ABI
