/// \file
/// Makes and builds the driver's program objects.
#pragma once

#include <cleat/program/detail/build/build_log.hpp>
#include <cleat/program/detail/cache/saved_program.hpp>
#include <cleat/runtime/context.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_SETUP inline Handle<cl_program> program_from_text(const Context& context, std::string_view source,
                                                        std::string_view more = {}) {
    const std::string whole = text({source, "\n\n", more}); // drivers refuse an empty text
    const char* pointer = whole.c_str();
    return create("create a program", api::clCreateProgramWithSource, context.native(), 1U, &pointer, nullptr);
}

/// With these options and no others.
CLEAT_SETUP inline cl_int try_plain_build(cl_program program, std::string_view flags) {
    return api::clBuildProgram(program, 0, nullptr, text({flags}).c_str(), nullptr, nullptr);
}

/// Asked for argument information, NVIDIA's compiler writes broken PTX for a kernel that has no parameters.
CLEAT_SETUP inline bool failed_on_argument_info(cl_program program, cl_int code) {
    if (code != CL_BUILD_PROGRAM_FAILURE && code != CL_COMPILE_PROGRAM_FAILURE)
        return false;
    std::string said;
    read_info(OnDevice<cl_program>{program, query<CL_PROGRAM_DEVICES>(program).at(0)}, CL_PROGRAM_BUILD_LOG, said);
    return said.find("ptxas") != said.npos && said.find("Parsing error near '}'") != said.npos;
}

/// With argument information, where the driver can.
CLEAT_SETUP inline cl_int try_build(cl_program program, std::string_view flags) {
    const cl_int code = try_plain_build(program, text({flags, flags.empty() ? "" : " ", "-cl-kernel-arg-info"}));
    return failed_on_argument_info(program, code) ? try_plain_build(program, flags) : code;
}

/// The logs of all devices, each told once, with the user's own files and lines.
CLEAT_SETUP inline std::string read_log(const Context& context, cl_program program, std::string_view source) {
    std::string log;
    for (const Device& device : context.devices()) {
        std::string own;
        read_info(OnDevice<cl_program>{program, device.native()}, CL_PROGRAM_BUILD_LOG, own);
        if (log.find(own) == log.npos)
            append(log, {log.empty() ? "" : text({"\nOn ", device.name(), ":\n"}), own});
    }
    return with_original_places(log, source);
}

/// Throws a `BuildError` unless `code` is success.
CLEAT_SETUP inline void check_build(cl_int code, const char* action, std::string_view flags, std::string_view log) {
    if (code != CL_SUCCESS)
        throw BuildError{code, text({"cannot ", action, flags.empty() ? "" : " with the options ", flags}), log};
}

/// Returns the log. Throws a `BuildError`.
CLEAT_SETUP inline std::string build(const Context& context, cl_program program, std::string_view source,
                                     std::string_view flags) {
    const cl_int code = try_build(program, flags);
    std::string log = read_log(context, program, source);
    check_build(code, "build the program", flags, log);
    return log;
}

/// The context's devices, with no binaries yet.
CLEAT_SETUP inline std::vector<SavedDevice> identify_devices(const Context& context) {
    std::vector<SavedDevice> devices(context.devices().size());
    const Platform platform = context.platform();
    for (std::size_t index = 0; index < devices.size(); ++index) {
        cl_device_id raw = context.devices()[index].native();
        SavedDevice& device = devices[index];
        device.platform = platform.name();
        device.details = query<std::string>(platform.native(), CL_PLATFORM_VERSION);
        device.name = query<std::string>(raw, CL_DEVICE_NAME);
        device.driver = query<std::string>(raw, CL_DRIVER_VERSION);
        for (const int name : {CL_DEVICE_VENDOR, CL_DEVICE_VERSION, CL_DEVICE_OPENCL_C_VERSION, CL_DEVICE_EXTENSIONS})
            append(device.details, {"\n", query<std::string>(raw, static_cast<cl_uint>(name))});
        append(device.details, {"\n", query<cl_uint>(raw, CL_DEVICE_ADDRESS_BITS)});
    }
    return devices;
}

/// Fills in the binaries of `identify_devices(context)`. One is left empty where the driver has none.
CLEAT_SETUP inline void read_binaries(const Context& context, cl_program program, std::vector<SavedDevice>& devices) {
    const auto order = query<CL_PROGRAM_DEVICES>(program);
    const auto sizes = query<CL_PROGRAM_BINARY_SIZES>(program);
    std::vector<char*> targets(order.size());
    for (std::size_t at = 0; at < order.size() && at < sizes.size(); ++at) {
        for (std::size_t index = 0; index < devices.size(); ++index) {
            if (context.devices()[index].native() == order[at] && sizes[at] != 0) {
                devices[index].binary.resize(sizes[at]);
                targets[at] = devices[index].binary.data();
            }
        }
    }
    check(get_info(program, CL_PROGRAM_BINARIES, targets.size() * sizeof(char*), targets.data(), nullptr),
          "read a program's binaries");
}

/// Builds from one binary for each device of the context. Throws where the driver refuses one.
CLEAT_SETUP inline Handle<cl_program>
program_from_binaries(const Context& context, const std::vector<SavedDevice>& devices, std::string_view flags) {
    std::vector<cl_device_id> raw(devices.size());
    std::vector<std::size_t> sizes(devices.size());
    std::vector<const unsigned char*> bytes(devices.size());
    for (std::size_t index = 0; index < devices.size(); ++index) {
        raw[index] = context.devices()[index].native();
        sizes[index] = devices[index].binary.size();
        bytes[index] = reinterpret_cast<const unsigned char*>(devices[index].binary.data());
    }
    cl_int code = CL_SUCCESS;
    Handle program{api::clCreateProgramWithBinary(context.native(), static_cast<cl_uint>(raw.size()), raw.data(),
                                                  sizes.data(), bytes.data(), nullptr, &code)};
    if (code != CL_SUCCESS)
        fail(code, {"the driver of ", context.devices().front().name(), " refuses the binary"});
    build(context, program.get(), {}, flags);
    return program;
}

} // namespace cleat::inline CLEAT_ABI::detail
