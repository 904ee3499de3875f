/// \file
/// The ways to a program that start from no source: saved programs, binaries, IL and built-in kernels.
#pragma once

#include <cleat/program/detail/build/build.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::size_t saved_size_limit = std::size_t{1} << 30;

CLEAT_SETUP inline std::string save_program(const ProgramState& program, bool with_source) {
    SavedProgram saved{with_source ? program.source : "", program.options,
                       with_source ? program.log : "",    program.splittable,
                       identify_devices(program.context), program.signatures};
    read_binaries(program.context, program.handle.get(), saved.devices);
    if (!has_binaries(saved))
        fail(CL_INVALID_PROGRAM_EXECUTABLE,
             {"cannot save the program: the driver has no binary of it for every device"});
    if (saved.signatures.empty()) {
        saved.signatures = read_signatures(program);
        resolve_own_types(program, saved.signatures);
    }
    return encode(saved);
}

CLEAT_SETUP inline std::shared_ptr<ProgramState> load_program(const Context& context, std::string_view bytes,
                                                              std::string_view subject) {
    SavedProgram saved = decode(bytes, subject);
    std::vector<SavedDevice> devices = identify_devices(context);
    std::string other_driver;
    for (SavedDevice& device : devices) {
        const SavedDevice* found = nullptr;
        std::string offered;
        for (const SavedDevice& candidate : saved.devices) {
            append(offered, {offered.empty() ? "" : ", ", candidate.name, " (", candidate.platform, ")"});
            if (candidate.name == device.name && candidate.platform == device.platform)
                found = &candidate;
        }
        if (!found)
            fail(CL_INVALID_DEVICE,
                 {subject, " was saved for ", offered, ", not for ", device.name, " (", device.platform, ")"});
        if (found->driver != device.driver)
            other_driver = text({", saved under driver ", found->driver, ", under driver ", device.driver});
        device.binary = found->binary;
    }
    saved.devices = std::move(devices);

    auto program = new_program_state(context, saved.options);
    program->flags = parse_flags(saved.options).others;
    program->source = std::move(saved.source);
    program->recipe = program->source;
    program->splittable = saved.splittable;
    try {
        restore(*program, saved);
    } catch (const Error& error) {
        fail(CL_INVALID_BINARY, {"cannot load ", subject, other_driver, ": ", error.what()});
    }
    return program;
}

/// `binaries` has one for each device.
CLEAT_SETUP inline std::shared_ptr<ProgramState>
load_binaries(const Context& context, const std::vector<SavedDevice>& binaries, std::string_view options) {
    auto program = new_program_state(context, options);
    if (binaries.size() != context.devices().size())
        fail(CL_INVALID_VALUE,
             {"got ", binaries.size(), " binaries for the ", context.devices().size(), " devices of the context"});
    for (const SavedDevice& device : binaries)
        if (device.binary.empty() || device.binary.starts_with(saved_magic))
            fail(CL_INVALID_BINARY,
                 {device.binary.empty()
                      ? "the binary is empty"
                      : "this is a saved program and no driver's binary: use Program::load or deserialize"});
    program->flags = parse_flags(options).others;
    take_program(*program, program_from_binaries(context, binaries, program->flags));
    program->log = read_log(context, program->handle.get(), {});
    return program;
}

CLEAT_SETUP inline std::shared_ptr<ProgramState> load_built_in(const Context& context,
                                                               const std::vector<std::string>& names) {
    auto program = new_program_state(context, {});
    std::vector<cl_device_id> able;
    std::string offers;
    for (const Device& device : context.devices()) {
        const std::string offered = join(split(device.info<CL_DEVICE_BUILT_IN_KERNELS>(), ';'), " ");
        bool has_all = !names.empty();
        for (const std::string& name : names)
            has_all = has_all && has_word(offered, name);
        if (has_all)
            able.push_back(device.native());
        append(offers, {"; ", device.name(), " has: ", offered.empty() ? "(none)" : offered.c_str()});
    }
    if (able.empty())
        fail(CL_INVALID_VALUE, {"no device has the built-in kernels \"", join(names, " "), "\"", offers});
    Handle<cl_program> made =
        create("create built-in kernels", api::clCreateProgramWithBuiltInKernels, context.native(),
               static_cast<cl_uint>(able.size()), able.data(), join(names, ";").c_str());
    // PoCL needs a build, which other drivers refuse as the specification has it.
    if (const cl_int code = api::clBuildProgram(made.get(), 0, nullptr, nullptr, nullptr, nullptr);
        code == CL_BUILD_PROGRAM_FAILURE)
        check_build(code, "build the built-in kernels", {}, read_log(context, made.get(), {}));
    program->kernel_names = names;
    program->handle = std::move(made);
    return program;
}

} // namespace cleat::inline CLEAT_ABI::detail
