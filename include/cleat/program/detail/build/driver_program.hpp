/// \file
/// Makes and builds the driver's program objects.
#pragma once

#include <cleat/program/detail/build/build_log.hpp>
#include <cleat/program/detail/build/program_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_SETUP inline Handle<cl_program> program_from_text(const Context& context, std::string_view source,
                                                        std::string_view more = {}) {
    const std::string whole = text({source, "\n\n", more}); // drivers refuse an empty text
    const char* pointer = whole.c_str();
    return create("create a program", api::clCreateProgramWithSource, context.native(), 1U, &pointer, nullptr);
}

/// A function that builds or compiles a program with some options, and returns the driver's code.
using Translate = cl_int (*)(cl_program, std::string_view flags);

/// Builds with exactly these options.
CLEAT_SETUP inline cl_int try_plain_build(cl_program program, std::string_view flags) {
    return api::clBuildProgram(program, 0, nullptr, text({flags}).c_str(), nullptr, nullptr);
}

/// Compiles with exactly these options.
CLEAT_SETUP inline cl_int try_plain_compile(cl_program program, std::string_view flags) {
    return api::clCompileProgram(program, 0, nullptr, text({flags}).c_str(), 0, nullptr, nullptr, nullptr, nullptr);
}

/// Whether a build failed because argument information was requested. NVIDIA's compiler then writes broken PTX for a
/// kernel that has no parameters.
CLEAT_SETUP inline bool failed_on_argument_info(cl_program program, cl_int code) {
    if (code != CL_BUILD_PROGRAM_FAILURE && code != CL_COMPILE_PROGRAM_FAILURE)
        return false;
    std::string log;
    read_info(OnDevice<cl_program>{program, query<CL_PROGRAM_DEVICES>(program).at(0)}, CL_PROGRAM_BUILD_LOG, log);
    return log.find("ptxas") != log.npos && log.find("Parsing error near '}'") != log.npos;
}

/// Builds or compiles, through `plain`, with argument information, or without it if the driver cannot provide it.
CLEAT_SETUP inline cl_int try_build(cl_program program, std::string_view flags, Translate plain = try_plain_build) {
    const cl_int code = plain(program, text({flags, flags.empty() ? "" : " ", "-cl-kernel-arg-info"}));
    return failed_on_argument_info(program, code) ? plain(program, flags) : code;
}

/// Returns the build logs of all devices, without repeats, as `readable_log` rewrites them.
CLEAT_SETUP inline std::string read_log(const Context& context, cl_program program, std::string_view source) {
    std::string log;
    for (const Device& device : context.devices()) {
        std::string own;
        read_info(OnDevice<cl_program>{program, device.native()}, CL_PROGRAM_BUILD_LOG, own);
        own = text({trim(readable_log(own, source))});
        if (log.find(own) == log.npos)
            append(log, {log.empty() ? "" : text({"\nOn ", device.name(), ":\n"}), own});
    }
    return log;
}

/// Throws a `BuildError` unless `code` is success.
CLEAT_SETUP inline void check_build(cl_int code, const char* action, std::string_view flags, std::string_view log) {
    if (code != CL_SUCCESS)
        throw BuildError{code, text({"cannot ", action, flags.empty() ? "" : " with the options ", flags}), log};
}

/// Reads the kernel names of a program that has been built.
CLEAT_SETUP inline Built with_kernel_names(Handle<cl_program> program, std::string log) {
    std::string names;
    // If a program has no kernel, Intel's CPU runtime refuses to list the names, and NVIDIA's driver crashes.
    if (query<CL_PROGRAM_NUM_KERNELS>(program.get()) != 0)
        names = query<CL_PROGRAM_KERNEL_NAMES>(program.get());
    return {std::move(program), std::move(log), split(names, ';')};
}

/// Builds a program. Throws a `BuildError` if that fails.
CLEAT_SETUP inline Built build(const BuildInput& input, Handle<cl_program> program) {
    const cl_int code = try_build(program.get(), input.flags);
    std::string log = read_log(input.context, program.get(), input.text);
    check_build(code, "build the program", input.flags, log);
    return with_kernel_names(std::move(program), std::move(log));
}

CLEAT_SETUP inline Built build_text(const BuildInput& input) {
    return build(input, program_from_text(input.context, input.text));
}

/// Returns whether a probe compiled. Throws if the driver ran out of memory or resources, because that says nothing
/// about the probe's text.
CLEAT_SETUP inline bool compiled(cl_int code) {
    if (code == CL_OUT_OF_HOST_MEMORY || code == CL_OUT_OF_RESOURCES)
        check(code, "build a probe of the program's types");
    return code == CL_SUCCESS;
}

/// Builds or compiles `source` and `more` with the input's options. Returns a null handle if they do not compile.
CLEAT_SETUP inline Handle<cl_program> try_probe(const BuildInput& input, std::string_view source, std::string_view more,
                                                Translate translate) {
    Handle<cl_program> probe = program_from_text(input.context, source, more);
    return compiled(translate(probe.get(), text({input.flags, " -w"}))) ? std::move(probe) : Handle<cl_program>{};
}

} // namespace cleat::inline CLEAT_ABI::detail
