#pragma once

#include <cleat/program/detail/launch/kernel_state.hpp>
#include <cleat/runtime/detail/drivers/names.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string describe(const KernelState& state) {
    std::string out = text({"kernel ", state.signature.name, "("});
    for (const Parameter& parameter : state.signature.parameters)
        append(out, {&parameter == state.signature.parameters.data() ? "" : ", ",
                     parameter.type_name.empty() ? "?" : to_string(parameter)});
    return out += ')';
}

/// Returns the reason in a kernel's signature why its range cannot be split, or nothing.
CLEAT_SETUP inline std::string_view declared_reason(const KernelState& kernel) {
    for (const Parameter& parameter : kernel.signature.parameters)
        if (parameter.kind == ParameterKind::local)
            return "it takes local memory";
    return kernel.required_group[0] != 0 ? "it requires a work-group size" : "";
}

CLEAT_INLINE bool may_split(KernelState& kernel) {
    if (kernel.splittable)
        return *kernel.splittable;
    std::string found;
    std::string_view reason = declared_reason(kernel);
    if (reason.empty())
        reason = found = why_unsplit(Internals::state(kernel.program), kernel.signature.name);
    if (!reason.empty())
        log(LogLevel::info, {"kernel \"", kernel.signature.name, "\": each() does not split it, as ", reason});
    return kernel.splittable.emplace(reason.empty());
}

/// Only source text can rule out a partial last group. The language version of IL, a binary or a link is unknown.
CLEAT_SETUP inline bool may_be_ragged(const BuildInput& input) {
    return input.text.empty() || mentions(text({input.options, " ", input.hidden}),
                                          "cl-std=CL2|cl-std=CL3|cl-std=CLC++|non-uniform-work-group-size");
}

CLEAT_INLINE std::shared_ptr<KernelState> new_kernel_state(const Program& program, Handle<cl_kernel> handle,
                                                           Signature signature) {
    auto state = share<KernelState>();
    state->program = program;
    state->handle = std::move(handle);
    state->signature = std::move(signature);
    const Context context = program.context();
    state->raw_context = context.native();
    cl_int failure = CL_SUCCESS;
    for (const Device& device : context.devices()) {
        const OnDevice<cl_kernel> subject{state->handle.get(), device.native()};
        KernelLimits limits{.device = device.native(), .root = root_of(device.native())};
        // A foreign program may be built for only some of its context's devices.
        failure = read_info(subject, CL_KERNEL_WORK_GROUP_SIZE, limits.max_group_size);
        if (failure == CL_INVALID_DEVICE || (failure == CL_INVALID_KERNEL && quirks_of(device).disowns_kernels))
            continue;
        check(failure, "read a kernel's limits");
        if (!Internals::state(context).quirks.sums_local_memory)
            limits.local_memory = query<CL_KERNEL_LOCAL_MEM_SIZE>(subject);
        state->required_group = query<Size3>(subject, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
        limits.local_memory /= Internals::state(context).quirks.doubles_local ? 2U : 1U;
        state->limits.push_back(limits);
    }
    if (state->limits.empty())
        check(failure, "read a kernel's limits");

    if (declared_reason(*state).empty() && splits_for_sure(Internals::state(program), state->signature.name))
        state->splittable = true;
    state->may_be_ragged = may_be_ragged(Internals::state(program).input);
    for (const Parameter& parameter : state->signature.parameters)
        if (parameter.kind == ParameterKind::unknown) {
            log(LogLevel::info, {"the driver gives no signature for kernel \"", state->signature.name,
                                 "\", so its arguments are neither checked nor converted"});
            break;
        }
    return state;
}

} // namespace cleat::inline CLEAT_ABI::detail
