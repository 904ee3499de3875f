/// \file
/// Makes programs: from source through the cache, from a driver's binaries, from SPIR-V and from built-in kernels.
#pragma once

#include <cleat/program/detail/build/binaries.hpp>
#include <cleat/program/detail/build/input.hpp>
#include <cleat/program/detail/build/signatures.hpp>
#include <cleat/program/detail/cache/cached_build.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_SETUP inline Handle<cl_program> build_entry(const Context& context, const SavedProgram& entry) {
    Handle<cl_program> program = program_from_text(context, entry.source);
    const cl_int code = try_build(program.get(), parse_flags(entry.options).others);
    return code == CL_SUCCESS ? std::move(program) : Handle<cl_program>{};
}

CLEAT_SETUP inline std::shared_ptr<ProgramState> build_source(BuildInput&& input) {
    CacheSlot slot{input};
    CachedBuild cached{slot};
    if (auto loaded = cached.load(input))
        return loaded;
    Built built = build_text(input);
    std::vector<Signature> signatures;
    if (!cached.has_entry())
        signatures = with_resolved_types(input, read_signatures(input, built));
    return cached.finish(std::move(input), std::move(built), std::move(signatures), build_entry);
}

/// Makes a program from one binary for each device of the context.
CLEAT_SETUP inline std::shared_ptr<ProgramState>
load_binaries(const Context& context, const std::vector<SavedDevice>& binaries, std::string_view options) {
    BuildInput input = input_without_source(context, options);
    if (binaries.size() != context.devices().size())
        fail(CL_INVALID_VALUE,
             {"got ", binaries.size(), " binaries for the ", context.devices().size(), " devices of the context"});
    for (const SavedDevice& device : binaries)
        if (device.binary.empty() || device.binary.starts_with(saved_magic))
            fail(CL_INVALID_BINARY,
                 {device.binary.empty()
                      ? "the binary is empty"
                      : "this is a saved program and no driver's binary: use Program::load or deserialize"});
    Built built = build_binaries(input, binaries);
    return assemble(std::move(input), std::move(built));
}

CLEAT_SETUP inline std::shared_ptr<ProgramState> load_built_in(const Context& context,
                                                               const std::vector<std::string>& names) {
    BuildInput input = input_without_source(context, {});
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
    // PoCL needs a build here. Other drivers refuse the build, as the specification says, and that refusal is ignored.
    if (const cl_int code = api::clBuildProgram(made.get(), 0, nullptr, nullptr, nullptr, nullptr);
        code == CL_BUILD_PROGRAM_FAILURE)
        check_build(code, "build the built-in kernels", {}, read_log(context, made.get(), {}));
    return assemble(std::move(input), {std::move(made), {}, names});
}

CLEAT_SETUP inline Handle<cl_program> program_from_il(const Context& context, std::string_view il, CreateWithIl call) {
    bool core = true;
    for (const Device& device : context.devices()) {
        core = core && supports(device, {2, 1});
        if (query_or<std::string>(device.native(), later::device_il_version).empty())
            fail(CL_INVALID_OPERATION, {device.name(), " does not take SPIR-V"});
    }
    if (core)
        return create("read the SPIR-V", call, context.native(), il.data(), il.size());
    void* const extension =
        api::clGetExtensionFunctionAddressForPlatform(context.platform().native(), "clCreateProgramWithILKHR");
    if (!extension)
        fail(CL_INVALID_OPERATION,
             {context.platform().name(), " does not take SPIR-V: it needs OpenCL 2.1 or cl_khr_il_program"});
    return create("read the SPIR-V", reinterpret_cast<CreateWithIl>(extension), context.native(), il.data(), il.size());
}

CLEAT_SETUP inline std::shared_ptr<ProgramState> load_il(const Context& context, std::string_view il,
                                                         std::string_view options, CreateWithIl call) {
    // Some drivers end the process when they are given bytes that are not SPIR-V.
    if (il.size() < 20 || il.size() % 4 != 0 ||
        !(il.starts_with("\x03\x02\x23\x07") || il.starts_with("\x07\x23\x02\x03")))
        fail(CL_INVALID_VALUE, {"these ", il.size(), " bytes are not a SPIR-V module"});
    BuildInput input = input_without_source(context, options);
    input.il = il;
    input.from_il = call;
    Built built = build(input, program_from_il(context, input.il, call));
    return assemble(std::move(input), std::move(built));
}

} // namespace cleat::inline CLEAT_ABI::detail
