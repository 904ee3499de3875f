/// \file
/// What is known of a program, and how its kernels are made.
#pragma once

#include <cleat/program/driver_program.hpp>
#include <cleat/program/probe.hpp>
#include <cleat/program/read_signature.hpp>
#include <cleat/program/source.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// What was found on comparing a host struct with the program's own of that name.
struct LayoutVerdict {
    const StructInfo* host;
    std::string fault;
};

struct ProgramState : SavedProgram {
    static constexpr const char* class_name = "Program";
    Context context;
    Handle<cl_program> handle;
    std::string flags; ///< The options as the driver got them.
    std::vector<std::string> kernel_names;
    bool cacheable = false;
    std::string cache_entry; ///< The file that it came from, if any.

    // To build anew: a source, or IL and the function that takes it.
    Source recipe;
    std::string il;
    Handle<cl_program> (*from_il)(const Context&, std::string_view) = nullptr;

    std::mutex layout_mutex;
    std::vector<LayoutVerdict> layouts;
};

CLEAT_COLD inline std::string describe(const ProgramState& state) {
    return text({"Program with the kernels: ", join(state.kernel_names, ", ")});
}

CLEAT_COLD inline std::shared_ptr<ProgramState> new_program_state(const Context& context, std::string_view options) {
    static_cast<void>(context.native());
    auto state = std::make_shared<ProgramState>();
    state->context = context;
    state->options = options;
    return state;
}

CLEAT_COLD inline void take_program(ProgramState& state, Handle<cl_program> built) {
    state.kernel_names = split(query<CL_PROGRAM_KERNEL_NAMES>(built.get()), ';');
    state.handle = std::move(built);
}

CLEAT_COLD inline bool has_kernel(const ProgramState& program, std::string_view name) {
    for (const std::string& candidate : program.kernel_names)
        if (candidate == name)
            return true;
    return false;
}

/// False for text that does not compile. Any other failure throws, as it says nothing about the text.
CLEAT_COLD inline bool compiled(cl_int code) {
    if (code == CL_OUT_OF_HOST_MEMORY || code == CL_OUT_OF_RESOURCES)
        check(code, "build a probe of the program's types");
    return code == CL_SUCCESS;
}

/// Types the parameters that name a struct which the source binds. They need no probe.
CLEAT_COLD inline void resolve_bound_structs(const Source& source, std::vector<Signature>& signatures) {
    for (const StructInfo* bound : SourceAccess::data(source).structs)
        for (Signature& signature : signatures)
            for (Parameter& parameter : signature.parameters)
                if (bare_name(named_type(parameter)) == bound->name)
                    parameter.type = {.size = bound->size};
}

CLEAT_COLD inline void resolve_own_types(const ProgramState& program, std::vector<Signature>& signatures) {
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
CLEAT_COLD inline void recover_signatures(const ProgramState& program, std::vector<Signature>& signatures) {
    std::string macros;
    bool unknown = false;
    for (const Signature& signature : signatures) {
        if (signature.parameters.empty())
            append(macros, {"#define ", signature.name, "(...) ", signature.name, "(int cleat_unused)\n"});
        else
            unknown = unknown || signature.parameters.front().type_name.empty();
    }
    if (macros.empty() || !unknown || program.source.empty() || !is_nvidia(program.context.platform()))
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
CLEAT_COLD inline std::vector<Signature> read_signatures(const ProgramState& program) {
    std::vector<Signature> signatures;
    for (const std::string& name : program.kernel_names) {
        cl_int code = CL_SUCCESS;
        if (const Handle kernel{api::clCreateKernel(program.handle.get(), name.c_str(), &code)}; code == CL_SUCCESS)
            signatures.push_back(read_signature(kernel.get()));
    }
    recover_signatures(program, signatures);
    return signatures;
}

CLEAT_COLD inline Signature signature_of(const ProgramState& program, cl_kernel kernel) {
    const std::string name = query<CL_KERNEL_FUNCTION_NAME>(kernel);
    for (const Signature& known : program.signatures)
        if (known.name == name)
            return known;
    std::vector<Signature> one;
    one.push_back(read_signature(kernel));
    resolve_own_types(program, one);
    return std::move(one.front());
}

/// A new kernel of the program, and its signature. Throws for a name that the program lacks.
CLEAT_COLD inline Handle<cl_kernel> create_kernel(const ProgramState& program, std::string_view name,
                                                  Signature& signature) {
    if (!has_kernel(program, name))
        fail(CL_INVALID_KERNEL_NAME, {"the program has no kernel \"", name, "\"; its kernels are: ",
                                      program.kernel_names.empty() ? "(none)" : join(program.kernel_names, ", ")});
    const std::string terminated{name};
    cl_int code = CL_SUCCESS;
    Handle kernel{api::clCreateKernel(program.handle.get(), terminated.c_str(), &code)};
    if (code != CL_SUCCESS && !program.cache_entry.empty()) {
        log(LogLevel::warn, {"program cache: ", program.cache_entry, " gives no kernel \"", name, "\" and is dropped"});
        remove_file(program.cache_entry);
        const Handle<cl_program> fresh = program_from_text(program.context, program.source);
        build(program.context, fresh.get(), program.source, program.flags);
        kernel = Handle{api::clCreateKernel(fresh.get(), terminated.c_str(), &code)};
    }
    if (code != CL_SUCCESS) // some drivers compile only now
        check_build(code, text({"create the kernel \"", name, "\""}).c_str(), {},
                    read_log(program.context, program.handle.get(), program.source));

    signature = signature_of(program, kernel.get());
    return kernel;
}

} // namespace cleat::inline CLEAT_ABI::detail
