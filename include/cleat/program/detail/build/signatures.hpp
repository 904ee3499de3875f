/// \file
/// Finds the signatures of a program's kernels.
#pragma once

#include <cleat/program/detail/build/declarations.hpp>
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
    resolve_types(input.context, signatures,
                  [&](std::string_view more) { return build_probe(input, {}, more, try_plain_build); });
    return signatures;
}

/// Whether the driver gave no argument information for one of these kernels.
CLEAT_SETUP inline bool lacks_argument_info(const std::vector<Signature>& signatures) {
    for (const Signature& signature : signatures)
        if (!signature.parameters.empty() && signature.parameters.front().type_name.empty())
            return true;
    return false;
}

/// Where `argument_info_breaks`, returns macros that give a parameter to each kernel that has none.
CLEAT_SETUP inline std::string padding_macros(const Context& context, const std::vector<Signature>& signatures) {
    std::string macros;
    for (const Signature& signature : signatures)
        if (signature.parameters.empty() && Internals::state(context).quirks.argument_info_breaks)
            append(macros, {"#define ", signature.name, "(...) ", signature.name, "(int cleat_unused)\n"});
    return macros;
}

/// Reads the signatures again from a second build of the same source, which is null if that build failed. A kernel
/// keeps its signature unless the second build has it with as many parameters.
CLEAT_SETUP inline void read_again(const Context& context, cl_program second, std::vector<Signature>& signatures) {
    if (!second)
        return log(LogLevel::info, {"a program's signatures cannot be read, so its arguments are passed as given"});
    for (Signature& signature : signatures) {
        cl_int code = CL_SUCCESS;
        const Handle kernel{api::clCreateKernel(second, signature.name.c_str(), &code)};
        if (compiled(code) && query<CL_KERNEL_NUM_ARGS>(kernel.get()) == signature.parameters.size())
            signature = read_signature(kernel.get(), context.devices().front());
    }
}

/// Reads the signatures from a second build if the program has its source, but was built without argument information.
/// That is so if it was adopted, or if it `failed_on_argument_info`.
CLEAT_SETUP inline void recover_signatures(const BuildInput& input, std::vector<Signature>& signatures) {
    const std::string macros = padding_macros(input.context, signatures);
    if (input.text.empty() || !lacks_argument_info(signatures) || (macros.empty() && !input.is_adopted))
        return;
    const auto with_info = [](cl_program program, std::string_view flags) { return try_build(program, flags); };
    read_again(input.context, build_probe(input, macros, {}, with_info).get(), signatures);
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
