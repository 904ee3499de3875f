/// \file
/// Finds the signatures of a program's kernels.
#pragma once

#include <cleat/program/detail/build/driver_program.hpp>
#include <cleat/program/detail/build/probe.hpp>
#include <cleat/program/detail/build/read_signature.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Sets the type of each parameter whose struct was declared through `Source::type`. Such parameters need no probe.
CLEAT_SETUP inline void resolve_bound_structs(const Source& source, std::vector<Signature>& signatures) {
    const StructList& bound = SourceAccess::data(source).structs;
    for (std::size_t index = 0; index < bound.names.size(); ++index)
        for (Signature& signature : signatures)
            for (Parameter& parameter : signature.parameters)
                if (bare_name(named_type(parameter)) == bound.names[index])
                    parameter.type = {.size = bound.sizes[index]};
}

CLEAT_SETUP inline std::vector<Signature> with_resolved_types(const BuildInput& input,
                                                              std::vector<Signature> signatures) {
    resolve_bound_structs(input.source, signatures);
    // SPIR-V has no signed types and may lack pointee types, so a driver can only guess at integers and pointers.
    for (Signature& signature : signatures)
        for (Parameter& parameter : signature.parameters)
            if (input.from_il && (parameter.kind != ParameterKind::value || !is_floating(parameter.type.scalar)))
                parameter.type = {};
    if (input.text.empty())
        return signatures;
    resolve_types(input.context, signatures, [&](std::string_view more) {
        Handle<cl_program> probe = program_from_text(input.context, input.text, more);
        return compiled(try_plain_build(probe.get(), text({input.flags, " -w"}))) ? std::move(probe)
                                                                                  : Handle<cl_program>{};
    });
    return signatures;
}

/// A program that `failed_on_argument_info` was built without argument information. This reads its signatures from a
/// second build, in which every kernel has a parameter.
CLEAT_SETUP inline void recover_signatures(const BuildInput& input, std::vector<Signature>& signatures) {
    std::string macros;
    bool unknown = false;
    for (const Signature& signature : signatures) {
        if (signature.parameters.empty())
            append(macros, {"#define ", signature.name, "(...) ", signature.name, "(int cleat_unused)\n"});
        else
            unknown = unknown || signature.parameters.front().type_name.empty();
    }
    if (macros.empty() || !unknown || input.text.empty() ||
        !Internals::state(input.context).quirks.argument_info_breaks)
        return;
    const Handle<cl_program> padded = program_from_text(input.context, macros, input.text);
    if (!compiled(try_build(padded.get(), text({input.flags, " -w"}))))
        return log(LogLevel::info, {"a program's signatures cannot be read, so its arguments are passed as given"});
    for (Signature& signature : signatures)
        if (!signature.parameters.empty())
            signature = read_signature(
                create("read a kernel's signature", api::clCreateKernel, padded.get(), signature.name.c_str()).get(),
                input.context.devices().front());
}

/// Reads the signatures of all kernels. A kernel that cannot be created is left out, so that the other kernels stay
/// usable. Its error is thrown when the user creates it.
CLEAT_SETUP inline std::vector<Signature> read_signatures(const BuildInput& input, const Built& built) {
    std::vector<Signature> signatures;
    for (const std::string& name : built.kernel_names) {
        cl_int code = CL_SUCCESS;
        if (const Handle kernel{api::clCreateKernel(built.handle.get(), name.c_str(), &code)}; code == CL_SUCCESS)
            signatures.push_back(read_signature(kernel.get(), input.context.devices().front()));
    }
    recover_signatures(input, signatures);
    return signatures;
}

} // namespace cleat::inline CLEAT_ABI::detail
