/// \file
/// Finds the signatures of a program's kernels.
#pragma once

#include <cleat/program/detail/build/driver_program.hpp>
#include <cleat/program/detail/build/probe.hpp>
#include <cleat/program/detail/build/program_state.hpp>
#include <cleat/program/detail/build/read_signature.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// False for text that does not compile. Any other failure throws, as it says nothing about the text.
CLEAT_SETUP inline bool compiled(cl_int code) {
    if (code == CL_OUT_OF_HOST_MEMORY || code == CL_OUT_OF_RESOURCES)
        check(code, "build a probe of the program's types");
    return code == CL_SUCCESS;
}

/// Types the parameters that name a struct which the source binds. They need no probe.
CLEAT_SETUP inline void resolve_bound_structs(const Source& source, std::vector<Signature>& signatures) {
    for (const StructInfo* bound : SourceAccess::data(source).structs)
        for (Signature& signature : signatures)
            for (Parameter& parameter : signature.parameters)
                if (bare_name(named_type(parameter)) == bound->name)
                    parameter.type = {.size = bound->size};
}

CLEAT_SETUP inline void resolve_own_types(const ProgramState& program, std::vector<Signature>& signatures) {
    resolve_bound_structs(program.recipe, signatures);
    // SPIR-V has no signed types and may have no pointee types, so a driver only guesses at those.
    for (Signature& signature : signatures)
        for (Parameter& parameter : signature.parameters)
            if (program.from_il && (parameter.kind != ParameterKind::value || !is_floating(parameter.type.scalar)))
                parameter.type = {};
    if (program.source.empty())
        return;
    resolve_types(program.context, signatures, [&](std::string_view more) {
        Handle<cl_program> probe = program_from_text(program.context, program.source, more);
        return compiled(try_plain_build(probe.get(), text({program.flags, " -w"}))) ? std::move(probe)
                                                                                    : Handle<cl_program>{};
    });
}

/// For a program that `failed_on_argument_info`: reads the signatures from a twin in which every kernel has a
/// parameter.
CLEAT_SETUP inline void recover_signatures(const ProgramState& program, std::vector<Signature>& signatures) {
    std::string macros;
    bool unknown = false;
    for (const Signature& signature : signatures) {
        if (signature.parameters.empty())
            append(macros, {"#define ", signature.name, "(...) ", signature.name, "(int cleat_unused)\n"});
        else
            unknown = unknown || signature.parameters.front().type_name.empty();
    }
    if (macros.empty() || !unknown || program.source.empty() ||
        !quirks_of(program.context.devices().front()).argument_info_breaks)
        return;
    const Handle<cl_program> twin = program_from_text(program.context, macros, program.source);
    if (!compiled(try_build(twin.get(), text({program.flags, " -w"}))))
        return log(LogLevel::info, {"a program's signatures cannot be read, so its arguments are passed as given"});
    for (Signature& signature : signatures)
        if (!signature.parameters.empty())
            signature = read_signature(
                create("read a kernel's signature", api::clCreateKernel, twin.get(), signature.name.c_str()).get());
}

/// A kernel that cannot be created is left out, so that the others stay usable. It fails when it is asked for.
CLEAT_SETUP inline std::vector<Signature> read_signatures(const ProgramState& program) {
    std::vector<Signature> signatures;
    for (const std::string& name : program.kernel_names) {
        cl_int code = CL_SUCCESS;
        if (const Handle kernel{api::clCreateKernel(program.handle.get(), name.c_str(), &code)}; code == CL_SUCCESS)
            signatures.push_back(read_signature(kernel.get()));
    }
    recover_signatures(program, signatures);
    return signatures;
}

} // namespace cleat::inline CLEAT_ABI::detail
