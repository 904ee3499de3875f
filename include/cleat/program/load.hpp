/// \file
/// The ways to a program that start from no source: saved programs, binaries, IL and built-in kernels.
#pragma once

#include <cleat/program/build.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::size_t saved_size_limit = std::size_t{1} << 30;

CLEAT_COLD inline std::string save_program(const ProgramState& program, bool with_source) {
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

CLEAT_COLD inline std::shared_ptr<ProgramState> load_program(const Context& context, std::string_view bytes,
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
CLEAT_COLD inline std::shared_ptr<ProgramState>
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

/// Nothing else refers to clCreateProgramWithIL.
CLEAT_COLD inline Handle<cl_program> program_from_il(const Context& context, std::string_view il) {
    constexpr cl_uint il_version = 0x105B;
    using Function = cl_program(CL_API_CALL*)(cl_context, const void*, std::size_t, cl_int*);
    bool core = true;
    for (const Device& device : context.devices()) {
        core = core && supports(device, {2, 1});
        if (try_query<std::string>(device.native(), il_version).value_or("").empty())
            fail(CL_INVALID_OPERATION, {device.name(), " does not take SPIR-V"});
    }
    if (core)
        return create("read the SPIR-V", api::clCreateProgramWithIL, context.native(), il.data(), il.size());
    void* const extension =
        api::clGetExtensionFunctionAddressForPlatform(context.platform().native(), "clCreateProgramWithILKHR");
    if (!extension)
        fail(CL_INVALID_OPERATION,
             {context.platform().name(), " does not take SPIR-V: it needs OpenCL 2.1 or cl_khr_il_program"});
    return create("read the SPIR-V", reinterpret_cast<Function>(extension), context.native(), il.data(), il.size());
}

CLEAT_COLD inline std::shared_ptr<ProgramState>
load_il(const Context& context, std::string_view il, std::string_view options,
        Handle<cl_program> (*from_il)(const Context&, std::string_view)) {
    // Some drivers end the process on what is not SPIR-V.
    if (il.size() < 20 || il.size() % 4 != 0 ||
        !(il.starts_with("\x03\x02\x23\x07") || il.starts_with("\x07\x23\x02\x03")))
        fail(CL_INVALID_VALUE, {"these ", il.size(), " bytes are not a SPIR-V module"});
    auto program = new_program_state(context, options);
    program->flags = parse_flags(options).others;
    program->il = il;
    program->from_il = from_il;
    Handle<cl_program> made = from_il(context, program->il);
    program->log = build(context, made.get(), {}, program->flags);
    take_program(*program, std::move(made));
    return program;
}

CLEAT_COLD inline std::shared_ptr<ProgramState> load_built_in(const Context& context,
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
